/* A set of materials on the GPU. */

#include "render/material/material_set.h"

#include "render/description/material_limits.h"
#include "render/material/shading.h"
#include "render/material/texture_arrays.h"

struct material_set {
    render_frame *frame;
    uint64_t id;
    uint32_t count;
    bool has_images, has_normal_maps, has_cutouts, is_triplanar;

    gpu_buffer records;
    gpu_image swatches, color_images, number_images;

    uint32_t flags[]; /* of each material's record */
};

static void note_traits(material_set *materials, const material_record *records)
{
    materials->is_triplanar = true;

    for (uint32_t i = 0; i < materials->count; i++) {
        bool is_translucent = records[i].flags & MATERIAL_IS_TRANSLUCENT;
        bool is_cut_out = records[i].cutoff > 0 || (records[i].flags & MATERIAL_IS_TWO_SIDED);

        materials->flags[i] = records[i].flags;
        materials->has_images |= records[i].flags >> MATERIAL_IMAGES_SHIFT != 0;
        materials->has_normal_maps |= (records[i].flags & flag_of_image(NORMAL_IMAGE)) != 0;
        materials->has_cutouts |= is_cut_out && !is_translucent;
        materials->is_triplanar &= (records[i].flags & MATERIAL_IS_TRIPLANAR) && !is_translucent &&
                                   !is_cut_out && !materials->has_images;
    }
}

static scree_status fill_set(material_set *materials, const material_desc *descs, arena *scratch,
                             scree_error *error)
{
    render_frame *frame = materials->frame;

    /* A terrain's shader may look up any of the materials that it blends. */
    uint32_t padded = materials->count > BLENDED_MATERIALS ? materials->count : BLENDED_MATERIALS;
    material_list list = {descs, ARENA_ARRAY(scratch, material_record, padded), materials->count};
    gpu_buffer_desc table = {.size = padded * sizeof(material_record),
                             .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};

    TRY_MEMORY(list.records);

    for (uint32_t i = 0; i < list.count; i++)
        TRY(material_record_from(&descs[i], i, &list.records[i], error));

    /* Each array's texels are let go before the next is decoded. */
    arena_mark mark = arena_save(scratch);

    TRY(image_array_create(frame, &list, true, scratch, &materials->color_images, error));
    arena_rewind(scratch, mark);
    TRY(image_array_create(frame, &list, false, scratch, &materials->number_images, error));
    arena_rewind(scratch, mark);
    TRY(swatch_array_create(frame, &list, scratch, &materials->swatches, error));
    note_traits(materials, list.records);

    for (uint32_t i = list.count; i < padded; i++)
        list.records[i] = list.records[i - list.count];

    TRY(gpu_buffer_create(frame->device, &table, &materials->records, error));
    return gpu_upload_buffer(frame->queue, &materials->records, 0, list.records, table.size, error);
}

material_set *materials_create(render_frame *frame, const material_desc *descs, uint32_t count,
                               scree_error *error)
{
    if (!descs || count == 0 || count > PACKED_MATERIAL_LIMIT) {
        error_record(error, SCREE_INVALID_ARGUMENT, NO_ELEMENT, "a set needs from 1 to %d materials, not %u",
                     PACKED_MATERIAL_LIMIT, descs ? count : 0);
        return NULL;
    }

    material_set *materials =
        heap_allocate_zeroed(frame->memory, 1, sizeof(material_set) + count * sizeof(uint32_t));
    if (!materials) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    materials->frame = frame;
    materials->id = ++frame->shading->sets_made;
    materials->count = count;

    arena scratch = {.memory = frame->memory};
    scree_status status = error_explain(error, fill_set(materials, descs, &scratch, error));

    arena_destroy(&scratch);
    if (status == SCREE_OK)
        return materials;

    material_set_destroy(materials);
    return NULL;
}

void material_set_destroy(material_set *materials)
{
    if (!materials)
        return;

    gpu_retire_buffer(materials->frame->queue, &materials->records);
    gpu_retire_image(materials->frame->queue, &materials->swatches);
    gpu_retire_image(materials->frame->queue, &materials->color_images);
    gpu_retire_image(materials->frame->queue, &materials->number_images);
    heap_free(materials);
}

uint32_t material_set_count(const material_set *materials)
{
    return materials->count;
}

uint64_t material_set_id(const material_set *materials)
{
    return materials->id;
}

bool material_set_is_translucent(const material_set *materials, uint32_t number)
{
    return materials->flags[number % materials->count] & MATERIAL_IS_TRANSLUCENT;
}

bool material_set_is_hidden(const material_set *materials, uint32_t number)
{
    return materials->flags[number % materials->count] & MATERIAL_IS_HIDDEN;
}

bool material_set_is_triplanar(const material_set *materials)
{
    return materials->is_triplanar;
}

bool material_set_has_images(const material_set *materials)
{
    return materials->has_images;
}

bool material_set_has_normal_maps(const material_set *materials)
{
    return materials->has_normal_maps;
}

bool material_set_has_cutouts(const material_set *materials)
{
    return materials->has_cutouts;
}

bool material_set_bind(const material_set *materials, VkCommandBuffer commands)
{
    const shading *shared = materials->frame->shading;
    gpu_binding bindings[] = {
        {.buffer = materials->records.handle},
        {.view = materials->swatches.view, .sampler = shared->tiling_sampler},
        {.view = materials->color_images.view, .sampler = shared->tiling_sampler},
        {.view = materials->number_images.view, .sampler = shared->tiling_sampler},
    };

    return shading_bind_set(materials->frame, commands, MATERIAL_SET, bindings);
}

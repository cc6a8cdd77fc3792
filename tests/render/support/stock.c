#include "render/support/stock.h"

#include "gpu/barriers.h"
#include "render/renderer_state.h"
#include "support/map/maps.h"

#include <stdlib.h>

render_frame *frame_of(studio *room)
{
    return &room->painter->frame;
}

geometry_pool *pool_of(studio *room)
{
    return &frame_of(room)->draws->geometry;
}

uint32_t page_count(studio *room)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < POOL_MAX_PAGES; i++)
        count += pool_of(room)->pages[i] != NULL;

    return count;
}

void use_pages_of(studio *room, uint32_t vertices)
{
    geometry_pool_close(pool_of(room));
    assert_ok(geometry_pool_open(pool_of(room), frame_of(room)->queue, vertices, NULL));
}

material_set *new_palette(studio *room)
{
    static const material_desc palette[PALETTE_SIZE] = {
        {.color = 0x20C020FF}, {.color = 0xC0C020FF}, {.color = 0x20C0C0FF}, {.color = 0x808080FF},
        {.color = 0xC08020FF}, {.color = 0x206020FF}, {.color = 0x2080C0FF}, [GLASS] = {.color = 0x20C0F080},
    };

    scree_error error = {0};
    material_set *materials = material_set_create(room->painter, palette, PALETTE_SIZE, &error);

    assert_no_error(&error);
    return materials;
}

world_batches *new_batches(studio *room, scree_world *world, const material_set *materials)
{
    scree_error error = {0};
    world_batches *batches = world_batches_create(room->painter, world, materials, &error);

    assert_no_error(&error);
    update_batches(batches);
    return batches;
}

void update_batches(world_batches *batches)
{
    scree_error error = {0};

    world_batches_update(batches, &error);
    assert_no_error(&error);
}

view view_from_above(double x, double y, double height)
{
    view seen = view_towards((vec3){x, y, 10}, (vec3){x, y, 0});

    seen.camera.flat_height = height;
    return seen;
}

view view_towards(vec3 from, vec3 target)
{
    return (view){.camera = {.at = from, .forward = minus(target, from)},
                  .light = {.has_no_shadows = true},
                  .background = BACKDROP};
}

picture picture_of(studio *room, view seen, const world_batches *batches, const draw_style *style)
{
    renderer_begin(room->painter, &seen);
    draw_world(room->painter, batches, style);
    return studio_take(room);
}

void let_frames_pass(studio *room, uint32_t count)
{
    render_frame *frame = frame_of(room);

    for (uint32_t i = 0; i < count; i++) {
        draw_list_begin(frame);
        draw_list_close(frame);
        gpu_submit(frame->queue, NULL, &frame->fault);
        assert_no_error(&frame->fault);
    }
}

typedef struct page_copy {
    gpu_buffer stores[STORE_COUNT];
    uint64_t accounted[STORE_COUNT];
} page_copy;

static void read_pages_back(studio *room, page_copy copies[POOL_MAX_PAGES])
{
    render_frame *frame = frame_of(room);
    VkCommandBuffer commands;

    assert_ok(gpu_commands(frame->queue, &commands, NULL));

    for (uint32_t i = 0; i < POOL_MAX_PAGES; i++) {
        for (int store = 0; pool_of(room)->pages[i] && store < STORE_COUNT; store++) {
            const gpu_buffer *source = &pool_of(room)->pages[i]->buffers[store];
            gpu_buffer_desc desc = {.size = source->size, .memory = GPU_MEMORY_READBACK};

            assert_ok(gpu_buffer_create(frame->device, &desc, &copies[i].stores[store], NULL));
            vkCmdCopyBuffer(commands, source->handle, copies[i].stores[store].handle, 1,
                            &(VkBufferCopy){.size = source->size});
        }
    }

    gpu_memory_barrier(commands, GPU_TRANSFER_WRITE, GPU_HOST_READ);
    assert_ok(gpu_finish(frame->queue, NULL));

    for (uint32_t i = 0; i < POOL_MAX_PAGES; i++)
        for (int store = 0; pool_of(room)->pages[i] && store < STORE_COUNT; store++)
            assert_ok(gpu_invalidate(frame->device, &copies[i].stores[store].allocation, NULL));
}

static int ten_signed_bits(uint32_t bits)
{
    return (int)((bits & 1023) ^ 512) - 512;
}

static double unpacked_coordinate(const packed_vertex *vertex, int axis)
{
    int steps = ten_signed_bits(vertex->low >> 10 * axis), exponent;

    (void)frexpf(vertex->high[axis], &exponent);
    return vertex->high[axis] + ldexp(steps, exponent - 34);
}

static vec3 unpacked_normal(const packed_vertex *vertex)
{
    double x = ten_signed_bits(vertex->normal_and_material) / 511.0,
           y = ten_signed_bits(vertex->normal_and_material >> 10) / 511.0;
    double z = 1 - fabs(x) - fabs(y);

    return unit(z < 0 ? (vec3){copysign(1 - fabs(y), x), copysign(1 - fabs(x), y), z} : (vec3){x, y, z});
}

static bool is_same_vertex(const packed_vertex *vertex, const scree_mesh_data *mesh, uint32_t index)
{
    vec3 place = plus(mesh->origin, widen(((const vec3f *)mesh->positions)[index]));
    vec3 normal = mesh->normals ? widen(((const vec3f *)mesh->normals)[index]) : (vec3){0, 0, 1};

    /* Within a third of a degree. */
    return length_of(minus(unpacked_normal(vertex), normal)) < 0.006 &&
           unpacked_coordinate(vertex, 0) == place.x && unpacked_coordinate(vertex, 1) == place.y &&
           unpacked_coordinate(vertex, 2) == place.z;
}

/* From whichever corner. */
static bool is_same_triangle(const packed_vertex *vertices, const uint32_t corners[3],
                             const scree_mesh_data *mesh, size_t triangle)
{
    for (size_t turn = 0; turn < 3; turn++) {
        size_t same = 0;

        for (size_t i = 0; i < 3; i++)
            same += is_same_vertex(&vertices[corners[i]], mesh, mesh->indices[3 * triangle + (i + turn) % 3]);

        if (same == 3)
            return true;
    }

    return false;
}

static void assert_chunk_is_held(const resident_mesh *resident, const scree_mesh *expected, page_copy *copy)
{
    const packed_vertex *vertices = copy->stores[STORE_VERTICES].mapped;
    const uint32_t *indices = copy->stores[STORE_TRIANGLES].mapped;
    scree_mesh_data mesh = mesh_data_of(expected);
    uint64_t done[LAYER_COUNT] = {0};

    for (size_t i = 0; i < mesh.triangle_count; i++) {
        uint32_t material = mesh.materials[i] % PALETTE_SIZE;
        triangle_layer layer = material == GLASS ? LAYER_TRANSLUCENT : LAYER_OPAQUE;
        const uint32_t *corners = indices + 3 * (resident->triangles[layer].offset + done[layer]++);

        for (size_t corner = 0; corner < 3; corner++)
            assert_that(corners[corner] - resident->vertices.offset < resident->vertices.size);

        assert_that(is_same_triangle(vertices, corners, &mesh, i));
        assert_that(vertices[corners[0]].normal_and_material >> 20 == material);
    }

    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        assert_int_equal(done[layer], resident->triangles[layer].size);
        copy->accounted[STORE_TRIANGLES] += done[layer];
    }

    copy->accounted[STORE_VERTICES] += resident->vertices.size;
}

static void assert_batches_are_in_order(const chunk_grouping *grouping, uint32_t chunk_count)
{
    const batched_chunk *last = NULL;

    for (uint32_t i = 0; i < grouping->batch_count; i++) {
        const chunk_batch *batch = grouping->batches[i];

        assert_in_range(batch->count, 1, BATCH_CHUNKS);
        chunk_count -= batch->count;

        for (uint32_t rank = 0; rank < batch->count; rank++) {
            const batched_chunk *chunk = &grouping->chunks[batch->members[rank]];
            scree_box joined = box_with_point(box_with_point(batch->bounds, chunk->resident.bounds.min),
                                              chunk->resident.bounds.max);

            assert_that(chunk->batch == batch && chunk != last);
            assert_that(!last || !curve_precedes(&chunk->place, &last->place));
            assert_memory_equal(&joined, &batch->bounds, sizeof joined);
            last = chunk;
        }
    }

    assert_int_equal(chunk_count, 0);
}

void assert_pool_holds(studio *room, const world_batches *batches, mirror *expected)
{
    page_copy *copies = test_allocate(POOL_MAX_PAGES, sizeof *copies);
    const geometry_pool *geometry = pool_of(room);

    mirror_read(expected);
    assert_batches_are_in_order(&batches->grouping, expected->chunk_count);
    read_pages_back(room, copies);

    for (const mirrored_chunk *chunk = NULL; mirror_next(expected, &chunk);) {
        const resident_mesh *resident = &batches->grouping.chunks[(uint32_t)chunk->id].resident;

        assert_that(resident->page != NULL);
        assert_chunk_is_held(resident, chunk->mesh, &copies[resident->page->place]);
    }

    for (const retired_range *old = geometry->retired; old != geometry->retired + geometry->retired_count;
         old++)
        copies[old->page->place].accounted[old->store] += old->range.size;

    for (uint32_t i = 0; i < POOL_MAX_PAGES; i++) {
        for (int store = 0; geometry->pages[i] && store < STORE_COUNT; store++) {
            assert_int_equal(copies[i].accounted[store], ranges_used(geometry->pages[i]->ranges[store]));
            gpu_buffer_destroy(frame_of(room)->device, &copies[i].stores[store]);
        }
    }

    free(copies);
}

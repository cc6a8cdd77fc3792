/* Packs images and swatches into array textures, so that one draw can have any number of materials. */

#include "render/material/texture_arrays.h"

#include "render/material/shading.h"
#include "render/material/swatch.h"

enum {
    LARGEST_SIDE = 2048,
    TEXEL_BUDGET = 1 << 25 /* of one array's largest level */
};

/* With no layers it is a plain image. */
static scree_status upload_layers(render_frame *frame, VkFormat format, image_size size, uint32_t layers,
                                  const uint8_t *texels, gpu_image *image, scree_error *error)
{
    gpu_image_desc desc = {
        .format = format,
        .width = size.width,
        .height = size.height,
        .layers = layers,
        .mips = GPU_ALL_MIPS,
        .usage =
            VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
    };

    TRY(gpu_image_create(frame->device, &desc, image, error));
    return gpu_upload_image(frame->queue, image, texels,
                            (uint64_t)4 * size.width * size.height * image->layers, error);
}

/* An array that no material uses still has to be there to bind. */
static scree_status upload_blank(render_frame *frame, gpu_image *array, scree_error *error)
{
    static const uint8_t white[4] = {255, 255, 255, 255};

    return upload_layers(frame, VK_FORMAT_R8G8B8A8_UNORM, (image_size){1, 1}, 1, white, array, error);
}

/* Images */

typedef struct image_layer {
    material_image image;
    scree_status status;
    float mean[3];
} image_layer;

/* An image in one role of one material. */
typedef struct image_use {
    material_record *record;
    image_role role;
    material_image image;
    uint32_t layer; /* NO_INDEX if it has none */
} image_use;

typedef struct image_stack {
    LIST_OF(image_use) uses;
    image_layer *layers;
    uint32_t count;
    image_size size;
    uint8_t *texels;
} image_stack;

static scree_status list_uses(const material_list *materials, bool of_colors, arena *scratch,
                              image_stack *stack)
{
    for (uint32_t i = 0; i < materials->count; i++) {
        for (image_role role = 0; role < IMAGE_ROLE_COUNT; role++) {
            if (holds_colors(role) != of_colors || materials->descs[i].is_hidden)
                continue;

            image_use use = {&materials->records[i], role, material_image_of(&materials->descs[i], role),
                             NO_INDEX};

            if (use.image.is_given)
                TRY(LIST_PUSH(scratch, &stack->uses, use));
        }
    }

    return SCREE_OK;
}

/* Gives the layer that an image has or now gets, or NO_INDEX. */
static uint32_t stack_image(image_stack *stack, const material_image *image, uint32_t layer_limit)
{
    image_size size = image->size;

    if (size.width == 0)
        return NO_INDEX;

    for (uint32_t i = 0; i < stack->count; i++) {
        if (material_image_equals(&stack->layers[i].image, image))
            return i;
    }

    if (stack->count == layer_limit)
        return NO_INDEX;

    stack->size.width = size.width > stack->size.width ? size.width : stack->size.width;
    stack->size.height = size.height > stack->size.height ? size.height : stack->size.height;
    stack->layers[stack->count] = (image_layer){.image = *image};
    return stack->count++;
}

static image_size affordable_size(image_size size, uint32_t layers)
{
    while (size.width > LARGEST_SIDE || size.height > LARGEST_SIDE ||
           (uint64_t)size.width * size.height * layers > TEXEL_BUDGET) {
        uint32_t *longer = size.width > size.height ? &size.width : &size.height;
        *longer /= 2;
    }

    return size;
}

static void decode_layer(void *user, uint32_t index, arena *scratch)
{
    const image_stack *stack = user;
    image_layer *layer = &stack->layers[index];
    uint8_t *texels = stack->texels + (size_t)4 * stack->size.width * stack->size.height * index;

    layer->status = material_image_decode(&layer->image, stack->size, scratch, texels, layer->mean);
}

static scree_status decode_layers(render_frame *frame, arena *scratch, image_stack *stack)
{
    stack->size = affordable_size(stack->size, stack->count);
    stack->texels =
        arena_take_zeroed(scratch, (uint64_t)stack->size.width * stack->size.height * stack->count, 4);
    TRY_MEMORY(stack->texels);
    pool_run(frame->context->workers, decode_layer, stack, stack->count, scratch);

    for (uint32_t i = 0; i < stack->count; i++) {
        if (stack->layers[i].status == SCREE_OUT_OF_MEMORY)
            return SCREE_OUT_OF_MEMORY;
    }

    return SCREE_OK;
}

static void tell_record(const image_stack *stack, const image_use *use)
{
    const image_layer *layer = use->layer != NO_INDEX ? &stack->layers[use->layer] : NULL;

    if (layer && layer->status == SCREE_OK)
        material_record_set_image(use->record, use->role, &use->image, use->layer, layer->mean);
    else
        material_record_lose_image(use->record, use->role);
}

scree_status image_array_create(render_frame *frame, const material_list *materials, bool of_colors,
                                arena *scratch, gpu_image *array, scree_error *error)
{
    VkFormat format = of_colors ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    uint32_t layer_limit = frame->device->properties.limits.maxImageArrayLayers;
    image_stack stack = {0};

    TRY(list_uses(materials, of_colors, scratch, &stack));
    TRY_MEMORY(stack.layers = ARENA_ARRAY(scratch, image_layer, stack.uses.count + 1));

    for (uint32_t i = 0; i < stack.uses.count; i++)
        stack.uses.items[i].layer = stack_image(&stack, &stack.uses.items[i].image, layer_limit);

    if (stack.count > 0)
        TRY(decode_layers(frame, scratch, &stack));

    for (uint32_t i = 0; i < stack.uses.count; i++)
        tell_record(&stack, &stack.uses.items[i]);

    if (stack.count == 0)
        return upload_blank(frame, array, error);

    return upload_layers(frame, format, stack.size, stack.count, stack.texels, array, error);
}

/* Swatches */

static const image_size swatch_size = {SWATCH_SIZE, SWATCH_SIZE};

/* The renderer keeps what it has baked, since sets come and go with the same patterns. */
static scree_status find_swatch(render_frame *frame, surface_pattern pattern, const uint8_t **texels)
{
    uint8_t **kept = &frame->shading->swatches[pattern];

    if (!*kept)
        *kept = swatch_bake(frame->context, pattern);

    *texels = *kept;
    return *kept ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

typedef struct swatch_stack {
    surface_pattern patterns[PATTERN_COUNT];
    uint32_t count;
} swatch_stack;

static float stack_swatch(swatch_stack *stack, surface_pattern pattern)
{
    uint32_t layer = 0;

    while (layer < stack->count && stack->patterns[layer] != pattern)
        layer++;

    if (layer == stack->count)
        stack->patterns[stack->count++] = pattern;

    return (float)layer;
}

scree_status swatch_array_create(render_frame *frame, const material_list *materials, arena *scratch,
                                 gpu_image *array, scree_error *error)
{
    swatch_stack stack = {0};

    for (uint32_t i = 0; i < materials->count; i++) {
        material_record *record = &materials->records[i];
        surface_pattern pattern = materials->descs[i].pattern;

        if (record->flags & MATERIAL_HAS_SWATCH) {
            record->layer = stack_swatch(&stack, pattern);
            record->broad_layer =
                stack_swatch(&stack, swatch_get_traits(pattern)->is_regular ? PATTERN_STAINS : pattern);
        }
    }

    if (stack.count == 0)
        return upload_blank(frame, array, error);

    uint8_t *texels = arena_take(scratch, stack.count, SWATCH_BYTES);
    TRY_MEMORY(texels);

    for (size_t layer = 0; layer < stack.count; layer++) {
        const uint8_t *baked = NULL;

        TRY(find_swatch(frame, stack.patterns[layer], &baked));
        memcpy(texels + layer * SWATCH_BYTES, baked, SWATCH_BYTES);
    }

    return upload_layers(frame, VK_FORMAT_R8G8B8A8_UNORM, swatch_size, stack.count, texels, array, error);
}

scree_status swatch_image_create(render_frame *frame, surface_pattern pattern, gpu_image *image,
                                 scree_error *error)
{
    const uint8_t *baked = NULL;

    TRY(find_swatch(frame, pattern, &baked));
    return upload_layers(frame, VK_FORMAT_R8G8B8A8_UNORM, swatch_size, 0, baked, image, error);
}

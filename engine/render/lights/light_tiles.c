/* Forward+ (Harada, McKee and Yang 2012): a compute pass finds the lights that reach each tile between its
   depths, and a pixel loops over those alone. A tile has a bit for every light, so it cannot overflow. */

#include "render/lights/light_tiles.h"

#include "render/lights/light_bands.h"
#include "render/lights/light_list.h"

extern const gpu_shader light_tiles_comp, light_tiles_sampled_comp;

/* As in shaders/light_tile.glsl. */
enum {
    WORDS_IN_SET = MOST_LIGHTS_IN_VIEW / 32,
    TILE_WORDS = 2 + 2 * (1 + WORDS_IN_SET / 32 + WORDS_IN_SET),
};

/* shaders/light_culling.glsl has the same in GLSL. */
typedef struct culling_settings {
    uint32_t scene_size[2];
    uint32_t light_count;
    float near, depth_range;
} culling_settings;

/* And shaders/local_lights.glsl this. */
typedef struct light_uniforms {
    vec3f viewer;
    uint32_t is_elsewhere;
    float size_in_tiles[2];
    uint32_t light_count, has_tiles;
} light_uniforms;

typedef struct culling_state {
    gpu_set_layout set_layout;
    VkPipelineLayout layout;
    VkPipeline kernel;
} culling_state;

/* Any device can bind those of 32 million pixels. A picture that has too many loops over all lights. */
static bool tiles_fit(const render_frame *frame)
{
    uint64_t tiles = (uint64_t)tiles_along(frame->scene_width) * tiles_along(frame->scene_height);

    return tiles * TILE_WORDS * sizeof(uint32_t) <= frame->device->properties.limits.maxStorageBufferRange;
}

static bool is_on(const render_frame *frame)
{
    return frame_uses(frame, TECHNIQUE_LIGHT_TILES) && lights_in_view(frame).count > 0 && tiles_fit(frame);
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    static const VkDescriptorType types[] = {
        VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    };
    culling_state *culling = state;
    (void)targets;

    TRY(gpu_set_layout_create(frame->device, types, COUNT_OF(types), &culling->set_layout, error));
    TRY(gpu_pipeline_layout_create(frame->device, &culling->set_layout.handle, 1, &culling->layout, error));

    gpu_kernel_desc desc = {.layout = culling->layout,
                            .shader = frame->samples > 1 ? &light_tiles_sampled_comp : &light_tiles_comp,
                            .constants = {frame->samples}};

    return gpu_kernel_create(frame->device, &desc, &culling->kernel, error);
}

static void destroy(render_frame *frame, void *state)
{
    culling_state *culling = state;

    vkDestroyPipeline(frame->device->handle, culling->kernel, NULL);
    vkDestroyPipelineLayout(frame->device->handle, culling->layout, NULL);
    gpu_set_layout_destroy(frame->device, &culling->set_layout);
}

static void record(const pass_recording *pass)
{
    render_frame *frame = pass->frame;
    const culling_state *culling = pass->state;
    staged_lights lights = lights_in_view(frame);
    gpu_binding bands;

    if (!frame_check(frame, stage_light_bands(frame, lights.items, lights.count, &bands)))
        return;

    gpu_binding bindings[] = {frame->shading->uniforms, lights.records, pass_buffer(pass, LIGHT_TILES),
                              pass_image(pass, "depth", frame->shading->texel_sampler), bands};
    culling_settings settings = {.scene_size = {frame->scene_width, frame->scene_height},
                                 .light_count = lights.count,
                                 .near = (float)frame->camera.near,
                                 .depth_range = (float)frame->camera.depth_range};
    VkDescriptorSet set;

    if (!frame_make_set(frame, &culling->set_layout, bindings, &set))
        return;

    vkCmdBindPipeline(pass->commands, VK_PIPELINE_BIND_POINT_COMPUTE, culling->kernel);
    vkCmdBindDescriptorSets(pass->commands, VK_PIPELINE_BIND_POINT_COMPUTE, culling->layout, 0, 1, &set, 0,
                            NULL);
    gpu_push(pass->commands, culling->layout, &settings, sizeof settings);
    vkCmdDispatch(pass->commands, tiles_along(frame->scene_width), tiles_along(frame->scene_height), 1);
}

const render_pass light_tiles_pass = {
    .name = "light tiles",
    .buffers = {{LIGHT_TILES, TILE_WORDS * sizeof(uint32_t), TILE_SIDE}},
    .uses = {{LIGHT_TILES, .kind = USE_STORAGE_WRITE}, {"depth", USE_EACH_SAMPLE, .is_early = true}},
    .is_on = is_on,
    .state_size = sizeof(culling_state),
    .create = create,
    .destroy = destroy,
    .record = record,
};

void fill_light_slots(const pass_recording *pass, const vec3 *viewer, light_bindings *light)
{
    render_frame *frame = pass->frame;
    staged_lights lights =
        viewer ? lights_around(frame, *viewer, frame->quality->refracted_lights) : lights_in_view(frame);

    light_uniforms uniforms = {
        .viewer = narrow(viewer ? *viewer : (vec3){0}),
        .is_elsewhere = viewer != NULL,
        .size_in_tiles = {(float)frame->scene_width / TILE_SIDE, (float)frame->scene_height / TILE_SIDE},
        .light_count = lights.count,
        .has_tiles = !viewer && pass_has(pass, LIGHT_TILES),
    };

    light->slots[SLOT_LIGHT_UNIFORMS] = frame_stage_copy(frame, &uniforms, sizeof uniforms);
    light->slots[SLOT_LIGHTS] =
        lights.count ? lights.records : frame_stage_copy(frame, &(light_record){0}, sizeof(light_record));

    if (uniforms.has_tiles)
        light->slots[SLOT_LIGHT_TILES] = pass_buffer(pass, LIGHT_TILES);
}

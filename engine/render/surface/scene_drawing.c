/* What the passes have in common. */

#include "render/surface/scene_drawing.h"

#include "render/material/material_set.h"

extern const gpu_shader picture_vert;

enum {
    IMAGE_LIGHT_CONSTANT = 3,     /* HAS_IMAGE_LIGHT of surroundings.glsl */
    NO_LOCAL_LIGHTS_CONSTANT = 4, /* LACKS_LOCAL_LIGHTS of local_lights.glsl */
};

scree_status create_surface_pipelines(render_frame *frame, const gpu_targets *targets,
                                      const gpu_pipeline_desc descs[SURFACE_KIND_COUNT],
                                      pass_pipelines *pipelines, scree_error *error)
{
    for (int kind = 0; kind < SURFACE_KIND_COUNT; kind++) {
        gpu_pipeline_desc desc = descs[kind];

        desc.layout = frame->shading->layout;
        desc.targets = *targets;
        desc.vertices = &pool_vertex_layout;
        pipelines->descs[kind] = desc;

        if (desc.vertex && !pipelines->is_lazy)
            TRY(gpu_pipeline_create(frame->device, &desc, &pipelines->of_kind[kind], error));
    }

    return SCREE_OK;
}

scree_status create_picture_pipeline(render_frame *frame, const gpu_targets *targets, gpu_pipeline_desc desc,
                                     pass_pipelines *pipelines, scree_error *error)
{
    desc.layout = frame->shading->layout;
    desc.targets = *targets;
    desc.vertex = &picture_vert;
    return gpu_pipeline_create(frame->device, &desc, &pipelines->of_kind[PLAIN_SURFACE], error);
}

void destroy_pass_pipelines(render_frame *frame, void *state)
{
    const pass_pipelines *pipelines = state;

    for (int kind = 0; kind < SURFACE_KIND_COUNT; kind++) {
        vkDestroyPipeline(frame->device->handle, pipelines->of_kind[kind], NULL);

        for (int variant = 0; variant < LIT_VARIANT_COUNT; variant++)
            vkDestroyPipeline(frame->device->handle, pipelines->variants[kind][variant], NULL);
    }
}

static surface_kind kind_of_run(const draw_run *run)
{
    if (run->flags & DRAW_IS_FLAT)
        return MAP_SURFACE;

    if (run->flags & DRAW_IS_BLENDED)
        return TERRAIN_SURFACE;

    if (material_set_has_cutouts(run->materials))
        return CUTOUT_SURFACE;

    return material_set_has_images(run->materials) ? TEXTURED_SURFACE : PLAIN_SURFACE;
}

/* A software driver runs the body of a loop that has no turns. A GPU does not, and so keeps its loop over
   lights, rather than stall for a pipeline at a game's first shot. */
static uint32_t variant_for(const render_frame *frame)
{
    bool drops_loop = !frame->lights && frame->device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;

    return (has_image_light(frame) ? WITH_IMAGE_LIGHT : 0u) | (drops_loop ? WITHOUT_LOCAL_LIGHTS : 0u);
}

/* None after a fault of the frame. */
static VkPipeline pipeline_for(render_frame *frame, pass_pipelines *pipelines, surface_kind kind)
{
    if (!pipelines->descs[kind].vertex)
        kind = PLAIN_SURFACE;

    uint32_t variant = pipelines->is_lit ? variant_for(frame) : 0;
    VkPipeline *pipeline = variant ? &pipelines->variants[kind][variant] : &pipelines->of_kind[kind];

    if (*pipeline == VK_NULL_HANDLE) {
        gpu_pipeline_desc desc = pipelines->descs[kind];

        if (variant & WITH_IMAGE_LIGHT)
            desc.constants[IMAGE_LIGHT_CONSTANT] = true;
        if (variant & WITHOUT_LOCAL_LIGHTS)
            desc.constants[NO_LOCAL_LIGHTS_CONSTANT] = true;

        frame_check(frame, gpu_pipeline_create(frame->device, &desc, pipeline, &frame->fault));
    }

    return *pipeline;
}

void draw_surfaces(const pass_recording *pass, const draw_filter *filter, const pass_images *images)
{
    draw_runs runs = gather_draws(pass->frame, filter);
    const material_set *bound_materials = NULL;
    VkPipeline bound_pipeline = VK_NULL_HANDLE;

    if (runs.count == 0 || !shading_bind(pass, images))
        return;

    for (uint32_t i = 0; i < runs.count; i++) {
        const draw_run *run = &runs.items[i];
        VkPipeline pipeline = pipeline_for(pass->frame, pass->state, kind_of_run(run));

        if (pipeline == VK_NULL_HANDLE)
            return;

        if (pipeline != bound_pipeline)
            vkCmdBindPipeline(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);

        if (run->materials != bound_materials && !material_set_bind(run->materials, pass->commands))
            return;

        bound_pipeline = pipeline;
        bound_materials = run->materials;
        record_draws(pass->frame, pass->commands, run);
    }
}

void draw_whole_picture(const pass_recording *pass, const pass_images *images)
{
    const pass_pipelines *pipelines = pass->state;

    if (!shading_bind(pass, images))
        return;

    vkCmdBindPipeline(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines->of_kind[PLAIN_SURFACE]);
    vkCmdDraw(pass->commands, 3, 1, 0, 0);
    pass->frame->counts.draw_calls++;
}

void draw_all_surfaces(const pass_recording *pass, draw_filter filter)
{
    draw_surfaces(pass, &filter, NULL);
    filter.is_translucent = true;
    draw_surfaces(pass, &filter, NULL);
}

bool has_any_surfaces(const render_frame *frame, draw_filter filter)
{
    bool has_opaque = has_draws(frame, &filter);

    filter.is_translucent = true;
    return has_opaque || has_draws(frame, &filter);
}

/* Water and glass, from both sides, over what is opaque and over the sky. */

#include "render/passes/lit_surfaces.h"

extern const gpu_shader surface_vert, translucent_frag, map_frag;

static const draw_filter see_through = {.is_translucent = true, .cloak = ALL_BUT_VANISHED, .is_main = true};

static bool is_on(const render_frame *frame)
{
    return has_draws(frame, &see_through);
}

static gpu_pipeline_desc drawn_by(const gpu_shader *fragment, bool has_images)
{
    return (gpu_pipeline_desc){
        .vertex = &surface_vert,
        .fragment = fragment,
        .constants = {has_images},
        .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .blend = GPU_BLEND_PREMULTIPLIED,
    };
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    pass_pipelines *pipelines = state;
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {
        [PLAIN_SURFACE] = drawn_by(&translucent_frag, false),
        [TEXTURED_SURFACE] = drawn_by(&translucent_frag, true),
        [CUTOUT_SURFACE] = drawn_by(&translucent_frag, true),
        [MAP_SURFACE] = drawn_by(&map_frag, false),
    };

    pipelines->is_lit = true;
    return create_surface_pipelines(frame, targets, descs, pipelines, error);
}

static void record(const pass_recording *pass)
{
    if (bind_light(pass))
        draw_surfaces(pass, &see_through, NULL);
}

const render_pass translucent_pass = {
    .name = "translucent",
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}, USES_OF_TILED_LIGHT},
    .is_on = is_on,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};

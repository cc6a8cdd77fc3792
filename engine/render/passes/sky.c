/* The day's sky or a sky map, wherever nothing opaque was drawn. */

#include "render/sky/sky_binding.h"
#include "render/surface/scene_drawing.h"

extern const gpu_shader day_sky_frag, mapped_sky_frag;

static bool shows_day_sky(const render_frame *frame)
{
    return frame->background == 0 && !frame->light.sky_map;
}

static bool shows_sky_map(const render_frame *frame)
{
    return frame->background == 0 && frame->light.sky_map;
}

static gpu_pipeline_desc behind_all(const gpu_shader *fragment)
{
    return (gpu_pipeline_desc){.fragment = fragment, .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL};
}

static scree_status create_for_day(render_frame *frame, const gpu_targets *targets, void *state,
                                   scree_error *error)
{
    return create_picture_pipeline(frame, targets, behind_all(&day_sky_frag), state, error);
}

static scree_status create_for_map(render_frame *frame, const gpu_targets *targets, void *state,
                                   scree_error *error)
{
    return create_picture_pipeline(frame, targets, behind_all(&mapped_sky_frag), state, error);
}

static void record(const pass_recording *pass)
{
    draw_whole_picture(pass, &(pass_images){{sky_image(pass->frame), [3] = planet_image(pass->frame)}});
}

const render_pass sky_pass = {
    .name = "sky",
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}},
    .is_on = shows_day_sky,
    .state_size = sizeof(pass_pipelines),
    .create = create_for_day,
    .destroy = destroy_pass_pipelines,
    .record = record,
};

const render_pass sky_map_pass = {
    .name = "sky map",
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}},
    .is_on = shows_sky_map,
    .state_size = sizeof(pass_pipelines),
    .create = create_for_map,
    .destroy = destroy_pass_pipelines,
    .record = record,
};

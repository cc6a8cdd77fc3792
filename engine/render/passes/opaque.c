/* All that is opaque, lit, in high dynamic range. The colour's alpha is how much of a pixel is covered. */

#include "render/passes/lit_surfaces.h"

extern const gpu_shader surface_vert;

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    return create_opaque_pipelines(frame, targets, &surface_vert, state, error);
}

static void record(const pass_recording *pass)
{
    if (bind_light(pass))
        draw_surfaces(pass, &(draw_filter){.is_main = true}, NULL);
}

const render_pass opaque_pass = {
    .name = "opaque",
    .images = {{"color", VK_FORMAT_R16G16B16A16_SFLOAT, .is_multisampled = true},
               {"depth", VK_FORMAT_D32_SFLOAT, .is_multisampled = true}},
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}, USES_OF_TILED_LIGHT},
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};

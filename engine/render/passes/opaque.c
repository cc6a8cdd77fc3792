/* All that is opaque, lit. */

#include "render/passes/lit_surfaces.h"

extern const gpu_shader surface_vert;

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    return create_opaque_pipelines(frame, targets, &surface_vert, VK_COMPARE_OP_GREATER_OR_EQUAL, state,
                                   error);
}

static void record(const pass_recording *pass)
{
    if (bind_light(pass))
        draw_surfaces(pass, &(draw_filter){.is_main = true}, NULL);
}

const render_pass opaque_pass = {
    .name = "opaque",
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}, USES_OF_TILED_LIGHT},
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};

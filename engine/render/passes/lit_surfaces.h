/* What any pass needs to draw lit surfaces: their pipelines, and all that lights them. */

#ifndef RENDER_PASSES_LIT_SURFACES_H
#define RENDER_PASSES_LIT_SURFACES_H

#include "render/lights/light_tiles.h"
#include "render/shadows/shadow_plan.h"
#include "render/surface/scene_drawing.h"

/* Among the uses of a pass that calls bind_light_from. */
#define USES_OF_LIGHT                                 \
    {CASCADE_MAPS, USE_SAMPLED, .is_optional = true}, \
    {                                                 \
        FADING_MAPS, USE_SAMPLED, .is_optional = true \
    }

/* Among those of a pass that calls bind_light. */
#define USES_OF_TILED_LIGHT {LIGHT_TILES, USE_STORAGE_READ, .is_optional = true}, USES_OF_LIGHT

/* For all kinds of opaque surface. The vertex shader gives what varyings.glsl lists. */
scree_status create_opaque_pipelines(render_frame *frame, const gpu_targets *targets,
                                     const gpu_shader *vertex, VkCompareOp depth_test,
                                     pass_pipelines *pipelines, scree_error *error);

/* These bind the set that lighting.glsl reads, and give false after a fault of the frame. The first is for a
   pass that draws on the scene. The second is for any other picture, seen from a place less the camera's. */
bool bind_light(const pass_recording *pass);
bool bind_light_from(const pass_recording *pass, vec3 viewer);

#endif

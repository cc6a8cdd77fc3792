/* Which of a frame's cloaked things get a cube map, and how strongly each bends light. */

#ifndef RENDER_CLOAK_CLOAK_PLAN_H
#define RENDER_CLOAK_CLOAK_PLAN_H

#include "render/batch/cloaked.h"

enum {
    MOST_CLOAK_CUBES = 3,
    CUBE_FACES = 6,
};

/* The things that are largest in the picture, the furthest first, so that each cube can show those before it.
 */
typedef struct cube_owners {
    const cloaked_thing *things[MOST_CLOAK_CUBES];
    uint32_t count;
} cube_owners;

cube_owners cube_owners_of(const render_frame *frame);

/* Texels as fine as the scene's pixels, where the quality allows. */
uint32_t cloak_cube_side(const render_frame *frame);

/* What a face of a cube sees, for positions less the camera's. shaders/cloak.glsl has them in the same order.
 */
frustum_planes cube_face_frustum(vec3 center, uint32_t face);

/* In radians, where a surface is seen edge on. */
float bend_of(const cloaked_thing *thing, const frame_camera *camera);

#endif

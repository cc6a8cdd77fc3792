/* Draws cloaked things, for the camera or on the faces of a cube.

   A cloak fades by spreading over its thing in patches, so each pixel is either solid or has vanished.
   What is solid is lit and has depth like any surface. What has vanished is a shell that bends light. */

#ifndef RENDER_CLOAK_CLOAK_DRAWING_H
#define RENDER_CLOAK_CLOAK_DRAWING_H

#include "render/cloak/cloak_plan.h"
#include "render/passes/lit_surfaces.h"

#define CUBE_COLOR(number) "cloak cube " #number
#define CUBE_DEPTH(number) "cloak cube depth " #number

/* Among the uses of a pass that draws the shell of that cube's owner. */
#define USES_OF_CUBE(number)                                 \
    {CUBE_COLOR(number), USE_SAMPLED, .is_optional = true},  \
    {                                                        \
        CUBE_DEPTH(number), USE_SAMPLED, .is_optional = true \
    }

/* What a set of pipelines draws. */
typedef enum cloak_role {
    LIT_UNCLOAKED,
    PATCH_DEPTHS,
    LIT_PATCHES,
    DAY_SHELLS,
    MAPPED_SHELLS, /* under a sky map */
    SCREEN_SHELLS,
    CLOAK_ROLE_COUNT,
} cloak_role;

/* The state of a pass that draws with these. Each pipeline is made when it is first needed. */
typedef struct cloak_state {
    pass_pipelines pipelines[CLOAK_ROLE_COUNT];
} cloak_state;

scree_status create_cloak_state(render_frame *frame, const gpu_targets *targets, void *state,
                                scree_error *error);
void destroy_cloak_state(render_frame *frame, void *state);

/* In all of these, `viewer` is the owner of the cube that the pass draws, or NULL for the camera. */

/* All that is opaque and has no cloak. */
void draw_uncloaked(const pass_recording *pass, const cloaked_thing *viewer);

/* What is still solid of all that is fading. */
void draw_solid_patches(const pass_recording *pass, const cloaked_thing *viewer);

/* The owner of a cube, with what that cube shows behind it. */
void draw_cube_shell(const pass_recording *pass, const cloaked_thing *viewer, uint32_t cube);

/* A thing that has no cube, with what the scene's "color" and "depth" show behind it. */
void draw_screen_shell(const pass_recording *pass, const cloaked_thing *thing);

#endif

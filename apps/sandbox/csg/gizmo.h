/* The handles on a selected brush: arrows that move it, a ring that turns it, and dots that pull its sides.
 */

#ifndef SANDBOX_CSG_GIZMO_H
#define SANDBOX_CSG_GIZMO_H

#include "sandbox/csg/selection.h"

typedef enum handle_kind {
    NO_HANDLE,
    HANDLE_BODY, /* slides in a plane */
    HANDLE_ARROW,
    HANDLE_RING,
    HANDLE_SIDE,
} handle_kind;

typedef struct handle {
    handle_kind kind;
    int index; /* of an arrow's axis; for a side twice that, and 1 more for the positive one */
    vec3 at;
    vec3 direction; /* of length 1: along which it moves, or the normal of the plane in which it does */
} handle;

/* A handle that is held. */
typedef struct brush_drag {
    handle held;
    vec3 first_touch;
    brush_frame first_frame;
    brush_extent first_extent;
} brush_drag;

/* The handle under a ray from the camera, if any. */
handle find_handle(const brush_extent *extent, const scree_ray *ray);

/* Its handle is none if the ray runs along the handle's line or plane. */
brush_drag begin_drag(const selection *chosen, handle held, const scree_ray *ray);

/* Where the brush goes, in whole steps of the grid. False if the ray leads nowhere. */
bool follow_drag(const brush_drag *drag, const scree_ray *ray, double grid, brush_frame *frame);

void draw_gizmo(renderer *painter, const brush_extent *extent, vec3 eye, const handle *lit);

#endif

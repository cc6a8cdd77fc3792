/* The brush that is selected, and the changes that can be made to it. */

#ifndef SANDBOX_CSG_SELECTION_H
#define SANDBOX_CSG_SELECTION_H

#include "render/renderer.h"
#include "sandbox/csg/shapes.h"

/* The box around a brush, along its own axes. */
typedef struct brush_extent {
    vec3 center;
    vec3 axes[3]; /* of length 1 */
    double reach[3];
} brush_extent;

/* Zeroed is none. */
typedef struct selection {
    uint64_t brush;
    scree_faces *faces; /* NULL until the update after it is picked */
    bool is_crater;     /* an edit made it, so it can only be deleted */
    scree_brush_desc desc;
    brush_extent extent;
} selection;

/* Reads a brush as of the last update. One that is no longer there, or 0, selects nothing. */
void select_brush(selection *chosen, scree_world *level, uint64_t brush);

static inline bool selection_can_change(const selection *chosen)
{
    return chosen->faces && !chosen->is_crater;
}

/* These queue their change. */
scree_status selection_place(const selection *chosen, scree_world *level, const brush_frame *frame,
                             scree_error *error);
scree_status selection_paint(const selection *chosen, scree_world *level, uint32_t material,
                             scree_error *error);

brush_role selection_role(const selection *chosen);
uint32_t role_color(brush_role role);

/* Its edges: bright where they are in sight, and faint behind what hides them. */
void draw_selection(renderer *painter, const selection *chosen);

#endif

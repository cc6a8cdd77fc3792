/* The shapes of brushes, and ways to move them. */

#ifndef SANDBOX_CSG_SHAPES_H
#define SANDBOX_CSG_SHAPES_H

#include "core/vector.h"

#include <scree/brush.h>

typedef enum brush_form {
    FORM_BOX,
    FORM_ARCH, /* a box with a round top, which spans X and runs along Z */
    FORM_CYLINDER,
    FORM_SPHERE,
    FORM_WEDGE,
    FORM_CONE,
    FORM_COUNT,
} brush_form;

typedef enum brush_role {
    ROLE_SOLID,
    ROLE_AIR,
    ROLE_FLOOD, /* turns air to water */
} brush_role;

typedef struct brush_plan {
    brush_form form;
    brush_role role;
    uint32_t material;
    vec3 foot; /* the middle of its underside */
    vec3 size;
    double turns; /* about the vertical through its foot */
    int32_t time;
} brush_plan;

/* Returns the brush's id, or 0 on failure. */
uint64_t add_planned_brush(scree_world *level, const brush_plan *plan, scree_error *error);

const char *form_name(brush_form form);

/* Where a brush's own axes and origin lie. */
typedef struct brush_frame {
    vec3 axes[3], origin;
} brush_frame;

brush_frame frame_of_brush(const scree_brush_desc *desc);
void set_brush_frame(scree_brush_desc *desc, const brush_frame *frame);

/* Both keep `pivot` in place, and take a direction of length 1. */
brush_frame frame_turned(brush_frame frame, vec3 pivot, vec3 axis, double turns);
brush_frame frame_stretched(brush_frame frame, vec3 pivot, vec3 direction, double factor);

#endif

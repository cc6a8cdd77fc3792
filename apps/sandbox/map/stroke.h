/* One stroke of a round brush, from a button's press to its release. It acts as a single shape would. */

#ifndef SANDBOX_MAP_STROKE_H
#define SANDBOX_MAP_STROKE_H

#include "core/vector.h"

#include <scree/map.h>

enum {
    BRUSH_SEGMENTS = 48
};

/* Zeroed, there is none. */
typedef struct map_stroke {
    scree_world *map;
    scree_edit last; /* its radius is 0 before the first */

    /* Only for operations that cannot be done piece by piece. */
    scree_snapshot *start;
    scree_world *trail; /* all that the brush has covered */
} map_stroke;

/* End it after a failure too. */
scree_status map_stroke_begin(map_stroke *stroke, scree_context *context, scree_world *map, int32_t op,
                              uint32_t material, scree_error *error);

/* Whether a brush here would cover anything new. */
bool map_stroke_would_move(const map_stroke *stroke, vec3 to, double radius);

/* Moves the brush, and updates the map. A failure leaves nothing queued. */
scree_status map_stroke_extend(map_stroke *stroke, vec3 to, double radius, scree_error *error);

void map_stroke_end(map_stroke *stroke);

#endif

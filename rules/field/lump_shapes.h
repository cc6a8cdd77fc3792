/* The shapes that lumps collide with. */

#ifndef RULES_FIELD_LUMP_SHAPES_H
#define RULES_FIELD_LUMP_SHAPES_H

#include "rules/matter/matter.h"

/* `previous` may be NULL. Given the lump's shape from before a carve, it saves work. NULL on failure. */
shape *shape_of_lump(scree_context *context, const lump *geometry, const shape *previous, scree_error *error);

/* Of that shape, in the lump's frame. */
vec3 origin_of_lump(const lump *geometry);

static inline bool is_grit(const lump *geometry, const shape *solid)
{
    return geometry->piece && solid->outer.radius < GRIT_RADIUS;
}

#endif

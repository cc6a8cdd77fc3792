/* The convex parts of an edit, each of which becomes a brush. */

#ifndef BRUSH_MATTER_PARTS_H
#define BRUSH_MATTER_PARTS_H

#include "brush/matter/cells.h"

/* Where the parts of one edit go. */
typedef struct part_writer {
    level_world *level;
    uint64_t id;
    int32_t time;
    uint32_t count;
} part_writer;

/* Every face has the material, and the usual projection. */
scree_status edit_shape_from_planes(const level_world *level, const exact_plane_list *planes,
                                    uint32_t material, arena *scratch, convex **shape);

/* Makes the brush of a part. The caller releases it. `shield` may be NULL. */
scree_status part_from_region(const level_world *level, const polyhedron *region, int32_t op,
                              const material_set *shield, arena *scratch, brush **part);

/* Gives the brush its id, number and time, and stages it. */
scree_status stage_part(part_writer *writer, brush *part);

/* Both steps, for a part that no material resists. */
scree_status stage_region(part_writer *writer, const polyhedron *region, int32_t op, arena *scratch);

/* Appends slabs that fill what `outer` has beyond `inner`, and leaves the rest of it in `core`. */
scree_status slabs_around(exact_box inner, scree_box outer, arena *scratch, polyhedron_list *slabs,
                          polyhedron *core);

/* With room around them; inside out if there are none. */
scree_box bounds_of_brushes(const brush_list *brushes);

#endif

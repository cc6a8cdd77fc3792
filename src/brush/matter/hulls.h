/* From exact cells to the hulls of colliders. */

#ifndef BRUSH_MATTER_HULLS_H
#define BRUSH_MATTER_HULLS_H

#include "brush/matter/cells.h"
#include "mesh/collider.h"
#include "mesh/surface.h"

/* Near the middle, with few bits, so that floats lose little by being measured from it. */
vec3 origin_for(scree_box bounds);

/* Appends the shape, or parts of it if it has more corners than a hull may. They may share its arrays. */
scree_status split_into_hulls(const polyhedron *shape, arena *scratch, polyhedron_list *parts);

/* Leaves out slivers that are flat in floats. */
scree_status add_hulls_of_cells(collider_builder *builder, const cell_list *cells, arena *scratch);

/* If there were only such slivers, adds one hull around a skin that has the same origin. */
scree_status ensure_a_hull(collider_builder *builder, const surface *skin, arena *scratch);

#endif

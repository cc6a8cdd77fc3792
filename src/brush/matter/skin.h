/* The surface of a level's solid, or of an excerpt of it, welded and closed. */

#ifndef BRUSH_MATTER_SKIN_H
#define BRUSH_MATTER_SKIN_H

#include "brush/matter/cells.h"
#include "mesh/surface.h"

/* What is solid in a box that brushes can reach, but for some regions. */
typedef struct excerpt {
    level_view view;
    scree_box bounds;
    exact_box box; /* the same, with volume */
    polyhedron_list left_out;
} excerpt;

/* Both give a compact surface, which may be empty, or SCREE_OUT_OF_RANGE if it is more than a mesh or an
   update can hold. This one takes the level as it is published. */
scree_status skin_of_level(const level_world *level, vec3 origin, arena *scratch, surface *skin);

/* Where the excerpt cuts the solid, its faces show the solid's material. */
scree_status skin_of_excerpt(const level_world *level, const excerpt *cutout, vec3 origin, arena *scratch,
                             surface *skin);

#endif

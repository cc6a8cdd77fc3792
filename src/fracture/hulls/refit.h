/* Fitting a convex shape to the material that it holds. */

#ifndef FRACTURE_HULLS_REFIT_H
#define FRACTURE_HULLS_REFIT_H

#include "mesh/convex/polytope.h"
#include "mesh/surface.h"

/* Appends points whose hull is that of all the surface's inside that lies in the shape: none if none does. */
scree_status points_of_overlap(const surface *skin, const polytope *shape, arena *scratch,
                               point_list *points);

#endif

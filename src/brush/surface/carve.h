/* Cutting a face into fragments, each with one volume on either side. */

#ifndef BRUSH_SURFACE_CARVE_H
#define BRUSH_SURFACE_CARVE_H

#include "brush/surface/fragment.h"
#include "brush/surface/neighbors.h"

/* Gives a list, which depends on no brush but those that relate_to_face finds to bear on the face. */
scree_status carve_face(const neighborhood *around, const open_face *face, arena *scratch,
                        carved_fragment **fragments);

#endif

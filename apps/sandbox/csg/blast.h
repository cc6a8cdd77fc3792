/* Blasting a hole in the level. */

#ifndef SANDBOX_CSG_BLAST_H
#define SANDBOX_CSG_BLAST_H

#include "sandbox/common/debris.h"
#include "sandbox/csg/level.h"

/* Carves a sphere at a surface, and updates the level. What was there flies out, and what it held up falls.
 */
scree_status blast_level(const open_level *level, debris *loose, const scree_level_hit *hit, double radius,
                         scene_frame *frame, scree_error *error);

#endif

/* Taking out of a level what an edit has cut loose. */

#ifndef BRUSH_MATTER_DETACH_H
#define BRUSH_MATTER_DETACH_H

#include "brush/matter/parts.h"

/* Stages further parts of the edit, gives the result its pieces, and widens its bounds around them. */
scree_status detach_loose_matter(part_writer *writer, const queued_edit *edit, const convex *shape,
                                 arena *scratch, scree_edit_result *result);

#endif

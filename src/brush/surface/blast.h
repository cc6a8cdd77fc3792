/* Blasts: the latest subtracting edits, where there is no liquid and nothing that they must spare. All that
   such an edit does to another brush's face is to take away what it covers. So blasts are cut from the
   fragments last, and a new one can be cut from a patch as it stands, with the same outcome as carving all of
   it again. */

#ifndef BRUSH_SURFACE_BLAST_H
#define BRUSH_SURFACE_BLAST_H

#include "brush/surface/fragment.h"
#include "brush/surface/neighbors.h"

/* Moves the blasts out of a face's cutters, and lists them in the order in which they cut. */
scree_status set_blasts_aside(const neighborhood *around, face_cutters *cutters, arena *scratch,
                              face_cutters *blasts);

/* Puts in the place of each fragment what the blasts leave of it. */
scree_status cut_blasts(carved_fragment **fragments, const exact_plane *support, face_cutters blasts,
                        arena *scratch);

/* Whether these subtracting edits, which are later than all that the patch was made of, are blasts to it. */
bool are_blasts_to(const patch *old, const convex *shape, volume_rules rules, const brush_list *edits);

/* Cuts them from the patch. They are listed latest first. Gives NULL if they take nothing. */
scree_status blast_patch(const patch *old, const convex *shape, const brush_list *edits, arena *scratch,
                         patch **blasted);

#endif

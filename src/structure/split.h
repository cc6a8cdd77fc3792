/* Replacing a part by its fragments, and bonding those to what they touch. */

#ifndef STRUCTURE_SPLIT_H
#define STRUCTURE_SPLIT_H

#include "structure/structure.h"

/* What becomes of the pieces that are not remainders. Remainders carry on as their parent did. */
typedef enum split_purpose {
    SPLIT_INTO_PARTS,
    SPLIT_OFF_ANCHORS, /* they are fixed */
    SPLIT_OFF_SHARDS,  /* they are loose, and of the next generation; without any, the part stays as it is */
} split_purpose;

/* Cuts with the pattern as `place` puts it, and adds the fragments at the end of the graph.
   Reports what the fracture does, and changes nothing unless that succeeds. */
scree_status split_by_pattern(structure_work *work, uint32_t index, scree_pattern *pattern,
                              scree_fracture_desc place, split_purpose purpose, scree_error *error);

#endif

/* Deciding which fragments make one piece. */

#ifndef FRACTURE_CUT_GROUPING_H
#define FRACTURE_CUT_GROUPING_H

#include "fracture/cut/cut.h"

/* Finds the contacts between fragments, and the piece of each. Starts a draft for each piece. */
scree_status group_fragments(cut_state *cut, arena *scratch);

/* Whether it is so narrow that it only stands for an edge or a point at which things touch. */
static inline bool is_hairline(const contact *touch, double tolerance)
{
    return touch->width < 16 * tolerance;
}

static inline bool is_too_thin(const fragment *part, double tolerance)
{
    return part->volume < tolerance * part->area;
}

/* Adds a triangle that faces out of the first of the two. */
void add_to_contact(contact *touch, vec3 a, vec3 b, vec3 c);

#endif

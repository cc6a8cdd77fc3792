/* The bodies of things: their shapes, and what they collide with. */

#ifndef RULES_FIELD_BODIES_H
#define RULES_FIELD_BODIES_H

#include "rules/field/things.h"

/* What new things come from, and move with. */
typedef struct cradle {
    piece_frame frame;
    placement at;    /* of the frame, as of the last update */
    thing_id family; /* 0 for a new one */
    double density;
} cradle;

/* Makes a thing of a lump, with a body. A lump that is too thin for one is left without a thing. */
scree_status embody_lump(field *rocks, const lump *geometry, const cradle *source, scree_error *error);

/* Gives a thing's body the shape that its lump has now. Each point keeps its velocity. */
scree_status reshape_thing(field *rocks, thing_state *thing, const lump *geometry, scree_error *error);

/* Call it when a thing's family has changed, or it has begun to fade away. */
void renew_filter(field *rocks, const thing_state *thing);

/* Pieces that have drifted clear of their families begin to collide with them. */
void part_families(field *rocks);

#endif

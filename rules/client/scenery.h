/* A client's things: its matter, put where the tracks say, with bodies for rays and for its own ship to meet.
   The physics never moves those bodies, and nothing that it finds breaks anything. */

#ifndef RULES_CLIENT_SCENERY_H
#define RULES_CLIENT_SCENERY_H

#include "rules/client/tracks.h"

typedef struct prop {
    thing_state thing;
    uint64_t hash; /* of the geometry that its body was made from */
    vec3 origin;   /* of that body, in its frame */
    bool is_grit, is_fading;
} prop;

typedef LIST_OF(prop) prop_list;

typedef struct scenery {
    scree_context *context;
    simulation *physics;
    tracks paths;

    arena lists;
    prop_list props, spare; /* in ascending order of id */
    LIST_OF(thing_state) things;
} scenery;

/* Close it even if it fails to open. */
scree_status scenery_open(scenery *set, scree_context *context, scree_error *error);
void scenery_close(scenery *set);

/* Sets the state's things, at the tracks' time. One whose place is not yet known is left out. */
scree_status scenery_show(scenery *set, const matter *stuff, match_state *state, scree_error *error);

/* NULL if it is not shown. */
const thing_state *scenery_find(const scenery *set, thing_id id);

/* To predict among them: puts the bodies that a ship may touch or holds where they are at another tick. They
   stay there until the scenery is next shown. */
void scenery_pose_around(scenery *set, const ship_state *ship, double tick);

#endif

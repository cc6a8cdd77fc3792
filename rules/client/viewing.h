/* One round as a client has it: from what the server sends, and the player's controls, to a match's state. */

#ifndef RULES_CLIENT_VIEWING_H
#define RULES_CLIENT_VIEWING_H

#include "rules/client/inbox.h"
#include "rules/client/own_ship.h"
#include "rules/client/playhead.h"
#include "rules/client/replica.h"
#include "rules/client/timeline.h"

/* A ship's end, for its wreck to start from. */
typedef struct fall {
    bool is_wrecked;
    faction owner;
    track path;
} fall;

typedef struct viewing {
    scree_context *context;
    replica *copy;
    uint32_t round;
    uint64_t seed;
    int32_t ship;

    snapshot_reader *reader;
    uint32_t last_flown; /* of the inputs, as of the newest snapshot */
    bool has_news;       /* that the prediction has yet to hear */

    inbox mail;
    playhead head;
    timeline line;
    scenery set;
    prediction guess;
    own_picture mine;
    fall falls[MOST_SHIPS];
} viewing;

/* From a MESSAGE_ROUND, whose save it loads into the replica. Destroying accepts NULL. */
scree_status viewing_create(scree_context *context, const shipyard *yard, replica *copy, const message *round,
                            viewing **made, scree_error *error);
void viewing_destroy(viewing *seen);

scree_status viewing_hear_snapshot(viewing *seen, const void *bytes, size_t size, scree_error *error);

/* Whether a snapshot has come, so that there is something to show. */
static inline bool viewing_has_begun(const viewing *seen)
{
    return seen && seen->line.frame_count > 0;
}

/* One tick, once it has begun. It adds the controls to the log. */
scree_status viewing_step(viewing *seen, const ship_controls *controls, input_log *inputs, match_state *state,
                          scree_error *error);

/* Takes all that still waits in the mail. */
scree_status viewing_finish(viewing *seen, match_state *state, scree_error *error);

/* The ticks by which the own ship is shown ahead of all else. */
double viewing_lead(const viewing *seen);

#endif

/* One round as a client has it: from what the server sends, and the player's controls, to a match's state. */

#ifndef RULES_CLIENT_VIEW_H
#define RULES_CLIENT_VIEW_H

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

typedef struct view {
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
    own_fire fire;
    fall falls[MOST_SHIPS];
} view;

/* From a MESSAGE_ROUND, whose save it loads into the replica. Destroying accepts NULL. */
scree_status view_create(scree_context *context, const shipyard *yard, replica *copy, const message *round,
                         view **made, scree_error *error);
void view_destroy(view *seen);

scree_status view_hear_snapshot(view *seen, const void *bytes, size_t size, scree_error *error);

/* Whether a snapshot has come, so that there is something to show. */
static inline bool view_has_begun(const view *seen)
{
    return seen && seen->line.frame_count > 0;
}

/* One tick, once it has begun. It adds the controls to the log. */
scree_status view_step(view *seen, const ship_controls *controls, input_log *inputs, match_state *state,
                       scree_error *error);

/* Takes all that still waits in the mail. */
scree_status view_finish(view *seen, match_state *state, scree_error *error);

/* The ticks by which the own ship is shown ahead of all else. */
double view_lead(const view *seen);

#endif

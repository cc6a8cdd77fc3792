/* What a client must not learn, since a changed client would show it. */

#ifndef RULES_PROTOCOL_SNAPSHOT_SECRECY_H
#define RULES_PROTOCOL_SNAPSHOT_SECRECY_H

#include "rules/terms/state.h"

/* A cloaked enemy gives itself away only by its shimmer, from near by, and by its tether. */
static inline bool is_hidden_from(const ship_state *ship, const ship_state *viewer)
{
    return ship->is_alive && !is_sensed_by(ship, side_of(viewer->faction)) &&
           ship->hook.phase == HOOK_STOWED &&
           length_of(minus(ship->at.position, viewer->at.position)) > CLOAK_SHIMMER_RANGE;
}

/* A blow to a hidden ship would tell where it is. Only the pilot who dealt it hears of it. */
static inline bool is_secret_from(const game_event *event, const match_state *state, int32_t viewer)
{
    bool is_harm = event->kind == EVENT_SHIP_HIT || event->kind == EVENT_CRASH;

    return is_harm && event->other != viewer &&
           is_hidden_from(&state->ships[event->ship], &state->ships[viewer]);
}

#endif

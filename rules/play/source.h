/* Where a program's match comes from. What shows a match, or flies in it, needs to know no more than this. */

#ifndef RULES_PLAY_SOURCE_H
#define RULES_PLAY_SOURCE_H

#include "rules/terms/state.h"

typedef struct match_source match_source;

/* Each kind of source begins with one. */
struct match_source {
    const match_state *state; /* stays where it is */
    int32_t ship;             /* the player's, or NO_SHIP */
    bool takes_controls;      /* someone here flies that ship */
    bool has_run_out;         /* it has no more ticks to give */

    /* One tick. `player` may be NULL for hands off. */
    scree_status (*step)(match_source *source, const ship_controls *player, scree_error *error);

    uint64_t (*hash)(const match_source *source);

    /* Its replay so far, as replay_save gives it. NULL if it records none. */
    size_t (*save)(match_source *source, void *buffer, size_t capacity, scree_error *error);

    void (*close)(match_source *source);
};

#endif

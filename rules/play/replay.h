/* A skirmish as it was played: its description, the player's controls for each tick, and the hash of its
   course once a second. The bots are not recorded, since they do the same again. */

#ifndef RULES_PLAY_REPLAY_H
#define RULES_PLAY_REPLAY_H

#include "rules/play/skirmish.h"

enum {
    /* Of the format and of how a match plays. Replays of every earlier version must still play. */
    REPLAY_VERSION = 1,

    TICKS_PER_CHECK = TICKS_PER_SECOND,
    MOST_REPLAY_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND,
    LARGEST_REPLAY = 17 * MOST_REPLAY_TICKS, /* bytes */
};

typedef struct replay replay;

/* Of a match that has taken no step yet. Returns NULL on failure. Destroying accepts NULL. */
replay *replay_create(scree_context *context, const skirmish_desc *desc, const match *game,
                      scree_error *error);
void replay_destroy(replay *tape);

/* After each step, with the controls that it had. */
scree_status replay_note_tick(replay *tape, const ship_controls *player, const match *game,
                              scree_error *error);

/* `game` is as of the last tick that was noted. Gives the size, and with no buffer only that; 0 on failure.
 */
size_t replay_save(replay *tape, const match *game, void *buffer, size_t capacity, scree_error *error);

/* Returns NULL on failure. */
replay *replay_load(scree_context *context, const void *bytes, size_t size, scree_error *error);

const skirmish_desc *replay_desc(const replay *tape);
uint32_t replay_tick_count(const replay *tape);

/* For the step that leaves `tick`. */
ship_controls replay_controls(const replay *tape, uint32_t tick);

/* Fails if the replay has a hash for the match's tick and the match's is another. */
scree_status replay_check(const replay *tape, const match *game, scree_error *error);

#endif

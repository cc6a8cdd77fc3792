/* One run of the program, as far as it needs no picture: the match of the moment, its replay's file, and its
   figures. */

#ifndef GAME_SHELL_SESSION_H
#define GAME_SHELL_SESSION_H

#include "game/shell/arguments.h"
#include "game/shell/report.h"
#include "rules/play/skirmish.h"

typedef struct session {
    const game_arguments *given;
    scree_context *context;
    shipyard *yard;

    void *replay_bytes; /* of --replay */
    size_t replay_size;

    match_source *source; /* NULL between matches */
    bool counts;          /* the match is one to record and to report */
    bool is_networked;    /* its source is a client */
    bool has_new_round;   /* since the last step, so that its ticks and the ids of its things start again */
    timings tick_times;

    match_source *joining; /* a client that waits for its ship, or NULL */

    match_report report; /* of the last match that counted */
} session;

/* Reads and checks the replay, and finds out now if a file could not be written later. Close it after a
 * failure too. */
scree_status session_open(session *play, const game_arguments *given, scree_error *error);
void session_close(session *play);

/* These drop the match that is there, once the new one stands. */
scree_status session_start_skirmish(session *play, const skirmish_desc *desc, scree_error *error);
scree_status session_start_replay(session *play, scree_error *error);

/* The match that is there stays until the server has given a ship. Go on once a tick while the session is
   `joining`, which a failure ends too. */
scree_status session_begin_joining(session *play, const client_desc *desc, scree_error *error);
scree_status session_go_on_joining(session *play, scree_error *error);
void session_stop_joining(session *play);

/* What the command line describes: a replay, a server's match as a bot, or else a match of bots. */
scree_status session_start_unattended(session *play, scree_error *error);

void session_drop_match(session *play);

/* `player` may be NULL. */
scree_status session_step(session *play, const ship_controls *player, scree_error *error);

/* For a match that nobody flies in: whether it has been played as far as was asked. */
bool session_is_through(const session *play);

/* If the match counts, this takes its report and writes its replay. */
scree_status session_end_match(session *play, scree_error *error);

#endif

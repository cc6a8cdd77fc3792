/* The game as a user meets it: menus over a match of bots, a match to fly in, here or on a server, or a
   replay to watch. It takes its frames as plain data, so it runs without a window too. */

#ifndef GAME_SHELL_APP_H
#define GAME_SHELL_APP_H

#include "game/menu/menu.h"
#include "game/shell/audio.h"
#include "game/shell/display.h"
#include "game/shell/hosting.h"
#include "game/shell/pilot.h"
#include "game/shell/preferences.h"
#include "game/shell/session.h"
#include "game/shell/understudy.h"
#include "program/pacing.h"

/* From the wish to join a server until its match is left. */
typedef struct server_visit {
    hosting *host;      /* NULL unless the server is this game's own */
    menu_screen origin; /* where its end is told */
    char words[TEXT_SIZE + 32];
    scree_error end; /* why it has ended, until the next frame deals with that */
} server_visit;

typedef struct game_app {
    session *play;
    preferences wishes;
    display screen;
    audio sound;
    pacing pace;

    game_menu menu;
    scree_error notice; /* the last fault that the game went on after */
    pilot hands;

    bool is_backdrop; /* the match is only there to be seen behind the menus */
    bool has_flown;   /* in any match of this run */
    uint64_t next_seed;
    uint64_t tick_count;  /* of all matches, or with --connect of those on a server */
    uint32_t ticks_ended; /* since the match did */

    server_visit visit;
    understudy second;      /* takes a server's ticks while the renderer holds up a frame */
    double frame_start;     /* by milliseconds_now */
    double covered_seconds; /* of this frame, by the understudy */

    moment now;
    view seen;
    bool wants_to_quit;
} game_app;

/* `surface` is NULL for no display. Stop it after a failure too. */
scree_status app_start(game_app *app, session *play, const surface_source *surface, picture_size size,
                       scree_error *error);

/* Gives `status`, or a failure if there were validation messages. */
scree_status app_stop(game_app *app, scree_status status, scree_error *error);

/* One frame, of that length. */
scree_status app_update(game_app *app, const input *user, double seconds, scree_error *error);
scree_status app_draw(game_app *app, const input *user, scree_error *error);

/* Whether the user has a ship's controls, and so the mouse is the game's. */
bool app_is_flying(const game_app *app);

#endif

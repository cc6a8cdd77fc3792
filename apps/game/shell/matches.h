/* How the app goes from one match to another. */

#ifndef GAME_SHELL_MATCHES_H
#define GAME_SHELL_MATCHES_H

#include "game/shell/app.h"

/* For a fault that need not end the game: on the terminal, and at the foot of the menu. */
void tell_of_fault(game_app *app, const scree_error *fault);

/* Of the session's source, which has just been opened or has begun a new round. */
void show_new_match(game_app *app, bool is_backdrop);

scree_status start_backdrop(game_app *app, scree_error *error);
scree_status start_flying(game_app *app, scree_error *error);
scree_status start_watching(game_app *app, scree_error *error);

/* A failure of these three ends the visit, and not the game. */
void start_joining(game_app *app);
void start_hosting(game_app *app);
void go_on_joining(game_app *app); /* once a tick */

/* Once a visit has ended, this leads back to where it began, and says why. */
scree_status return_from_visit(game_app *app, scree_error *error);

/* Stops any joining and hosting. */
void forget_server(game_app *app);

#endif

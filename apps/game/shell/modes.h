/* The three ways to run the game. Each leaves the session's last match open. */

#ifndef GAME_SHELL_MODES_H
#define GAME_SHELL_MODES_H

#include "game/shell/session.h"

scree_status play_headless(session *play, scree_error *error);
scree_status play_for_screenshot(session *play, scree_error *error);
scree_status play_in_window(session *play, scree_error *error);

#endif

/* The screens around a match, for mouse, keys or gamepad. A menu is plain data, and zeroed it is the title.
 */

#ifndef GAME_MENU_MENU_H
#define GAME_MENU_MENU_H

#include "game/common/settings.h"
#include "platform/input.h"
#include "render/renderer.h"
#include "rules/terms/state.h"

typedef enum menu_screen {
    SCREEN_TITLE,
    SCREEN_FACTION, /* with the difficulty and the number of bots */
    SCREEN_SETTINGS,
    SCREEN_CONTROLS,
    SCREEN_PAUSE,
    SCREEN_RESULT,
    SCREEN_NONE, /* the player flies */
} menu_screen;

/* What the program is to do. */
typedef enum menu_wish {
    WISH_NOTHING,
    WISH_START, /* a new match, by the settings */
    WISH_LEAVE, /* the match, for the title */
    WISH_QUIT,
} menu_wish;

typedef struct menu_outcome {
    menu_wish wish;
    bool has_changed_settings;
    bool has_moved, has_chosen; /* for a sound */
} menu_outcome;

typedef struct game_menu {
    menu_screen screen, return_to;
    uint32_t row;
    const char *notice; /* as of a damaged file: shown at the foot until the next choice; may be NULL */

    int stick_right, stick_down; /* where the left stick last leant: -1, 0 or 1 */
    bool is_dragging;            /* the row's slider */
} game_menu;

void game_menu_open(game_menu *menu, menu_screen screen);

/* Once a frame, on every screen: while the player flies, it looks only for the pause.
   With a wish to start it has closed, and with a wish to leave it shows the title. */
menu_outcome game_menu_update(game_menu *menu, const input *user, game_settings *chosen);

/* `state` and the player's `ship` are for the result. */
void game_menu_draw(const game_menu *menu, renderer *painter, const input *user, const game_settings *chosen,
                    const match_state *state, int32_t ship);

#endif

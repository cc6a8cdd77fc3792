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

    SCREEN_JOIN,
    SCREEN_HOST,
    SCREEN_CONNECTING,
    SCREEN_ONLINE,     /* in place of the pause, over a server's match */
    SCREEN_REFIT,      /* the choice of side and faction, during one */
    SCREEN_ROUND_OVER, /* in place of the result */

    SCREEN_NONE, /* the player flies */
} menu_screen;

/* What the program is to do. */
typedef enum menu_wish {
    WISH_NOTHING,
    WISH_START, /* a new match, by the settings */
    WISH_LEAVE, /* the match, for the title */
    WISH_QUIT,

    WISH_JOIN, /* a server's match, by the settings */
    WISH_HOST,
    WISH_CANCEL, /* either of those */
    WISH_REFIT,  /* to fly the settings' faction from the next life on */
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
    const char *server; /* a line on the server that is joined, or being joined; NULL while there is none */

    int stick_right, stick_down; /* where the left stick last leant: -1, 0 or 1 */
    bool is_dragging;            /* the row's slider */
} game_menu;

void game_menu_open(game_menu *menu, menu_screen screen);

/* Opens what Escape does in flight. */
void game_menu_interrupt(game_menu *menu);

/* To the screen that opened this one, and the row that did. */
void game_menu_go_back(game_menu *menu);

/* Whether its screen has anything to type into. */
bool game_menu_takes_text(const game_menu *menu);

/* Once a frame, on every screen: while the player flies, it looks only for the pause.
   With a wish to start it has closed, and with a wish to leave it shows the title. */
menu_outcome game_menu_update(game_menu *menu, const input *user, game_settings *chosen);

/* `state` and the player's `ship` are for the result. */
void game_menu_draw(const game_menu *menu, renderer *painter, const input *user, const game_settings *chosen,
                    const match_state *state, int32_t ship);

#endif

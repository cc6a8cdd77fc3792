/* Each screen as a table of rows, and where those lie. */

#ifndef GAME_MENU_SCREENS_H
#define GAME_MENU_SCREENS_H

#include "game/common/easel.h"
#include "game/menu/menu.h"

#define MENU_COLUMN_WIDTH 340.0

enum {
    MOST_MENU_ROWS = 9
};

typedef enum row_kind {
    ROW_LINK,    /* opens a screen, and may make a wish */
    ROW_BACK,    /* to the screen that opened this one */
    ROW_SETTING, /* a slider if it is a number, and else a choice */
    ROW_TEXT,    /* to type into */
} row_kind;

typedef struct menu_row {
    const char *label, *help; /* the second may be NULL */
    row_kind kind;
    menu_screen opens;
    menu_wish wish;
    setting_id setting;
    text_id text;
} menu_row;

typedef struct menu_page {
    const char *heading;
    double top;                    /* of its first row, from that of the stage */
    bool runs_across;              /* its rows stand side by side */
    menu_row rows[MOST_MENU_ROWS]; /* up to the first that has no label */
    menu_row on_escape;            /* nothing, if it has no label */
    menu_screen hub;               /* that the screens which it opens go back to */
} menu_page;

/* Of any screen but SCREEN_NONE. */
const menu_page *menu_page_of(menu_screen screen);
uint32_t count_menu_rows(const menu_page *page);

easel menu_easel(renderer *painter, const input *user);

/* What a page is laid out in: the least easel's height, in the middle of this one's, between two margins. */
easel_box menu_stage(const easel *board);

easel_box menu_row_box(const easel *board, const menu_page *page, uint32_t row);

/* Of a setting's row: its slider, or its choice between two arrows. */
easel_box menu_value_box(easel_box row);

/* Of a text's row. */
easel_box menu_field_box(easel_box row);

#endif

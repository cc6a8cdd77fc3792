/* To add a row, add a line to its page. */

#include "game/menu/screens.h"

#define MENU_ZOOM 1.35
#define ROW_PITCH 36.0
#define ROW_GAP 3.0
#define BUTTON_WIDTH 180.0
#define BUTTON_GAP 12.0
#define VALUE_WIDTH 140.0

#define LINK(screen) .kind = ROW_LINK, .opens = (screen)
#define SETTING(which) .kind = ROW_SETTING, .setting = (which)
#define BACK "Back", .kind = ROW_BACK

static const menu_page pages[SCREEN_NONE] = {
    [SCREEN_TITLE] =
        {
            .top = 190,
            .rows = {{"Play", "A match against bots, in a field where everything breaks.",
                      LINK(SCREEN_FACTION)},
                     {"Settings", LINK(SCREEN_SETTINGS)},
                     {"Controls", LINK(SCREEN_CONTROLS)},
                     {"Quit", LINK(SCREEN_TITLE), .wish = WISH_QUIT}},
        },
    [SCREEN_FACTION] =
        {
            .heading = "Choose your ship",
            .top = 226,
            .rows = {{"Faction", SETTING(SETTING_FACTION)},
                     {"Difficulty", "How well the bots fly and shoot.", SETTING(SETTING_DIFFICULTY)},
                     {"Bots", "They are shared between the two sides.", SETTING(SETTING_BOTS)},
                     {"Launch", LINK(SCREEN_NONE), .wish = WISH_START},
                     {BACK}},
            .on_escape = {BACK},
        },
    [SCREEN_SETTINGS] =
        {
            .heading = "Settings",
            .top = 130,
            .rows = {{"Quality", "Of the picture. Auto takes what suits the device.",
                      SETTING(SETTING_QUALITY)},
                     {"Sensitivity", "How quickly the ship answers the mouse.", SETTING(SETTING_SENSITIVITY)},
                     {"Invert pitch", "Pull back to raise the nose.", SETTING(SETTING_INVERT)},
                     {"Volume", SETTING(SETTING_VOLUME)},
                     {BACK}},
            .on_escape = {BACK},
        },
    [SCREEN_CONTROLS] = {.heading = "Controls", .top = 370, .rows = {{BACK}}, .on_escape = {BACK}},
    [SCREEN_PAUSE] =
        {
            .heading = "Paused",
            .top = 130,
            .rows = {{"Resume", LINK(SCREEN_NONE)},
                     {"Settings", LINK(SCREEN_SETTINGS)},
                     {"Controls", LINK(SCREEN_CONTROLS)},
                     {"Leave match", LINK(SCREEN_TITLE), .wish = WISH_LEAVE},
                     {"Quit", LINK(SCREEN_PAUSE), .wish = WISH_QUIT}},
            .on_escape = {"Resume", LINK(SCREEN_NONE)},
        },
    [SCREEN_RESULT] =
        {
            .top = 372,
            .runs_across = true,
            .rows = {{"Play again", LINK(SCREEN_NONE), .wish = WISH_START},
                     {"Change ship", LINK(SCREEN_FACTION), .wish = WISH_LEAVE},
                     {"Title", LINK(SCREEN_TITLE), .wish = WISH_LEAVE}},
            .on_escape = {"Title", LINK(SCREEN_TITLE), .wish = WISH_LEAVE},
        },
};

const menu_page *menu_page_of(menu_screen screen)
{
    return &pages[screen];
}

uint32_t count_menu_rows(const menu_page *page)
{
    uint32_t count = 0;

    while (count < MOST_MENU_ROWS && page->rows[count].label)
        count++;

    return count;
}

easel menu_easel(renderer *painter, const input *user)
{
    return easel_of(painter, user->width, user->height, MENU_ZOOM);
}

easel_box menu_stage(const easel *board)
{
    double margin = 0.055 * board->width;

    return (easel_box){margin, (board->height - LEAST_EASEL_HEIGHT) / 2, board->width - 2 * margin,
                       LEAST_EASEL_HEIGHT};
}

easel_box menu_row_box(const easel *board, const menu_page *page, uint32_t row)
{
    easel_box stage = menu_stage(board);
    double top = stage.y + page->top;

    if (!page->runs_across)
        return (easel_box){stage.x, top + row * ROW_PITCH, MENU_COLUMN_WIDTH, ROW_PITCH - ROW_GAP};

    double pitch = BUTTON_WIDTH + BUTTON_GAP;
    double left = (board->width - count_menu_rows(page) * pitch + BUTTON_GAP) / 2;

    return (easel_box){left + row * pitch, top, BUTTON_WIDTH, ROW_PITCH - ROW_GAP};
}

easel_box menu_value_box(easel_box row)
{
    return (easel_box){row.x + row.width - VALUE_WIDTH - 12, row.y, VALUE_WIDTH, row.height};
}

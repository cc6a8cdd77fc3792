/* To add a row, add a line to its page. */

#include "game/menu/screens.h"

#define MENU_ZOOM 1.35
#define ROW_PITCH 36.0
#define ROW_GAP 3.0
#define BUTTON_WIDTH 180.0
#define BUTTON_GAP 12.0
#define VALUE_WIDTH 140.0
#define FIELD_WIDTH 200.0

#define LINK(screen) .kind = ROW_LINK, .opens = (screen)
#define SETTING(which) .kind = ROW_SETTING, .setting = (which)
#define TYPED(which) .kind = ROW_TEXT, .text = (which)
#define BACK "Back", .kind = ROW_BACK
#define CANCEL "Cancel", .kind = ROW_BACK, .wish = WISH_CANCEL
#define NAME "Name", "By which the other players know you.", TYPED(TEXT_NAME)
#define FACTION "Faction", "It also sets your side.", SETTING(SETTING_FACTION)

static const menu_page pages[SCREEN_NONE] = {
    [SCREEN_TITLE] =
        {
            .top = 184,
            .rows = {{"Play", "A match against bots, in a field where everything breaks.",
                      LINK(SCREEN_FACTION)},
                     {"Join a match", "With other players, on a server.", LINK(SCREEN_JOIN)},
                     {"Host a match", "Be the server for other players, and fly too.", LINK(SCREEN_HOST)},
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
            .hub = SCREEN_PAUSE,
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
    [SCREEN_JOIN] =
        {
            .heading = "Join a match",
            .top = 100,
            .rows = {{"Address", "HOST:PORT. Ctrl+V pastes, and Ctrl+Backspace clears.", TYPED(TEXT_ADDRESS)},
                     {"Password", "If the server asks for one. It is never saved.", TYPED(TEXT_PASSWORD)},
                     {NAME},
                     {FACTION},
                     {"Connect", LINK(SCREEN_CONNECTING), .wish = WISH_JOIN},
                     {BACK}},
            .on_escape = {BACK},
            .hub = SCREEN_JOIN,
        },
    [SCREEN_HOST] =
        {
            .heading = "Host a match",
            .top = 80,
            .rows = {{"Open to", "Anyone means all who can reach this machine over a network.",
                      SETTING(SETTING_HOST_FOR)},
                     {"Port", "Of UDP. 0 takes any that is free.", TYPED(TEXT_HOST_PORT)},
                     {"Password", "That players must give, if any. It is never saved.",
                      TYPED(TEXT_HOST_PASSWORD)},
                     {"Bots", "Each gives way to a player who joins.", SETTING(SETTING_BOTS)},
                     {"Difficulty", "How well the bots fly and shoot.", SETTING(SETTING_DIFFICULTY)},
                     {NAME},
                     {FACTION},
                     {"Start", LINK(SCREEN_CONNECTING), .wish = WISH_HOST},
                     {BACK}},
            .on_escape = {BACK},
            .hub = SCREEN_HOST,
        },
    [SCREEN_CONNECTING] = {.heading = "Connecting", .top = 130, .rows = {{CANCEL}}, .on_escape = {CANCEL}},
    [SCREEN_ONLINE] =
        {
            .heading = "The match goes on",
            .top = 130,
            .rows = {{"Resume", LINK(SCREEN_NONE)},
                     {"Change ship", "Fly for another faction, on either side.", LINK(SCREEN_REFIT)},
                     {"Settings", LINK(SCREEN_SETTINGS)},
                     {"Controls", LINK(SCREEN_CONTROLS)},
                     {"Leave match", "When its host leaves, a match ends for all.", LINK(SCREEN_TITLE),
                      .wish = WISH_LEAVE},
                     {"Quit", LINK(SCREEN_ONLINE), .wish = WISH_QUIT}},
            .on_escape = {"Resume", LINK(SCREEN_NONE)},
            .hub = SCREEN_ONLINE,
        },
    [SCREEN_REFIT] =
        {
            .heading = "Change ship",
            .top = 226,
            .rows = {{FACTION},
                     {"Fly it from the next life on", LINK(SCREEN_NONE), .wish = WISH_REFIT},
                     {BACK}},
            .on_escape = {BACK},
        },
    [SCREEN_ROUND_OVER] =
        {
            .top = 372,
            .runs_across = true,
            .rows = {{"Change ship", "The next round starts in a moment.", LINK(SCREEN_REFIT)},
                     {"Menu", "The next round starts in a moment.", LINK(SCREEN_ONLINE)}},
            .on_escape = {"Menu", LINK(SCREEN_ONLINE)},
            .hub = SCREEN_ROUND_OVER,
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

easel_box menu_field_box(easel_box row)
{
    return (easel_box){row.x + row.width - FIELD_WIDTH - 12, row.y + 3, FIELD_WIDTH, row.height - 6};
}

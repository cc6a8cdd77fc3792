/* What the user's keys, mouse and gamepad do to a menu. */

#include "game/menu/menu.h"

#include "game/menu/screens.h"
#include "game/menu/text_field.h"

/* The stick counts as a press beyond the first, and as let go within the second. */
#define STICK_PRESS 0.6
#define STICK_RELEASE 0.35

#define SLIDER_MARGIN 10.0 /* beyond a slider's ends, where it can still be taken hold of */

/* One frame's work. */
typedef struct menu_turn {
    game_menu *menu;
    const menu_page *page;
    const input *user;
    game_settings *chosen;
    menu_outcome outcome;
} menu_turn;

void game_menu_open(game_menu *menu, menu_screen screen)
{
    menu->return_to = menu->screen == SCREEN_NONE ? SCREEN_TITLE : menu_page_of(menu->screen)->hub;
    menu->screen = screen;
    menu->row = 0;
    menu->is_dragging = false;
}

void game_menu_interrupt(game_menu *menu)
{
    game_menu_open(menu, menu->server ? SCREEN_ONLINE : SCREEN_PAUSE);
}

bool game_menu_takes_text(const game_menu *menu)
{
    const menu_page *page = menu->screen == SCREEN_NONE ? NULL : menu_page_of(menu->screen);

    for (uint32_t row = 0; page && row < count_menu_rows(page); row++)
        if (page->rows[row].kind == ROW_TEXT)
            return true;

    return false;
}

void game_menu_go_back(game_menu *menu)
{
    menu_screen from = menu->screen;
    const menu_page *page = menu_page_of(menu->return_to);

    game_menu_open(menu, menu->return_to);

    for (uint32_t row = 0; row < count_menu_rows(page); row++)
        if (page->rows[row].kind == ROW_LINK && page->rows[row].opens == from)
            menu->row = row;
}

static void change_setting(menu_turn *turn, setting_id which, int value)
{
    int before = setting_get(turn->chosen, which);
    game_settings changed = *turn->chosen;

    setting_set(&changed, which, value);

    if (setting_get(&changed, which) == before)
        return;

    *turn->chosen = changed;
    turn->outcome.has_changed_settings = true;
    turn->outcome.has_moved = true;
}

/* Names go round, and numbers stop at their ends. */
static void step_setting(menu_turn *turn, setting_id which, int steps)
{
    const setting_form *form = setting_form_of(which);
    int value = setting_get(turn->chosen, which) + steps * form->step, count = form->most + 1;

    change_setting(turn, which, form->unit ? value : (value % count + count) % count);
}

static void choose(menu_turn *turn, const menu_row *row)
{
    if (row->kind == ROW_SETTING) {
        step_setting(turn, row->setting, 1);
        return;
    }

    if (row->kind == ROW_BACK)
        game_menu_go_back(turn->menu);
    else
        game_menu_open(turn->menu, row->opens);

    turn->menu->notice = NULL;
    turn->outcome.wish = row->wish;
    turn->outcome.has_chosen = true;
}

static void select_row(menu_turn *turn, uint32_t row)
{
    turn->outcome.has_moved |= row != turn->menu->row;
    turn->menu->row = row;
}

/* -1 or 1 in the frame in which the stick comes to lean that way, and else 0. */
static int flick_of(double lean, int *leant)
{
    int before = *leant;

    if (fabs(lean) > STICK_PRESS)
        *leant = lean > 0 ? 1 : -1;
    else if (fabs(lean) < STICK_RELEASE)
        *leant = 0;

    return *leant != before ? *leant : 0;
}

/* Where there is text to type, letters and the space bar are for that alone. */
static int presses_of(const menu_turn *turn, input_key key, input_key letter, input_key pad)
{
    const bool *pressed = turn->user->pressed;

    return pressed[key] || pressed[pad] || (pressed[letter] && !game_menu_takes_text(turn->menu));
}

static void follow_keys(menu_turn *turn, int right, int down)
{
    const input *user = turn->user;
    int count = (int)count_menu_rows(turn->page);

    right += presses_of(turn, KEY_RIGHT, 'D', PAD_RIGHT) - presses_of(turn, KEY_LEFT, 'A', PAD_LEFT);
    down += presses_of(turn, KEY_DOWN, 'S', PAD_DOWN) - presses_of(turn, KEY_UP, 'W', PAD_UP);

    if (user->pressed[KEY_TAB] && game_menu_takes_text(turn->menu))
        down += user->held[KEY_SHIFT] ? -1 : 1;

    int onward = down + (turn->page->runs_across ? right : 0);

    select_row(turn, (uint32_t)(((int)turn->menu->row + onward) % count + count) % (uint32_t)count);

    const menu_row *row = &turn->page->rows[turn->menu->row];
    bool escapes = user->pressed[KEY_ESCAPE] || user->pressed[PAD_B] || user->pressed[PAD_START];
    bool chooses = presses_of(turn, KEY_ENTER, KEY_SPACE, PAD_A);

    if (escapes && turn->page->on_escape.label)
        choose(turn, &turn->page->on_escape);
    else if (chooses && row->kind == ROW_TEXT)
        select_row(turn, (turn->menu->row + 1) % (uint32_t)count);
    else if (chooses)
        choose(turn, row);
    else if (row->kind == ROW_SETTING && right != 0)
        step_setting(turn, row->setting, right);
}

static bool box_holds(easel_box box, scree_vec2 at)
{
    return at.x >= box.x && at.x < box.x + box.width && at.y >= box.y && at.y < box.y + box.height;
}

static void drag_slider(menu_turn *turn, setting_id which, easel_box slider, scree_vec2 mouse)
{
    const setting_form *form = setting_form_of(which);
    double share = clamped_share((mouse.x - slider.x) / slider.width);

    change_setting(turn, which,
                   form->least + form->step * (int)round(share * (form->most - form->least) / form->step));
}

static void click_row(menu_turn *turn, const menu_row *row, easel_box value, scree_vec2 mouse)
{
    bool is_on_value = mouse.x >= value.x - SLIDER_MARGIN;

    if (row->kind == ROW_TEXT)
        return;

    if (row->kind != ROW_SETTING)
        choose(turn, row);
    else if (setting_form_of(row->setting)->unit)
        turn->menu->is_dragging = is_on_value;
    else
        step_setting(turn, row->setting, is_on_value && mouse.x < value.x + value.width / 3 ? -1 : 1);
}

/* A mouse that rests leaves the choice to the keys. Returns whether it had a say. */
static bool follow_mouse(menu_turn *turn)
{
    const input *user = turn->user;
    game_menu *menu = turn->menu;
    easel board = menu_easel(NULL, user);
    scree_vec2 mouse = {user->mouse.x / board.scale, user->mouse.y / board.scale};
    bool clicks = user->pressed[MOUSE_LEFT], stirs = user->mouse_motion.x != 0 || user->mouse_motion.y != 0;

    /* A nudge of the mouse must not send the rest of a password to another row. */
    stirs &= turn->page->rows[menu->row].kind != ROW_TEXT;
    menu->is_dragging &= user->held[MOUSE_LEFT];

    for (uint32_t row = 0; row < count_menu_rows(turn->page) && !menu->is_dragging; row++) {
        easel_box box = menu_row_box(&board, turn->page, row);

        if (box_holds(box, mouse) && (stirs || clicks))
            select_row(turn, row);

        if (box_holds(box, mouse) && clicks)
            click_row(turn, &turn->page->rows[row], menu_value_box(box), mouse);
    }

    if (menu->is_dragging)
        drag_slider(turn, turn->page->rows[menu->row].setting,
                    menu_value_box(menu_row_box(&board, turn->page, menu->row)), mouse);

    return clicks || menu->is_dragging;
}

menu_outcome game_menu_update(game_menu *menu, const input *user, game_settings *chosen)
{
    /* Also in flight, so that a stick that is held into a pause does not count. */
    int right = flick_of(user->left_stick.x, &menu->stick_right);
    int down = flick_of(user->left_stick.y, &menu->stick_down);

    if (menu->screen == SCREEN_NONE) {
        bool pauses = user->pressed[KEY_ESCAPE] || user->pressed[PAD_START];

        if (pauses)
            game_menu_interrupt(menu);

        return (menu_outcome){.has_chosen = pauses};
    }

    menu_turn turn = {.menu = menu, .page = menu_page_of(menu->screen), .user = user, .chosen = chosen};
    const menu_row *row = &turn.page->rows[menu->row];

    /* A frame ends with its press, so its text came first. */
    if (row->kind == ROW_TEXT)
        turn.outcome.has_changed_settings = type_into(chosen, row->text, user->typed);

    if (!follow_mouse(&turn))
        follow_keys(&turn, right, down);

    return turn.outcome;
}

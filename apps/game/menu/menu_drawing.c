/* A menu's look: a column over a shade at the left, which leaves the right to the scene. */

#include "game/menu/menu.h"

#include "game/common/control_guide.h"
#include "game/common/scoreboard.h"
#include "game/menu/screens.h"
#include "game/menu/text_field.h"

#define INDENT 14.0 /* of the text in a row */
#define INK_NOTICE 0x2A1404F8U

static bool shows_result(menu_screen screen)
{
    return screen == SCREEN_RESULT || screen == SCREEN_ROUND_OVER;
}

static void paint_backdrop(const easel *board, menu_screen screen)
{
    easel_box all = {0, 0, board->width, board->height};
    easel_box stage = menu_stage(board);

    /* Blending is linear, so a shade needs much opacity to look dark. */
    if (shows_result(screen) || screen == SCREEN_CONTROLS) {
        paint_panel(board, all, 0, faded(INK_SHADE, shows_result(screen) ? 0.85 : 0.96));
        return;
    }

    double solid = stage.x + 0.85 * MENU_COLUMN_WIDTH;

    paint_panel(board, (easel_box){0, 0, solid, all.height}, 0, faded(INK_SHADE, 0.95));
    paint_fading_panel(board, (easel_box){solid, 0, 220, all.height}, faded(INK_SHADE, 0.95));
}

static void paint_heading(const easel *board, easel_box stage, const char *heading)
{
    paint_text(board, (scree_vec2){stage.x, stage.y + 42}, (lettering){34, INK_BRIGHT, .is_bold = true}, "%s",
               heading);
    paint_fading_panel(board, (easel_box){stage.x, stage.y + 66, MENU_COLUMN_WIDTH, 2}, INK_ACCENT);
}

/* The name, with chips that fall from its last letter. */
static void paint_logo(const easel *board, easel_box stage)
{
    static const vec3 chips[] = {{10, 24, 9}, {27, 35, 6}, {26, 12, 4.5}, {42, 42, 3.5}, {44, 26, 2.5}};
    scree_vec2 at = {stage.x, stage.y + 92};

    for (const char *letter = "SCREE"; *letter; letter++)
        at.x += paint_text(board, at, (lettering){92, INK_BRIGHT, .is_bold = true}, "%c", *letter) + 3;

    for (size_t i = 0; i < sizeof chips / sizeof *chips; i++)
        paint_arrow(board, moved(at, chips[i].x, chips[i].y - 12), unit_vector(0.37 * (double)i + 0.1),
                    chips[i].z, side_color(SIDE_DRIFT));

    paint_fading_panel(board, (easel_box){stage.x + 4, stage.y + 134, MENU_COLUMN_WIDTH, 2}, INK_ACCENT);
    paint_text(board, (scree_vec2){stage.x + 4, stage.y + 152}, (lettering){18, .color = INK_DIM},
               "No cover lasts");
}

/* Each figure as a share of the best among the factions. */
static void paint_handling(const easel *board, scree_vec2 at, const faction_traits *traits)
{
    static const char *const names[] = {"Thrust", "Turning", "Mass"};
    vec3 own = {traits->acceleration, traits->turn_rate, traits->mass};

    for (int figure = 0; figure < 3; figure++) {
        double best = 0, left = at.x + figure * (MENU_COLUMN_WIDTH + 12) / 3;

        for (faction other = 0; other < FACTION_COUNT; other++) {
            const faction_traits *rival = faction_traits_of(other);

            best =
                greater(best, component((vec3){rival->acceleration, rival->turn_rate, rival->mass}, figure));
        }

        paint_text(board, (scree_vec2){left, at.y}, (lettering){14, .color = INK_DIM}, "%s", names[figure]);
        paint_bar(board, (easel_box){left, at.y + 11, (MENU_COLUMN_WIDTH - 24) / 3, 5},
                  component(own, figure) / best, traits->color);
    }
}

static void paint_faction(const easel *board, easel_box stage, faction which)
{
    const faction_traits *traits = faction_traits_of(which);
    scree_vec2 corner = {stage.x, stage.y};
    double width = paint_text(board, moved(corner, 0, 94), (lettering){32, traits->color, .is_bold = true},
                              "%s", traits->name);

    paint_text(board, moved(corner, width + 12, 98), (lettering){17, .color = side_color(side_of(which))},
               "of the %s", side_name(side_of(which)));
    paint_text(board, moved(corner, 0, 126), (lettering){17, INK_BRIGHT, .is_bold = true}, "%s",
               traits->ability_name);
    paint_paragraph(board, moved(corner, 0, 146), (lettering){16, INK_DIM, .room = MENU_COLUMN_WIDTH},
                    traits->ability_text);
    paint_handling(board, moved(corner, 0, 192), traits);
}

static void paint_guide(const easel *board, easel_box stage)
{
    scree_vec2 at = {stage.x + INDENT, stage.y + 88};
    lettering heading = {15, INK_ACCENT, .is_bold = true}, key = {17, .color = INK_BRIGHT};

    paint_text(board, moved(at, 150, 0), heading, "Keys and mouse");
    paint_text(board, moved(at, 310, 0), heading, "Gamepad");

    for (const guide_line *line = control_guide; line->action; line++) {
        at.y += 22;

        if ((line - control_guide) % 2 == 0)
            paint_panel(board, (easel_box){stage.x, at.y - 11, 450, 22}, 0, faded(INK_BRIGHT, 0.015));

        paint_text(board, at, (lettering){17, .color = INK_DIM}, "%s", line->action);
        paint_text(board, moved(at, 150, 0), key, "%s", line->keys);
        paint_text(board, moved(at, 310, 0), key, "%s", line->gamepad);
    }
}

static void paint_advice(const easel *board, easel_box stage)
{
    static const char *const advice[] = {
        "Nothing slows a ship but its engines. The winged ring shows where you drift.",
        "Bolts take time. Put the crosshair on the diamond ahead of your target.",
        "Hook a rock to swing around it, or to sling it at an enemy.",
        "Rock is cover, until it is shot away.",
    };
    scree_vec2 at = {stage.x + 476, stage.y + 110};
    lettering style = {16, INK_DIM, .room = lesser(stage.width - 476, 280)};

    paint_text(board, moved(at, 0, -22), (lettering){15, INK_ACCENT, .is_bold = true}, "Flying");

    for (size_t i = 0; i < sizeof advice / sizeof *advice; i++) {
        paint_paragraph(board, at, style, advice[i]);
        at.y += paragraph_height(board, style, advice[i]) + 14;
    }
}

static void paint_result(const easel *board, easel_box stage, const match_state *state, int32_t ship)
{
    scree_vec2 at = {board->width / 2, stage.y + 48};
    bool is_draw = state->winner == SIDE_COUNT;
    bool has_won = ship != NO_SHIP && side_of(state->ships[ship].faction) == state->winner;
    const char *verdict = has_won ? "VICTORY" : "DEFEAT";

    if (is_draw || ship == NO_SHIP)
        verdict = is_draw ? "DRAW" : "MATCH OVER";

    paint_text(board, at, (lettering){56, has_won ? INK_GOLD : INK_BRIGHT, 0.5, .is_bold = true}, "%s",
               verdict);

    if (!is_draw)
        paint_text(board, moved(at, 0, 40), (lettering){19, side_color(state->winner), .anchor = 0.5},
                   "The %s holds the field", side_name(state->winner));

    paint_scoreboard(board, (easel_box){stage.x, stage.y + 108, stage.width, 252}, state, ship);
}

static void paint_setting(const easel *board, easel_box row, setting_id which, int value, uint32_t color)
{
    const setting_form *form = setting_form_of(which);
    easel_box box = menu_value_box(row);
    scree_vec2 left = {box.x, box.y + box.height / 2};
    setting_text spelled = setting_spelled(which, value);

    if (which == SETTING_FACTION)
        paint_text(board, moved(left, -10, 1),
                   (lettering){15, side_color(side_of((faction)value)), .anchor = 1}, "%s",
                   side_name(side_of((faction)value)));

    if (!form->unit) {
        paint_arrow(board, moved(left, 6, 0), (scree_vec2){-1, 0}, 6, color);
        paint_text(board, moved(left, box.width / 2, 0), (lettering){19, INK_BRIGHT, .anchor = 0.5}, "%s",
                   spelled.text);
        paint_arrow(board, moved(left, box.width - 6, 0), (scree_vec2){1, 0}, 6, color);
        return;
    }

    double share = (double)(value - form->least) / (form->most - form->least);

    paint_text(board, moved(left, -13, 0), (lettering){17, INK_BRIGHT, .anchor = 1}, "%s", spelled.text);
    paint_bar(board, (easel_box){left.x, left.y - 2, box.width, 4}, share, color);
    paint_disc(board, moved(left, share * box.width, 0), 6, INK_BRIGHT);
}

static void paint_row(const easel *board, const menu_page *page, uint32_t index, bool is_selected,
                      const game_settings *chosen)
{
    const menu_row *row = &page->rows[index];
    easel_box box = menu_row_box(board, page, index);
    lettering label = {21, is_selected ? INK_BRIGHT : INK_DIM, page->runs_across ? 0.5 : 0,
                       .is_bold = is_selected};
    scree_vec2 at = {box.x + (page->runs_across ? box.width / 2 : INDENT), box.y + box.height / 2};

    if (page->runs_across) {
        paint_panel(board, box, 2, faded(INK_SHADE, 0.93));
        paint_panel(board, box, 2, faded(INK_ACCENT, is_selected ? 0.12 : 0.01));
        paint_panel(board, (easel_box){box.x, box.y + box.height - 2, box.width, 2}, 0,
                    faded(INK_ACCENT, is_selected ? 1 : 0.1));
    } else if (is_selected) {
        paint_fading_panel(board, box, faded(INK_ACCENT, 0.14));
        paint_panel(board, (easel_box){box.x, box.y, 3, box.height}, 0, INK_ACCENT);
    }

    paint_text(board, at, label, "%s", row->label);

    if (row->kind == ROW_SETTING)
        paint_setting(board, box, row->setting, setting_get(chosen, row->setting),
                      is_selected ? INK_ACCENT : INK_DIM);

    if (row->kind == ROW_TEXT)
        paint_text_field(board, menu_field_box(box), chosen, row->text, is_selected);
}

static void paint_notice(const easel *board, easel_box stage, const char *notice)
{
    lettering style = {15, INK_GOLD, .room = stage.width - INDENT};
    double height = paragraph_height(board, style, notice) + 10, top = board->height - height;

    paint_panel(board, (easel_box){0, top, board->width, height}, 0, INK_NOTICE);
    paint_paragraph(board, (scree_vec2){stage.x + INDENT, top + 13}, style, notice);
}

/* The notice, or else the row's help, or else how to work the menu. */
static void paint_foot(const easel *board, const game_menu *menu, bool has_gamepad)
{
    const menu_page *page = menu_page_of(menu->screen);
    const char *help = page->rows[menu->row].help;
    easel_box stage = menu_stage(board);
    scree_vec2 at = {stage.x + INDENT, board->height - 24};

    if (menu->notice) {
        paint_notice(board, stage, menu->notice);
    } else if (help) {
        paint_text(board, at, (lettering){15, .color = INK_DIM}, "%s", help);
    } else if (!page->runs_across) {
        const char *back = has_gamepad ? "B  back" : "Esc  back";

        paint_text(board, at, (lettering){15, .color = INK_DIM}, "%s  choose      %s",
                   has_gamepad ? "A" : "Enter", page->on_escape.label ? back : "");
    }
}

void game_menu_draw(const game_menu *menu, renderer *painter, const input *user, const game_settings *chosen,
                    const match_state *state, int32_t ship)
{
    if (menu->screen == SCREEN_NONE)
        return;

    const menu_page *page = menu_page_of(menu->screen);
    easel board = menu_easel(painter, user);
    easel_box stage = menu_stage(&board);

    paint_backdrop(&board, menu->screen);

    if (page->heading)
        paint_heading(&board, stage, page->heading);

    if (menu->screen == SCREEN_TITLE)
        paint_logo(&board, stage);

    if (menu->server && (menu->screen == SCREEN_CONNECTING || menu->screen == SCREEN_ONLINE))
        paint_text(&board, (scree_vec2){stage.x, stage.y + 92},
                   (lettering){17, INK_DIM, .room = MENU_COLUMN_WIDTH}, "%s", menu->server);

    if (menu->screen == SCREEN_FACTION || menu->screen == SCREEN_REFIT)
        paint_faction(&board, stage, chosen->faction);

    if (menu->screen == SCREEN_CONTROLS) {
        paint_guide(&board, stage);
        paint_advice(&board, stage);
    }

    if (shows_result(menu->screen) && state)
        paint_result(&board, stage, state, ship);

    for (uint32_t row = 0; row < count_menu_rows(page); row++)
        paint_row(&board, page, row, row == menu->row, chosen);

    paint_foot(&board, menu, user->has_gamepad);
}

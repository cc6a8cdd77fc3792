/* What the display says in words. */

#include "game/hud/parts.h"

#include "game/common/control_guide.h"

#define FEED_SECONDS 7.0
#define PRAISE_SECONDS 2.5
#define HINT_SECONDS 14.0
#define LAST_SECONDS 30 /* of a match, in which its clock is red */

#define LONGEST_NAME 105.0 /* in the feed */

#define LOW_ENERGY (0.05 * FULL_ENERGY)

void paint_stall(const outlook *seen)
{
    scree_vec2 at = {seen->board.width / 2, HUD_MARGIN + 140};

    paint_panel(&seen->board, (easel_box){at.x - 160, at.y - 18, 320, 36}, 5, INK_PANE);
    paint_text(&seen->board, at, (lettering){20, INK_ALARM, 0.5, .is_bold = true}, "WAITING FOR THE SERVER");
}

/* To the left of the clock for -1, and to its right for 1. */
static void paint_side_score(const outlook *seen, side team, double hand)
{
    const match_state *state = seen->now->state;
    scree_vec2 at = {seen->board.width / 2 + 76 * hand, HUD_MARGIN + 13};

    paint_text(&seen->board, at, (lettering){26, side_color(team), 0.5, .is_bold = true}, "%u",
               state->scores[team]);
    paint_text(&seen->board, moved(at, 0, 20), (lettering){13, INK_DIM, .anchor = 0.5}, "%s",
               side_name(team));

    if (state->kills_to_win > 0)
        paint_bar(&seen->board, (easel_box){at.x - 34, at.y + 29, 68, 3},
                  (double)state->scores[team] / state->kills_to_win, side_color(team));
}

/* The pilot's side is at the left. The clock counts down, if the match has an end in time. */
void paint_score(const outlook *seen)
{
    const match_state *state = seen->now->state;
    const easel *board = &seen->board;
    scree_vec2 at = {board->width / 2, HUD_MARGIN + 13};
    uint32_t ticks_left = state->last_tick > state->tick ? state->last_tick - state->tick : 0;
    uint32_t seconds =
        (state->last_tick ? ticks_left + TICKS_PER_SECOND - 1 : state->tick) / TICKS_PER_SECOND;
    uint32_t color = state->last_tick && seconds <= LAST_SECONDS ? INK_ALARM : INK_BRIGHT;

    paint_panel(board, (easel_box){at.x - 120, HUD_MARGIN - 5, 240, 57}, 5, INK_PANE);
    paint_text(board, at, (lettering){21, color, .anchor = 0.5}, "%u:%02u", seconds / 60, seconds % 60);
    paint_side_score(seen, seen->team, -1);
    paint_side_score(seen, seen->team == SIDE_CONCORD ? SIDE_DRIFT : SIDE_CONCORD, 1);

    if (state->kills_to_win > 0)
        paint_text(board, moved(at, 0, 20), (lettering){13, INK_DIM, .anchor = 0.5}, "first to %u",
                   state->kills_to_win);
}

static lettering lettering_of_pilot(const outlook *seen, const logged_pilot *pilot)
{
    bool is_own = pilot->ship == seen->now->ship;

    return (lettering){16, is_own ? INK_GOLD : side_color(pilot->team), 0, is_own, LONGEST_NAME};
}

/* The killer, an arrow and the victim, ending at a place. */
static void paint_kill(const outlook *seen, const easel *board, scree_vec2 end, const logged_kill *kill)
{
    bool is_crash = kill->killer.ship == NO_SHIP;
    const char *cause = is_crash ? "Crash" : kill->killer.name;
    lettering killer = is_crash ? (lettering){16, .color = INK_DIM} : lettering_of_pilot(seen, &kill->killer);
    lettering victim = lettering_of_pilot(seen, &kill->victim);
    scree_vec2 second =
        moved(end, -lesser(lettered_width(board, victim, kill->victim.name), LONGEST_NAME), 0);
    scree_vec2 first = moved(second, -24 - lesser(lettered_width(board, killer, cause), LONGEST_NAME), 0);

    paint_panel(board, (easel_box){first.x - 7, end.y - 10, end.x - first.x + 14, 20}, 3, INK_PANE);
    paint_text(board, first, killer, "%s", cause);
    paint_arrow(board, moved(second, -13, 0), (scree_vec2){1, 0}, 5.5, INK_BRIGHT);
    paint_text(board, second, victim, "%s", kill->victim.name);
}

void paint_kill_feed(const outlook *seen)
{
    for (int i = 0; i < LOGGED_KILLS; i++) {
        const logged_kill *kill = &seen->log->kills[i];
        easel board = fading_since(seen, kill->time, FEED_SECONDS);

        if (board.opacity > 0)
            paint_kill(seen, &board, (scree_vec2){board.width - HUD_MARGIN - 7, HUD_MARGIN + 5 + 22 * i},
                       kill);
    }
}

/* The most urgent, or NULL. */
static const char *warning_for(const outlook *seen)
{
    if (seen->own->shield < LOW_SHIELD)
        return "SHIELD LOW";

    if (length_of(seen->own_at.position) > FIELD_RADIUS)
        return "LEAVING THE FIELD";

    return seen->own->energy < LOW_ENERGY ? "ENERGY LOW" : NULL;
}

void paint_alerts(const outlook *seen)
{
    const char *warning = warning_for(seen);
    scree_vec2 at = {seen->board.width / 2, HUD_MARGIN + 72};
    easel praising = fading_since(seen, seen->log->own_kill.time, PRAISE_SECONDS);
    double pulse = 0.75 + 0.25 * unit_vector(1.5 * seen->time).x;

    if (warning)
        paint_text(&seen->board, at, (lettering){20, faded(INK_ALARM, pulse), 0.5, .is_bold = true}, "%s",
                   warning);
    else if (seen->own->cloak >= CLOAK_HIDES_AT)
        paint_text(&seen->board, at, (lettering){20, INK_ACCENT, 0.5, .is_bold = true}, "CLOAKED");

    if (praising.opacity > 0)
        paint_text(&praising, moved(at, 0, 26), (lettering){22, INK_GOLD, 0.5, .is_bold = true},
                   "%s destroyed", seen->log->own_kill.victim.name);
}

void paint_respawn(const outlook *seen)
{
    const easel *board = &seen->board;
    const ship_state *own = seen->own;
    const logged_pilot *killer = &seen->log->own_death.killer;
    double whole_wait = own->is_unfunded ? UNFUNDED_RESPAWN_SECONDS : RESPAWN_SECONDS;

    /* It stands over the stores and their news. */
    easel_box panel = {board->width / 2 - 175, board->height - HUD_MARGIN - STORES_HEIGHT - 162, 350, 130};
    scree_vec2 at = {board->width / 2, panel.y + 24};
    scree_vec2 dial = moved(at, 0, 46), foot = moved(at, 0, 88);
    lettering style = {26, INK_BRIGHT, 0.5, true, 320};
    lettering note = {15, own->is_unfunded ? INK_ALARM : INK_DIM, 0.5, .room = style.room};

    paint_panel(board, panel, 5, INK_PANE);

    if (killer->name[0])
        paint_text(board, at, style, "Destroyed by %s", killer->name);
    else
        paint_text(board, at, style, "Destroyed");

    paint_arc(board, dial, 22.5, 3, 0, 1, faded(INK_ACCENT, 0.08));
    paint_arc(board, dial, 22.5, 3, 0, clamped_share(own->respawn_wait / whole_wait), INK_ACCENT);
    paint_text(board, dial, style, "%.0f", greater(ceil(own->respawn_wait), 1));

    if (own->is_unfunded)
        paint_text(board, foot, note, "A long wait: your side lacked the %d ore for a ship", RESPAWN_ORE);
    else
        paint_text(board, foot, note, "A new %s, for %d ore", faction_traits_of(own->next_faction)->name,
                   RESPAWN_ORE);
}

void paint_hints(const outlook *seen, bool has_gamepad)
{
    easel board = fading_since(seen, seen->log->start, HINT_SECONDS);
    scree_vec2 at = {HUD_MARGIN + 12, HUD_MARGIN + 12};
    int count = 0;

    if (board.opacity == 0)
        return;

    for (const guide_line *line = control_guide; line->action; line++)
        count += line->is_hinted;

    paint_panel(&board, (easel_box){HUD_MARGIN, HUD_MARGIN - 5, 216, 14 + 20 * count}, 5, INK_PANE);

    for (const guide_line *line = control_guide; line->action; line++) {
        if (!line->is_hinted)
            continue;

        paint_text(&board, at, (lettering){15, .color = INK_DIM}, "%s", line->action);
        paint_text(&board, moved(at, 192, 0), (lettering){15, INK_BRIGHT, 1, true, 105}, "%s",
                   has_gamepad ? line->gamepad : line->keys);
        at.y += 20;
    }
}

/* The lower left corner: speed, shield, energy and the ability. */

#include "game/hud/parts.h"

#define PANEL_HEIGHT 142.0
#define PADDING 12.0
#define GAUGE_PITCH 33.0

static easel_box bar_below(scree_vec2 at)
{
    return (easel_box){at.x, at.y + 10, GAUGES_WIDTH - 2 * PADDING, 7};
}

static void paint_gauge(const easel *board, scree_vec2 at, const char *name, double share, uint32_t color)
{
    paint_text(board, at, (lettering){15, .color = INK_DIM}, "%s", name);
    paint_bar(board, bar_below(at), share, color);
}

static scree_vec2 end_of_gauge(scree_vec2 at)
{
    return moved(at, GAUGES_WIDTH - 2 * PADDING, 0);
}

static void paint_shield(const outlook *seen, scree_vec2 at)
{
    double shield = seen->own->shield;
    uint32_t color = shield < LOW_SHIELD ? INK_ALARM : INK_SHIELD;
    easel_box lost = bar_below(at);

    lost.width *= clamped_share(seen->log->lagging_shield / FULL_SHIELD);
    paint_panel(&seen->board, lost, 1, INK_BRIGHT);
    paint_gauge(&seen->board, at, "Shield", shield / FULL_SHIELD, color);
    paint_text(&seen->board, end_of_gauge(at), (lettering){17, color, 1, .is_bold = true}, "%.0f",
               ceil(shield));
}

static void paint_ability(const easel *board, scree_vec2 at, const ship_state *own)
{
    const faction_traits *traits = faction_traits_of(own->faction);
    bool is_on = own->has_beam || own->cloak > 0, is_ready = own->ability_wait <= 0;
    uint32_t color = is_on || is_ready ? traits->color : faded(INK_DIM, 0.5);

    paint_gauge(board, at, traits->ability_name, 1 - own->ability_wait, color);

    if (is_on || is_ready)
        paint_text(board, end_of_gauge(at), (lettering){15, color, 1, .is_bold = true},
                   is_on ? "On" : "Ready");
}

void paint_gauges(const outlook *seen)
{
    const easel *board = &seen->board;
    const ship_state *own = seen->own;
    easel_box panel = {HUD_MARGIN, board->height - HUD_MARGIN - PANEL_HEIGHT, GAUGES_WIDTH, PANEL_HEIGHT};
    scree_vec2 at = {panel.x + PADDING, panel.y + 20};

    paint_panel(board, panel, 5, INK_PANE);

    double width =
        paint_text(board, at, (lettering){26, INK_BRIGHT, .is_bold = true}, "%.0f", length_of(own->velocity));

    paint_text(board, moved(at, width + 5, 3), (lettering){15, .color = INK_DIM}, "m/s");

    if (own->hook.phase == HOOK_HOLDING)
        paint_text(board, moved(end_of_gauge(at), 0, 3), (lettering){15, INK_ACCENT, 1, .is_bold = true},
                   "Hooked");

    at.y += 27;
    paint_shield(seen, at);

    at.y += GAUGE_PITCH;
    paint_gauge(board, at, "Energy", own->energy / FULL_ENERGY, INK_GOLD);
    paint_text(board, end_of_gauge(at), (lettering){17, INK_GOLD, 1, .is_bold = true}, "%.0f",
               floor(own->energy));

    at.y += GAUGE_PITCH;
    paint_ability(board, at, own);
}

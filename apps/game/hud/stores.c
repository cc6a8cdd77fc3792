/* The lower edge: the side's ore, and the upgrades that it can buy. */

#include "game/hud/parts.h"

#define POOL_WIDTH 74.0
#define OFFER_WIDTH 102.0
#define PANEL_WIDTH (POOL_WIDTH + UPGRADE_COUNT * OFFER_WIDTH)
#define PADDING 9.0
#define PIP_PITCH 14.0
#define PURCHASE_SECONDS 4.0

static void paint_pool(const outlook *seen, scree_vec2 corner, uint32_t ore)
{
    const easel *board = &seen->board;
    const logged_haul *haul = &seen->log->haul;
    easel gaining = fading_since(seen, haul->time, HAUL_SECONDS);
    lettering figure = {26, ore < RESPAWN_ORE ? INK_ALARM : INK_ORE, 0, true, POOL_WIDTH - 2 * PADDING};

    paint_text(board, moved(corner, PADDING, 14), (lettering){15, .color = INK_DIM}, "Ore");
    paint_text(board, moved(corner, PADDING, 38), figure, "%u", ore);

    if (gaining.opacity > 0) {
        paint_panel(&gaining, (easel_box){corner.x, corner.y - 27, POOL_WIDTH, 24}, 5, INK_PANE);
        paint_text(&gaining, moved(corner, PADDING, -15), (lettering){19, INK_ORE, 0, true, figure.room},
                   "+%u", haul->ore);
    }
}

/* Its key and its cost are lit while the side can afford it. */
static void paint_offer(const easel *board, scree_vec2 corner, const side_state *own, upgrade which,
                        const char *key)
{
    const upgrade_traits *traits = upgrade_traits_of(which);
    bool is_on_offer = can_buy_upgrade(own, which);
    double room = OFFER_WIDTH - 2 * PADDING;
    scree_vec2 left = moved(corner, PADDING, 14), right = moved(left, room, 0);
    lettering price = {14, is_on_offer ? INK_GOLD : INK_DIM, 1, is_on_offer, 34};

    paint_line(board, moved(corner, 0, 8), moved(corner, 0, STORES_HEIGHT - 8), 1, faded(INK_DIM, 0.1));
    paint_text(board, left, (lettering){15, .color = is_on_offer ? INK_BRIGHT : INK_DIM}, "%s", traits->name);
    paint_text(board, moved(left, 0, 32), (lettering){12, INK_DIM, .room = room}, "%+.0f%% %s",
               100 * traits->step, traits->effect);

    for (int level = 0; level < MOST_UPGRADE_LEVEL; level++)
        paint_bar(board, (easel_box){left.x + level * PIP_PITCH, left.y + 14, PIP_PITCH - 3, 5},
                  level < own->levels[which], INK_ACCENT);

    if (own->levels[which] == MOST_UPGRADE_LEVEL) {
        paint_text(board, moved(right, 0, 16), price, "Full");
        return;
    }

    paint_text(board, right, price, "[%s]", key);
    paint_text(board, moved(right, 0, 16), price, "%u", upgrade_cost(own, which));
}

static void paint_purchase(const outlook *seen, scree_vec2 corner)
{
    const logged_purchase *purchase = &seen->log->purchase;
    easel board = fading_since(seen, purchase->time, PURCHASE_SECONDS);
    easel_box strip = {corner.x + POOL_WIDTH + 3, corner.y - 27, PANEL_WIDTH - POOL_WIDTH - 3, 24};

    if (board.opacity == 0)
        return;

    paint_panel(&board, strip, 5, INK_PANE);
    paint_text(&board, (scree_vec2){strip.x + strip.width / 2, strip.y + strip.height / 2},
               (lettering){16, INK_ACCENT, 0.5, .room = strip.width - 2 * PADDING}, "%s bought %s",
               purchase->buyer.name, upgrade_traits_of(purchase->which)->name);
}

void paint_stores(const outlook *seen, bool has_gamepad)
{
    static const char *const keys[UPGRADE_COUNT] = {"1", "2", "3"};
    static const char *const pad_buttons[UPGRADE_COUNT] = {"X", "Y", "Right"};

    const easel *board = &seen->board;
    const side_state *own = &seen->now->state->sides[seen->team];

    /* In the middle, unless the gauges reach that far. */
    scree_vec2 corner = {greater((board->width - PANEL_WIDTH) / 2, HUD_MARGIN + GAUGES_WIDTH + PADDING),
                         board->height - HUD_MARGIN - STORES_HEIGHT};

    paint_panel(board, (easel_box){corner.x, corner.y, PANEL_WIDTH, STORES_HEIGHT}, 5, INK_PANE);
    paint_pool(seen, corner, own->ore);
    paint_purchase(seen, corner);

    for (upgrade which = 0; which < UPGRADE_COUNT; which++)
        paint_offer(board, moved(corner, POOL_WIDTH + (double)which * OFFER_WIDTH, 0), own, which,
                    has_gamepad ? pad_buttons[which] : keys[which]);
}

/* Two tables side by side. */

#include "game/common/scoreboard.h"

#define TABLE_WIDTH 384.0
#define TABLE_GAP 12.0
#define PADDING 14.0
#define ROUND_HEIGHT 28.0
#define HEAD_HEIGHT 62.0
#define FOOT_HEIGHT 8.0
#define ROW_HEIGHT 24.0

/* From the table's left: where the faction starts, and where each figure ends. */
#define FACTION_COLUMN 136.0
#define KILLS_COLUMN 226.0
#define DEATHS_COLUMN 276.0
#define ORE_COLUMN 324.0
#define PING_COLUMN (TABLE_WIDTH - PADDING)

static bool outranks(const ship_state *a, const ship_state *b)
{
    return a->kills != b->kills ? a->kills > b->kills : a->deaths < b->deaths;
}

uint32_t rank_pilots(const match_state *state, side team, int32_t ranked[MOST_SHIPS])
{
    uint32_t count = 0;

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        if (!state->ships[i].is_present || side_of(state->ships[i].faction) != team)
            continue;

        uint32_t rank = count++;

        for (; rank > 0 && outranks(&state->ships[i], &state->ships[ranked[rank - 1]]); rank--)
            ranked[rank] = ranked[rank - 1];

        ranked[rank] = i;
    }

    return count;
}

static void paint_holdings(const easel *board, scree_vec2 at, const side_state *own)
{
    paint_text(board, moved(at, 0, -7), (lettering){14, .color = INK_ORE}, "%u ore", own->ore);

    for (upgrade which = 0; which < UPGRADE_COUNT; which++)
        if (own->levels[which] > 0)
            at.x += 8 + paint_text(board, moved(at, 0, 8), (lettering){13, .color = INK_DIM}, "%s %d",
                                   upgrade_traits_of(which)->name, own->levels[which]);
}

static void paint_head(const easel *board, easel_box table, const match_state *state, side team)
{
    scree_vec2 corner = {table.x, table.y};
    lettering heading = {13, INK_DIM, .anchor = 1};

    paint_panel(board, table, 3, faded(INK_SHADE, 0.96));
    paint_panel(board, (easel_box){table.x, table.y, table.width, 3}, 0, side_color(team));
    paint_text(board, moved(corner, PADDING, 24), (lettering){24, side_color(team), .is_bold = true}, "%s",
               side_name(team));
    paint_text(board, moved(corner, PING_COLUMN, 24), (lettering){28, INK_BRIGHT, 1, .is_bold = true}, "%u",
               state->scores[team]);
    paint_holdings(board, moved(corner, FACTION_COLUMN, 24), &state->sides[team]);

    paint_text(board, moved(corner, KILLS_COLUMN, 51), heading, "Kills");
    paint_text(board, moved(corner, DEATHS_COLUMN, 51), heading, "Deaths");
    paint_text(board, moved(corner, ORE_COLUMN, 51), heading, "Ore");
    paint_text(board, moved(corner, PING_COLUMN, 51), heading, "Ping");
}

static void paint_pilot(const easel *board, easel_box row, const ship_state *pilot, bool is_own)
{
    const faction_traits *traits = faction_traits_of(pilot->faction);
    scree_vec2 left = {row.x, row.y + row.height / 2};
    double size = lesser(17, row.height);
    lettering name = {size, is_own ? INK_GOLD : INK_BRIGHT, 0, is_own, FACTION_COLUMN - PADDING - 6};
    lettering figure = {size, name.color, 1, is_own, 42};
    lettering aside = {0.85 * size, INK_DIM, 1, .room = figure.room};

    if (is_own)
        paint_panel(board, row, 0, faded(INK_GOLD, 0.04));

    paint_text(board, moved(left, PADDING, 0), name, "%s", pilot->name);
    paint_text(board, moved(left, FACTION_COLUMN, 0), (lettering){0.9 * size, .color = traits->color}, "%s",
               traits->name);
    paint_text(board, moved(left, KILLS_COLUMN, 0), figure, "%u", pilot->kills);
    paint_text(board, moved(left, DEATHS_COLUMN, 0), figure, "%u", pilot->deaths);
    paint_text(board, moved(left, ORE_COLUMN, 0), figure, "%.0f", floor(pilot->ore));

    if (pilot->is_bot)
        paint_text(board, moved(left, PING_COLUMN, 0), aside, "Bot");
    else if (pilot->ping > 0)
        paint_text(board, moved(left, PING_COLUMN, 0), aside, "%d", pilot->ping);
}

static void paint_round(const easel *board, scree_vec2 top, uint32_t round)
{
    paint_panel(board, (easel_box){top.x - 60, top.y, 120, ROUND_HEIGHT - 4}, 3, faded(INK_SHADE, 0.96));
    paint_text(board, moved(top, 0, 12), (lettering){17, INK_BRIGHT, 0.5, .room = 108}, "Round %u", round);
}

void paint_scoreboard(const easel *board, easel_box area, const match_state *state, int32_t ship)
{
    int32_t ranked[SIDE_COUNT][MOST_SHIPS];
    uint32_t counts[SIDE_COUNT];
    double row_count = 1;

    for (side team = 0; team < SIDE_COUNT; team++) {
        counts[team] = rank_pilots(state, team, ranked[team]);
        row_count = greater(row_count, counts[team]);
    }

    double above = state->round > 0 ? ROUND_HEIGHT : 0;
    double row_height = lesser(ROW_HEIGHT, (area.height - above - HEAD_HEIGHT - FOOT_HEIGHT) / row_count);
    double height = HEAD_HEIGHT + row_count * row_height + FOOT_HEIGHT;
    easel_box table = {area.x + (area.width - TABLE_GAP) / 2 - TABLE_WIDTH,
                       area.y + (area.height + above - height) / 2, TABLE_WIDTH, height};

    if (state->round > 0)
        paint_round(board, (scree_vec2){area.x + area.width / 2, table.y - above}, state->round);

    for (side team = 0; team < SIDE_COUNT; team++) {
        paint_head(board, table, state, team);

        for (uint32_t rank = 0; rank < counts[team]; rank++) {
            easel_box row = {table.x, table.y + HEAD_HEIGHT + rank * row_height, TABLE_WIDTH, row_height};

            paint_pilot(board, row, &state->ships[ranked[team][rank]], ranked[team][rank] == ship);
        }

        table.x += TABLE_WIDTH + TABLE_GAP;
    }
}

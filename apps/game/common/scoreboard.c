/* Two tables side by side. */

#include "game/common/scoreboard.h"

#define TABLE_WIDTH 360.0
#define TABLE_GAP 12.0
#define PADDING 14.0
#define HEAD_HEIGHT 62.0
#define FOOT_HEIGHT 8.0
#define ROW_HEIGHT 24.0

/* From the table's left: where the faction starts, and where each figure ends. */
#define FACTION_COLUMN 138.0
#define KILLS_COLUMN 238.0
#define DEATHS_COLUMN 294.0
#define ORE_COLUMN (TABLE_WIDTH - PADDING)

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

static void paint_head(const easel *board, easel_box table, side team, uint32_t score)
{
    scree_vec2 corner = {table.x, table.y};
    lettering heading = {13, INK_DIM, .anchor = 1};

    paint_panel(board, table, 3, faded(INK_SHADE, 0.96));
    paint_panel(board, (easel_box){table.x, table.y, table.width, 3}, 0, side_color(team));
    paint_text(board, moved(corner, PADDING, 24), (lettering){24, side_color(team), .is_bold = true}, "%s",
               side_name(team));
    paint_text(board, moved(corner, ORE_COLUMN, 24), (lettering){28, INK_BRIGHT, 1, .is_bold = true}, "%u",
               score);

    paint_text(board, moved(corner, KILLS_COLUMN, 51), heading, "Kills");
    paint_text(board, moved(corner, DEATHS_COLUMN, 51), heading, "Deaths");
    paint_text(board, moved(corner, ORE_COLUMN, 51), heading, "Ore");
}

static void paint_pilot(const easel *board, easel_box row, const ship_state *pilot, bool is_own)
{
    const faction_traits *traits = faction_traits_of(pilot->faction);
    scree_vec2 left = {row.x, row.y + row.height / 2};
    double size = lesser(17, row.height);
    lettering name = {size, is_own ? INK_GOLD : INK_BRIGHT, 0, is_own, FACTION_COLUMN - PADDING - 6};
    lettering figure = {size, name.color, 1, is_own, 46};

    if (is_own)
        paint_panel(board, row, 0, faded(INK_GOLD, 0.04));

    paint_text(board, moved(left, PADDING, 0), name, "%s", pilot->name);
    paint_text(board, moved(left, FACTION_COLUMN, 0), (lettering){0.9 * size, .color = traits->color}, "%s",
               traits->name);
    paint_text(board, moved(left, KILLS_COLUMN, 0), figure, "%u", pilot->kills);
    paint_text(board, moved(left, DEATHS_COLUMN, 0), figure, "%u", pilot->deaths);
    paint_text(board, moved(left, ORE_COLUMN, 0), figure, "%.0f", pilot->ore);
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

    double row_height = lesser(ROW_HEIGHT, (area.height - HEAD_HEIGHT - FOOT_HEIGHT) / row_count);
    double height = HEAD_HEIGHT + row_count * row_height + FOOT_HEIGHT;
    easel_box table = {area.x + (area.width - TABLE_GAP) / 2 - TABLE_WIDTH,
                       area.y + (area.height - height) / 2, TABLE_WIDTH, height};

    for (side team = 0; team < SIDE_COUNT; team++) {
        paint_head(board, table, team, state->scores[team]);

        for (uint32_t rank = 0; rank < counts[team]; rank++) {
            easel_box row = {table.x, table.y + HEAD_HEIGHT + rank * row_height, TABLE_WIDTH, row_height};

            paint_pilot(board, row, &state->ships[ranked[team][rank]], ranked[team][rank] == ship);
        }

        table.x += TABLE_WIDTH + TABLE_GAP;
    }
}

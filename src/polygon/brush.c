/* Recognising a brush, and indexing its sides. */

#include "polygon/brush.h"

/* In a convex ring the corners nearest to a side's line are its neighbours. So if each of those keeps its
   pixel clear of the line, snap rounding leaves the whole ring as it is. */
static bool is_clearly_convex(const grid_point *corners, uint32_t count)
{
    grid_point before = corners[count - 1];
    int64_t length_before = taxicab_length(before, corners[0]);
    bool was_ascending = point_precedes(&before, &corners[0]);
    bool turns_left = true;
    uint32_t reversals = 0;

    for (const grid_point *corner = corners; corner < corners + count; corner++) {
        int64_t turn = orientation(before, corner[0], corner[1]);
        int64_t length = taxicab_length(corner[0], corner[1]);
        bool ascending = point_precedes(&corner[0], &corner[1]);

        turns_left &= (turn > length_before / 2) & (turn > length / 2);
        reversals += ascending != was_ascending;

        before = *corner;
        length_before = length;
        was_ascending = ascending;
    }

    /* A star also turns left at every corner, but goes round more than once. */
    return turns_left && reversals == 2;
}

static void start_axis(brush_axis *axis, int32_t min, int32_t max)
{
    *axis =
        (brush_axis){.bands_per_step = ((uint64_t)BRUSH_BANDS << 32) / (uint64_t)((int64_t)max - min + 1)};
}

static void add_side(brush_axis *axis, uint32_t side, uint32_t band, uint32_t next_band)
{
    axis->begun[band < next_band ? band : next_band] |= (uint64_t)1 << side;
    axis->unfinished[band < next_band ? next_band : band] |= (uint64_t)1 << side;
}

static void finish_axis(brush_axis *axis)
{
    uint64_t begun = 0, unfinished = 0;

    for (int up = 0, down = BRUSH_BANDS - 1; up < BRUSH_BANDS; up++, down--) {
        axis->begun[up] = begun |= axis->begun[up];
        axis->unfinished[down] = unfinished |= axis->unfinished[down];
    }
}

bool brush_init(convex_brush *brush, const grid_point *corners, uint32_t count, grid_box bounds)
{
    if (count < 3 || count > BRUSH_MAX_SIDES || !is_clearly_convex(corners, count))
        return false;

    brush->corners = corners;
    brush->side_count = count;
    brush->bounds = bounds;
    start_axis(&brush->x, bounds.min.x, bounds.max.x);
    start_axis(&brush->y, bounds.min.y, bounds.max.y);

    uint32_t column = brush_band(&brush->x, bounds.min.x, corners[0].x);
    uint32_t row = brush_band(&brush->y, bounds.min.y, corners[0].y);

    for (uint32_t side = 0; side < count; side++) {
        uint32_t next_column = brush_band(&brush->x, bounds.min.x, corners[side + 1].x);
        uint32_t next_row = brush_band(&brush->y, bounds.min.y, corners[side + 1].y);

        add_side(&brush->x, side, column, next_column);
        add_side(&brush->y, side, row, next_row);
        column = next_column;
        row = next_row;
    }

    finish_axis(&brush->x);
    finish_axis(&brush->y);
    return true;
}

/* Recognising a brush, indexing its sides and finding its core. */

#include "polygon/brush.h"

/* In a convex ring the corners nearest to a side's line are its neighbours. So if each of those keeps its
   pixel clear of the line, snap rounding leaves the whole ring as it is. */
bool is_brush(const grid_point *corners, uint32_t count)
{
    if (count < 3 || count > BRUSH_MAX_SIDES)
        return false;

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

/* A side has the bit of its first corner, and belongs to its second as well. */
static uint64_t sides_at(uint64_t corners, uint32_t count)
{
    return corners | corners >> 1 | (corners & 1) << (count - 1);
}

static void index_axis(brush_axis *axis, const uint64_t corners_in[BRUSH_BANDS], uint32_t count)
{
    uint64_t sides_in[BRUSH_BANDS], begun = 0, unfinished = 0;

    KEEP_LOOP
    for (int band = 0; band < BRUSH_BANDS; band++)
        sides_in[band] = sides_at(corners_in[band], count);

    for (int up = 0, down = BRUSH_BANDS - 1; up < BRUSH_BANDS; up++, down--) {
        axis->begun[up] = begun |= sides_in[up];
        axis->unfinished[down] = unfinished |= sides_in[down];
    }
}

static uint64_t bands_per_step(int32_t min, int32_t max)
{
    return ((uint64_t)BRUSH_BANDS << 32) / (uint64_t)((int64_t)max - min + 1);
}

void brush_init(convex_brush *brush, const grid_point *corners, uint32_t count, grid_box bounds)
{
    uint64_t in_column[BRUSH_BANDS] = {0}, in_row[BRUSH_BANDS] = {0};
    uint64_t lower_sides = 0, bit = 1;

    brush->x.bands_per_step = bands_per_step(bounds.min.x, bounds.max.x);
    brush->y.bands_per_step = bands_per_step(bounds.min.y, bounds.max.y);

    for (const grid_point *corner = corners; corner < corners + count; corner++, bit <<= 1) {
        in_column[brush_band(&brush->x, bounds.min.x, corner->x)] |= bit;
        in_row[brush_band(&brush->y, bounds.min.y, corner->y)] |= bit;
        lower_sides |= corner[0].x < corner[1].x ? bit : 0;
    }

    brush->corners = corners;
    brush->side_count = count;
    brush->bounds = bounds;
    brush->lower_sides = lower_sides;
    index_axis(&brush->x, in_column, count);
    index_axis(&brush->y, in_row, count);
    brush->core_center = corners[0];
    brush->core_squared_radius = 0;
}

void brush_note_circle(convex_brush *brush, scree_vec2 center, double radius)
{
    /* An edge drifts by under 2.2 steps, and rounding moves a side and the centre by under 0.8 each. */
    const double margin = 4;

    /* The sides lie at cos(pi / n) of the radius, which is more than 1 - 5 / n^2. */
    double clear = radius - radius * 5 / (brush->side_count * brush->side_count) - margin;

    brush->core_center = (grid_point){round_to_grid(center.x), round_to_grid(center.y)};
    brush->core_squared_radius = clear > 0 ? (uint64_t)(int64_t)(clear * clear) : 0;
}

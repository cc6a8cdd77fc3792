/* Each thing is a few of the edits that any game has. */

#include "sandbox/map/land/scenery.h"

#include "core/trig.h"
#include "sandbox/map/land/palette.h"

void add_tree(sketch *pen, scree_vec2 above, double height)
{
    const uint32_t bough_count = 9;
    double x = above.x, y = sketch_probe(pen, above, -1).point.y, h = height;

    sketch_use(pen, SCREE_ADD, LAND_WOOD);
    sketch_curve(pen,
                 POINTS({x - 0.15 * h, y - 9}, {x - 0.07 * h, y + 0.08 * h}, {x - 0.04 * h, y + 0.35 * h},
                        {x - 0.02 * h, y + 0.7 * h}, {x + 0.07 * h, y + 0.4 * h}, {x + 0.07 * h, y + 0.1 * h},
                        {x + 0.15 * h, y - 9}));
    sketch_use(pen, SCREE_ADD, LAND_LEAVES);
    sketch_disc(pen, (scree_vec2){x, y + 0.76 * h}, 0.24 * h);

    for (uint32_t i = 0; i < bough_count; i++) {
        scree_vec2 way = unit_vector((i + 0.3) / bough_count);

        sketch_disc(pen, (scree_vec2){x + 0.3 * h * way.x, y + h * (0.76 + 0.2 * way.y)},
                    h * sketch_random(pen, 0.13, 0.18));
    }

    sketch_use(pen, SCREE_PAINT, LAND_GOLD);

    for (uint32_t i = 0; i < 5; i++) {
        scree_vec2 way = unit_vector(0.382 * i + x / 100);
        double reach = h * (0.12 + 0.055 * i);

        sketch_disc(pen, (scree_vec2){x + reach * way.x, y + 0.76 * h + 0.7 * reach * way.y}, 0.036 * h);
    }
}

void add_crystals(sketch *pen, scree_vec2 above, double height)
{
    const double leans[] = {0.11, -0.1, 0.01}, lengths[] = {0.66, 0.78, 1};
    double y = sketch_probe(pen, above, -1).point.y - 8;

    sketch_use(pen, SCREE_ADD, LAND_CRYSTAL);

    for (size_t i = 0; i < COUNT_OF(leans); i++) {
        scree_vec2 way = unit_vector(0.25 + leans[i]);
        scree_vec2 up = {way.x * height * lengths[i], way.y * height * lengths[i]};
        scree_vec2 side = {0.15 * up.y, -0.15 * up.x};
        double x = above.x - 1.2 * height * leans[i];

        sketch_polygon(pen, POINTS({x + 0.6 * side.x, y + 0.6 * side.y},
                                   {x + 0.78 * up.x + side.x, y + 0.78 * up.y + side.y}, {x + up.x, y + up.y},
                                   {x + 0.78 * up.x - side.x, y + 0.78 * up.y - side.y},
                                   {x - 0.6 * side.x, y - 0.6 * side.y}));
    }
}

void add_stalactite(sketch *pen, scree_vec2 below)
{
    scree_hit roof = sketch_probe(pen, below, 1);
    double x = below.x, y = roof.point.y, length = roof.distance * sketch_random(pen, 0.3, 0.75);

    sketch_use(pen, SCREE_ADD, roof.material);
    sketch_curve(pen, POINTS({x - 22, y + 14}, {x - 10, y - 0.3 * length}, {x, y - length},
                             {x + 10, y - 0.3 * length}, {x + 22, y + 14}));
}

void grow_grass(sketch *pen, double left, double right, double height)
{
    const double spacing = 46;

    sketch_use(pen, SCREE_ADD, LAND_GRASS);

    for (uint32_t i = 0; left + i * spacing < right; i++) {
        double x = left + (i + sketch_random(pen, 0, 0.6)) * spacing, h = sketch_random(pen, 11, 21);
        scree_hit turf = sketch_probe(pen, (scree_vec2){x, height}, -1);
        double y = turf.point.y;

        if (turf.is_found && turf.material == LAND_GRASS && turf.normal.y > 0.8)
            sketch_polygon(pen,
                           POINTS({x - 7, y - 7}, {x - 14, y + 0.7 * h}, {x - 4, y + 0.3 * h}, {x + 1, y + h},
                                  {x + 5, y + 0.3 * h}, {x + 14, y + 0.6 * h}, {x + 8, y - 7}));
    }
}

void add_bridge(sketch *pen, scree_vec2 from, scree_vec2 to)
{
    const uint32_t plank_count = 10;
    const double sag = 36, rail = 40;
    scree_vec2 last = from;

    sketch_use(pen, SCREE_ADD, LAND_WOOD);

    for (uint32_t i = 0; i <= plank_count; i++) {
        double share = (double)i / plank_count;
        scree_vec2 at = {from.x + share * (to.x - from.x),
                         from.y + share * (to.y - from.y) - 4 * sag * share * (1 - share)};
        bool is_post = i == 0 || i == plank_count;

        sketch_line(pen, last, at, 7);
        sketch_line(pen, (scree_vec2){last.x, last.y + rail}, (scree_vec2){at.x, at.y + rail}, 2.5);
        sketch_line(pen, at, (scree_vec2){at.x, at.y + rail + (is_post ? 12 : 0)}, is_post ? 6.5 : 2);
        last = at;
    }
}

/* An opening with a round top, in a frame of stone. */
static void cut_arch(sketch *pen, double x, double bottom, double spring, double radius)
{
    sketch_use(pen, SCREE_PAINT, LAND_STONEWORK);
    sketch_disc(pen, (scree_vec2){x, spring}, radius + 11);
    sketch_rect(pen, x - radius - 11, bottom - 8, x + radius + 11, spring);
    sketch_use(pen, SCREE_SUBTRACT, 0);
    sketch_disc(pen, (scree_vec2){x, spring}, radius);
    sketch_rect(pen, x - radius, bottom, x + radius, spring);
}

void add_ruin(sketch *pen, scree_vec2 at)
{
    double x = at.x, y = at.y;

    sketch_use(pen, SCREE_ADD, LAND_BRICK);
    sketch_polygon(pen, POINTS({x, y}, {x, y + 112}, {x + 16, y + 112}, {x + 16, y + 160}, {x + 40, y + 160},
                               {x + 40, y + 192}, {x + 96, y + 192}, {x + 96, y + 176}, {x + 128, y + 176},
                               {x + 128, y + 208}, {x + 176, y + 208}, {x + 176, y + 224}, {x + 270, y + 224},
                               {x + 270, y}));
    sketch_polygon(pen, POINTS({x + 252, y}, {x + 266, y + 330}, {x + 394, y + 330}, {x + 408, y}));

    sketch_use(pen, SCREE_ADD, LAND_STONEWORK);
    sketch_rect(pen, x - 14, y - 24, x + 422, y + 40);
    sketch_polygon(pen, POINTS({x + 266, y + 312}, {x + 246, y + 336}, {x + 246, y + 366}, {x + 414, y + 366},
                               {x + 414, y + 336}, {x + 394, y + 312}));

    for (uint32_t i = 0; i < 4; i++)
        sketch_rect(pen, x + 246 + 47.0 * i, y + 360, x + 273 + 47.0 * i, y + (i == 1 ? 378 : 394));

    cut_arch(pen, x + 76, y + 40, y + 112, 30);
    cut_arch(pen, x + 186, y + 40, y + 124, 34);
    cut_arch(pen, x + 330, y + 40, y + 96, 26);
    cut_arch(pen, x + 330, y + 210, y + 256, 15);
}

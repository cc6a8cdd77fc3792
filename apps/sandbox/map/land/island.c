/* The land's shapes are placed by eye, and its small things are strewn with a fixed seed. Layers are one
   outline painted again and again, each time lower. */

#include "sandbox/map/land/island.h"

#include "sandbox/map/land/palette.h"
#include "sandbox/map/land/scenery.h"

#define ISLAND_RESOLUTION 0x1p-16

void island_get_coast(sketch_ring *coast)
{
    ring_through(coast, POINTS({-130, -60}, {-20, 70}, {70, 130}, {170, 170}, {215, 270}, {200, 400},
                               {130, 490}, {120, 560}, {220, 615}, {380, 660}, {520, 640}, {640, 555},
                               {760, 500}, {880, 520}, {1000, 590}, {1130, 600}, {1250, 545}, {1380, 520},
                               {1480, 580}, {1580, 662}, {1740, 688}, {1950, 690}, {2110, 670}, {2215, 610},
                               {2205, 520}, {2150, 430}, {2170, 290}, {2240, 180}, {2340, 125}, {2430, 60},
                               {2520, -60}, {2200, -260}, {1200, -380}, {200, -260}));
}

static void lay_turf(sketch *pen, const sketch_ring *land)
{
    sketch_use(pen, SCREE_ADD, LAND_GRASS);
    sketch_polygon(pen, land->points, land->count);
    sketch_use(pen, SCREE_PAINT, LAND_SOIL);
    sketch_lowered(pen, land, 17, 12, 34);
}

static void raise_mainland(sketch *pen)
{
    sketch_ring coast;

    island_get_coast(&coast);
    lay_turf(pen, &coast);

    sketch_use(pen, SCREE_PAINT, LAND_CLAY);
    sketch_curve(pen, POINTS({0, 400}, {300, 470}, {520, 450}, {760, 370}, {1050, 430}, {1350, 380},
                             {1680, 510}, {1970, 530}, {2400, 430}, {2400, 0}, {0, 0}));
    sketch_use(pen, SCREE_PAINT, LAND_ROCK);
    sketch_curve(pen, POINTS({-200, 200}, {200, 290}, {480, 365}, {780, 285}, {1080, 290}, {1380, 280},
                             {1740, 420}, {2030, 380}, {2600, 250}, {2600, -500}, {-200, -500}));
    sketch_use(pen, SCREE_PAINT, LAND_SAND);
    sketch_curve(pen,
                 POINTS({-200, -60}, {-40, 160}, {150, 200}, {205, 160}, {150, 90}, {40, 0}, {-60, -110}));
    sketch_curve(
        pen, POINTS({2600, -60}, {2440, 160}, {2250, 215}, {2200, 170}, {2260, 90}, {2360, 0}, {2460, -110}));
}

/* Wherever the middle of one lies in the host material. */
static void strew_lumps(sketch *pen, uint32_t material, uint32_t host, uint32_t attempts, double size)
{
    sketch_use(pen, SCREE_PAINT, material);

    for (uint32_t i = 0; i < attempts; i++) {
        double x = sketch_random(pen, 150, 2250), y = sketch_random(pen, -200, 650);
        double radius = size * sketch_random(pen, 0.45, 1);
        scree_hit above = sketch_probe(pen, (scree_vec2){x, y + radius}, -1);

        if (above.is_found && above.distance == 0 && above.material == host)
            sketch_blob(pen, (scree_vec2){x, y}, radius, 0.7 * radius);
    }
}

static void lay_vein(sketch *pen, scree_vec2 from, scree_vec2 to)
{
    const uint32_t nugget_count = 6;

    sketch_use(pen, SCREE_PAINT, LAND_GOLD);

    for (uint32_t i = 0; i < nugget_count; i++) {
        double share = (i + 0.5) / nugget_count;
        double radius = (8 + 34 * share * (1 - share)) * sketch_random(pen, 0.8, 1.1);
        double y = from.y + share * (to.y - from.y) + sketch_random(pen, -15, 15);

        sketch_blob(pen, (scree_vec2){from.x + share * (to.x - from.x), y}, radius, 0.75 * radius);
    }
}

static void hollow_caves(sketch *pen)
{
    sketch_use(pen, SCREE_SUBTRACT, 0);
    sketch_curve(pen, POINTS({330, 190}, {370, 280}, {480, 320}, {600, 290}, {700, 235}, {820, 240},
                             {900, 200}, {850, 150}, {720, 150}, {600, 125}, {440, 120}));
    sketch_curve(pen, POINTS({1330, 170}, {1400, 240}, {1520, 260}, {1620, 340}, {1780, 385}, {1930, 350},
                             {2020, 260}, {1980, 160}, {1830, 125}, {1660, 140}, {1500, 115}, {1390, 115}));

    for (uint32_t i = 0; i < 4; i++) {
        add_stalactite(pen, (scree_vec2){410 + 62.0 * i, 200});
        add_stalactite(pen, (scree_vec2){1660 + 84.0 * i, 240});
    }

    add_crystals(pen, (scree_vec2){500, 200}, 62);
    add_crystals(pen, (scree_vec2){790, 190}, 38);
    add_crystals(pen, (scree_vec2){1470, 190}, 48);
    add_crystals(pen, (scree_vec2){1850, 220}, 92);
}

static void float_island(sketch *pen, scree_vec2 at, double size)
{
    static const scree_vec2 shape[] = {{-1, 0},       {-0.7, 0.13},  {-0.1, 0.19},  {0.55, 0.15}, {1, 0.02},
                                       {0.85, -0.2},  {0.55, -0.36}, {0.38, -0.62}, {0.2, -0.58}, {0, -0.92},
                                       {-0.25, -0.6}, {-0.5, -0.5},  {-0.65, -0.3}, {-0.9, -0.19}};
    scree_vec2 knots[COUNT_OF(shape)];
    sketch_ring land;

    for (size_t i = 0; i < COUNT_OF(shape); i++) {
        double depth = shape[i].y * sketch_random(pen, 0.85, 1.15);

        knots[i] = (scree_vec2){at.x + size * shape[i].x, at.y + size * depth};
    }

    ring_through(&land, knots, COUNT_OF(knots));
    lay_turf(pen, &land);
    sketch_use(pen, SCREE_PAINT, LAND_ROCK);
    sketch_blob(pen, (scree_vec2){at.x, at.y - 0.72 * size}, 1.3 * size, 0.42 * size);
}

static void furnish_island(sketch *pen)
{
    add_ruin(pen, (scree_vec2){1600, 660});
    add_bridge(pen, (scree_vec2){1000, 1016}, (scree_vec2){1318, 1102});
    add_tree(pen, (scree_vec2){330, 800}, 165);
    add_tree(pen, (scree_vec2){490, 800}, 120);
    add_tree(pen, (scree_vec2){1085, 800}, 140);
    add_tree(pen, (scree_vec2){850, 1300}, 160);
    add_tree(pen, (scree_vec2){1460, 1300}, 105);
    grow_grass(pen, 100, 2300, 800);
    grow_grass(pen, 670, 1560, 1140);
}

scree_world *island_create(scree_context *context, scree_error *error)
{
    scree_world *map = scree_map_create(context, &(scree_map_desc){.resolution = ISLAND_RESOLUTION}, error);
    sketch pen = {.map = map, .error = error, .random = {7}};
    map_palette palette;

    if (!map)
        return NULL;

    if (palette_of_map(map, LAND_VIEW_HEIGHT, &palette, error) == SCREE_OK)
        for (uint32_t i = 0; i < palette.count; i++)
            palette_color_material(&palette, map, i, error);

    raise_mainland(&pen);
    strew_lumps(&pen, LAND_ROCK, LAND_SOIL, 110, 15);
    strew_lumps(&pen, LAND_ROCK, LAND_CLAY, 110, 26);
    lay_vein(&pen, (scree_vec2){930, 90}, (scree_vec2){1170, 210});
    lay_vein(&pen, (scree_vec2){1560, 75}, (scree_vec2){1800, 55});
    lay_vein(&pen, (scree_vec2){230, 90}, (scree_vec2){440, 45});
    lay_vein(&pen, (scree_vec2){1990, 70}, (scree_vec2){2150, 190});
    hollow_caves(&pen);
    float_island(&pen, (scree_vec2){850, 1000}, 175);
    float_island(&pen, (scree_vec2){1430, 1090}, 130);
    furnish_island(&pen);

    if (error->code == SCREE_OK)
        return map;

    scree_world_destroy(map);
    return NULL;
}

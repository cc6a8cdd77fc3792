/* It is a second map, drawn from the back to the front in ever stronger colours. */

#include "sandbox/map/land/backdrop.h"

#include "core/error.h"
#include "core/trig.h"
#include "sandbox/map/land/island.h"

#define SEA_REACH 500000.0

enum {
    BACK_MOUNTAIN,
    BACK_SHADE,
    BACK_SNOW,
    BACK_FAR_HILL,
    BACK_NEAR_HILL,
    BACK_FOAM,
    BACK_SHALLOWS,
    BACK_SEA,
    BACK_CAVE,
};

static const material_desc BACK_MATERIALS[] = {
    [BACK_MOUNTAIN] = {.color = 0xA6C4E6FF},
    [BACK_SHADE] = {.color = 0x93B2DBFF},
    [BACK_SNOW] = {.color = 0xE9F2FCFF},
    [BACK_FAR_HILL] = {.color = 0x9CCBDAFF},
    [BACK_NEAR_HILL] = {.color = 0x86BFC9FF},
    [BACK_FOAM] = {.color = 0xE4F7FFFF},
    [BACK_SHALLOWS] = {.color = 0x4FB4E0FF},
    [BACK_SEA] = {.color = 0x2F8CCBFF},
    [BACK_CAVE] = {.color = 0x46343AFF, .pattern = PATTERN_ROCK, .repeats = 1.0F / 256},
};

static void raise_mountain(sketch *pen, scree_vec2 peak)
{
    double x = peak.x, y = peak.y, h = y - SEA_LEVEL;

    sketch_use(pen, SCREE_ADD, BACK_MOUNTAIN);
    sketch_polygon(pen, POINTS({x - 1.1 * h, y - h}, {x - 0.4 * h, y - 0.36 * h}, {x - 0.3 * h, y - 0.32 * h},
                               {x, y}, {x + 0.2 * h, y - 0.22 * h}, {x + 0.28 * h, y - 0.25 * h},
                               {x + 1.1 * h, y - h}));
    sketch_use(pen, SCREE_ADD, BACK_SHADE);
    sketch_polygon(pen, POINTS({x, y}, {x - 0.05 * h, y - 0.3 * h}, {x - 0.14 * h, y - 0.42 * h},
                               {x - 0.1 * h, y - h}, {x - 1.1 * h, y - h}, {x - 0.4 * h, y - 0.36 * h},
                               {x - 0.3 * h, y - 0.32 * h}));
    sketch_use(pen, SCREE_ADD, BACK_SNOW);
    sketch_polygon(pen, POINTS({x, y}, {x - 0.12 * h, y - 0.128 * h}, {x - 0.06 * h, y - 0.11 * h},
                               {x - 0.02 * h, y - 0.16 * h}, {x + 0.03 * h, y - 0.11 * h},
                               {x + 0.07 * h, y - 0.14 * h}, {x + 0.1 * h, y - 0.11 * h}));
}

/* Waves that rise from the sea at both ends, and fill all below them down to it. */
static void roll_hills(sketch *pen, uint32_t material, double height, double phase)
{
    const double left = -1400, right = 3800;
    sketch_ring ridge = {.count = 400};

    for (uint32_t i = 0; i < ridge.count; i++) {
        double share = (double)i / (ridge.count - 1);
        double swell = 0.09 * unit_vector(7 * share + phase).y + 0.04 * unit_vector(17 * share - phase).y;
        double rise = unit_vector(share / 2).y;

        ridge.points[i] = (scree_vec2){left + share * (right - left), height * rise * rise * (1 + swell)};
    }

    sketch_use(pen, SCREE_ADD, material);
    sketch_polygon(pen, ridge.points, ridge.count);
}

/* All below a level, with waves near the island. */
static void pour_sea(sketch *pen, uint32_t material, double level, double phase)
{
    const double left = -2400, step = 6, wavelength = 96;
    sketch_ring sea = {
        {{SEA_REACH, level}, {SEA_REACH, -SEA_REACH}, {-SEA_REACH, -SEA_REACH}, {-SEA_REACH, level}}, 4};

    for (uint32_t i = 0; i <= 1200; i++) {
        double x = left + i * step;

        sea.points[sea.count++] = (scree_vec2){x, level + 6 * unit_vector(x / wavelength + phase).y};
    }

    sketch_use(pen, SCREE_ADD, material);
    sketch_polygon(pen, sea.points, sea.count);
}

static void sketch_backdrop(sketch *pen)
{
    sketch_ring coast;

    raise_mountain(pen, (scree_vec2){1400, 930});
    raise_mountain(pen, (scree_vec2){2400, 740});
    raise_mountain(pen, (scree_vec2){-20, 760});
    raise_mountain(pen, (scree_vec2){560, 900});
    roll_hills(pen, BACK_FAR_HILL, 620, 0.1);
    roll_hills(pen, BACK_NEAR_HILL, 470, 0.65);

    pour_sea(pen, BACK_FOAM, SEA_LEVEL + 66, 0);
    pour_sea(pen, BACK_SHALLOWS, SEA_LEVEL + 60, 0);
    pour_sea(pen, BACK_SEA, SEA_LEVEL + 20, 0.4);

    /* Within the coast, so that only digging uncovers it. */
    island_get_coast(&coast);

    for (uint32_t i = 0; i < coast.count; i++) {
        scree_vec2 *point = &coast.points[i];

        *point = (scree_vec2){1190 + 0.94 * (point->x - 1190), 100 + 0.8 * (point->y - 100)};
    }

    sketch_use(pen, SCREE_ADD, BACK_CAVE);
    sketch_polygon(pen, coast.points, coast.count);
}

scree_status backdrop_create(backdrop *scenery, const stage *shared, scree_error *error)
{
    /* Coarse, so that the sea needs few chunks. */
    scree_map_desc desc = {.resolution = 1.0 / 64, .chunk_vertices = 256};

    TRY_MEMORY(scenery->map = scree_map_create(shared->context, &desc, error));
    sketch_backdrop(&(sketch){.map = scenery->map, .error = error});
    TRY(error->code);

    scenery->materials =
        material_set_create(shared->painter, BACK_MATERIALS, COUNT_OF(BACK_MATERIALS), error);

    if (scenery->materials)
        scenery->batches = world_batches_create(shared->painter, scenery->map, scenery->materials, error);

    return scenery->batches ? world_batches_update(scenery->batches, error) : error->code;
}

void backdrop_destroy(backdrop *scenery)
{
    world_batches_destroy(scenery->batches);
    material_set_destroy(scenery->materials);
    scree_world_destroy(scenery->map);
}

void draw_backdrop(renderer *painter, const backdrop *scenery)
{
    if (scenery->batches)
        draw_world(painter, scenery->batches, &(draw_style){.at = {0, 0, -1}});
}

/* The sample is made with the edits that any game has. Its curves are sums of waves with random phases. */

#include "cli/map/map_sample.h"

#include "core/compiler.h"
#include "core/random.h"
#include "core/trig.h"

enum {
    EARTH,
    GRASS,
    CLAY,
    STONE,
    GOLD,
    BEDROCK,
    STEEL,
};

enum {
    WAVE_COUNT = 4,
    SKYLINE_STEP = 8,
    SKYLINE_POINTS = SAMPLE_WIDTH / SKYLINE_STEP + 1,
    BLOB_POINTS = 64,
    GRASS_DEPTH = 14,
    ABOVE_THE_HILLS = 760, /* and below the islands */
};

typedef struct sample_maker {
    scree_world *map;
    random_stream random;
    scree_error *error;
} sample_maker;

/* Waves that each have about twice the frequency and half the height of the one before. */
typedef struct waves {
    double phases[WAVE_COUNT];
} waves;

static double between(sample_maker *maker, double low, double high)
{
    return random_between(&maker->random, low, high);
}

/* Drawn in two statements, because the order within an initialiser is not fixed. */
static scree_vec2 point_between(sample_maker *maker, scree_vec2 low, scree_vec2 high)
{
    double x = between(maker, low.x, high.x);

    return (scree_vec2){x, between(maker, low.y, high.y)};
}

static waves random_waves(sample_maker *maker)
{
    waves made;

    for (size_t i = 0; i < WAVE_COUNT; i++)
        made.phases[i] = between(maker, 0, 1);

    return made;
}

/* Within -1 to 1, with a period of 1. */
static double wave_height(const waves *shape, double at)
{
    const double frequencies[WAVE_COUNT] = {2, 3, 7, 13};
    const double heights[WAVE_COUNT] = {0.45, 0.34, 0.15, 0.06};
    double sum = 0;

    for (size_t i = 0; i < WAVE_COUNT; i++)
        sum += heights[i] * unit_vector(frequencies[i] * at + shape->phases[i]).y;

    return sum;
}

static void apply(sample_maker *maker, scree_edit edit)
{
    if (scree_world_edit(maker->map, &edit, maker->error))
        scree_world_update(maker->map, maker->error);
}

static void apply_polygon(sample_maker *maker, int32_t op, uint32_t material, const scree_vec2 *points,
                          uint32_t count)
{
    apply(
        maker,
        (scree_edit){
            .op = op, .shape = SCREE_POLYGON, .material = material, .points = points, .point_count = count});
}

/* All that lies below a skyline. */
static void lay_stratum(sample_maker *maker, int32_t op, uint32_t material, const waves *shape, double level,
                        double swing)
{
    scree_vec2 points[SKYLINE_POINTS + 2] = {{SAMPLE_WIDTH, 0}, {0, 0}};

    for (uint32_t i = 0; i < SKYLINE_POINTS; i++) {
        double x = (double)i * SKYLINE_STEP;

        points[i + 2] = (scree_vec2){x, level + swing * wave_height(shape, 0.9 * x / SAMPLE_WIDTH)};
    }

    apply_polygon(maker, op, material, points, COUNT_OF(points));
}

/* An uneven ellipse, whose upper half is `upper_share` times as high as its lower half. */
static void shape_blob(sample_maker *maker, scree_vec2 center, scree_vec2 radii, double upper_share,
                       scree_vec2 *points)
{
    waves shape = random_waves(maker);

    for (uint32_t i = 0; i < BLOB_POINTS; i++) {
        double turns = (double)i / BLOB_POINTS;
        double reach = 1 + 0.22 * wave_height(&shape, turns);
        scree_vec2 way = unit_vector(turns);

        points[i] = (scree_vec2){center.x + way.x * radii.x * reach,
                                 center.y + way.y * radii.y * reach * (way.y > 0 ? upper_share : 1)};
    }
}

/* Blobs at random heights, one in each of `count` equal stretches of the map. */
static void strew_blobs(sample_maker *maker, int32_t op, uint32_t material, uint32_t count,
                        scree_vec2 heights, scree_vec2 radii)
{
    double stretch = (double)SAMPLE_WIDTH / count;
    scree_vec2 points[BLOB_POINTS];

    for (uint32_t i = 0; i < count; i++) {
        scree_vec2 center = point_between(maker, (scree_vec2){(i + 0.25) * stretch, heights.x},
                                          (scree_vec2){(i + 0.75) * stretch, heights.y});
        double size = between(maker, 0.6, 1);

        shape_blob(maker, center, (scree_vec2){radii.x * size, radii.y * size}, 1, points);
        apply_polygon(maker, op, material, points, BLOB_POINTS);
    }
}

static void add_island(sample_maker *maker, double left, double right)
{
    scree_vec2 center = point_between(maker, (scree_vec2){left, 850}, (scree_vec2){right, 940});
    scree_vec2 points[BLOB_POINTS];

    shape_blob(maker, center, (scree_vec2){between(maker, 90, 150), 65}, 0.35, points);
    apply_polygon(maker, SCREE_ADD, GRASS, points, BLOB_POINTS);

    for (uint32_t i = 0; i < BLOB_POINTS; i++)
        points[i].y -= GRASS_DEPTH;

    apply_polygon(maker, SCREE_ADD, EARTH, points, BLOB_POINTS);
}

/* The first solid on the way down from a height. */
static scree_vec3 ground_below(sample_maker *maker, double x, double y)
{
    scree_hit hit = {0};

    scree_world_query_ray(maker->map, &(scree_ray){.from = {x, y, 0}, .direction = {0, -1, 0}}, &hit,
                          maker->error);
    return hit.point;
}

/* A room with steel for its roof and floor. */
static void add_bunker(sample_maker *maker, double x)
{
    double y = ground_below(maker, x, ABOVE_THE_HILLS).y - 150;

    apply(maker, (scree_edit){.op = SCREE_ADD,
                              .shape = SCREE_RECT,
                              .at = {x - 110, y, 0},
                              .to = {x + 110, y + 14, 0},
                              .material = STEEL});
    apply(maker, (scree_edit){.op = SCREE_ADD,
                              .shape = SCREE_RECT,
                              .at = {x - 110, y + 76, 0},
                              .to = {x + 110, y + 90, 0},
                              .material = STEEL});
    apply(maker, (scree_edit){.op = SCREE_SUBTRACT,
                              .shape = SCREE_RECT,
                              .at = {x - 96, y + 7, 0},
                              .to = {x + 96, y + 83, 0}});
}

void build_sample(scree_world *map, uint64_t seed, scree_error *error)
{
    static const scree_material materials[] = {
        [EARTH] = {false, 0x96683FFF}, [GRASS] = {false, 0x6FB144FF}, [CLAY] = {false, 0x7A4E31FF},
        [STONE] = {false, 0x8B9099FF}, [GOLD] = {false, 0xF0C040FF},  [BEDROCK] = {true, 0x3A3B46FF},
        [STEEL] = {true, 0x4F7796FF},
    };

    sample_maker maker = {map, {seed}, error};
    waves hills = random_waves(&maker);
    waves clay = random_waves(&maker);
    waves bedrock = random_waves(&maker);

    for (uint32_t i = 0; i < COUNT_OF(materials); i++)
        scree_world_set_material(map, i, &materials[i], error);

    lay_stratum(&maker, SCREE_ADD, GRASS, &hills, 580, 170);
    lay_stratum(&maker, SCREE_ADD, EARTH, &hills, 580 - GRASS_DEPTH, 170);
    lay_stratum(&maker, SCREE_PAINT, CLAY, &clay, 290, 70);
    lay_stratum(&maker, SCREE_ADD, BEDROCK, &bedrock, 55, 35);

    strew_blobs(&maker, SCREE_PAINT, STONE, 16, (scree_vec2){110, 400}, (scree_vec2){44, 30});
    strew_blobs(&maker, SCREE_PAINT, GOLD, 14, (scree_vec2){90, 230}, (scree_vec2){14, 10});
    strew_blobs(&maker, SCREE_SUBTRACT, EARTH, 4, (scree_vec2){140, 290}, (scree_vec2){190, 70});

    add_bunker(&maker, between(&maker, 500, 1500));
    add_island(&maker, 220, 480);
    add_island(&maker, 880, 1160);
    add_island(&maker, 1560, 1820);
}

/* A digger that starts downwards from the surface, and wanders. */
static void dig_tunnel(sample_maker *maker, double x)
{
    const uint32_t step_count = 44;
    const double step_length = 13;

    scree_vec3 at = ground_below(maker, x, ABOVE_THE_HILLS);
    double heading = between(maker, -0.37, -0.13);
    waves drift = random_waves(maker);

    for (uint32_t step = 0; step < step_count; step++) {
        scree_vec2 way = unit_vector(heading + 0.2 * wave_height(&drift, 0.5 * step / step_count));
        scree_vec3 to = {at.x + step_length * way.x, at.y + step_length * way.y, 0};

        apply(maker,
              (scree_edit){.op = SCREE_SUBTRACT, .shape = SCREE_CAPSULE, .at = at, .to = to, .radius = 15});
        at = to;
    }
}

void carve_sample(scree_world *map, uint64_t seed, scree_error *error)
{
    const uint32_t shell_count = 14;
    const uint32_t tunnel_count = 3;
    sample_maker maker = {map, {scramble(seed + 1)}, error};

    for (uint32_t i = 0; i < shell_count; i++) {
        double height = i % 3 == 0 ? SAMPLE_HEIGHT : ABOVE_THE_HILLS;
        scree_vec3 impact = ground_below(&maker, between(&maker, 40, SAMPLE_WIDTH - 40), height);

        apply(&maker, (scree_edit){.op = SCREE_SUBTRACT,
                                   .shape = SCREE_CIRCLE,
                                   .at = impact,
                                   .radius = between(&maker, 22, 58)});
    }

    for (uint32_t i = 0; i < tunnel_count; i++)
        dig_tunnel(&maker, (i + between(&maker, 0.3, 0.7)) * SAMPLE_WIDTH / tunnel_count);
}

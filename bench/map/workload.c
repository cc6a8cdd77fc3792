/* Making the map's workload from fixed seeds. */

#include "map/workload.h"

#include "core/random.h"
#include "core/trig.h"
#include "harness.h"

#include <stdlib.h>

enum {
    SHAPES_PER_TILE = 1000,
    SMALLEST_SIZE = 10,
    LARGEST_SIZE = 300,

    STROKE_COUNT = 400,
    STAMPS_PER_STROKE = 50,
    BRUSH_RADIUS = 25,
    BRUSH_STEP = 10,

    TERRAIN_SEED = 1,
    STROKE_SEED = 2,
};

/* A stroke turns by up to this much at each step: about half a radian. */
static const double wander_in_turns = 0.08;

static scree_vec2 random_place(random_stream *random)
{
    double x = random_between(random, 0, WORKLOAD_SIDE);
    double y = random_between(random, 0, WORKLOAD_SIDE);
    return (scree_vec2){WORKLOAD_MARGIN + x, WORKLOAD_MARGIN + y};
}

static void scatter_tile(stamp *shapes, uint32_t column, uint32_t row, random_stream *random)
{
    for (uint32_t i = 0; i < SHAPES_PER_TILE; i++) {
        scree_vec2 place = random_place(random);
        double size = random_between(random, SMALLEST_SIZE, LARGEST_SIZE);
        double height = random_between(random, SMALLEST_SIZE, LARGEST_SIZE);
        bool is_circle = i >= SHAPES_PER_TILE / 2;

        shapes[i] = (stamp){
            .is_circle = is_circle,
            .center = {place.x + column * WORKLOAD_SIDE, place.y + row * WORKLOAD_SIDE},
            .reach = is_circle ? (scree_vec2){size, size} : (scree_vec2){size / 2, height / 2},
        };
    }
}

static bool is_off_the_map(double coordinate)
{
    return coordinate < WORKLOAD_MARGIN || coordinate > WORKLOAD_MARGIN + WORKLOAD_SIDE;
}

static void wander(stamp *stamps, bool subtracts, random_stream *random)
{
    scree_vec2 place = random_place(random);
    double heading = random_between(random, 0, 1);

    for (uint32_t i = 0; i < STAMPS_PER_STROKE; i++) {
        stamps[i] = (stamp){
            .is_circle = true,
            .subtracts = subtracts,
            .center = place,
            .reach = {BRUSH_RADIUS, BRUSH_RADIUS},
        };

        heading += random_between(random, -wander_in_turns, wander_in_turns);
        scree_vec2 ahead = unit_vector(heading);

        if (is_off_the_map(place.x + BRUSH_STEP * ahead.x))
            heading = 0.5 - heading;

        if (is_off_the_map(place.y + BRUSH_STEP * ahead.y))
            heading = -heading;

        ahead = unit_vector(heading);
        place = (scree_vec2){place.x + BRUSH_STEP * ahead.x, place.y + BRUSH_STEP * ahead.y};
    }
}

workload workload_create(uint32_t tiles_across)
{
    uint32_t tile_count = tiles_across * tiles_across;
    workload work = {.terrain_count = tile_count * SHAPES_PER_TILE,
                     .stroke_count = STROKE_COUNT * STAMPS_PER_STROKE};

    work.terrain = bench_allocate(work.terrain_count, sizeof(stamp));
    work.strokes = bench_allocate(work.stroke_count, sizeof(stamp));

    random_stream random = {TERRAIN_SEED};

    for (uint32_t tile = 0; tile < tile_count; tile++)
        scatter_tile(&work.terrain[(size_t)tile * SHAPES_PER_TILE], tile % tiles_across, tile / tiles_across,
                     &random);

    random = (random_stream){STROKE_SEED};

    for (size_t stroke = 0; stroke < STROKE_COUNT; stroke++)
        wander(&work.strokes[stroke * STAMPS_PER_STROKE], stroke % 2 == 1, &random);

    return work;
}

void workload_destroy(workload *work)
{
    free(work->terrain);
    free(work->strokes);
}

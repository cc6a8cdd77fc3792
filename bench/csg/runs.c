#include "csg/runs.h"

#include "core/random.h"
#include "harness.h"

#include <stdlib.h>

enum {
    MOVES = 2000,
    MOVE_GRID = 8, /* a move goes up to so many steps of this along each axis */
    MOVE_STEPS = 4,
};

/* Moving a brush and putting it back may add up the volume in another order. */
static const double restored_tolerance = 1e-9;

static void update_and_read(const live_level *live, scree_error *error)
{
    scree_mesh_data data;

    scree_world_update(live->level, error);

    for (scree_change change; scree_feed_next(live->feed, &change);)
        if (change.mesh)
            scree_mesh_get_data(change.mesh, &data, error);
}

static void open_level(live_level *live, scree_error *error)
{
    live->level = scree_level_create(live->context, NULL, error);
    live->feed = scree_feed_create(live->level, error);
}

double time_build(void *work)
{
    live_level *live = work;
    scree_error error = {0}, refusal = {0};

    scree_world_destroy(live->level);

    double start = bench_now();
    open_level(live, &error);
    scree_brushes_add(live->level, live->parsed->brushes, live->parsed->brush_count, live->ids, &refusal);
    update_and_read(live, &error);
    double time = bench_now() - start;

    /* Real levels hold a few brushes without volume. */
    if (refusal.code != SCREE_BAD_DATA)
        bench_check(&refusal);

    bench_check(&error);
    return time;
}

live_level live_level_create(const parsed_level *parsed, uint32_t threads)
{
    live_level live = {parsed, bench_context(threads),
                       .ids = bench_allocate(parsed->brush_count, sizeof(uint64_t))};

    time_build(&live);
    return live;
}

void live_level_destroy(live_level *live)
{
    scree_world_destroy(live->level);
    scree_context_destroy(live->context);
    free(live->ids);
}

double volume_of(const live_level *live)
{
    scree_error error = {0};
    scree_world_info info = {0};

    scree_world_get_info(live->level, &info, &error);
    bench_check(&error);
    return info.amount;
}

double bytes_per_brush(const live_level *live)
{
    scree_error error = {0};
    scree_context_info memory = {0};
    scree_level_info info = {0};

    scree_context_get_info(live->context, &memory, &error);
    scree_level_get_info(live->level, &info, &error);
    bench_check(&error);
    return (double)memory.bytes / (double)info.brush_count;
}

/* Frees the samples. */
static latency latency_of(double *samples, uint32_t count)
{
    latency result = {bench_median(samples, count), bench_percentile(samples, count, 0.99)};

    free(samples);
    return result;
}

static double time_move(const live_level *live, uint64_t id, const double shift[3])
{
    scree_error error = {0};
    scree_brush_desc desc = {0};
    double start = bench_now();

    scree_brush_get_desc(live->level, id, &desc, &error);

    for (size_t axis = 0; axis < 3; axis++) {
        desc.transform[4 * axis + axis] = 1;
        desc.transform[4 * axis + 3] = shift[axis];
    }

    scree_brush_change(live->level, id, &desc, &error);
    update_and_read(live, &error);
    double time = bench_now() - start;

    bench_check(&error);
    return time;
}

latency time_moves(live_level *live)
{
    uint32_t copy_count = live->parsed->copy_count, count_in_copy = live->parsed->brush_count / copy_count;
    double *samples = bench_allocate(MOVES, sizeof(double)), volume = volume_of(live);
    random_stream random = {1};

    for (uint32_t count = 0; count < MOVES;) {
        uint32_t first = random_below(&random, copy_count) * count_in_copy;
        uint64_t id = live->ids[first + random_below(&random, count_in_copy)];
        double shift[3];

        for (int axis = 0; axis < 3; axis++)
            shift[axis] = MOVE_GRID * ((double)random_below(&random, 2 * MOVE_STEPS + 1) - MOVE_STEPS);

        if (id == 0 || (shift[0] == 0 && shift[1] == 0 && shift[2] == 0))
            continue;

        samples[count++] = time_move(live, id, shift);
        time_move(live, id, (double[3]){0});
    }

    bench_check_agreement("the volume after all moves", volume_of(live), volume, restored_tolerance);
    return latency_of(samples, MOVES);
}

/* Shots at a wall of 20 by 10 by 0.5 metres, which leave craters in its front. */
latency time_carves(uint32_t count)
{
    const scree_brush_desc wall = {.box = {{0, 0, -0.5}, {20, 10, 0}}, .volume = SCREE_VOLUME_SOLID};
    double *samples = bench_allocate(count, sizeof(double));
    live_level live = {.context = bench_context(1)};
    random_stream random = {1};
    scree_error error = {0};

    open_level(&live, &error);
    scree_brush_add(live.level, &wall, &error);
    update_and_read(&live, &error);

    for (uint32_t i = 0; i < count; i++) {
        scree_edit shot = {.op = SCREE_SUBTRACT, .shape = SCREE_SPHERE};

        shot.at.x = random_between(&random, wall.box.min.x, wall.box.max.x);
        shot.at.y = random_between(&random, wall.box.min.y, wall.box.max.y);
        shot.at.z = random_between(&random, -0.1, 0.05);
        shot.radius = random_between(&random, 0.1, 0.3);

        double start = bench_now();
        scree_world_edit(live.level, &shot, &error);
        update_and_read(&live, &error);
        samples[i] = bench_now() - start;
        bench_check(&error);
    }

    live_level_destroy(&live);
    return latency_of(samples, count);
}

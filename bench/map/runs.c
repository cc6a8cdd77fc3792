/* Driving scree and the peer through the workload. */

#include "map/runs.h"

#include "harness.h"
#include "map/peer.h"

#include <math.h>
#include <stdlib.h>

game game_create(const scree_map_desc *desc, uint32_t threads)
{
    game play = {0};

    play.context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, &play.error);
    play.map = scree_map_create(play.context, desc, &play.error);
    play.feed = scree_feed_create(play.map, &play.error);

    bench_check(&play.error);
    return play;
}

void game_destroy(game *play)
{
    bench_check(&play->error);
    scree_world_destroy(play->map);
    scree_context_destroy(play->context);
}

scree_edit edit_from_stamp(const stamp *shape)
{
    int32_t op = shape->subtracts ? SCREE_SUBTRACT : SCREE_ADD;
    scree_vec2 center = shape->center;

    if (shape->is_circle)
        return (scree_edit){.op = op,
                            .shape = SCREE_CIRCLE,
                            .at = {center.x, center.y, 0},
                            .radius = shape->reach.x,
                            .segments = WORKLOAD_CIRCLE_SIDES};

    return (scree_edit){.op = op,
                        .shape = SCREE_RECT,
                        .at = {center.x - shape->reach.x, center.y - shape->reach.y, 0},
                        .to = {center.x + shape->reach.x, center.y + shape->reach.y, 0}};
}

void game_read_feed(game *play)
{
    scree_mesh_data data;

    for (scree_change change; scree_feed_next(play->feed, &change);)
        if (change.mesh)
            scree_mesh_get_data(change.mesh, &data, &play->error);
}

double game_build(game *play, const workload *work)
{
    double start = bench_now();

    for (uint32_t i = 0; i < work->terrain_count; i++) {
        scree_edit edit = edit_from_stamp(&work->terrain[i]);
        scree_world_edit(play->map, &edit, &play->error);
    }

    scree_world_update(play->map, &play->error);
    game_read_feed(play);
    return bench_now() - start;
}

double game_edit(game *play, const scree_edit *edit)
{
    double start = bench_now();

    scree_world_edit(play->map, edit, &play->error);
    scree_world_update(play->map, &play->error);
    game_read_feed(play);
    return bench_now() - start;
}

static void summarise_edits(double *times, uint32_t count, figures *run)
{
    for (uint32_t i = 0; i < count; i++)
        run->of[EDIT_MEAN] += times[i] / count;

    run->of[EDIT_MEDIAN] = bench_median(times, count);
    run->of[EDIT_P99] = bench_percentile(times, count, 0.99);
}

figures run_ours(const workload *work, const scree_map_desc *desc)
{
    double *times = bench_allocate(work->stroke_count, sizeof(double));
    game play = game_create(desc, 1);
    figures run = {.of[BUILD_TIME] = game_build(&play, work)};

    for (uint32_t i = 0; i < work->stroke_count; i++) {
        scree_edit edit = edit_from_stamp(&work->strokes[i]);
        times[i] = game_edit(&play, &edit);
    }

    scree_world_info info = {0};
    scree_world_get_info(play.map, &info, &play.error);
    game_destroy(&play);

    run.of[FINAL_AREA] = info.amount;
    run.of[FINAL_CHUNK_COUNT] = (double)info.chunk_count;
    summarise_edits(times, work->stroke_count, &run);
    free(times);
    return run;
}

static double time_peer_adding_in_turn(const workload *work)
{
    peer_map *map = peer_create();
    double start = bench_now();

    for (uint32_t i = 0; i < work->terrain_count; i++)
        peer_edit(map, &work->terrain[i]);

    double time = bench_now() - start;
    peer_destroy(map);
    return time;
}

figures run_peer(const workload *work)
{
    double *times = bench_allocate(work->stroke_count, sizeof(double));
    peer_map *map = peer_create();

    double start = bench_now();
    peer_fill(map, work->terrain, work->terrain_count);
    double time_for_one_union = bench_now() - start;

    for (uint32_t i = 0; i < work->stroke_count; i++) {
        start = bench_now();
        peer_edit(map, &work->strokes[i]);
        times[i] = bench_now() - start;
    }

    figures run = {.of[FINAL_AREA] = peer_area(map)};
    peer_destroy(map);

    /* The peer has two ways to build, and is credited with the faster. */
    run.of[BUILD_TIME] = fmin(time_for_one_union, time_peer_adding_in_turn(work));
    summarise_edits(times, work->stroke_count, &run);
    free(times);
    return run;
}

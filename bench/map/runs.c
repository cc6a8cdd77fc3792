/* Driving scree and the peer through the workload. */

#include "map/runs.h"

#include "harness.h"
#include "map/peer.h"

#include <math.h>
#include <stdlib.h>

enum {
    STAMPS_PER_TURN = 1000
};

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

/* A contender in the course of a run. It has either a game or a peer. */
typedef struct runner {
    const workload *work;
    game play;
    peer_map *peer;
    double build_time;
    double *edit_times;
} runner;

/* The peer has two ways to build, and is credited with the faster. */
static double build_peer(peer_map *map, const workload *work)
{
    peer_map *spare = peer_create();
    double start = bench_now();

    for (uint32_t i = 0; i < work->terrain_count; i++)
        peer_edit(spare, &work->terrain[i]);

    double time_shape_by_shape = bench_now() - start;
    peer_destroy(spare);

    start = bench_now();
    peer_fill(map, work->terrain, work->terrain_count);
    return fmin(bench_now() - start, time_shape_by_shape);
}

static runner start_run(const contender *side)
{
    runner run = {.work = side->work, .edit_times = bench_allocate(side->work->stroke_count, sizeof(double))};

    if (side->is_peer) {
        run.peer = peer_create();
        run.build_time = build_peer(run.peer, run.work);
    } else {
        run.play = game_create(&side->desc, 1);
        run.build_time = game_build(&run.play, run.work);
    }

    return run;
}

static double time_stamp(runner *run, const stamp *shape)
{
    if (!run->peer) {
        scree_edit edit = edit_from_stamp(shape);
        return game_edit(&run->play, &edit);
    }

    double start = bench_now();
    peer_edit(run->peer, shape);
    return bench_now() - start;
}

static figures finish_run(runner *run)
{
    uint32_t count = run->work->stroke_count;
    scree_world_info info = {0};

    if (run->peer) {
        info.amount = peer_area(run->peer);
        peer_destroy(run->peer);
    } else {
        scree_world_get_info(run->play.map, &info, &run->play.error);
        game_destroy(&run->play);
    }

    figures outcome = {.of = {
                           [BUILD_TIME] = run->build_time,
                           [FINAL_AREA] = info.amount,
                           [FINAL_CHUNK_COUNT] = (double)info.chunk_count,
                       }};

    for (uint32_t i = 0; i < count; i++)
        outcome.of[EDIT_MEAN] += run->edit_times[i] / count;

    outcome.of[EDIT_MEDIAN] = bench_median(run->edit_times, count);
    outcome.of[EDIT_P99] = bench_percentile(run->edit_times, count, 0.99);
    free(run->edit_times);
    return outcome;
}

static void take_turn(runner *run, uint32_t first)
{
    for (uint32_t i = first; i < first + STAMPS_PER_TURN && i < run->work->stroke_count; i++)
        run->edit_times[i] = time_stamp(run, &run->work->strokes[i]);
}

void run_side_by_side(const contender sides[2], figures outcomes[2])
{
    runner ours = start_run(&sides[0]);
    runner other = start_run(&sides[1]);

    for (uint32_t first = 0; first < ours.work->stroke_count; first += STAMPS_PER_TURN) {
        take_turn(&ours, first);
        take_turn(&other, first);
    }

    outcomes[0] = finish_run(&ours);
    outcomes[1] = finish_run(&other);
}

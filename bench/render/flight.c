/* Frames are paced by sleeping, so caches are as cold as a game's. */

#include "render/flight.h"

#include "harness.h"
#include "program/background_update.h"

#include <scree/terrain.h>

#include <stdlib.h>
#include <time.h>

enum {
    FRAME_COUNT = 1200,
    VIEW_CELLS = 1000,
    CHUNKS_AN_UPDATE = 8,
};

static const double frame_milliseconds = 1000.0 / 60;
static const vec3 step_per_frame = {0.4, 0, 0.3};

static void move_viewer(scree_world *terrain, vec3 at, scree_error *error)
{
    scree_terrain_set_viewer(terrain, 0, &(scree_viewer){.at = at, .radius = VIEW_CELLS}, error);
}

static scree_terrain_info info_of(const scree_world *terrain, scree_error *error)
{
    scree_terrain_info info = {0};

    scree_terrain_get_info(terrain, &info, error);
    bench_check(error);
    return info;
}

static void load_view(screening *show, scree_world *terrain, const view *seen)
{
    move_viewer(terrain, seen->camera.at, &show->error);

    do
        scree_world_update(terrain, &show->error);
    while (!info_of(terrain, &show->error).is_settled);

    world_batches_update(show->batches, &show->error);
    screening_count_changes(show);
    screening_draw(show, seen);
    show->bytes = (traffic){0};
}

static void sleep_until(double moment)
{
    double left = moment - bench_now();

    if (left > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(left * 1e6)}, NULL);
}

/* Returns the time that counts. */
static double fly_frame(screening *show, scree_world *terrain, background_update *update, const view *seen)
{
    double start = bench_now();

    if (background_update_poll(update)) {
        scree_world_commit(terrain, &show->error);
        world_batches_update(show->batches, &show->error);
        move_viewer(terrain, seen->camera.at, &show->error);
        background_update_poll(update);
    }

    renderer_begin(show->painter, seen);

    double spent = bench_now() - start;

    screening_count_changes(show);
    screening_end_frame(show);
    sleep_until(start + frame_milliseconds);
    return spent;
}

flight_figures fly_over_hills(void)
{
    scree_error error = {0};
    scree_context *context = bench_context(1);
    scree_world *terrain =
        scree_terrain_create(context, &(scree_terrain_desc){.budget = CHUNKS_AN_UPDATE}, &error);
    screening show = screening_create(context, terrain);
    background_update *update = background_update_create(context, terrain, &error);
    view seen = {.camera = {.at = {0, 30, 0}, .forward = step_per_frame}};
    double *times = bench_allocate(FRAME_COUNT, sizeof(double));

    load_view(&show, terrain, &seen);

    uint64_t meshed_before = info_of(terrain, &error).meshed_count;
    double start = bench_now();

    for (uint32_t i = 0; i < FRAME_COUNT; i++) {
        seen.camera.at = plus(seen.camera.at, step_per_frame);
        times[i] = fly_frame(&show, terrain, update, &seen);
    }

    double seconds = (bench_now() - start) / 1000;

    background_update_destroy(update);

    flight_figures flight = {
        .median = bench_median(times, FRAME_COUNT),
        .p99 = bench_percentile(times, FRAME_COUNT, 0.99),
        .chunks_per_second = (double)(info_of(terrain, &error).meshed_count - meshed_before) / seconds,
        .bytes = show.bytes,
    };

    flight.draw_calls = screening_draw(&show, &seen).world_draw_calls;

    free(times);
    screening_destroy(&show);
    scree_world_destroy(terrain);
    scree_context_destroy(context);
    return flight;
}

/* What batching costs and saves: on the map's workload, and on a flight over endless hills.

   Frames in between draw nothing, since on a software driver drawing would take the processor from what is
   timed. They still upload, retire and tidy. */

#include "render/cases.h"

#include "map/runs.h"
#include "render/flight.h"
#include "render/lights.h"

#include <stdlib.h>

enum {
    STAMPS_PER_FRAME = 10,
};

static void report_figure(bench *report, const char *name, double value, const char *unit, const char *goal)
{
    bench_report(report, &(bench_case){.name = name, .unit = unit, .ours = value, .goal = goal});
}

static void report_upload(bench *report, const char *name, traffic bytes)
{
    bench_report(report, &(bench_case){.name = name,
                                       .unit = "MB",
                                       .ours = (double)bytes.uploaded / 1e6,
                                       .peer = (double)bytes.changed / 1e6,
                                       .peer_name = "the changed chunks",
                                       .goal = "ratio over 0.5"});
}

static double calls_for_whole_map(screening *show, const game *play)
{
    const double middle = WORKLOAD_MARGIN + WORKLOAD_SIDE / 2.0;
    view seen = {.camera = {.at = {middle, middle, 1}, .forward = {0, 0, -1}, .flat_height = 2 * middle}};
    renderer_stats stats = screening_draw(show, &seen);
    scree_world_info info;

    scree_world_get_info(play->map, &info, &show->error);
    bench_check_agreement("the triangles that were drawn", (double)stats.triangles,
                          (double)info.triangle_count, 0);
    return stats.world_draw_calls;
}

static void run_map(bench *report)
{
    workload work = workload_create(1);
    game play = game_create(NULL, 1);
    screening show = screening_create(play.context, play.map);
    double *times = bench_allocate(work.stroke_count, sizeof(double));

    game_build(&play, &work);
    world_batches_update(show.batches, &show.error);
    screening_count_changes(&show);
    report_figure(report, "render/map-draw-calls", calls_for_whole_map(&show, &play), "calls", "at most 3");
    show.bytes = (traffic){0};

    for (uint32_t i = 0; i < work.stroke_count; i++) {
        scree_edit edit = edit_from_stamp(&work.strokes[i]);

        game_edit(&play, &edit);

        double start = bench_now();

        world_batches_update(show.batches, &show.error);
        times[i] = bench_now() - start;
        screening_count_changes(&show);

        if (i % STAMPS_PER_FRAME == 0) {
            renderer_begin(show.painter, &(view){.camera = {.forward = {0, 0, -1}}});
            screening_end_frame(&show);
        }
    }

    report_figure(report, "render/map-draw-calls-edited", calls_for_whole_map(&show, &play), "calls",
                  "at most 3");
    report_upload(report, "render/map-upload", show.bytes);
    report_figure(report, "render/map-upload-median", bench_median(times, work.stroke_count), "ms", NULL);

    free(times);
    screening_destroy(&show);
    game_destroy(&play);
    workload_destroy(&work);
}

static void run_flight(bench *report)
{
    flight_figures flight = fly_over_hills();

    bench_report(report, &(bench_case){.name = "render/flight-p99",
                                       .unit = "ms",
                                       .ours = flight.p99,
                                       .peer = 2 * flight.median + 1,
                                       .peer_name = "twice the median, and 1 ms",
                                       .goal = "ratio over 1"});
    report_figure(report, "render/flight-median", flight.median, "ms", NULL);
    report_figure(report, "render/flight-chunks", flight.chunks_per_second, "1/s", NULL);
    report_figure(report, "render/flight-draw-calls", flight.draw_calls, "calls", NULL);
    report_upload(report, "render/flight-upload", flight.bytes);
}

void bench_render(bench *report)
{
    static const bench_group groups[] = {
        {"render/map", run_map}, {"render/flight", run_flight}, {"render/lights", bench_lights}};

    bench_run_groups(report, groups, sizeof groups / sizeof groups[0]);
}

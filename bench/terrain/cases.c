/* The terrain's cases. */

#include "terrain/cases.h"

#include "core/compiler.h"
#include "terrain/mesh.h"
#include "terrain/noise.h"
#include "terrain/runs.h"
#include "turns.h"

enum {
    DIGS = 2000,
    VIEW_CELLS = 2048,
    ASTEROID_CELLS = 32,
};

static const scree_viewer over_field = {.at = {0, 180, 0}, .radius = VIEW_CELLS};
static const scree_viewer over_hills = {.at = {0, 30, 0}, .radius = VIEW_CELLS};

static void report_figure(bench *report, const char *name, double figure, const char *unit, const char *goal)
{
    bench_report(report, &(bench_case){.name = name, .unit = unit, .ours = figure, .goal = goal});
}

static void bench_digs(bench *report)
{
    static double times[DIGS];

    bench_case result = {.unit = "ms"};

    if (!report->without_peers) {
        result.peer = flying_edges_block_time();
        result.peer_name = FLYING_EDGES_NAME ", one block of 32^3";
    }

    time_digs(times, DIGS);
    result.ours = bench_median(times, DIGS);
    bench_report_as(report, result, "terrain/dig-median", result.peer_name, "> 1");
    result.ours = bench_percentile(times, DIGS, 0.99);
    bench_report_as(report, result, "terrain/dig-p99", result.peer_name, NULL);
}

static void bench_threads(bench *report)
{
    terrain_load one = {.context = bench_context(1), .desc = bounded_field()};
    terrain_load two = {.context = bench_context(2), .desc = bounded_field()};
    bench_case result =
        bench_compare((bench_side){time_terrain_load, &two}, (bench_side){time_terrain_load, &one});

    bench_check_agreement("the number of triangles on two threads", (double)two.triangle_count,
                          (double)one.triangle_count, 0);
    bench_report_as(report, result, "terrain/2-threads", "scree on one thread", ">= 1.7");
    scree_context_destroy(one.context);
    scree_context_destroy(two.context);
}

static void bench_memory(bench *report)
{
    bytes_per_cell bytes = measure_sample_bytes();

    report_figure(report, "terrain/bytes-per-cell-loaded", bytes.loaded, "bytes", "< 1");
    report_figure(report, "terrain/bytes-per-cell-stored", bytes.stored, "bytes", "< 1");
    report_figure(report, "terrain/bytes-per-cell-both", bytes.both, "bytes", NULL);
}

static void report_load(bench *report, const char *name, terrain_load *load, const char *goal)
{
    if (bench_wants(report, name))
        bench_report_as(report, bench_compare((bench_side){time_terrain_load, load}, (bench_side){0}), name,
                        NULL, goal);
}

static void report_flight(bench *report, const char *name, const terrain_load *load)
{
    if (bench_wants(report, name))
        report_figure(report, name, chunks_per_second_in_flight(load), "1/s", NULL);
}

static void bench_views(bench *report)
{
    scree_context *context = bench_context(2);
    terrain_load field = {.context = context, .desc = endless_field(), .viewer = over_field};
    terrain_load hills = {.context = context, .desc = {.field = SCREE_FIELD_HILLS}, .viewer = over_hills};

    report_load(report, "terrain/view-2-threads", &field, "< 2000");
    report_load(report, "terrain/view-hills-2-threads", &hills, "< 2000");
    report_flight(report, "terrain/flight-chunks-2-threads", &field);
    report_flight(report, "terrain/flight-chunks-hills-2-threads", &hills);
    scree_context_destroy(context);
}

static void bench_asteroid(bench *report)
{
    terrain_load load = {.context = bench_context(1),
                         .desc = {.field = SCREE_FIELD_ASTEROID, .radius = ASTEROID_CELLS / 2.0}};

    report_figure(report, "terrain/asteroid-bytes", bytes_per_terrain(&load), "bytes", NULL);
    report_load(report, "terrain/asteroid-time", &load, NULL);
    scree_context_destroy(load.context);
}

void bench_terrain(bench *report)
{
    static const bench_group groups[] = {
        {"terrain/mesh", bench_terrain_mesh},  {"terrain/noise-", bench_terrain_noise},
        {"terrain/dig-", bench_digs},          {"terrain/2-threads", bench_threads},
        {"terrain/bytes-", bench_memory},      {"terrain/", bench_views},
        {"terrain/asteroid-", bench_asteroid},
    };

    bench_run_groups(report, groups, COUNT_OF(groups));
}

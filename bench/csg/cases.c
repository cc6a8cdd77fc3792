/* The levels' cases. */

#include "csg/cases.h"

#include "core/compiler.h"
#include "csg/rays.h"
#include "csg/runs.h"
#include "turns.h"

enum {
    COPIES = 10,
    CARVES = 2000,
};

static const double volume_tolerance = 1e-5;
static const char loop_name[] = "a loop over the brushes' bounds";

typedef struct level_case {
    const char *name, *file, *goal;
} level_case;

/* Our build against the peer's union, if the peer takes part. */
static bench_case compare_builds(const bench *report, live_level *live)
{
    bench_side ours = {time_build, live};

    if (report->without_peers)
        return bench_compare(ours, (bench_side){0});

    peer_process peer = start_union(live->level);
    bench_case result = bench_compare(ours, (bench_side){peer_run, &peer});

    peer_stop(&peer);
    bench_check_agreement("the level's volume", volume_of(live), peer.volume, volume_tolerance);
    result.peer_name = MANIFOLD_NAME;
    return result;
}

static void bench_build(bench *report, const level_case *shown, live_level *live)
{
    bench_case result = compare_builds(report, live);

    bench_report_as(report, result, shown->name, result.peer_name, shown->goal);
}

static void bench_ray(bench *report, const level_case *shown, live_level *live)
{
    bench_report_as(report, compare_rays(live->level, false), shown->name, loop_name, shown->goal);
}

static void bench_aimed_ray(bench *report, const level_case *shown, live_level *live)
{
    bench_report_as(report, compare_rays(live->level, true), shown->name, loop_name, shown->goal);
}

static void bench_memory(bench *report, const level_case *shown, live_level *live)
{
    bench_report_as(report, (bench_case){.unit = "bytes", .ours = bytes_per_brush(live)}, shown->name, NULL,
                    shown->goal);
}

static void bench_threads(bench *report, const level_case *shown, live_level *live)
{
    live_level two = live_level_create(live->parsed, 2);
    bench_case result = bench_compare((bench_side){time_build, &two}, (bench_side){time_build, live});

    bench_check_agreement("the volume on two threads", volume_of(&two), volume_of(live), 0);
    bench_report_as(report, result, shown->name, "scree on one thread", shown->goal);
    live_level_destroy(&two);
}

static void bench_levels(bench *report)
{
    static const struct {
        void (*run)(bench *report, const level_case *shown, live_level *live);
        level_case shown;
    } cases[] = {
        {bench_build, {"csg/e1m1", E1M1, ">= 15"}},
        {bench_build, {"csg/accident", ACCIDENT, ">= 15"}},
        {bench_build, {"csg/bigball", BIGBALL, ">= 8"}},
        {bench_ray, {"csg/ray-e1m1", E1M1, ">= 10"}},
        {bench_ray, {"csg/ray-accident", ACCIDENT, ">= 10"}},
        {bench_aimed_ray, {"csg/ray-aimed-e1m1", E1M1, ">= 10"}},
        {bench_memory, {"csg/bytes-per-brush-ons-reborn", ONS_REBORN, "< 4096"}},
        {bench_threads, {"csg/2-threads-ons-reborn", ONS_REBORN, ">= 1.6"}},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!bench_wants(report, cases[i].shown.name))
            continue;

        parsed_level parsed = parsed_level_create(cases[i].shown.file, 1);
        live_level live = live_level_create(&parsed, 1);

        cases[i].run(report, &cases[i].shown, &live);
        live_level_destroy(&live);
        parsed_level_destroy(&parsed);
    }
}

static void report_time(bench *report, const char *name, double ours, bench_case other, const char *goal)
{
    other.unit = "ms";
    other.ours = ours;
    bench_report_as(report, other, name, other.peer_name, goal);
}

static void bench_moves(bench *report)
{
    static const char in_one[] = "scree in one copy";

    parsed_level parsed = parsed_level_create(E1M1, 1), copies = parsed_level_create(E1M1, COPIES);
    live_level small = live_level_create(&parsed, 1), large = live_level_create(&copies, 1);
    bench_case rebuild = report->without_peers ? (bench_case){0} : compare_builds(report, &small);
    latency one = time_moves(&small), many = time_moves(&large);

    report_time(report, "csg/move-median", one.median, rebuild, ">= 2500");
    report_time(report, "csg/move-p99", one.p99, rebuild, ">= 250");
    report_time(report, "csg/move-10-copies-median", many.median,
                (bench_case){.peer = one.median, .peer_name = in_one}, ">= 0.67");
    report_time(report, "csg/move-10-copies-p99", many.p99,
                (bench_case){.peer = one.p99, .peer_name = in_one}, ">= 0.67");

    live_level_destroy(&small);
    live_level_destroy(&large);
    parsed_level_destroy(&parsed);
    parsed_level_destroy(&copies);
}

static void bench_carves(bench *report)
{
    latency carve = time_carves(CARVES);

    report_time(report, "csg/carve-median", carve.median, (bench_case){0}, NULL);
    report_time(report, "csg/carve-p99", carve.p99, (bench_case){0}, NULL);
}

void bench_csg(bench *report)
{
    static const bench_group groups[] = {{"csg/", bench_levels}, {"csg/move-", bench_moves}};

    bench_run_groups_on_data(report, "csg/", groups, COUNT_OF(groups));
    bench_run_groups(report, &(bench_group){"csg/carve-", bench_carves}, 1);
}

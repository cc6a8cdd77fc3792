/* The fracture's cases. */

#include "fracture/cases.h"

#include "core/compiler.h"
#include "fracture/runs.h"
#include "manifold/peer.h"
#include "turns.h"

/* Equal areas show that the cuts are the same ones, which equal volumes would not. */
static const double volume_tolerance = 1e-5, area_tolerance = 1e-4;

typedef struct model_case {
    const char *name, *file;
    uint32_t site_count;
    const char *goal;
} model_case;

static void compare_with_manifold(bench *report, const model_case *shown, double (*time)(void *work))
{
    fracture_model model = model_create(shown->file, shown->site_count);
    target work = target_create(&model, 1);
    bench_side ours = {.time = time, .work = &work};

    if (report->without_peers) {
        bench_report_as(report, bench_compare(ours, (bench_side){0}), shown->name, NULL, NULL);
    } else {
        peer_process peer = manifold_start("fracture.js");
        model_send(&model, &peer);

        bench_case result = bench_compare(ours, (bench_side){peer_run, &peer});
        debris pieces = measure_debris(&work);

        peer_stop(&peer);
        bench_check_agreement("the pieces' volume", pieces.volume, peer.volume, volume_tolerance);
        bench_check_agreement("the pieces' area", pieces.area, peer.area, area_tolerance);
        bench_report_as(report, result, shown->name, MANIFOLD_NAME, shown->goal);
    }

    target_destroy(&work);
    model_destroy(&model);
}

static void bench_cut(bench *report, const model_case *shown)
{
    compare_with_manifold(report, shown, time_fracture);
}

static void bench_solid(bench *report, const model_case *shown)
{
    compare_with_manifold(report, shown, time_solid_creation);
}

static void bench_colliders(bench *report, const model_case *shown)
{
    fracture_model model = model_create(shown->file, shown->site_count);
    target with = target_create(&model, 1), without = target_create(&model, 1);

    time_decomposition(&with);
    bench_case result =
        bench_compare((bench_side){time_fracture, &with}, (bench_side){time_fracture, &without});
    bench_report_as(report, result, shown->name, "scree without colliders", shown->goal);

    target_destroy(&with);
    target_destroy(&without);
    model_destroy(&model);
}

static void bench_decomposition(bench *report, const model_case *shown)
{
    fracture_model model = model_create(shown->file, shown->site_count);
    double times[3];

    for (size_t i = 0; i < COUNT_OF(times); i++) {
        target work = target_create(&model, 1);
        times[i] = time_decomposition(&work);
        target_destroy(&work);
    }

    bench_case result = {.unit = "ms", .ours = bench_median(times, COUNT_OF(times))};
    bench_report_as(report, result, shown->name, NULL, shown->goal);
    model_destroy(&model);
}

static void bench_threads(bench *report, const model_case *shown)
{
    fracture_model model = model_create(shown->file, shown->site_count);
    target two = target_create(&model, 2), one = target_create(&model, 1);
    bench_case result = bench_compare((bench_side){time_fracture, &two}, (bench_side){time_fracture, &one});

    if (measure_debris(&two).hash != measure_debris(&one).hash)
        bench_fail("one thread and two gave different pieces");

    bench_report_as(report, result, shown->name, "scree on one thread", shown->goal);

    target_destroy(&two);
    target_destroy(&one);
    model_destroy(&model);
}

/* Nefertiti with 1,120,000 triangles in 1,000 cells, against the model as it is in 200. */
static void bench_million(bench *report)
{
    static const char other[] = "scree on nefertiti-200";

    fracture_model fine = model_create(NEFERTITI, 1000), coarse = model_create(NEFERTITI, 200);
    model_refine(&fine);

    target large = target_create(&fine, 1), small = target_create(&coarse, 1);
    double large_count = measure_debris(&large).triangles, small_count = measure_debris(&small).triangles;
    bench_case time = bench_compare((bench_side){time_fracture, &large}, (bench_side){time_fracture, &small});

    bench_case time_each = {
        .unit = "ns", .ours = 1e6 * time.ours / large_count, .peer = 1e6 * time.peer / small_count};
    bench_case memory_each = {.unit = "bytes",
                              .ours = measure_peak_bytes(&large) / large_count,
                              .peer = measure_peak_bytes(&small) / small_count};

    bench_report_as(report, time, "fracture/million-total", NULL, NULL);
    bench_report_as(report, time_each, "fracture/million-time-per-triangle", other, "about 1");
    bench_report_as(report, memory_each, "fracture/million-memory-per-triangle", other, "about 1");

    target_destroy(&large);
    target_destroy(&small);
    model_destroy(&fine);
    model_destroy(&coarse);
}

static void bench_models(bench *report)
{
    static const struct {
        void (*run)(bench *report, const model_case *shown);
        model_case shown;
    } cases[] = {
        {bench_cut, {"fracture/spot-50", SPOT, 50, ">= 30"}},
        {bench_cut, {"fracture/spot-200", SPOT, 200, ">= 20"}},
        {bench_cut, {"fracture/nefertiti-50", NEFERTITI, 50, ">= 60"}},
        {bench_cut, {"fracture/nefertiti-200", NEFERTITI, 200, ">= 60"}},
        {bench_colliders, {"fracture/colliders-spot-50", SPOT, 50, ">= 0.5"}},
        {bench_colliders, {"fracture/colliders-spot-200", SPOT, 200, ">= 0.5"}},
        {bench_colliders, {"fracture/colliders-nefertiti-50", NEFERTITI, 50, ">= 0.5"}},
        {bench_colliders, {"fracture/colliders-nefertiti-200", NEFERTITI, 200, ">= 0.5"}},
        {bench_decomposition, {"fracture/decompose-spot", SPOT, 1, NULL}},
        {bench_decomposition, {"fracture/decompose-nefertiti", NEFERTITI, 1, NULL}},
        {bench_threads, {"fracture/2-threads-nefertiti-50", NEFERTITI, 50, ">= 1.5"}},
        {bench_threads, {"fracture/2-threads-nefertiti-200", NEFERTITI, 200, ">= 1.5"}},
        {bench_solid, {"fracture/solid-nefertiti", NEFERTITI, 50, ">= 20"}},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (bench_wants(report, cases[i].shown.name))
            cases[i].run(report, &cases[i].shown);
}

/* Sites in long rows are the worst case for the order in which a diagram is built. */
static void bench_long_wall(bench *report)
{
    double wall[BENCH_TURNS], block[BENCH_TURNS];

    for (int turn = 0; turn < BENCH_TURNS; turn++) {
        wall[turn] = time_brick_pattern((scree_vec3){1000, 1.4, 2});
        block[turn] = time_brick_pattern((scree_vec3){1, 1, 1});
    }

    bench_report(report, &(bench_case){.name = "fracture/long-wall",
                                       .unit = "ms",
                                       .ours = bench_median(wall, BENCH_TURNS),
                                       .peer = bench_median(block, BENCH_TURNS),
                                       .peer_name = "scree, as many bricks in a cube",
                                       .goal = "about 1"});
}

void bench_fracture(bench *report)
{
    static const bench_group groups[] = {{"fracture/", bench_models}, {"fracture/million-", bench_million}};

    bench_run_groups(report, &(bench_group){"fracture/long-wall", bench_long_wall}, 1);
    bench_run_groups_on_data(report, "fracture/", groups, COUNT_OF(groups));
}

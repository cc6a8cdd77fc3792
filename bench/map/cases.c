/* The map's cases. The two sides of a case run in turn, several times, and each figure is the median. */

#include "map/cases.h"

#include "core/compiler.h"
#include "map/peer.h"
#include "map/runs.h"

enum {
    REPEATS = 5,
    QUARTER_REPEATS = 101,
    LARGE_TILES_ACROSS = 10,
    CLOUD_POINTS = 100000,
};

/* The sides round crossings differently, by under a grid step along the outline. */
static const double area_tolerance = 1e-6;

/* A case that reports one figure of a comparison. */
typedef struct figure_case {
    const char *name;
    figure which;
    const char *goal;
} figure_case;

typedef struct comparison {
    contender sides[2]; /* ours, and the one that it is measured against */
    const char *other_name;
    uint32_t repeats; /* up to REPEATS */
} comparison;

static void compare(bench *report, const comparison *match, const figure_case *cases, size_t case_count)
{
    double samples[2][FIGURE_COUNT][REPEATS];

    for (uint32_t repeat = 0; repeat < match->repeats; repeat++) {
        figures outcomes[2];
        run_side_by_side(match->sides, outcomes);

        if (match->sides[0].work == match->sides[1].work)
            bench_check_agreement("the area", outcomes[0].of[FINAL_AREA], outcomes[1].of[FINAL_AREA],
                                  area_tolerance);

        for (int side = 0; side < 2; side++)
            for (int which = 0; which < FIGURE_COUNT; which++)
                samples[side][which][repeat] = outcomes[side].of[which];
    }

    for (const figure_case *shown = cases; shown < cases + case_count; shown++)
        bench_report(report, &(bench_case){
                                 .name = shown->name,
                                 .unit = shown->which == FINAL_CHUNK_COUNT ? "chunks" : "ms",
                                 .ours = bench_median(samples[0][shown->which], match->repeats),
                                 .peer = bench_median(samples[1][shown->which], match->repeats),
                                 .peer_name = match->other_name,
                                 .goal = shown->goal,
                             });
}

static void compare_with_peer(bench *report, uint32_t chunk_vertices, uint32_t repeats,
                              const figure_case *cases, size_t case_count)
{
    workload work = workload_create(1);
    contender ours = {.work = &work, .desc.chunk_vertices = chunk_vertices};
    contender peer = {.work = &work, .is_peer = true};

    compare(report, &(comparison){{ours, peer}, PEER_NAME, repeats}, cases, case_count);
    workload_destroy(&work);
}

static void bench_edits(bench *report)
{
    static const figure_case cases[] = {
        {"map/edit-median", EDIT_MEDIAN, ">= 2.5"},
        {"map/edit-p99", EDIT_P99, ">= 2.5"},
        {"map/edit-mean", EDIT_MEAN, NULL},
    };

    compare_with_peer(report, 0, REPEATS, cases, COUNT_OF(cases));
}

static void bench_build(bench *report)
{
    compare_with_peer(report, 0, REPEATS, &(figure_case){"map/build", BUILD_TIME, ">= 1.5"}, 1);
}

/* The median edit under each threshold. The slow ones run once: a run has 20,000 samples of its own. */
static void bench_thresholds(bench *report)
{
    static const struct {
        figure_case shown;
        uint32_t chunk_vertices, repeats;
    } thresholds[] = {
        {{"map/threshold-64", EDIT_MEDIAN, NULL}, 64, REPEATS},
        {{"map/threshold-2048", EDIT_MEDIAN, NULL}, 2048, 1},
        {{"map/threshold-one-chunk", EDIT_MEDIAN, NULL}, UINT32_MAX, 1},
    };

    for (size_t i = 0; i < COUNT_OF(thresholds); i++)
        if (bench_wants(report, thresholds[i].shown.name))
            compare_with_peer(report, thresholds[i].chunk_vertices, thresholds[i].repeats,
                              &thresholds[i].shown, 1);
}

static void bench_large_map(bench *report)
{
    /* An edit may cost 1.3 times as much. */
    static const figure_case cases[] = {
        {"map/area-100x-median", EDIT_MEDIAN, ">= 0.77"},
        {"map/area-100x-mean", EDIT_MEAN, ">= 0.77"},
    };

    workload large_work = workload_create(LARGE_TILES_ACROSS);
    workload small_work = workload_create(1);
    contender large = {.work = &large_work};
    contender small = {.work = &small_work};
    comparison match = {{large, small}, "scree, the same strokes in the small map", REPEATS};

    compare(report, &match, cases, COUNT_OF(cases));

    workload_destroy(&large_work);
    workload_destroy(&small_work);
}

static void bench_cloud(bench *report)
{
    static const figure_case cases[] = {
        {"map/cloud-build", BUILD_TIME, NULL},
        {"map/cloud-edit-median", EDIT_MEDIAN, NULL},
        {"map/cloud-edit-p99", EDIT_P99, NULL},
        {"map/cloud-chunks", FINAL_CHUNK_COUNT, NULL},
    };

    workload work = workload_create(1);
    contender by_cloud = {.work = &work, .desc.cloud_points = CLOUD_POINTS};
    contender by_vertices = {.work = &work};
    comparison match = {{by_cloud, by_vertices}, "scree, splitting by vertex count", REPEATS};

    compare(report, &match, cases, COUNT_OF(cases));
    workload_destroy(&work);
}

static uint64_t allocator_calls(game *play)
{
    scree_context_info info = {0};
    scree_context_get_info(play->context, &info, &play->error);
    return info.allocator_calls;
}

/* Plays the whole workload, and returns the share of its edits that did not call the allocator. */
static double play_workload(game *play)
{
    workload work = workload_create(1);
    double quiet_count = 0;

    game_build(play, &work);

    for (uint32_t i = 0; i < work.stroke_count; i++) {
        scree_edit edit = edit_from_stamp(&work.strokes[i]);
        uint64_t calls_before = allocator_calls(play);

        game_edit(play, &edit);
        quiet_count += allocator_calls(play) == calls_before;
    }

    workload_destroy(&work);
    return quiet_count / work.stroke_count;
}

/* Counts all that the context holds: meshes, the feed, scratch and cached blocks too. */
static void bench_memory(bench *report)
{
    game play = game_create(NULL, 1);
    double quiet_share = play_workload(&play);

    scree_context_info memory = {0};
    scree_map_info map = {0};
    scree_context_get_info(play.context, &memory, &play.error);
    scree_map_get_info(play.map, &map, &play.error);
    game_destroy(&play);

    bench_report(report, &(bench_case){.name = "map/memory-per-vertex",
                                       .unit = "bytes",
                                       .ours = (double)memory.bytes / (double)map.outline_vertices,
                                       .goal = "< 150"});
    bench_report(report, &(bench_case){.name = "map/memory-edits-without-calls",
                                       .unit = "%",
                                       .ours = 100 * quiet_share,
                                       .goal = "> 50"});
}

/* Times one edit and takes it back. Gives the hash of the edited map. */
static double time_and_undo(game *play, const scree_edit *edit, uint64_t *hash)
{
    scree_snapshot *before = scree_snapshot_create(play->map, &play->error);
    double time = game_edit(play, edit);

    *hash = scree_world_hash(play->map, &play->error);
    scree_world_restore(play->map, before, &play->error);
    scree_snapshot_destroy(before);
    game_read_feed(play);
    return time;
}

static void compare_threads(bench *report, const char *name, int32_t op, game *one, game *two)
{
    /* A circle in the middle, with a quarter of the square's area. */
    const double middle = WORKLOAD_MARGIN + WORKLOAD_SIDE / 2.0;
    const scree_edit edit = {.op = op, .at = {middle, middle, 0}, .radius = 0.283 * WORKLOAD_SIDE};

    double on_one[QUARTER_REPEATS], on_two[QUARTER_REPEATS];

    for (uint32_t i = 0; i < QUARTER_REPEATS; i++) {
        uint64_t hash_on_one, hash_on_two;

        on_one[i] = time_and_undo(one, &edit, &hash_on_one);
        on_two[i] = time_and_undo(two, &edit, &hash_on_two);

        if (hash_on_one != hash_on_two)
            bench_fail("one thread and two gave different maps");
    }

    bench_check(&one->error);
    bench_check(&two->error);
    bench_report(report, &(bench_case){.name = name,
                                       .unit = "ms",
                                       .ours = bench_median(on_two, QUARTER_REPEATS),
                                       .peer = bench_median(on_one, QUARTER_REPEATS),
                                       .peer_name = "scree on one thread",
                                       .goal = ">= 1.5"});
}

static void bench_threads(bench *report)
{
    game one = game_create(NULL, 1);
    game two = game_create(NULL, 2);

    play_workload(&one);
    play_workload(&two);
    compare_threads(report, "map/quarter-xor-2-threads", SCREE_XOR, &one, &two);
    compare_threads(report, "map/quarter-subtract-2-threads", SCREE_SUBTRACT, &one, &two);

    game_destroy(&one);
    game_destroy(&two);
}

void bench_map(bench *report)
{
    static const bench_group groups[] = {
        {"map/edit-", bench_edits},           {"map/build", bench_build},    {"map/area-", bench_large_map},
        {"map/quarter-", bench_threads},      {"map/memory-", bench_memory}, {"map/cloud-", bench_cloud},
        {"map/threshold-", bench_thresholds},
    };

    bench_run_groups(report, groups, COUNT_OF(groups));
}

/* Concrete walls with colliders, on the ground and under gravity. A shot is timed from the hit to the state,
   so it includes the cuts, the bonds, the load and the debris. There is no peer. */

#include "structure/cases.h"

#include "core/compiler.h"
#include "core/random.h"

#include <scree/structure.h>

enum {
    WALL_COUNT = 9,
    SHOT_COUNT = 100,
    LATE_SHOTS = 10,
};

typedef struct wall_plan {
    float width, height;
    uint32_t part_count;
} wall_plan;

typedef struct wall_times {
    double create[WALL_COUNT];
    double shots[WALL_COUNT * SHOT_COUNT], late_shots[WALL_COUNT * LATE_SHOTS];
    double collapse[WALL_COUNT];
} wall_times;

static const float thickness = 0.3F;

static scree_solid *make_slab(scree_context *context, wall_plan plan)
{
    static const uint32_t triangles[12][3] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6},
                                              {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                              {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
    scree_error error = {0};
    float corners[8][3];

    for (uint32_t i = 0; i < 8; i++) {
        corners[i][0] = i & 1 ? plan.width : 0;
        corners[i][1] = i & 2 ? plan.height : 0;
        corners[i][2] = i & 4 ? thickness : 0;
    }

    scree_mesh_desc arrays = {
        .positions = corners, .vertex_count = 8, .indices = triangles, .triangle_count = 12};
    scree_mesh *mesh = scree_mesh_create(context, &arrays, &error);
    scree_solid *slab = scree_solid_create(context, mesh, NULL, &error);

    scree_solid_decompose(slab, NULL, &error);
    scree_mesh_release(mesh);
    bench_check(&error);
    return slab;
}

/* Returns the volume that came loose. */
static double timed_update(scree_structure *wall, const scree_impact *impacts, uint32_t count, double *time)
{
    scree_error error = {0};
    scree_structure_state state = {0};
    double start = bench_now(), loose = 0;

    for (uint32_t i = 0; i < count; i++)
        scree_structure_hit(wall, &impacts[i], &error);

    scree_structure_update(wall, &error);
    scree_structure_get_state(wall, &state, &error);
    *time = bench_now() - start;
    bench_check(&error);

    for (uint32_t i = 0; i < state.debris_count; i++)
        loose += state.debris[i].mass / state.density;

    return loose + state.dropped_volume;
}

static scree_structure *timed_wall(scree_solid *slab, wall_plan plan, uint64_t seed, double *time)
{
    scree_box ground = {{0, -1, 0}, {plan.width, 0, thickness}};
    scree_structure_desc desc = {.anchors = &ground,
                                 .anchor_count = 1,
                                 .gravity = {0, -9.81, 0},
                                 .part_count = plan.part_count,
                                 .seed = seed};
    scree_error error = {0};
    double start = bench_now();
    scree_structure *wall = scree_structure_create(slab, &desc, &error);

    scree_structure_update(wall, &error);
    *time = bench_now() - start;
    bench_check(&error);
    return wall;
}

static void shoot_wall(scree_solid *slab, wall_plan plan, uint32_t run, wall_times *times)
{
    scree_structure *wall = timed_wall(slab, plan, run, &times->create[run]);
    random_stream random = {run};
    scree_structure_state state = {0};
    double loose = 0;

    for (uint32_t i = 0; i < SHOT_COUNT; i++) {
        scree_impact shot = {.at = {.z = thickness}, .impulse = {0, 0, -300}};
        double *time = &times->shots[run * SHOT_COUNT + i];

        shot.at.x = random_between(&random, 0, plan.width);
        shot.at.y = random_between(&random, 0, plan.height);
        loose += timed_update(wall, &shot, 1, time);

        if (i >= SHOT_COUNT - LATE_SHOTS)
            times->late_shots[run * LATE_SHOTS + i % LATE_SHOTS] = *time;
    }

    scree_structure_get_state(wall, &state, NULL);
    bench_check_agreement("volume", state.volume + loose, (double)plan.width * plan.height * thickness, 1e-5);

    if (state.volume < loose)
        bench_fail("the wall fell, so the last shots met nothing");

    scree_structure_destroy(wall);
}

/* Blasts take away five sixths of the base at once, and load does the rest. */
static void undermine_wall(scree_solid *slab, wall_plan plan, uint32_t run, wall_times *times)
{
    double unused;
    scree_structure *wall = timed_wall(slab, plan, run, &unused);
    scree_impact blasts[10];

    for (uint32_t i = 0; i < COUNT_OF(blasts); i++)
        blasts[i] = (scree_impact){.at = {plan.width / 12.0 * i, 0, 0}, .radius = plan.width / 12.0};

    if (timed_update(wall, blasts, COUNT_OF(blasts), &times->collapse[run]) <
        plan.width * plan.height * thickness / 2)
        bench_fail("the undermined wall stands");

    scree_structure_destroy(wall);
}

static void run_walls(bench *report, wall_plan plan, const char *const names[5])
{
    scree_context *context = bench_context(1);
    scree_solid *slab = make_slab(context, plan);
    wall_times times;

    for (uint32_t run = 0; run < WALL_COUNT; run++) {
        shoot_wall(slab, plan, run, &times);
        undermine_wall(slab, plan, run, &times);
    }

    const double figures[] = {
        bench_median(times.create, COUNT_OF(times.create)),
        bench_median(times.shots, COUNT_OF(times.shots)),
        bench_percentile(times.shots, COUNT_OF(times.shots), 0.99),
        bench_median(times.late_shots, COUNT_OF(times.late_shots)),
        bench_median(times.collapse, COUNT_OF(times.collapse)),
    };

    for (size_t i = 0; i < COUNT_OF(figures); i++)
        bench_report(report, &(bench_case){.name = names[i], .unit = "ms", .ours = figures[i]});

    scree_solid_destroy(slab);
    scree_context_destroy(context);
}

static void run_small_walls(bench *report)
{
    static const char *const names[] = {"structure/wall-create", "structure/wall-impact",
                                        "structure/wall-impact-p99", "structure/wall-impact-late",
                                        "structure/wall-collapse"};

    run_walls(report, (wall_plan){10, 4, 64}, names);
}

static void run_big_walls(bench *report)
{
    static const char *const names[] = {"structure/big-create", "structure/big-impact",
                                        "structure/big-impact-p99", "structure/big-impact-late",
                                        "structure/big-collapse"};

    run_walls(report, (wall_plan){40, 12, 1000}, names);
}

void bench_structure(bench *report)
{
    static const bench_group groups[] = {{"structure/wall", run_small_walls},
                                         {"structure/big", run_big_walls}};

    bench_run_groups(report, groups, COUNT_OF(groups));
}

/* Both sides replay what a scene asked of its broad phase: in each step some bodies get new boxes, and then
   each of those is searched with. */

#include "physics/broad.h"

#include "core/random.h"
#include "physics/octree.h"
#include "physics/scenes.h"
#include "physics/simulation/state.h"
#include "turns.h"

#include <stdlib.h>

typedef struct recording {
    heap *memory;
    uint32_t body_count, step_count;
    aabb space;
    uint32_t *starts; /* of each step's changes, and the end of the last. The first step adds all bodies */
    uint32_t *bodies;
    aabb *boxes;
} recording;

typedef struct replay {
    const recording *steps;
    void (*run)(struct replay *play);
    uint64_t searcher; /* the change whose box is being searched with */
    uint64_t pair_sum; /* over all that were found */
} replay;

static bool is_same_box(const aabb *a, const aabb *b)
{
    bool is_same = true;

    for (int axis = 0; axis < 3; axis++)
        is_same &= a->min[axis] == b->min[axis] && a->max[axis] == b->max[axis];

    return is_same;
}

static recording record(const bench_scene *scene, uint32_t step_count)
{
    const simulation_state *now = &scene->sim->now;
    size_t most_changes = (size_t)step_count * now->body_count;
    aabb *latest = bench_allocate(now->body_count, sizeof(aabb));
    uint32_t count = 0;
    recording steps = {.memory = scene->sim->context->memory,
                       .body_count = now->body_count,
                       .step_count = step_count,
                       .space = now->bodies[0].box,
                       .starts = bench_allocate(step_count + 1, sizeof(uint32_t)),
                       .bodies = bench_allocate(most_changes, sizeof(uint32_t)),
                       .boxes = bench_allocate(most_changes, sizeof(aabb))};

    for (uint32_t step = 0; step < step_count; step++) {
        for (uint32_t slot = 0; slot < now->body_count; slot++) {
            if (is_same_box(&latest[slot], &now->bodies[slot].box))
                continue;

            latest[slot] = now->bodies[slot].box;
            steps.space = aabbs_joined(steps.space, latest[slot]);
            steps.boxes[count] = latest[slot];
            steps.bodies[count++] = slot;
        }

        steps.starts[step + 1] = count;
        time_steps(scene, 1);
    }

    free(latest);
    return steps;
}

static bool note_pair(void *user, uint32_t other)
{
    replay *play = user;

    play->pair_sum += scramble(play->searcher << 32 | other);
    return true;
}

static void play_on_box_tree(replay *play)
{
    const recording *steps = play->steps;
    broad_phase *broad = broad_create(steps->memory);

    if (!broad || broad_reserve(broad, steps->body_count) != SCREE_OK)
        bench_fail("out of memory");

    for (const uint32_t *start = steps->starts; start < steps->starts + steps->step_count; start++) {
        broad_set_many(broad, steps->bodies + *start, steps->boxes + *start, start[1] - *start);

        for (play->searcher = *start; play->searcher < start[1]; play->searcher++)
            broad_search(broad, steps->boxes[play->searcher], note_pair, play);
    }

    broad_destroy(broad);
}

static void play_on_octree(replay *play)
{
    const recording *steps = play->steps;
    loose_octree *tree = loose_octree_create(steps->body_count, steps->space);

    for (const uint32_t *start = steps->starts; start < steps->starts + steps->step_count; start++) {
        for (uint32_t i = *start; i < start[1]; i++)
            loose_octree_set(tree, steps->bodies[i], steps->boxes[i]);

        for (play->searcher = *start; play->searcher < start[1]; play->searcher++)
            loose_octree_search(tree, steps->boxes[play->searcher], note_pair, play);
    }

    loose_octree_destroy(tree);
}

static double time_replay(void *work)
{
    replay *play = work;
    double start = bench_now();

    play->pair_sum = 0;
    play->run(play);
    return bench_now() - start;
}

/* Uses the scene up. */
static void compare_on(bench *report, const char *name, bench_scene scene, uint32_t step_count)
{
    recording steps = record(&scene, step_count);
    replay ours = {.steps = &steps, .run = play_on_box_tree}, peer = {.steps = &steps, .run = play_on_octree};
    bench_case result = bench_compare((bench_side){time_replay, &ours}, (bench_side){time_replay, &peer});

    if (ours.pair_sum != peer.pair_sum)
        bench_fail("the octree and the tree of boxes found different pairs");

    result.ours /= step_count;
    result.peer /= step_count;
    bench_report_as(report, result, name, OCTREE_NAME, "> 1");

    free(steps.starts);
    free(steps.bodies);
    free(steps.boxes);
    bench_scene_destroy(&scene);
}

void bench_broad_pile(bench *report)
{
    pile_plan plan = plan_pile();

    compare_on(report, "physics/broad-pile", pile_scene(&plan, 1), PILE_STEPS);
    free(plan.hulls);
}

void bench_broad_drift(bench *report)
{
    compare_on(report, "physics/broad-drift", drift_scene(DRIFT_BODIES), DRIFT_STEPS);
}

void bench_broad_mixed(bench *report)
{
    compare_on(report, "physics/broad-mixed", mixed_scene(DRIFT_BODIES), DRIFT_STEPS);
}

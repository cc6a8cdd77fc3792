/* Any allocation may fail: the call says so, no body has moved, and nothing leaks. */

#include "physics/support/scenes.h"
#include "support/hoard.h"

enum {
    BODY_COUNT = 40,
    TETHER_COUNT = 20,
    STEPS = 6
};

typedef struct trial {
    test_allocator allocator;
    hoard cached;
    rig scene;
    shape *shapes[SPECIMEN_COUNT];
    body_id bodies[BODY_COUNT];
    simulation_snapshot *snapshot;
    scree_error error;
} trial;

/* Call `index` of a kind. */
typedef void trial_call(trial *run, uint32_t index);

static void make_simulation(trial *run, uint32_t index)
{
    (void)index;
    simulation_destroy(simulation_create(run->scene.context, NULL, &run->error));
}

/* In a row in which each presses on the next. */
static void make_body(trial *run, uint32_t index)
{
    body_desc desc = {.shape = run->shapes[index / 2 % SPECIMEN_COUNT],
                      .state = {.at.position = {0.7 * index, 0.4, 0}, .velocity.z = index == 0 ? 500 : 0},
                      .mass = 1};

    run->bodies[index] = body_create(run->scene.sim, &desc, &run->error);
}

static void make_tether(trial *run, uint32_t index)
{
    tether_desc desc = {.a = run->bodies[index + 1], .b = run->bodies[index + 2], .length = 1};
    tether_create(run->scene.sim, &desc, &run->error);
}

static void make_spring(trial *run, uint32_t index)
{
    spring_create(run->scene.sim, &(spring_desc){.body = run->bodies[index], .at.y = 1}, &run->error);
}

static void step_all(trial *run, uint32_t index)
{
    (void)index;
    simulation_step(run->scene.sim, &run->error);
}

static void step_one(trial *run, uint32_t index)
{
    simulation_step_alone(run->scene.sim, run->bodies[10 + index], &run->error);
}

static void change_shape(trial *run, uint32_t index)
{
    body_set_shape(run->scene.sim, run->bodies[5 + index], run->shapes[SPECIMEN_COMPOUND], &run->error);
}

static void save(trial *run, uint32_t index)
{
    (void)index;
    run->snapshot = simulation_save(run->scene.sim, &run->error);
}

static void restore(trial *run, uint32_t index)
{
    (void)index;
    simulation_restore(run->scene.sim, run->snapshot, &run->error);
}

static const struct {
    trial_call *call;
    uint32_t count;
} script[] = {
    {make_simulation, 1}, {make_body, BODY_COUNT}, {make_tether, TETHER_COUNT},
    {make_spring, 2},     {step_all, STEPS},       {save, 1},
    {step_one, 2},        {change_shape, 2},       {step_all, 2},
    {restore, 1},         {step_all, 2},
};

/* A call that fails is made again. */
static void insist(trial *run, trial_call *call, uint32_t index)
{
    uint64_t before = simulation_hash(run->scene.sim);

    call(run, index);

    if (run->error.code == SCREE_OK)
        return;

    assert_int_equal(run->allocator.refusals, 1);
    assert_error(&run->error, SCREE_OUT_OF_MEMORY);
    assert_int_equal(simulation_hash(run->scene.sim), before);
    call(run, index);
    assert_no_error(&run->error);
}

/* Refuses one allocation in one line of the script. Returns the final hash. */
static uint64_t play_script(size_t refused_line, uint64_t allowed_count, bool *was_refused)
{
    trial run = {0};
    random_stream stream = {1};

    run.scene = open_rig_with(test_allocator_desc(&run.allocator, 1), ON_EARTH);
    put_ground(&run.scene, (vec3){0});

    for (specimen kind = 0; kind < SPECIMEN_COUNT; kind++)
        run.shapes[kind] = random_specimen(&run.scene, kind, &stream);

    for (size_t line = 0; line < COUNT_OF(script); line++) {
        if (line == refused_line) {
            hoard_cached_blocks(&run.cached, run.scene.context, &run.allocator);
            test_allocator_refuse_after(&run.allocator, allowed_count);
        }

        for (uint32_t i = 0; i < script[line].count; i++)
            insist(&run, script[line].call, i);

        test_allocator_stop_refusing(&run.allocator);
    }

    uint64_t hash = simulation_hash(run.scene.sim);

    for (specimen kind = 0; kind < SPECIMEN_COUNT; kind++)
        shape_release(run.shapes[kind]);

    *was_refused = run.allocator.refusals > 0;
    simulation_snapshot_destroy(run.snapshot);
    hoard_release(&run.cached);
    close_rig(&run.scene);
    assert_nothing_leaked(&run.allocator);
    return hash;
}

TEST(a_call_that_fails_for_want_of_memory_can_be_made_again_with_the_same_outcome)
{
    bool was_refused;
    uint64_t expected = play_script(SIZE_MAX, 0, &was_refused), refusal_count = 0;

    for (size_t line = 0; line < COUNT_OF(script); line++) {
        for (uint64_t allowed_count = 0;; allowed_count++, refusal_count++) {
            if (play_script(line, allowed_count, &was_refused) != expected)
                fail_with("line %zu ends otherwise after %u allocations", line, (unsigned)allowed_count);

            if (!was_refused)
                break;
        }
    }

    assert_that(refusal_count > COUNT_OF(script));
}

static uint64_t bytes_held(const rig *scene)
{
    scree_context_info info;

    assert_ok(scree_context_get_info(scene->context, &info, NULL));
    return info.bytes;
}

TEST(bodies_that_come_and_go_do_not_make_it_grow)
{
    rig scene = open_rig(ON_EARTH);
    body_id ground = put_ground(&scene, (vec3){0}), crates[BODY_COUNT] = {0};
    uint64_t early_bytes = 0;

    for (uint32_t step = 0; step < 50 * BODY_COUNT; step++) {
        uint32_t place = step % BODY_COUNT;

        body_destroy(scene.sim, crates[place]);
        crates[place] = put_crate(&scene, (vec3){1.01 * place, 0.5, 0});
        put_tether(&scene, (tether_desc){.a = ground, .b = crates[place], .length = 100});
        run_steps(&scene, 1);

        if (step == 5 * BODY_COUNT)
            early_bytes = bytes_held(&scene);
    }

    assert_in_range(bytes_held(&scene), 1, early_bytes + early_bytes / 10);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_fails_for_want_of_memory_can_be_made_again_with_the_same_outcome),
        cmocka_unit_test(bodies_that_come_and_go_do_not_make_it_grow),
    };

    return RUN_TESTS(tests);
}

/* Each allocation of each call on a level is refused in turn. */

#include "support/brush/levels.h"
#include "support/hoard.h"

#include <stdlib.h>

typedef struct fixture {
    test_allocator allocator;
    hoard cached;
    scree_context *context;
    scree_world *level;
    mirror drawn;
    scree_snapshot *earlier;
    saved_world save;
} fixture;

typedef void level_call(fixture *scene, scree_error *error);

typedef struct scenario {
    void (*prepare)(scree_world *level); /* may be NULL */
    level_call *call;
    uint32_t threads;
} scenario;

static const scree_box small_box = {{1, -0.5, 1}, {3.3, 2, 3}};

static void open_fixture(fixture *scene, uint32_t threads)
{
    scree_context_desc desc = test_allocator_desc(&scene->allocator, threads);

    scene->context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scene->level = scree_level_create(scene->context, NULL, NULL);

    add_brush(scene->level, box_brush(0, -1, 0, 40, 0, 40));
    add_brush(scene->level, shape_brush(SCREE_BRUSH_WEDGE, small_box, 0));
    add_brush(scene->level, box_brush(50, 0, 0, 51, 1, 1));
    update_world(scene->level);
    scene->earlier = scree_snapshot_create(scene->level, NULL);

    remove_brush(scene->level, 3);
    change_brush(scene->level, 2,
                 turned_by(0.4, (vec3){0, 1, 0}, small_box.min, desc_of_brush(scene->level, 2)));
    add_brush(scene->level, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, box_brush(0, 0, 0, 5, 1, 5)));
    make_indestructible(scene->level, 9);
    apply_edit(scene->level,
               (scree_edit){.op = SCREE_SUBTRACT, .shape = SCREE_BOX, .at = {7, -2, 7}, .to = {9, 1, 9}});

    scene->drawn = mirror_create(scene->level);
    scene->save = save_of(scene->level);
}

static void close_fixture(fixture *scene)
{
    free(scene->save.bytes);
    hoard_release(&scene->cached);
    mirror_destroy(&scene->drawn);
    scree_world_destroy(scene->level);
    scree_snapshot_destroy(scene->earlier);
    scree_context_destroy(scene->context);
    assert_nothing_leaked(&scene->allocator);
}

/* If the call fails, nothing may have changed and a second try must work. Returns a hash of the outcome. */
static uint64_t outcome_with_refusal(scenario play, uint64_t allowed_count, bool *was_refused)
{
    fixture scene = {0};
    scree_error error = {0};

    open_fixture(&scene, play.threads);

    if (play.prepare)
        play.prepare(scene.level);

    uint64_t before = hash_of(scene.level) + triangle_hash_of(scene.level);

    hoard_cached_blocks(&scene.cached, scene.context, &scene.allocator);
    test_allocator_refuse_after(&scene.allocator, allowed_count);
    play.call(&scene, &error);
    test_allocator_stop_refusing(&scene.allocator);
    *was_refused = scene.allocator.refusals > 0;

    if (error.code != SCREE_OK) {
        assert_true(*was_refused);
        assert_error(&error, SCREE_OUT_OF_MEMORY);
        assert_int_equal(mirror_read(&scene.drawn), 0);
        assert_int_equal(hash_of(scene.level) + triangle_hash_of(scene.level), before);

        play.call(&scene, &error);
        assert_no_error(&error);
    }

    update_world(scene.level);
    assert_level_mirror_catches_up(&scene.drawn);

    uint64_t outcome = hash_of(scene.level) + triangle_hash_of(scene.level);
    close_fixture(&scene);
    return outcome;
}

static void refuse_each_allocation(scenario play)
{
    bool was_refused;
    uint64_t expected = outcome_with_refusal(play, UINT32_MAX, &was_refused), allowed_count = 0;

    do
        assert_int_equal(outcome_with_refusal(play, allowed_count++, &was_refused), expected);
    while (was_refused);

    assert_true(allowed_count > 1);
}

static void add_a_hull(fixture *scene, scree_error *error)
{
    const vec3 points[] = {{0, 0, 0}, {2.1, -1, 0}, {0, 2, 0}, {0, 0, 2}, {1.7, 1.7, 1.7}};
    scree_brush_desc hull = {.shape = SCREE_BRUSH_HULL, .points = points, .count = 5, .volume = 1};

    hull = turned_by(1, (vec3){1, 1, 0}, (vec3){0}, hull);
    scree_brush_add(scene->level, &hull, error);
}

static void add_many(fixture *scene, scree_error *error)
{
    const scree_brush_desc cone = shape_brush(SCREE_BRUSH_CONE, small_box, 4),
                           box = box_brush(9, 0, 0, 10, 1, 1);
    const scree_brush_desc *descs[24];
    uint64_t ids[COUNT_OF(descs)];

    for (size_t i = 0; i < COUNT_OF(descs); i++)
        descs[i] = i % 8 ? &box : &cone;

    scree_brushes_add(scene->level, descs, COUNT_OF(descs), ids, error);
}

static void move_a_brush(fixture *scene, scree_error *error)
{
    scree_brush_desc moved = moved_by((vec3){1, 0, 0}, desc_of_brush(scene->level, 2));
    scree_brush_change(scene->level, 2, &moved, error);
}

static void remove_the_floor(fixture *scene, scree_error *error)
{
    scree_brush_remove(scene->level, 1, error);
}

static void fill_the_void(fixture *scene, scree_error *error)
{
    scree_level_set_void(scene->level, SCREE_VOLUME_SOLID, error);
}

static void restore(fixture *scene, scree_error *error)
{
    scree_world_restore(scene->level, scene->earlier, error);
}

static void make_objects(fixture *scene, scree_error *error)
{
    scree_world_destroy(scree_level_load(scene->context, scene->save.bytes, scene->save.size, error));
    scree_snapshot_destroy(scree_snapshot_create(scene->level, error));
    scree_faces_destroy(scree_faces_create(scene->level, 1, error));
}

static void update(fixture *scene, scree_error *error)
{
    scree_world_update(scene->level, error);
}

TEST(queueing_a_change_survives_each_allocation_failing_on_any_thread)
{
    level_call *const calls[] = {add_a_hull, add_many, move_a_brush, remove_the_floor, fill_the_void};

    for (size_t i = 0; i < COUNT_OF(calls); i++)
        refuse_each_allocation((scenario){.call = calls[i], .threads = 1});

    refuse_each_allocation((scenario){.call = add_many, .threads = 3});
}

TEST(restoring_loading_and_making_objects_survive_each_allocation_failing)
{
    refuse_each_allocation((scenario){.call = restore, .threads = 1});
    refuse_each_allocation((scenario){.call = make_objects, .threads = 1});
}

static void queue_each_kind_of_change(scree_world *level)
{
    uint64_t added = add_brush(level, shape_brush(SCREE_BRUSH_CYLINDER, small_box, 5));

    change_brush(level, 2, moved_by((vec3){1, 0, 0}, desc_of_brush(level, 2)));
    queue_edit(level, (scree_edit){.op = SCREE_SUBTRACT, .at = {2, 0, 2}, .radius = 1, .segments = 4});
    change_brush(level, added, at_time(-1, desc_of_brush(level, added)));
    remove_brush(level, 4);
    assert_ok(scree_level_set_void(level, SCREE_VOLUME_WATER, NULL));
}

/* Enough to split the floor into several chunks. */
static void queue_a_crowd(scree_world *level)
{
    for (int i = 0; i < 81; i++) {
        int x = i % 9 * 4, z = i / 9 * 4;
        add_brush(level, box_brush(x, 0, z, x + 1, 1, z + 1));
    }
}

TEST(an_update_survives_each_allocation_failing)
{
    refuse_each_allocation((scenario){queue_each_kind_of_change, update, 1});
    refuse_each_allocation((scenario){queue_a_crowd, update, 3});
}

TEST(a_level_may_be_destroyed_after_any_round_of_an_update)
{
    for (uint32_t round_count = 1, job_count = 1; job_count > 0; round_count++) {
        fixture scene = {0};

        open_fixture(&scene, 1);
        queue_each_kind_of_change(scene.level);

        for (uint32_t i = 0; i < round_count; i++)
            job_count = scree_world_prepare(scene.level, NULL);

        queue_a_crowd(scene.level);
        close_fixture(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queueing_a_change_survives_each_allocation_failing_on_any_thread),
        cmocka_unit_test(restoring_loading_and_making_objects_survive_each_allocation_failing),
        cmocka_unit_test(an_update_survives_each_allocation_failing),
        cmocka_unit_test(a_level_may_be_destroyed_after_any_round_of_an_update),
    };

    return RUN_TESTS(tests);
}

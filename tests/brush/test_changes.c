/* The queue of changes to brushes, and what an update says that it rebuilt. */

#include "support/brush/levels.h"

typedef uint32_t brush_lister(const scree_world *level, uint64_t *brushes, uint32_t capacity,
                              scree_error *error);

/* Takes a bit for each id. */
static void assert_lists(brush_lister *list, const scree_world *level, uint64_t expected)
{
    uint64_t brushes[64], found = 0;
    uint32_t count = list(level, brushes, 64, NULL);

    assert_int_equal(list(level, NULL, 0, NULL), count);

    for (uint32_t i = 0; i < count; i++) {
        assert_true(brushes[i] < 64 && (i == 0 || brushes[i] > brushes[i - 1]));
        found |= (uint64_t)1 << brushes[i];
    }

    assert_int_equal(found, expected);
}

/* Brushes 1 to 3 overlap in a row, and 4 stands apart. */
static scree_world *new_row(void)
{
    scree_world *level = new_level(NULL);

    for (int i = 0; i < 3; i++)
        assert_int_equal(add_brush(level, box_brush(3 * i, i, i, 3 * i + 4, i + 4, i + 4)), i + 1);

    add_brush(level, box_brush(100, 0, 0, 101, 1, 1));
    update_world(level);
    return level;
}

TEST(an_update_rebuilds_a_changed_brush_and_its_neighbours_alone)
{
    scree_world *level = new_row();
    mirror copy = mirror_create(level);

    assert_lists(scree_level_get_rebuilt, level, 0x1E);
    update_world(level);
    assert_lists(scree_level_get_rebuilt, level, 0);
    assert_int_equal(mirror_read(&copy), 0);

    change_brush(level, 4, moved_by((vec3){1, 0, 0}, desc_of_brush(level, 4)));
    update_world(level);
    assert_lists(scree_level_get_rebuilt, level, 1 << 4);
    assert_int_equal(mirror_read(&copy), 1);

    remove_brush(level, 1);
    update_world(level);
    assert_lists(scree_level_get_rebuilt, level, 1 << 2);
    assert_lists(scree_level_get_brushes, level, 0x1C);

    change_brush(level, 3, box_brush(101.5, 0.5, 0.5, 103, 2, 2));
    update_world(level);
    assert_lists(scree_level_get_rebuilt, level, 0x1C);

    assert_level_mirror_catches_up(&copy);
    mirror_destroy(&copy);
    finish_level(level);
}

TEST(a_list_writes_no_more_than_its_capacity)
{
    scree_world *level = new_row();
    uint64_t all[3] = {0}, rebuilt[3] = {0};
    const uint64_t expected[3] = {1, 2, 0};

    assert_int_equal(scree_level_get_brushes(level, all, 2, NULL), 4);
    assert_int_equal(scree_level_get_rebuilt(level, rebuilt, 2, NULL), 4);
    assert_memory_equal(all, expected, sizeof expected);
    assert_memory_equal(rebuilt, expected, sizeof expected);
    finish_level(level);
}

TEST(a_brush_is_described_as_it_will_be_after_the_queue)
{
    scree_world *level = new_level(NULL);
    scree_brush_desc given = at_time(-7, made_of(9, converting(2, 5, box_brush(0, 0, 0, 1, 1, 1))));

    given = turned_by(0.3, (vec3){1, 1, 0}, (vec3){2, 0, 0}, given);
    given.user_data = UINT64_MAX - 1;
    given.lock_uvs = true;

    uint64_t brush = add_brush(level, box_brush(0, 0, 0, 1, 1, 1));
    update_world(level);
    change_brush(level, brush, given);

    for (int stage = 0; stage < 3; stage++) {
        scree_brush_desc found = desc_of_brush(level, brush);

        assert_int_equal(found.shape, SCREE_BRUSH_SAME);
        assert_true(found.action == SCREE_BRUSH_CONVERT && found.from_volume == 2 && found.volume == 5);
        assert_true(found.time == -7 && found.material == 9 && found.lock_uvs);
        assert_int_equal(found.user_data, given.user_data);
        assert_memory_equal(found.transform, given.transform, sizeof given.transform);

        update_world(level);

        if (stage == 1) {
            scree_world *loaded = level_through_save(level);

            scree_world_destroy(level);
            level = loaded;
        }
    }

    finish_level(level);
}

TEST(queued_changes_are_not_seen_and_can_be_discarded)
{
    scree_world *level = new_row();
    uint64_t hash = hash_of(level), triangle_hash = triangle_hash_of(level);
    uint64_t added = add_brush(level, box_brush(0, 9, 0, 1, 10, 1));
    scree_brush_desc desc;

    change_brush(level, 2, at_time(5, desc_of_brush(level, 2)));
    remove_brush(level, 3);
    assert_ok(scree_level_set_void(level, SCREE_VOLUME_SOLID, NULL));
    assert_int_equal(hash_of(level), hash);
    assert_lists(scree_level_get_brushes, level, 0x1E);

    assert_ok(scree_world_discard(level, NULL));
    assert_int_equal(survey_update(level).hash, triangle_hash);
    assert_int_equal(hash_of(level), hash);
    assert_int_equal(desc_of_brush(level, 2).time, 0);
    assert_int_equal(desc_of_brush(level, 3).volume, SCREE_VOLUME_SOLID);
    assert_int_not_equal(scree_brush_get_desc(level, added, &desc, NULL), SCREE_OK);
    finish_level(level);
}

TEST(a_brush_may_come_change_and_go_within_one_update)
{
    scree_world *level = new_row();
    uint64_t triangle_hash = triangle_hash_of(level);
    uint64_t brush = add_brush(level, box_brush(1, 1, 1, 9, 9, 9));
    scree_edit_result result;

    change_brush(level, brush, moved_by((vec3){1, 0, 0}, desc_of_brush(level, brush)));
    remove_brush(level, brush);
    assert_int_not_equal(scree_brush_remove(level, brush, NULL), SCREE_OK);

    assert_int_equal(survey_update(level).hash, triangle_hash);
    assert_false(scree_world_next_result(level, &result));
    assert_lists(scree_level_get_brushes, level, 0x1E);
    assert_int_equal(add_brush(level, box_brush(1, 1, 1, 9, 9, 9)), brush + 1);
    finish_level(level);
}

TEST(changes_after_the_first_prepare_wait_and_can_be_discarded_alone)
{
    scree_world *level = new_row();
    uint64_t early = add_brush(level, box_brush(0, 9, 0, 1, 10, 1));

    assert_true(scree_world_prepare(level, NULL) > 0);
    change_brush(level, early, at_time(1, desc_of_brush(level, early)));
    remove_brush(level, 1);
    assert_ok(scree_world_discard(level, NULL));
    assert_int_equal(desc_of_brush(level, early).time, 0);

    uint64_t late = add_brush(level, box_brush(0, 19, 0, 1, 20, 1));
    remove_brush(level, early);
    assert_true(late > early);
    assert_ok(scree_world_commit(level, NULL));
    assert_lists(scree_level_get_brushes, level, 0x1E | (uint64_t)1 << early);

    update_world(level);
    assert_lists(scree_level_get_brushes, level, 0x1E | (uint64_t)1 << late);
    finish_level(level);
}

TEST(of_many_brushes_only_the_unsound_are_refused)
{
    scree_brush_desc boxes[300];
    const scree_brush_desc *descs[COUNT_OF(boxes)];
    uint64_t ids[COUNT_OF(boxes)];
    scree_world *level = new_level_on_threads(NULL, 3), *twin = new_level(NULL);
    scree_error error = {0};

    for (uint32_t i = 0; i < COUNT_OF(boxes); i++) {
        boxes[i] = box_brush(i, 0, 0, i + 1.5, i % 100 == 70 ? 0 : 1, 1);
        descs[i] = &boxes[i];
    }

    assert_int_equal(scree_brushes_add(level, descs, COUNT_OF(boxes), ids, &error), SCREE_BAD_DATA);
    assert_int_equal(error.element, 70);
    assert_error(&error, SCREE_BAD_DATA);

    for (uint32_t i = 0; i < COUNT_OF(boxes); i++)
        assert_int_equal(ids[i], i % 100 == 70 ? 0 : add_brush(twin, boxes[i]));

    assert_int_equal(survey_exact_update(level).hash, survey_update(twin).hash);
    assert_int_equal(hash_of(level), hash_of(twin));
    scree_world_destroy(twin);
    finish_level(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_update_rebuilds_a_changed_brush_and_its_neighbours_alone),
        cmocka_unit_test(a_list_writes_no_more_than_its_capacity),
        cmocka_unit_test(a_brush_is_described_as_it_will_be_after_the_queue),
        cmocka_unit_test(queued_changes_are_not_seen_and_can_be_discarded),
        cmocka_unit_test(a_brush_may_come_change_and_go_within_one_update),
        cmocka_unit_test(changes_after_the_first_prepare_wait_and_can_be_discarded_alone),
        cmocka_unit_test(of_many_brushes_only_the_unsound_are_refused),
    };

    return RUN_TESTS(tests);
}

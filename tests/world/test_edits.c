/* The queue of edits, and their results. */

#include "support/map/maps.h"
#include "support/map/soundness.h"

#include <string.h>

static uint64_t queue_square(scree_world *map, int32_t op, double x)
{
    scree_edit edit = rect_edit(op, x, 0, x + 2, 2);
    return scree_world_edit(map, &edit, NULL);
}

static uint32_t count_results(scree_world *map)
{
    uint32_t count = 0;

    for (scree_edit_result result; scree_world_next_result(map, &result);)
        count++;

    return count;
}

TEST(nothing_sees_an_edit_before_the_update)
{
    scree_world *map = new_map(NULL);
    uint64_t hash = hash_of(map);

    queue_edit(map, with_material(9, rect_edit(SCREE_ADD, 0, 0, 2, 2)));
    assert_int_equal(material_at(map, 1, 1), EMPTY);
    assert_int_equal(hash_of(map), hash);
    assert_int_equal(count_results(map), 0);

    update_world(map);
    assert_int_equal(material_at(map, 1, 1), 9);
    assert_int_not_equal(hash_of(map), hash);
    finish_map(map);
}

TEST(edits_apply_in_order_and_each_has_its_result)
{
    const int32_t ops[] = {SCREE_SUBTRACT, SCREE_ADD, SCREE_ADD, SCREE_XOR, SCREE_PAINT, SCREE_XOR};
    const double gains[] = {0, 4, 0, -4, 0, 4};
    scree_world *map = new_map(NULL);
    scree_edit_result result;

    for (size_t i = 0; i < COUNT_OF(ops); i++)
        assert_int_equal(queue_square(map, ops[i], -1), i + 1);

    update_world(map);

    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        assert_that(scree_world_next_result(map, &result));
        assert_int_equal(result.edit, i + 1);
        assert_int_equal(result.has_changed, gains[i] != 0);
        assert_int_equal(result.amount_count, gains[i] != 0);

        if (result.has_changed)
            assert_near(result.amounts[0].added - result.amounts[0].removed, gains[i], 0);
        else
            assert_memory_equal(&result.bounds, &(scree_box){0}, sizeof(scree_box));
    }

    assert_false(scree_world_next_result(map, &result));
    assert_int_equal(queue_square(map, SCREE_ADD, 0), COUNT_OF(ops) + 1);
    finish_map(map);
}

TEST(an_update_forgets_the_results_of_the_last)
{
    scree_world *map = new_map(NULL);

    queue_square(map, SCREE_ADD, 0);
    update_world(map);
    update_world(map);
    assert_int_equal(count_results(map), 0);
    finish_map(map);
}

TEST(the_bounds_of_a_result_hold_every_point_that_changed)
{
    scree_world *map = new_landscape(1);
    edit_source source = landscape_edits(2);
    uint32_t changed_count = 0;

    for (int i = 0; i < 100; i++) {
        scree_edit edit = next_edit(&source);
        edit_source around = {.random = {3}, .center = {edit.at.x, edit.at.y}, .spread = 30};
        scree_vec2 points[300];
        int32_t before[COUNT_OF(points)];

        for (size_t j = 0; j < COUNT_OF(points); j++) {
            points[j] = next_point(&around);
            before[j] = material_at(map, points[j].x, points[j].y);
        }

        scree_box bounds = apply_edit(map, edit).bounds;

        for (size_t j = 0; j < COUNT_OF(points); j++) {
            if (material_at(map, points[j].x, points[j].y) != before[j]) {
                assert_true(points[j].x >= bounds.min.x && points[j].x <= bounds.max.x);
                assert_true(points[j].y >= bounds.min.y && points[j].y <= bounds.max.y);
                changed_count++;
            }
        }
    }

    assert_true(changed_count > 100);
    finish_map(map);
}

TEST(discarded_edits_leave_no_trace)
{
    scree_world *map = new_map(NULL);

    queue_edit(map, with_material(9, circle_edit(SCREE_ADD, 0, 0, 50)));
    assert_ok(scree_world_discard(map, NULL));
    queue_square(map, SCREE_ADD, 10);
    update_world(map);

    assert_int_equal(count_results(map), 1);
    assert_int_equal(world_info_of(map).material_count, 1);
    assert_near(area_of(map), 4, 0);
    finish_map(map);
}

TEST(an_edit_copies_its_points)
{
    scree_vec2 points[] = {{0, 0}, {4, 0}, {0, 4}};
    scree_world *map = new_map(NULL);

    queue_edit(map, polygon_edit(SCREE_ADD, points, 3));
    memset(points, 0, sizeof points);
    update_world(map);

    assert_near(area_of(map), 8, 0);
    finish_map(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_sees_an_edit_before_the_update),
        cmocka_unit_test(edits_apply_in_order_and_each_has_its_result),
        cmocka_unit_test(an_update_forgets_the_results_of_the_last),
        cmocka_unit_test(the_bounds_of_a_result_hold_every_point_that_changed),
        cmocka_unit_test(discarded_edits_leave_no_trace),
        cmocka_unit_test(an_edit_copies_its_points),
    };

    return RUN_TESTS(tests);
}

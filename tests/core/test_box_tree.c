/* The changing tree of boxes finds what a loop over them does, and stays low. */

#include "core/context.h"
#include "core/random.h"
#include "core/spatial/box_tree.h"
#include "support/allocator.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    MOST_BOXES = 1500
};

typedef enum box_layout {
    SCATTERED,
    IDENTICAL,
    IN_A_ROW,
    NESTED,
    EVER_FURTHER,
    LAYOUT_COUNT,
} box_layout;

typedef struct kept_box {
    aabb box;
    uint32_t handle, visits;
    bool is_in;
} kept_box;

typedef struct fixture {
    test_allocator allocator;
    scree_context *context;
    random_stream random;
    box_tree tree;
    kept_box kept[MOST_BOXES];
} fixture;

static fixture *fixture_create(void)
{
    fixture *made = test_allocate(1, sizeof(fixture));
    scree_context_desc desc = test_allocator_desc(&made->allocator, 1);

    made->context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    assert_that(made->context);
    return made;
}

static void fixture_destroy(fixture *test)
{
    box_tree_free(&test->tree);
    scree_context_destroy(test->context);
    assert_nothing_leaked(&test->allocator);
    free(test);
}

static vec3 whole_point(random_stream *random, uint32_t range)
{
    double x = random_below(random, range), y = random_below(random, range);
    return (vec3){x, y, random_below(random, range)};
}

static aabb laid_out(box_layout layout, uint32_t index, random_stream *random)
{
    vec3 at = whole_point(random, 30), along = {index, 0, 0}, far = scaled(at, ldexp(1, (int)index / 40));

    switch (layout) {
    case SCATTERED:
        return aabb_of_segment(at, plus(at, whole_point(random, index % 50 ? 4 : 30)), 0);
    case IN_A_ROW:
        return aabb_of_segment(along, along, 1);
    case NESTED:
        return aabb_of_segment((vec3){0}, (vec3){0}, index);
    case EVER_FURTHER:
        return aabb_of_segment(far, far, 1);
    default:
        return aabb_of_segment((vec3){1, 2, 3}, (vec3){4, 5, 6}, 0);
    }
}

static void insert(fixture *test, kept_box *kept, aabb box)
{
    assert_ok(box_tree_reserve(&test->tree, test->context->memory, 1));
    *kept = (kept_box){box, box_tree_insert(&test->tree, box, kept), 0, true};
}

static void take_out(fixture *test, kept_box *kept)
{
    box_tree_remove(&test->tree, kept->handle);
    kept->is_in = false;
}

static void build(fixture *test, box_layout layout, uint32_t count)
{
    aabb boxes[MOST_BOXES];
    void *items[MOST_BOXES];

    for (uint32_t i = 0; i < count; i++) {
        boxes[i] = laid_out(layout, i, &test->random);
        items[i] = &test->kept[i];
        test->kept[i] = (kept_box){boxes[i], i, 0, true};
    }

    assert_ok(box_tree_build(&test->tree, test->context->memory, boxes, items, count));
}

static void empty(fixture *test)
{
    for (kept_box *kept = test->kept; kept < test->kept + MOST_BOXES; kept++)
        if (kept->is_in)
            take_out(test, kept);

    assert_that(test->tree.item_count == 0 && box_tree_height(&test->tree) == 0);
}

/* Counts down in `user`, if that is given. */
static bool note_visit(void *user, void *item)
{
    uint32_t *left = user;

    ((kept_box *)item)->visits++;
    return !left || --*left > 0;
}

static void check_search(fixture *test, aabb box)
{
    assert_that(box_tree_search(&test->tree, box, note_visit, NULL));

    for (kept_box *kept = test->kept; kept < test->kept + MOST_BOXES; kept++) {
        assert_that(kept->visits == (kept->is_in && aabbs_meet(&kept->box, &box)));
        kept->visits = 0;
    }
}

static void check_searches(fixture *test)
{
    assert_that(box_tree_height(&test->tree) <= 3 + ceil(log2(MOST_BOXES)));
    check_search(test, aabb_of_segment((vec3){0}, (vec3){0}, INFINITY));

    for (int i = 0; i < 20; i++)
        check_search(test, test->kept[random_below(&test->random, MOST_BOXES)].box);
}

TEST(built_trees_find_each_box_once)
{
    const uint32_t counts[] = {0, 1, 4, 5, 17, MOST_BOXES};
    fixture *test = fixture_create();

    for (box_layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            build(test, layout, counts[i]);
            check_searches(test);
            empty(test);
        }
    }

    fixture_destroy(test);
}

TEST(no_order_of_insertion_makes_a_tree_deep)
{
    fixture *test = fixture_create();

    for (box_layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        for (int is_reversed = 0; is_reversed < 2; is_reversed++) {
            for (uint32_t i = 0; i < MOST_BOXES; i++) {
                insert(test, &test->kept[i],
                       laid_out(layout, is_reversed ? MOST_BOXES - i : i, &test->random));
                assert_that(box_tree_height(&test->tree) <= 3 + ceil(log2(i + 1)));
            }

            check_searches(test);
            empty(test);
        }
    }

    fixture_destroy(test);
}

TEST(boxes_come_and_go_without_more_memory)
{
    fixture *test = fixture_create();

    build(test, SCATTERED, MOST_BOXES);
    test_allocator_refuse_after(&test->allocator, 0);

    for (uint32_t step = 0; step < 30000; step++) {
        uint32_t index = random_below(&test->random, MOST_BOXES);

        if (test->kept[index].is_in)
            take_out(test, &test->kept[index]);

        if (step % 3)
            insert(test, &test->kept[index], laid_out(step / 3000 % LAYOUT_COUNT, index, &test->random));

        if (step % 1000 == 0)
            check_searches(test);
    }

    assert_int_equal(box_tree_reserve(&test->tree, test->context->memory, MOST_BOXES), SCREE_OUT_OF_MEMORY);
    assert_int_equal(box_tree_reserve(&test->tree, test->context->memory, UINT32_MAX), SCREE_OUT_OF_MEMORY);
    check_searches(test);

    uint32_t left = 5;
    assert_that(!box_tree_search(&test->tree, aabb_of_segment((vec3){0}, (vec3){0}, 99), note_visit, &left));
    assert_int_equal(left, 0);
    fixture_destroy(test);
}

/* Where a ray enters a box that is wider by `margin`, or infinity. Division keeps whole numbers' ties. */
static double entry_of(aabb box, double margin, vec3 origin, vec3 direction)
{
    double entry = 0, leave = INFINITY;

    for (int axis = 0; axis < 3; axis++) {
        double low = box.min[axis] - margin - component(origin, axis), step = component(direction, axis);
        double high = box.max[axis] + margin - component(origin, axis);

        if (step == 0 && (low > 0 || high < 0))
            return INFINITY;

        if (step != 0) {
            entry = greater(entry, lesser(low / step, high / step));
            leave = lesser(leave, greater(low / step, high / step));
        }
    }

    return entry <= leave ? entry : INFINITY;
}

static double note_ray_visit(void *user, void *item, double limit)
{
    ((kept_box *)item)->visits++;
    return lesser(limit, *(const double *)user);
}

TEST(rays_visit_every_box_that_they_touch_and_no_distant_one)
{
    fixture *test = fixture_create();

    build(test, SCATTERED, MOST_BOXES);

    for (int i = 0; i < 600; i++) {
        vec3 origin = whole_point(&test->random, 30);
        vec3 direction = scaled(minus(whole_point(&test->random, 7), (vec3){3, 3, 3}), i % 2 ? 1 : -1);
        double limit = i % 3 ? random_below(&test->random, 9) : 1e30;
        uint32_t distant_count = 0;

        /* Every other ray learns its limit from the first box. */
        box_tree_cast_ray(&test->tree, &(box_ray){origin, direction, i % 2 ? limit : INFINITY, i % 3 == 0},
                          note_ray_visit, &limit);

        for (kept_box *kept = test->kept; kept < test->kept + MOST_BOXES; kept++) {
            assert_that(kept->visits <= 1);
            assert_that(kept->visits == 1 || entry_of(kept->box, 0, origin, direction) > limit);
            distant_count += kept->visits == 1 && entry_of(kept->box, 0.001, origin, direction) > limit;
            kept->visits = 0;
        }

        assert_that(distant_count <= (i % 2 ? 0U : 1U));
    }

    fixture_destroy(test);
}

/* From (15, 15, 25) along -Z, with a right angle of view. Clip depth is `slope` z + `shift`, from there. */
static scree_frustum camera_with_depth(double slope, double shift, bool depth_from_minus_one)
{
    return (scree_frustum){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, slope, -1, -15, -15, shift - 25 * slope, 25},
                           depth_from_minus_one};
}

/* Whether a box has a point within each side of that camera's view. */
static bool is_before_camera(aabb box, double nearest, double furthest)
{
    double depth = 25 - box.min[2];

    return depth >= nearest && 25 - box.max[2] <= furthest && box.min[0] - 15 <= depth &&
           15 - box.max[0] <= depth && box.min[1] - 15 <= depth && 15 - box.max[1] <= depth;
}

TEST(frustums_take_depth_either_way_and_to_infinity)
{
    const struct {
        scree_frustum camera;
        double furthest;
    } cases[] = {
        {camera_with_depth(-1.25, -2.5, false), 10}, {camera_with_depth(0.25, 2.5, false), 10},
        {camera_with_depth(-1.5, -5, true), 10},     {camera_with_depth(-1, -2, false), INFINITY},
        {camera_with_depth(0, 2, false), INFINITY},  {camera_with_depth(-1, -4, true), INFINITY},
    };
    fixture *test = fixture_create();

    build(test, SCATTERED, MOST_BOXES - 1);
    insert(test, &test->kept[MOST_BOXES - 1], aabb_of_segment((vec3){0, 0, -1e9}, (vec3){0, 0, -2e9}, 1));

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        frustum_planes view;

        assert_ok(frustum_from_camera(&cases[i].camera, &view, NULL));
        assert_that(box_tree_search_frustum(&test->tree, &view, note_visit, NULL));

        for (kept_box *kept = test->kept; kept < test->kept + MOST_BOXES; kept++) {
            assert_that(kept->visits == is_before_camera(kept->box, 2, cases[i].furthest));
            kept->visits = 0;
        }
    }

    fixture_destroy(test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_trees_find_each_box_once),
        cmocka_unit_test(no_order_of_insertion_makes_a_tree_deep),
        cmocka_unit_test(boxes_come_and_go_without_more_memory),
        cmocka_unit_test(rays_visit_every_box_that_they_touch_and_no_distant_one),
        cmocka_unit_test(frustums_take_depth_either_way_and_to_infinity),
    };

    return RUN_TESTS(tests);
}

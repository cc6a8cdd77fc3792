/* The broad phase against testing every box, while bodies come, drift, leap and go. */

#include "core/context.h"
#include "physics/broad/broad_phase.h"
#include "physics/support/scenes.h"
#include "support/hoard.h"

enum {
    BODY_COUNT = 600,
    ROUNDS = 150,
    QUERIES_A_ROUND = 20
};

typedef struct crowd {
    test_allocator allocator;
    scree_context *context;
    broad_phase *broad;
    random_stream stream;
    bool is_there[BODY_COUNT];
    aabb boxes[BODY_COUNT];
    vec3 velocities[BODY_COUNT];
    uint32_t visits[BODY_COUNT], visit_count;
} crowd;

static void open_crowd(crowd *all, uint64_t seed)
{
    *all = (crowd){.stream = {seed}};

    scree_context_desc desc = test_allocator_desc(&all->allocator, 1);

    all->context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    all->broad = broad_create(all->context->memory);
}

static void close_crowd(crowd *all)
{
    broad_destroy(all->broad);
    scree_context_destroy(all->context);
    assert_nothing_leaked(&all->allocator);
}

/* Of whole numbers, so that many only touch. Some are points, and a few are huge. */
static aabb random_box(crowd *all, uint32_t spread)
{
    uint32_t size = random_below(&all->stream, 30) == 0 ? 100 : 4;
    aabb box;

    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = (float)random_below(&all->stream, spread);
        box.max[axis] = box.min[axis] + (float)random_below(&all->stream, size);
    }

    return box;
}

static void place_anew(crowd *all, uint32_t body, uint32_t spread)
{
    assert_ok(broad_reserve(all->broad, body + 1));
    all->is_there[body] = true;
    all->boxes[body] = random_box(all, spread);
    all->velocities[body] = random_offset(&all->stream, 0.5);
}

/* About one in `rarity` changes. */
static void stir(crowd *all, uint32_t rarity, uint32_t spread)
{
    uint32_t bodies[BODY_COUNT], count = 0;
    aabb boxes[BODY_COUNT];

    for (uint32_t body = 0; body < BODY_COUNT; body++) {
        if (random_below(&all->stream, rarity) > 0)
            continue;

        uint32_t fate = random_below(&all->stream, 100);
        scree_box old = box_of_aabb(all->boxes[body]);

        if (fate == 0) {
            broad_remove(all->broad, body);
            all->is_there[body] = false;
            continue;
        }

        if (fate == 1 || !all->is_there[body])
            place_anew(all, body, spread);
        else
            all->boxes[body] = aabb_of_segment(plus(old.min, all->velocities[body]),
                                               plus(old.max, all->velocities[body]), 0);

        if (fate % 10 == 2) {
            broad_set(all->broad, body, all->boxes[body]);
        } else {
            boxes[count] = all->boxes[body];
            bodies[count++] = body;
        }
    }

    broad_set_many(all->broad, bodies, boxes, count);
}

static bool note_body(void *user, uint32_t body)
{
    crowd *all = user;

    all->visits[body]++;
    all->visit_count++;
    return true;
}

static double note_body_on_ray(void *user, uint32_t body, double limit)
{
    note_body(user, body);
    return limit;
}

static void check_search(crowd *all, aabb box)
{
    memset(all->visits, 0, sizeof all->visits);
    broad_search(all->broad, box, note_body, all);

    for (uint32_t body = 0; body < BODY_COUNT; body++)
        assert_that(all->visits[body] == (all->is_there[body] && aabbs_meet(&box, &all->boxes[body])));
}

static bool ray_meets(vec3 origin, vec3 path, aabb box, double margin)
{
    double entry = 0, leave = 1;

    for (int axis = 0; axis < 3; axis++) {
        double low = (box.min[axis] - margin - component(origin, axis)) / component(path, axis);
        double high = (box.max[axis] + margin - component(origin, axis)) / component(path, axis);

        entry = greater(entry, lesser(low, high));
        leave = lesser(leave, greater(low, high));
    }

    return entry <= leave;
}

static void check_ray(crowd *all, vec3 origin, vec3 path)
{
    memset(all->visits, 0, sizeof all->visits);
    broad_cast_ray(all->broad, origin, path, 1, note_body_on_ray, all);

    for (uint32_t body = 0; body < BODY_COUNT; body++) {
        assert_that(all->visits[body] >=
                    (all->is_there[body] && ray_meets(origin, path, all->boxes[body], 0)));
        assert_that(all->visits[body] <=
                    (all->is_there[body] && ray_meets(origin, path, all->boxes[body], 0.01)));
    }
}

static void check_while_stirring(uint32_t rarity, uint32_t spread)
{
    crowd all;

    open_crowd(&all, rarity + spread);

    for (int round = 0; round < ROUNDS; round++) {
        stir(&all, rarity, spread);

        for (int i = 0; i < QUERIES_A_ROUND; i++) {
            aabb box = random_box(&all, spread);

            check_search(&all, box);
            check_ray(&all, box_center(box_of_aabb(box)), random_offset(&all.stream, spread));
        }
    }

    assert_that(all.visit_count > ROUNDS * QUERIES_A_ROUND);
    close_crowd(&all);
}

TEST(searches_and_rays_agree_with_brute_force_when_all_move)
{
    check_while_stirring(1, 40);
}

TEST(searches_and_rays_agree_with_brute_force_when_few_move)
{
    check_while_stirring(5, 40);
    check_while_stirring(50, 20);
}

TEST(bodies_that_start_in_one_place_are_all_found)
{
    check_while_stirring(2, 1);
}

static bool note_one_body(void *user, uint32_t body)
{
    return !note_body(user, body);
}

static double note_one_body_on_ray(void *user, uint32_t body, double limit)
{
    return -note_body_on_ray(user, body, limit);
}

TEST(a_visitor_can_end_a_search)
{
    crowd all;

    open_crowd(&all, 1);
    stir(&all, 1, 1);
    broad_search(all.broad, (aabb){{0, 0, 0}, {9, 9, 9}}, note_one_body, &all);
    assert_int_equal(all.visit_count, 1);
    broad_cast_ray(all.broad, (vec3){-1, -1, -1}, (vec3){1, 1, 1}, 9, note_one_body_on_ray, &all);
    assert_int_equal(all.visit_count, 2);
    close_crowd(&all);
}

TEST(a_reservation_that_fails_loses_nothing)
{
    for (uint64_t allowed_count = 0; allowed_count < 2; allowed_count++) {
        crowd all;
        hoard cached = {0};

        open_crowd(&all, 1);
        stir(&all, 2, 40);
        hoard_cached_blocks(&cached, all.context, &all.allocator);
        test_allocator_refuse_after(&all.allocator, allowed_count);
        assert_int_equal(broad_reserve(all.broad, 10 * BODY_COUNT), SCREE_OUT_OF_MEMORY);
        stir(&all, 1, 40);
        check_search(&all, (aabb){{0, 0, 0}, {30, 30, 30}});
        hoard_release(&cached);
        close_crowd(&all);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_and_rays_agree_with_brute_force_when_all_move),
        cmocka_unit_test(searches_and_rays_agree_with_brute_force_when_few_move),
        cmocka_unit_test(bodies_that_start_in_one_place_are_all_found),
        cmocka_unit_test(a_visitor_can_end_a_search),
        cmocka_unit_test(a_reservation_that_fails_loses_nothing),
    };

    return RUN_TESTS(tests);
}

/* Large brushes that hundreds of small ones touch, and that are split into several chunks for it. */

#include "brush/state/level.h"
#include "support/brush/levels.h"

enum {
    FLOOR_WIDTH = 128,
    CRATE_COUNT = 400
};

static uint32_t tiles_of_first_brush(const scree_world *level)
{
    return as_const_level(level)->entries[0]->built.tile_count;
}

/* One that stands on the floor, is sunk into it, or is a pit in it. */
static scree_brush_desc random_crate(random_stream *random, bool is_turned)
{
    double x = random_below(random, FLOOR_WIDTH), z = random_below(random, FLOOR_WIDTH);
    double size = 1 + random_below(random, 4);
    uint32_t kind = random_below(random, 3);
    scree_brush_desc crate = filling(kind != 2, box_brush(x, kind ? -1 : 0, z, x + size, 2, z + size));

    return is_turned ? turned_by(random_between(random, 0, 1), (vec3){0, 1, 0}, (vec3){x, 0, z}, crate)
                     : crate;
}

static scree_world *new_floor(const scree_brush_desc *crates, uint32_t count)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(0, -4, 0, FLOOR_WIDTH, 0, FLOOR_WIDTH));

    for (uint32_t i = 0; i < count; i++)
        add_brush(level, crates[i]);

    update_world(level);
    return level;
}

static void assert_like_fresh_floor(mirror *copy, const scree_brush_desc *crates, uint32_t count,
                                    bool is_turned)
{
    level_survey survey = is_turned ? survey_update(copy->world) : survey_exact_update(copy->world);
    scree_world *fresh = new_floor(crates, count);

    assert_int_equal(survey.hash, triangle_hash_of(fresh));
    assert_level_mirror_catches_up(copy);
    scree_world_destroy(fresh);
}

static void edit_floor_back_and_forth(bool is_turned)
{
    static scree_brush_desc crates[CRATE_COUNT];
    random_stream random = {1};
    scree_world *level = new_floor(NULL, 0);
    mirror copy = mirror_create(level);
    uint64_t bare_hash = triangle_hash_of(level);

    for (uint32_t count = 1; count <= CRATE_COUNT; count++) {
        crates[count - 1] = random_crate(&random, is_turned);
        add_brush(level, crates[count - 1]);
        update_world(level);

        if (count % 50 == 0)
            assert_like_fresh_floor(&copy, crates, count, is_turned);
    }

    assert_true(tiles_of_first_brush(level) > 4);

    for (uint32_t step = 1; step <= 200; step++) {
        uint32_t index = random_below(&random, CRATE_COUNT);

        crates[index] = random_crate(&random, is_turned);
        change_brush(level, 2 + index, crates[index]);
        update_world(level);

        if (step % 50 == 0)
            assert_like_fresh_floor(&copy, crates, CRATE_COUNT, is_turned);
    }

    for (uint32_t count = CRATE_COUNT; count-- > 0;) {
        remove_brush(level, 2 + count);
        update_world(level);

        if (count % 50 == 0)
            assert_like_fresh_floor(&copy, crates, count, is_turned);
    }

    assert_int_equal(tiles_of_first_brush(level), 1);
    assert_int_equal(triangle_hash_of(level), bare_hash);
    mirror_destroy(&copy);
    finish_level(level);
}

TEST(a_floor_under_crates_is_always_as_if_freshly_built)
{
    edit_floor_back_and_forth(false);
}

TEST(a_floor_under_turned_crates_is_always_as_if_freshly_built)
{
    edit_floor_back_and_forth(true);
}

TEST(moving_one_crate_leaves_most_of_the_floor_alone)
{
    static scree_brush_desc crates[CRATE_COUNT];
    random_stream random = {2};
    uint32_t change_count = 0;

    for (uint32_t i = 0; i < CRATE_COUNT; i++)
        crates[i] = random_crate(&random, false);

    scree_world *level = new_floor(crates, CRATE_COUNT);
    mirror copy = mirror_create(level);

    for (uint32_t i = 0; i < 50; i++) {
        change_brush(level, 2 + i, moved_by((vec3){1, 0, 0}, crates[i]));
        update_world(level);
        change_count += mirror_read(&copy);
    }

    assert_true(change_count < 50 * (2 + tiles_of_first_brush(level) / 2));
    mirror_destroy(&copy);
    finish_level(level);
}

TEST(a_floor_is_restored_across_splits_and_joins)
{
    static scree_brush_desc crates[CRATE_COUNT];
    const uint32_t counts[] = {0, CRATE_COUNT / 4, CRATE_COUNT}, visits[] = {0, 2, 1, 2, 0, 1};
    scree_snapshot *snapshots[COUNT_OF(counts)];
    random_stream random = {4};
    scree_world *level = new_floor(NULL, 0);
    mirror copy = mirror_create(level);

    for (uint32_t stage = 0, i = 0; stage < COUNT_OF(counts); stage++) {
        for (; i < counts[stage]; i++) {
            crates[i] = random_crate(&random, false);
            add_brush(level, crates[i]);
        }

        update_world(level);
        snapshots[stage] = scree_snapshot_create(level, NULL);
    }

    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        uint32_t count = counts[visits[i]];

        assert_ok(scree_world_restore(level, snapshots[visits[i]], NULL));
        assert_like_fresh_floor(&copy, crates, count, false);

        if (count > 0) {
            remove_brush(level, 1 + count);
            assert_like_fresh_floor(&copy, crates, count - 1, false);
        }
    }

    for (size_t i = 0; i < COUNT_OF(snapshots); i++)
        scree_snapshot_destroy(snapshots[i]);

    mirror_destroy(&copy);
    finish_level(level);
}

TEST(a_wall_takes_two_thousand_carves)
{
    scree_world *level = new_level(NULL);
    random_stream random = {3};
    double volume = 80 * 40 * 2;

    add_brush(level, box_brush(0, 0, 0, 80, 40, 2));
    update_world(level);

    for (uint32_t count = 1; count <= 2000; count++) {
        scree_edit edit = {
            .op = SCREE_SUBTRACT, .shape = count % 4 ? SCREE_BOX : SCREE_SPHERE, .segments = 6};

        edit.at.x = random_between(&random, 0, 80);
        edit.at.y = random_between(&random, 0, 40);
        edit.at.z = random_between(&random, 0.5, 2);
        edit.radius = random_between(&random, 0.3, 1);
        edit.to = plus(edit.at, (vec3){edit.radius, 1, 2});

        scree_edit_result result = apply_edit(level, edit);
        volume -= result.amount_count ? result.amounts[0].removed : 0;

        if (count % 1000 == 0)
            assert_near(survey_update(level).volume, volume, 0.01);
    }

    assert_true(volume < 80 * 40 * 2 - 500);
    finish_level(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_under_crates_is_always_as_if_freshly_built),
        cmocka_unit_test(a_floor_under_turned_crates_is_always_as_if_freshly_built),
        cmocka_unit_test(moving_one_crate_leaves_most_of_the_floor_alone),
        cmocka_unit_test(a_floor_is_restored_across_splits_and_joins),
        cmocka_unit_test(a_wall_takes_two_thousand_carves),
    };

    return RUN_TESTS(tests);
}

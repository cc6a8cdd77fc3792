/* What impacts do to walls and to free bodies, and what the budget lets through. */

#include "support/fracture/structures.h"

static const scree_impact cannonball = {.at = {3, 1.5, 0.3}, .impulse = {0, 0, -4000}};

TEST(a_new_wall_has_the_volume_of_its_solid_and_stands)
{
    watched wall = watch(new_wall((scree_structure_desc){0}));

    assert_near(wall.now.volume, 5.4, 1e-5);
    assert_same_place(wall.now.center, scaled(WALL_SIZE, 0.5), 1e-5);
    assert_near(wall.now.inertia[8], 5.4 * (36 + 9) / 12, 1e-4);
    assert_that(wall.now.is_anchored && wall.now.part_count >= 64);

    update_and_check(&wall);
    assert_int_equal(wall.now.added_count + wall.now.removed_count + wall.now.debris_count, 0);
    stop_watching(&wall);
}

TEST(a_wall_that_is_shot_through_keeps_its_rim)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        watched wall = watch(new_wall((scree_structure_desc){.seed = seed}));
        uint32_t part_count = wall.now.part_count;

        hit_and_check(&wall, cannonball);
        assert_that(wall.now.removed_count < part_count / 3 && wall.now.debris_count >= 8);

        for (int i = 1; i < 10; i++) {
            assert_false(stands_at(&wall, (vec3){3, 1.5, 0.03 * i}));
            assert_true(stands_at(&wall, (vec3){0.6 * i, 0.3, 0.15}) &&
                        stands_at(&wall, (vec3){0.6 * i, 2.7, 0.15}));
            assert_true(stands_at(&wall, (vec3){1.8, 0.3 * i, 0.15}) &&
                        stands_at(&wall, (vec3){4.2, 0.3 * i, 0.15}));
        }

        for (uint32_t i = 0; i < wall.now.debris_count; i++)
            assert_non_null(data_of_piece(wall.now.debris[i].piece).collider);

        stop_watching(&wall);
    }
}

TEST(a_wall_that_is_shot_along_its_base_falls_as_one_body)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        /* So strong that it only falls once it is cut off. */
        watched wall = watch(new_wall((scree_structure_desc){.seed = seed, .tensile_strength = 1e15}));

        for (int i = 0; i <= 12 && stands_at(&wall, (vec3){3, 2, 0.15}); i++)
            hit_and_check(&wall, (scree_impact){.at = {0.5 * i, 0.3, 0.3}, .impulse = {0, 0, -2000}});

        scree_piece_data top = data_of_piece(wall.now.debris[0].piece);

        assert_that(wall.now.volume < 0.1 * wall.first_volume && top.volume > 0.6 * wall.first_volume);
        assert_same_place(wall.now.debris[0].impulse, (vec3){0}, 0);
        assert_non_null(top.collider);
        stop_watching(&wall);
    }
}

TEST(a_wall_gives_way_before_the_last_of_its_base_is_gone)
{
    watched wall = watch(new_wall((scree_structure_desc){0}));

    for (int i = 0; i < 10; i++) {
        assert_that(i > 3 || stands_at(&wall, (vec3){0.5, 2.5, 0.15}));
        hit_and_check(&wall, (scree_impact){.at = {0.5 * i, 0.3, 0.3}, .impulse = {0, 0, -2000}});
    }

    assert_false(stands_at(&wall, (vec3){0.5, 2.5, 0.15}));
    stop_watching(&wall);
}

TEST(mass_is_kept_through_hundreds_of_impacts)
{
    watched wall = watch(new_wall((scree_structure_desc){.min_volume = 1e-4, .max_pieces = 12}));

    for (uint32_t i = 0; i < 200; i++)
        hit_and_check(&wall, shot_at_wall(i));

    assert_that(wall.fallen_volume > 1 && wall.dropped_volume > 0);
    stop_watching(&wall);
}

TEST(an_impact_loses_what_it_breaks_out_and_the_shards_get_that)
{
    watched wall = watch(new_wall((scree_structure_desc){0}));
    vec3 impulse = {0};

    hit_and_check(&wall, cannonball);

    for (uint32_t i = 0; i < wall.now.debris_count; i++)
        impulse = plus(impulse, wall.now.debris[i].impulse);

    /* A half ball of radius 0.73 has twice the volume that a wall so thin can give it. */
    assert_that(wall.now.absorbed[0] > 0.4 && wall.now.absorbed[0] < 0.8);
    assert_near(4000 * wall.now.absorbed[0], 5000 * wall.fallen_volume, 0.02 * 4000);
    assert_same_place(impulse, scaled(cannonball.impulse, wall.now.absorbed[0]), 1e-6);
    stop_watching(&wall);
}

TEST(weak_impacts_and_misses_change_nothing)
{
    const scree_impact harmless[] = {
        {.at = {1, 1, 0.3}, .impulse = {0, 0, -50}},
        {.at = {1, 1, 0.15}},
        {.at = {1, 1, 3}, .impulse = {0, 0, -4000}},
        {.at = {3, 1.5, 0.15}, .impulse = {0, 0, -60}}, /* through the hole */
    };
    watched wall = watch(new_wall((scree_structure_desc){0}));

    hit_and_check(&wall, cannonball);
    uint64_t hash = scree_structure_hash(wall.structure, NULL);

    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        assert_ok(scree_structure_hit(wall.structure, &harmless[i], NULL));

    update_and_check(&wall);
    assert_int_equal(scree_structure_hash(wall.structure, NULL), hash);
    assert_int_equal(wall.now.impact_count, COUNT_OF(harmless));

    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        assert_near(wall.now.absorbed[i], i < 2, 0);

    hit_and_check(&wall, (scree_impact){.at = {1, 1, 0.3}, .impulse = {0, 0, -51}});
    assert_that(wall.now.debris_count > 0);
    stop_watching(&wall);
}

TEST(the_budget_keeps_the_largest_pieces)
{
    watched all = watch(new_wall((scree_structure_desc){0}));
    watched few = watch(new_wall((scree_structure_desc){.max_pieces = 5}));

    hit_and_check(&all, cannonball);
    hit_and_check(&few, cannonball);

    double eighth = data_of_piece(all.now.debris[7].piece).volume;
    watched large = watch(new_wall((scree_structure_desc){.min_volume = eighth}));

    hit_and_check(&large, cannonball);
    assert_int_equal(few.now.debris_count, 5);
    assert_int_equal(large.now.debris_count, 8);
    assert_that(all.dropped_volume == 0 && few.dropped_volume > large.dropped_volume &&
                large.dropped_volume > 0);

    for (uint32_t i = 0; i < all.now.debris_count; i++)
        assert_that(i < 5 ? few.now.debris[i].mass == all.now.debris[i].mass
                          : all.now.debris[i].mass <= few.now.debris[4].mass);

    stop_watching(&all);
    stop_watching(&few);
    stop_watching(&large);
}

TEST(dust_is_dropped_by_default)
{
    watched wall = watch(new_wall((scree_structure_desc){0}));

    for (uint32_t i = 0; i < 100; i++) {
        hit_and_check(&wall, shot_at_wall(i));

        for (uint32_t j = 0; j < wall.now.debris_count; j++)
            assert_that(data_of_piece(wall.now.debris[j].piece).volume > 5e-10);
    }

    assert_that(wall.dropped_volume > 0 && wall.dropped_volume < 1e-6);
    stop_watching(&wall);
}

TEST(debris_breaks_again_down_to_the_deepest_generation)
{
    watched body =
        watch(new_structure(new_solid(shape_cube(2)), (scree_structure_desc){.max_generation = 4}));

    for (uint32_t generation = 1; generation <= 4; generation++) {
        hit_and_check(&body, (scree_impact){.at = body.now.center, .radius = 1e9});
        assert_that(body.now.part_count == 0 && body.now.debris_count > 1);
        assert_int_equal(body.now.debris[0].can_break, generation < 4);

        watched shard = watch(scree_structure_from_debris(body.structure, 0, NULL));

        assert_near(shard.now.mass, body.now.debris[0].mass, 0);
        stop_watching(&body);
        body = shard;
    }

    hit_and_check(&body, (scree_impact){.at = body.now.center, .radius = 1e9});
    assert_that(body.now.part_count == 1 && body.now.debris_count == 0 && body.now.absorbed[0] == 1);
    stop_watching(&body);
}

TEST(a_free_ring_stays_whole_after_one_cut_and_parts_after_two)
{
    watched ring = watch(new_structure(new_solid(shape_torus(2, 0.3, 32, 12)),
                                       (scree_structure_desc){.gravity = EARTH_GRAVITY}));

    assert_that(!ring.now.is_anchored && ring.now.part_count == 1);
    hit_and_check(&ring, (scree_impact){.at = {2, 0, 0}, .radius = 0.6});
    assert_that(ring.now.volume > 0.85 * ring.first_volume);

    hit_and_check(&ring, (scree_impact){.at = {0, 0, 2}, .radius = 0.6});
    assert_true(stands_at(&ring, (vec3){-2, 0.01, 0.01}));
    assert_false(stands_at(&ring, (vec3){1.4, 0.01, 1.4}));
    assert_that(data_of_piece(ring.now.debris[0].piece).volume > 0.1 * ring.first_volume);
    stop_watching(&ring);
}

TEST(a_fallen_group_keeps_its_bonds_and_can_be_cut_in_two)
{
    watched wall = watch(new_wall((scree_structure_desc){0}));

    for (int i = 0; i <= 12; i++)
        assert_ok(scree_structure_hit(wall.structure,
                                      &(scree_impact){.at = {0.5 * i, 0.2, 0.15}, .radius = 0.5}, NULL));

    update_and_check(&wall);

    watched top = watch(scree_structure_from_debris(wall.structure, 0, NULL));

    stop_watching(&wall);
    assert_that(top.now.part_count > 30 && top.now.bond_count > top.now.part_count);

    for (int i = 0; i <= 6; i++)
        assert_ok(scree_structure_hit(top.structure, &(scree_impact){.at = {2, 0.5 * i, 0.15}, .radius = 0.5},
                                      NULL));

    update_and_check(&top);
    assert_true(stands_at(&top, (vec3){4, 2, 0.15}));
    assert_that(top.now.debris[0].can_break && data_of_piece(top.now.debris[0].piece).center.x < 1);
    assert_that(data_of_piece(top.now.debris[0].piece).volume > 0.15 * top.first_volume);
    stop_watching(&top);
}

TEST(patterns_of_your_own_make_the_parts_and_the_shards)
{
    scree_pattern *grid = new_pattern(grid_pattern(6, 3, 1, 1));
    scree_pattern *glass = new_pattern((scree_pattern_desc){.kind = SCREE_PATTERN_RADIAL, .axis = {0, 0, 1}});
    watched wall = watch(new_wall((scree_structure_desc){.part_pattern = grid, .impact_pattern = glass}));

    scree_pattern_destroy(grid);
    scree_pattern_destroy(glass);
    assert_int_equal(wall.now.part_count, 18 + 6);
    hit_and_check(&wall, (scree_impact){.at = {2.5, 1.5, 0.15}, .radius = 0.4});
    assert_that(wall.now.debris_count > 8);

    for (uint32_t i = 0; i < wall.now.debris_count; i++)
        assert_near(box_size(bounds_of_piece(wall.now.debris[i].piece)).z, WALL_SIZE.z, 1e-6);

    stop_watching(&wall);
}

TEST(a_structure_far_from_the_origin_breaks_as_well)
{
    test_shape shape = shape_box((vec3){0}, WALL_SIZE);
    scree_impact shot = cannonball;

    shape.origin = (vec3){3e6, 0, -4e6};
    shot.at = plus(shot.at, shape.origin);

    watched wall = watch(new_structure(new_solid(shape), on_the_ground((scree_structure_desc){0})));

    hit_and_check(&wall, shot);
    assert_that(wall.fallen_volume > 0.3 && wall.fallen_volume < 0.7);
    stop_watching(&wall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_wall_has_the_volume_of_its_solid_and_stands),
        cmocka_unit_test(a_wall_that_is_shot_through_keeps_its_rim),
        cmocka_unit_test(a_wall_that_is_shot_along_its_base_falls_as_one_body),
        cmocka_unit_test(a_wall_gives_way_before_the_last_of_its_base_is_gone),
        cmocka_unit_test(mass_is_kept_through_hundreds_of_impacts),
        cmocka_unit_test(an_impact_loses_what_it_breaks_out_and_the_shards_get_that),
        cmocka_unit_test(weak_impacts_and_misses_change_nothing),
        cmocka_unit_test(the_budget_keeps_the_largest_pieces),
        cmocka_unit_test(dust_is_dropped_by_default),
        cmocka_unit_test(debris_breaks_again_down_to_the_deepest_generation),
        cmocka_unit_test(a_free_ring_stays_whole_after_one_cut_and_parts_after_two),
        cmocka_unit_test(a_fallen_group_keeps_its_bonds_and_can_be_cut_in_two),
        cmocka_unit_test(patterns_of_your_own_make_the_parts_and_the_shards),
        cmocka_unit_test(a_structure_far_from_the_origin_breaks_as_well),
    };

    return RUN_TESTS(tests);
}

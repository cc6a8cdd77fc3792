/* The pieces of a fracture as bodies. */

#include "physics/support/yard.h"

static const body_state tumbling = {
    .at = {{100, -20, 30}, {0.5F, -0.5F, 0.5F, 0.5F}}, .velocity = {3, 1, -2}, .spin = {0.5, -2, 1}};

TEST(pieces_inherit_their_parents_place_and_motion)
{
    yard site = open_yard((yard_desc){.is_weightless = true});
    scree_solid *solid = decomposed_solid(&site, shape_moved(shape_l(), 1, (vec3){7, 8, 9}));
    scree_piece *whole = scree_piece_from_solid(solid, NULL);
    rubble_piece listed;
    body_id id;

    assert_ok(rubble_add_pieces(site.pile, &whole, 1, NULL, &id, NULL));
    assert_ok(body_set_state(site.scene.sim, id, &tumbling, NULL));
    assert_that(rubble_next_piece(site.pile, &(rubble_cursor){0}, &listed));

    body_info parent = body_of(&site.scene, id);
    totals before = totals_of_yard(&site);

    assert_that(rubble_remove(site.pile, id));
    uint32_t count = add_yard_shards(&site, solid, (scree_pattern_desc){.count = 20},
                                     &(matter_desc){.frame = listed.frame});
    totals after = totals_of_yard(&site);

    assert_int_equal(rubble_get_info(site.pile).debris_count, count);
    assert_near(after.mass, 3 * 2400, 0.1);
    assert_same_place(after.center, before.center, 1e-4);
    assert_same_place(after.momentum, before.momentum, 1e-4 * length_of(before.momentum));
    assert_near(after.kinetic_energy, before.kinetic_energy, 1e-4 * before.kinetic_energy);

    for (rubble_cursor cursor = {0}; rubble_next_piece(site.pile, &cursor, &listed);) {
        body_info shard = body_of(&site.scene, listed.body);

        assert_same_place(shard.state.velocity, velocity_at(&parent, shard.center), 1e-4);
        assert_same_place(shard.state.spin, tumbling.spin, 1e-4);
    }

    scree_piece_release(whole);
    close_yard(&site);
}

TEST(the_list_shows_each_piece_where_its_body_is)
{
    yard site = open_yard((yard_desc){.has_floor = true});
    matter_desc matter = {.frame = {.at.position.y = 3, .spin = {1, 2, 3}}, .traits.tag = 77};
    uint32_t count = add_yard_shards(&site, decomposed_solid(&site, shape_l()),
                                     (scree_pattern_desc){.count = 20}, &matter);
    uint64_t last_id = 0;
    rubble_piece listed;

    run_yard(&site, 1);

    for (rubble_cursor cursor = {0}; rubble_next_piece(site.pile, &cursor, &listed); count--) {
        assert_same_place(listed_center(&listed), body_of(&site.scene, listed.body).center, 1e-4);
        assert_int_equal(body_of(&site.scene, listed.body).tag, 77);
        assert_int_equal(listed.tag, 77);
        assert_that(listed.id > last_id);
        last_id = listed.id;
    }

    assert_int_equal(count, 0);
    close_yard(&site);
}

static void check_that_wall_stands(vec3 size, scree_pattern_desc cells, const matter_desc *matter)
{
    yard site = open_yard((yard_desc){.has_floor = true});
    uint32_t count =
        add_yard_shards(&site, decomposed_solid(&site, shape_box((vec3){0}, size)), cells, matter);
    rubble_piece listed;
    double furthest = 0;

    assert_that(count >= cells.count);
    run_yard(&site, 60);

    for (rubble_cursor cursor = {0}; rubble_next_piece(site.pile, &cursor, &listed);)
        furthest =
            greater(furthest, length_of(minus(listed_center(&listed), data_of_piece(listed.piece).center)));

    assert_near(furthest, 0, 0.02);
    assert_int_equal(simulation_get_info(site.scene.sim).awake_count, 0);
    close_yard(&site);
}

TEST(a_wall_of_loose_bricks_stands_for_a_minute)
{
    check_that_wall_stands((vec3){4, 2.5, 0.3},
                           (scree_pattern_desc){.kind = SCREE_PATTERN_BRICKS, .count = 100}, NULL);
}

/* Cells that lean out over an edge slide off any wall. These sites are a running bond, shaken within the
   wall's plane, so the cells go right through it, and those at the ends have beds that friction can hold. */
TEST(a_wall_of_loose_voronoi_cells_stands_for_a_minute)
{
    enum {
        COLUMNS = 6,
        ROWS = 10
    };

    for (uint64_t seed = 0; seed < 3; seed++) {
        random_stream random = {seed};
        vec3 sites[COLUMNS * ROWS];

        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                vec3 *site = &sites[row * COLUMNS + column];

                *site = random_point_near(&random, (vec3){0.25 + 0.5 * column, 0.125 + 0.25 * row, 0}, 0.04);
                site->z = 0;
            }
        }

        check_that_wall_stands((vec3){3, 2.5, 0.4}, sites_pattern(sites, COLUMNS * ROWS), NULL);
    }
}

TEST(a_wall_of_wholly_random_cells_stands_if_they_are_rough_enough)
{
    matter_desc rough = {.traits = {.surface.friction = 6, .has_surface = true}};

    check_that_wall_stands((vec3){4, 2.5, 0.5}, (scree_pattern_desc){.count = 40, .seed = 2}, &rough);
}

TEST(the_cap_drops_the_light_and_the_old)
{
    yard site = open_yard((yard_desc){.rubble.most_debris = 12, .is_weightless = true});
    scree_pattern_desc eighths = grid_pattern(2, 2, 2, 0.5);
    uint32_t counts[3] = {0};
    rubble_piece listed;

    add_yard_shards(&site, decomposed_solid(&site, shape_cube(1)), eighths, &(matter_desc){.density = 100});
    add_yard_shards(&site, decomposed_solid(&site, shape_cube(1)), (scree_pattern_desc){.count = 2},
                    &(matter_desc){.frame.at.position.x = 5, .density = 9000, .traits.tag = 1});
    run_yard(&site, 10);
    assert_near(rubble_get_info(site.pile).dropped_mass, 0, 0);

    add_yard_shards(&site, decomposed_solid(&site, shape_cube(1)), eighths,
                    &(matter_desc){.frame.at.position.x = 10, .density = 50, .traits.tag = 2});
    step_yard(&site);

    for (rubble_cursor cursor = {0}; rubble_next_piece(site.pile, &cursor, &listed);)
        counts[listed.tag]++;

    assert_memory_equal(counts, ((uint32_t[]){2, 2, 8}), sizeof counts);
    assert_int_equal(simulation_get_info(site.scene.sim).body_count, 12);
    assert_near(rubble_get_info(site.pile).dropped_mass, 75, 1e-3);
    assert_near(rubble_get_info(site.pile).mass, 9075, 0.1);
    close_yard(&site);
}

TEST(bad_pieces_add_nothing)
{
    yard site = open_yard((yard_desc){0});
    scree_solid *solid = decomposed_solid(&site, shape_cube(1));
    scree_piece *pieces[] = {scree_piece_from_solid(solid, NULL), NULL};
    scree_error error = {0};

    const matter_desc bad[] = {
        {.density = -1}, {.density = NAN}, {.frame.spin.x = NAN}, {.frame.depth = 1}, {.traits.drag = NAN}};

    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        rubble_add_pieces(site.pile, pieces, 1, &bad[i], NULL, &error);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    rubble_add_pieces(site.pile, pieces, 2, NULL, NULL, &error);
    assert_int_equal(error.element, 1);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(simulation_get_info(site.scene.sim).body_count, 0);
    assert_int_equal(rubble_get_info(site.pile).piece_count, 0);
    assert_that(!rubble_remove(site.pile, add_yard_ball(&site, 1, (body_desc){0})));

    scree_piece_release(pieces[0]);
    scree_solid_destroy(solid);
    close_yard(&site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_inherit_their_parents_place_and_motion),
        cmocka_unit_test(the_list_shows_each_piece_where_its_body_is),
        cmocka_unit_test(a_wall_of_loose_bricks_stands_for_a_minute),
        cmocka_unit_test(a_wall_of_loose_voronoi_cells_stands_for_a_minute),
        cmocka_unit_test(a_wall_of_wholly_random_cells_stands_if_they_are_rough_enough),
        cmocka_unit_test(the_cap_drops_the_light_and_the_old),
        cmocka_unit_test(bad_pieces_add_nothing),
    };

    return RUN_TESTS(tests);
}

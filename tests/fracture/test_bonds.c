/* Mass properties, bonds, and slivers that join their neighbours. */

#include "support/fracture/breaking.h"

static uint32_t bond_count_at(const breakage *broken, vec3 point)
{
    return data_of_piece(broken->pieces[index_of_piece_at(broken, point)]).bond_count;
}

TEST(a_box_has_the_mass_properties_of_a_box)
{
    test_shape bar = shape_box((vec3){0}, (vec3){2, 2, 3});
    bar.origin = (vec3){100, 200, 300};

    breakage broken = break_shape(bar, planes_pattern(&(scree_plane){{1, 0, 0}, 101}, 1), NULL);
    scree_piece_data piece =
        data_of_piece(broken.pieces[index_of_piece_at(&broken, (vec3){101.5, 201, 301})]);
    const double inertia[9] = {6.5, 0, 0, 0, 5, 0, 0, 0, 2.5};

    assert_near(piece.volume, 6, 1e-9);
    assert_same_place(piece.center, ((vec3){101.5, 201, 301.5}), 1e-9);

    for (int i = 0; i < 9; i++)
        assert_near(piece.inertia[i], inertia[i], 1e-9);

    assert_null(piece.collider);
    assert_false(piece.is_remainder);
    assert_same_place(piece.bonds[0].center, ((vec3){101, 201, 301.5}), 1e-9);
    finish_breakage(broken);
}

TEST(boxes_of_a_grid_are_bonded_across_faces_but_not_edges_or_corners)
{
    for (uint32_t across = 2; across <= 5; across++) {
        double side = 1.0 / across;
        breakage broken = break_shape(shape_cube(1), grid_pattern(across, across, across, side), NULL);
        uint32_t bond_count = 0;

        for (uint32_t i = 0; i < broken.count; i++) {
            scree_piece_data piece = data_of_piece(broken.pieces[i]);

            for (const scree_bond *bond = piece.bonds; bond < piece.bonds + piece.bond_count; bond++) {
                vec3 other = data_of_piece(broken.pieces[bond->neighbor]).center;

                assert_near(bond->area, side * side, 1e-6);
                assert_same_place(bond->normal, unit(minus(other, piece.center)), 1e-6);
                assert_same_place(bond->center, mix(piece.center, other, 0.5), 1e-6);
                bond_count++;
            }
        }

        assert_int_equal(bond_count, 6 * across * across * (across - 1));
        finish_breakage(broken);
    }
}

TEST(islands_of_one_cell_have_their_own_bonds)
{
    static const scree_plane planes[] = {{{1, 0, 0}, 1.5}, {{1, 0, 0}, 2.5}};
    breakage broken = break_shape(shape_ladder(3), planes_pattern(planes, 2), NULL);

    assert_int_equal(bond_count_at(&broken, (vec3){0.5, 0.5, 0.5}), 3);
    assert_int_equal(bond_count_at(&broken, (vec3){2, 3.5, 0.5}), 2);
    assert_near(finish_breakage(broken).bond_area, 2 * 6, 1e-9);
}

TEST(pieces_that_touch_in_two_places_have_one_bond)
{
    breakage broken = break_shape(shape_ladder(2), planes_pattern(&(scree_plane){{1, 0, 0}, 2}, 1), NULL);
    scree_piece_data left = data_of_piece(broken.pieces[index_of_piece_at(&broken, (vec3){0.5, 0.5, 0.5})]);

    assert_int_equal(left.bond_count, 1);
    assert_near(left.bonds[0].area, 2, 1e-9);
    assert_same_place(left.bonds[0].normal, ((vec3){1, 0, 0}), 1e-9);
    assert_same_place(left.bonds[0].center, ((vec3){2, 2.5, 0.5}), 1e-9);
    finish_breakage(broken);
}

TEST(faces_that_cancel_out_give_a_bond_no_normal)
{
    scree_fracture_desc hit = {.at = {1.5, 1.5, 1.5}, .radius = 0.1};
    vec3 sites[] = {{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    breakage broken = break_shape(shape_cube(3), sites_pattern(sites, COUNT_OF(sites)), &hit);
    scree_piece_data core = data_of_piece(broken.pieces[index_of_piece_at(&broken, hit.at)]);

    assert_int_equal(core.bond_count, 1);
    assert_near(core.bonds[0].area, 6, 1e-9);
    assert_near(length_of(core.bonds[0].normal), 0, 0);
    finish_breakage(broken);
}

TEST(a_small_piece_joins_the_neighbour_with_which_it_shares_the_most_area)
{
    static const scree_plane planes[] = {{{1, 0, 0}, 0.1}, {{0, 1, 0}, 1}};
    breakage broken =
        break_shape(shape_cube(4), planes_pattern(planes, 2), &(scree_fracture_desc){.min_volume = 0.5});
    uint32_t joined = index_of_piece_at(&broken, (vec3){0.05, 0.5, 2});

    assert_int_equal(broken.count, 3);
    assert_int_equal(index_of_piece_at(&broken, (vec3){2, 0.5, 2}), joined);
    assert_near(data_of_piece(broken.pieces[joined]).volume, 16, 1e-6);

    breakage apart = break_shape(shape_cube(4), planes_pattern(planes, 2), NULL);
    uint32_t larger = index_of_piece_at(&apart, (vec3){2, 0.5, 2});

    assert_int_equal(apart.count, 4);
    assert_int_equal(data_of_piece(broken.pieces[joined]).cell, data_of_piece(apart.pieces[larger]).cell);

    finish_breakage(apart);
    finish_breakage(broken);
}

TEST(no_piece_is_left_under_the_least_volume)
{
    static const double volumes[] = {0.05, 0.5, 3};
    scree_solid *solid = new_solid(shape_torus(2, 0.7, 24, 12));

    for (int32_t kind = 0; kind < SEEDED_KIND_COUNT; kind++) {
        for (size_t i = 0; i < COUNT_OF(volumes); i++) {
            scree_fracture_desc hit = {.at = {2, 0, 0}, .min_volume = volumes[i]};
            piece_tally tally =
                finish_breakage(break_solid(solid, (scree_pattern_desc){.kind = kind, .count = 80}, &hit));

            assert_that(tally.least_volume >= volumes[i] * (1 - 1e-6));
            assert_that(tally.pieces > 1 || volumes[i] > 1);
        }
    }

    scree_solid_destroy(solid);
}

TEST(when_all_pieces_join_the_solid_is_as_it_was)
{
    piece_tally tally = finish_breakage(break_shape(shape_cube(1), (scree_pattern_desc){.count = 30},
                                                    &(scree_fracture_desc){.min_volume = 2}));

    assert_int_equal(tally.pieces, 1);
    assert_int_equal(tally.triangles, 12);
}

TEST(a_small_part_that_touches_nothing_is_kept)
{
    test_shape parts = shape_cube(1);
    shape_append(&parts, shape_box((vec3){2, 0, 0}, (vec3){2.01, 0.01, 0.01}));

    piece_tally tally = finish_breakage(
        break_shape(parts, grid_pattern(2, 1, 1, 0.5), &(scree_fracture_desc){.min_volume = 0.1}));

    assert_int_equal(tally.pieces, 3);
}

/* The plane takes much of one arm of a U, and the given share of a unit cube from the other. */
static uint32_t pieces_of_u(double tip)
{
    test_shape u = shape_of_cubes(3, 3, 1, "####.##..");
    return finish_breakage(break_shape(u, planes_pattern(&(scree_plane){{0, 1, 0}, 2 - tip}, 1), NULL))
        .pieces;
}

TEST(a_further_island_of_a_cell_joins_a_neighbour_only_if_it_is_a_crumb)
{
    assert_int_equal(pieces_of_u(0.002), 2);
    assert_int_equal(pieces_of_u(0.004), 3);
}

TEST(a_slice_that_is_too_thin_for_floats_joins_a_neighbour)
{
    for (int exponent = 5; exponent <= 60; exponent++) {
        const double gap = ldexp(1, -exponent);
        const scree_plane planes[] = {{{1, 0.3, 0.1}, 0.6}, {{1, 0.3, 0.1}, 0.6 + gap}, {{1, 0, 0}, 1 - gap}};
        piece_tally tally = finish_breakage(break_shape(shape_cube(1), planes_pattern(planes, 3), NULL));

        assert_in_range(tally.pieces, exponent < 16 ? 4 : 2, exponent > 28 ? 2 : 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_the_mass_properties_of_a_box),
        cmocka_unit_test(boxes_of_a_grid_are_bonded_across_faces_but_not_edges_or_corners),
        cmocka_unit_test(islands_of_one_cell_have_their_own_bonds),
        cmocka_unit_test(pieces_that_touch_in_two_places_have_one_bond),
        cmocka_unit_test(faces_that_cancel_out_give_a_bond_no_normal),
        cmocka_unit_test(a_small_piece_joins_the_neighbour_with_which_it_shares_the_most_area),
        cmocka_unit_test(no_piece_is_left_under_the_least_volume),
        cmocka_unit_test(when_all_pieces_join_the_solid_is_as_it_was),
        cmocka_unit_test(a_small_part_that_touches_nothing_is_kept),
        cmocka_unit_test(a_further_island_of_a_cell_joins_a_neighbour_only_if_it_is_a_crumb),
        cmocka_unit_test(a_slice_that_is_too_thin_for_floats_joins_a_neighbour),
    };

    return RUN_TESTS(tests);
}

/* Cuts that meet the solid or each other exactly, and solids that are awkward in shape, size or place. */

#include "support/fracture/breaking.h"

static void assert_clean(piece_tally tally, uint32_t pieces)
{
    assert_int_equal(tally.pieces, pieces);
    assert_int_equal(tally.branching_edges, 0);
    assert_int_equal(tally.flat_triangles, 0);
}

static piece_tally slice(test_shape shape, const scree_plane *planes, size_t count)
{
    return finish_breakage(break_shape(shape, planes_pattern(planes, count), NULL));
}

static piece_tally halve(test_shape shape, vec3 normal, double offset)
{
    return slice(shape, &(scree_plane){normal, offset}, 1);
}

static void assert_gives_the_grids_boxes(double side, uint32_t divisions, uint32_t across)
{
    const double spacing = side / across;
    const scree_pattern_desc grid = grid_pattern(across, across, across, spacing);
    const vec3 reach = {spacing / 2, spacing / 2, spacing / 2};
    breakage broken =
        break_shape(shape_divided_box((vec3){0}, (vec3){side, side, side}, divisions), grid, NULL);

    assert_clean(broken.tally, grid.site_count);

    for (uint32_t i = 0; i < broken.count; i++) {
        mesh_survey mesh = survey_piece(broken.pieces[i]);
        scree_box bounds = bounds_of_piece(broken.pieces[i]);
        vec3 site = grid.sites[data_of_piece(broken.pieces[i]).cell];

        assert_int_equal(mesh.points, 8);
        assert_int_equal(mesh.data.triangle_count, 12);
        assert_same_place(bounds.min, minus(site, reach), 1e-7 * side);
        assert_same_place(bounds.max, plus(site, reach), 1e-7 * side);
        assert_near(mesh.volume / (spacing * spacing * spacing), 1, 1e-5);
    }

    finish_breakage(broken);
}

TEST(a_cube_on_a_regular_grid_gives_the_grids_boxes)
{
    assert_gives_the_grids_boxes(2, 1, 2);
    assert_gives_the_grids_boxes(4, 1, 4);
    assert_gives_the_grids_boxes(3, 1, 3);
}

TEST(a_grid_that_floats_cannot_hold_gives_its_boxes_too)
{
    for (uint32_t across = 3; across <= 10; across++)
        assert_gives_the_grids_boxes(1, 1, across);
}

TEST(a_cube_of_many_triangles_gives_the_same_boxes)
{
    for (uint32_t divisions = 2; divisions <= 6; divisions++)
        for (uint32_t across = 2; across <= 4; across++)
            assert_gives_the_grids_boxes(1, divisions, across);
}

TEST(a_grid_whose_cells_only_touch_the_cube_makes_no_pieces_of_them)
{
    breakage broken =
        break_shape(shape_box((vec3){1, 1, 1}, (vec3){3, 3, 3}), grid_pattern(4, 4, 4, 1), NULL);

    assert_int_equal(broken.cell_count, 8);
    assert_int_equal(broken.tally.triangles, 8 * 12);
    assert_clean(finish_breakage(broken), 8);
}

TEST(a_plane_through_three_corners_cuts_off_a_tetrahedron)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        piece_tally tally = halve(shape_cube(1), (vec3){sign, sign, sign}, sign);

        assert_clean(tally, 2);
        assert_int_equal(tally.points, 4 + 7);
        assert_near(tally.least_volume, 1.0 / 6, 1e-12);
    }
}

TEST(a_plane_along_two_edges_gives_two_prisms)
{
    static const scree_plane planes[] = {{{1, -1, 0}, 0}, {{-1, 1, 0}, 0}, {{1, 1, 0}, 1},
                                         {{0, 1, -1}, 0}, {{0, 1, 1}, 1},  {{-1, 0, -1}, -1}};

    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        piece_tally tally = slice(shape_cube(1), &planes[i], 1);

        assert_clean(tally, 2);
        assert_int_equal(tally.triangles, 2 * 8);
        assert_near(tally.least_volume, 0.5, 1e-12);
    }
}

TEST(a_plane_that_only_touches_a_face_an_edge_or_a_corner_cuts_nothing)
{
    static const scree_plane planes[] = {{{1, 0, 0}, 0}, {{1, 0, 0}, 1}, {{0, 1, 0}, 1}, {{0, 0, 1}, 0},
                                         {{1, 1, 0}, 0}, {{1, 1, 0}, 2}, {{1, 1, 1}, 0}, {{1, 1, 1}, 3}};

    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            piece_tally tally = halve(shape_cube(1), scaled(planes[i].normal, sign), planes[i].offset * sign);

            assert_clean(tally, 1);
            assert_int_equal(tally.triangles, 12);
            assert_near(tally.cut_area, 0, 0);
        }
    }

    assert_clean(slice(shape_cube(1), planes, COUNT_OF(planes)), 1);
}

TEST(a_plane_in_the_inner_face_of_an_l_leaves_no_fin)
{
    static const scree_plane planes[] = {{{1, 0, 0}, 1}, {{-1, 0, 0}, -1}, {{0, 1, 0}, 1}, {{0, -1, 0}, -1}};

    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        piece_tally tally = slice(shape_l(), &planes[i], 1);

        assert_clean(tally, 2);
        assert_in_range(tally.triangles, 2 * 12, 28 + 2 * 2); /* the L's own, and the cut's */
        assert_near(tally.least_volume, 1, 1e-12);
        assert_near(tally.cut_area, 2, 1e-12);
    }
}

TEST(a_plane_along_the_inner_edge_of_an_l_parts_its_arms)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        assert_clean(halve(shape_l(), (vec3){sign, -sign, 0}, 0), 2);
        assert_clean(halve(shape_l(), (vec3){sign, sign, 0}, 2 * sign), 3);
    }
}

TEST(six_planes_through_one_diagonal_and_the_centre_give_equal_wedges)
{
    static const scree_plane planes[] = {{{1, -1, 0}, 0}, {{0, 1, -1}, 0}, {{1, 0, -1}, 0},
                                         {{1, 1, 0}, 1},  {{0, 1, 1}, 1},  {{1, 0, 1}, 1}};

    piece_tally about_the_diagonal = slice(shape_cube(1), planes, 3);
    assert_clean(about_the_diagonal, 6);
    assert_int_equal(about_the_diagonal.triangles, 6 * 4);

    piece_tally about_the_centre = slice(shape_cube(1), planes, 6);
    assert_clean(about_the_centre, 24);
    assert_int_equal(about_the_centre.triangles, 24 * 4);
    assert_near(about_the_centre.least_volume, 1.0 / 24, 1e-12);
}

TEST(a_plane_given_twice_cuts_once)
{
    static const scree_plane planes[] = {{{1, 0, 0}, 0.5}, {{2, 0, 0}, 1}, {{-1, 0, 0}, -0.5}};
    assert_clean(slice(shape_cube(1), planes, COUNT_OF(planes)), 2);
}

TEST(a_sphere_parts_evenly_on_its_planes_of_symmetry)
{
    static const scree_plane planes[] = {{{0, 1, 0}, 0}, {{1, 0, 0}, 0}, {{0, 0, -1}, 0}};

    for (uint32_t count = 1; count <= 3; count++) {
        piece_tally tally = slice(shape_sphere(1, 16), planes, count);

        assert_clean(tally, 1U << count);
        assert_near(tally.least_volume, tally.volume / tally.pieces, 1e-6);
    }
}

TEST(a_torus_parts_on_its_planes_of_symmetry_and_where_a_plane_touches_its_hole)
{
    assert_clean(halve(shape_torus(2, 1, 16, 8), (vec3){0, 1, 0}, 0), 2);
    assert_clean(halve(shape_torus(2, 1, 16, 8), (vec3){1, 0, 0}, 0), 2);
    assert_clean(halve(shape_torus(2, 1, 16, 8), (vec3){0, 1, 0}, 1), 1);
    assert_clean(halve(shape_torus(2, 1, 16, 8), (vec3){1, 0, 0}, 1), 2);
    assert_clean(halve(shape_torus(2, 1, 16, 8), (vec3){-1, 0, 0}, -1), 2);
}

TEST(a_cross_section_keeps_its_two_holes)
{
    piece_tally tally = halve(shape_plate_with_two_holes(), (vec3){0, 0, 1}, 0.5);

    assert_clean(tally, 2);
    assert_near(tally.cut_area, 2 * 13, 1e-12);

    /* Each half has the 24 points of a face that was not touched, and the 12 corners of the cut. */
    assert_int_equal(tally.points, 2 * (24 + 12));
}

TEST(a_cross_section_keeps_an_island_inside_a_hole)
{
    test_shape nest = shape_hollow_ball(3, 2, 16);
    shape_append(&nest, shape_hollow_ball(1.5, 1, 12));

    assert_clean(halve(nest, (vec3){0.1, 1, 0.2}, 0.3), 4);
}

TEST(a_ladder_falls_into_rails_and_rungs)
{
    static const scree_plane through_the_rungs[] = {{{1, 0, 0}, 1.25}, {{1, 0, 0}, 2.75}};
    static const scree_plane along_the_rails[] = {{{1, 0, 0}, 1}, {{1, 0, 0}, 3}};

    breakage broken = break_shape(shape_ladder(5), planes_pattern(through_the_rungs, 2), NULL);
    assert_int_equal(broken.cell_count, 3);
    assert_near(broken.tally.least_volume, 1.5, 1e-12);
    assert_clean(finish_breakage(broken), 2 + 5);

    piece_tally flush = slice(shape_ladder(5), along_the_rails, 2);
    assert_clean(flush, 2 + 5);
    assert_near(flush.least_volume, 2, 1e-12);
    assert_near(flush.cut_area, 2 * 10, 1e-12);
}

TEST(a_cavity_stays_with_the_piece_around_it)
{
    breakage broken =
        break_shape(shape_hollow_ball(2, 1, 16), planes_pattern(&(scree_plane){{0, 1, 0}, 1.5}, 1), NULL);
    uint32_t lower = index_of_piece_at(&broken, (vec3){0.1, -1.5, 0.1});

    assert_int_equal(survey_piece(broken.pieces[lower]).cavities, 1);
    assert_int_equal(broken.tally.cavities, 1);
    assert_clean(finish_breakage(broken), 2);
}

TEST(each_island_in_a_cell_keeps_its_own_cavity)
{
    test_shape balls = shape_hollow_ball(2, 1, 12);
    shape_append(&balls, shape_moved(shape_hollow_ball(2, 0.5, 12), 1, (vec3){5, 0, 0}));
    shape_append(&balls, shape_hollow_ball(0.7, 0.4, 8));

    breakage broken = break_shape(balls, planes_pattern(&(scree_plane){{0, 1, 0}, 9}, 1), NULL);

    for (uint32_t i = 0; i < broken.count; i++)
        assert_int_equal(survey_piece(broken.pieces[i]).cavities, 1);

    assert_clean(finish_breakage(broken), 3);
}

TEST(a_cavity_in_a_cell_that_reaches_no_outside_is_kept)
{
    test_shape block = shape_cube(3);
    shape_append(&block, shape_moved(shape_inside_out(shape_sphere(0.25, 8)), 1, (vec3){1.5, 1.5, 1.5}));

    piece_tally tally = finish_breakage(break_shape(block, grid_pattern(3, 3, 3, 1), NULL));
    assert_clean(tally, 27);
    assert_int_equal(tally.cavities, 1);
}

TEST(a_cavity_that_grazes_a_border_is_not_lost)
{
    const scree_pattern_desc around = grid_pattern(3, 3, 3, 1);
    const vec3 center = {1.5, 1.5, 1.5};

    for (uint32_t i = 0; i < around.site_count; i++) {
        vec3 normal = minus(around.sites[i], center);
        double middle = dot(normal, center), reach = taxicab_norm(normal) / 2;

        for (int side = -1; side <= 1 && reach > 0; side += 2) {
            test_shape block = shape_of_cubes(3, 3, 3, "#############.#############");
            piece_tally tally = halve(block, normal, middle + side * reach);

            assert_int_equal(tally.pieces, 2);
            assert_near(tally.volume, 26, 1e-6);
        }
    }
}

TEST(a_hollow_ball_that_is_cut_through_has_no_cavity_left)
{
    piece_tally tally = halve(shape_hollow_ball(2, 1, 16), (vec3){0, 1, 0}, 0);

    assert_clean(tally, 2);
    assert_int_equal(tally.cavities, 0);
}

static void assert_breaks_in_every_pattern(test_shape shape)
{
    scree_solid *solid = new_solid(shape);
    scree_fracture_desc hit = {.at = info_of_solid(solid).center};

    for (int32_t kind = 0; kind < SEEDED_KIND_COUNT; kind++) {
        breakage broken =
            break_solid(solid, (scree_pattern_desc){.kind = kind, .count = 30, .seed = 5}, &hit);

        assert_int_equal(broken.cell_count, 30);
        finish_breakage(broken);
    }

    scree_solid_destroy(solid);
}

TEST(size_does_not_matter)
{
    static const double sizes[] = {1e-9, 1e-3, 1e4, 1e9};

    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_breaks_in_every_pattern(shape_moved(shape_torus(0.35, 0.15, 24, 12), sizes[i], (vec3){0}));
}

TEST(an_origin_far_away_does_not_matter)
{
    test_shape torus = shape_torus(2, 1, 24, 12);
    torus.origin = (vec3){6.4e6, -1e7, 3e8};
    assert_breaks_in_every_pattern(torus);
}

/* Floats are 1/128 apart out there. */
TEST(positions_far_from_their_origin_do_not_matter)
{
    assert_breaks_in_every_pattern(shape_moved(shape_torus(2, 1, 24, 12), 1, (vec3){1e5, -1e5, 1e5}));
}

TEST(a_thin_pane_and_a_thin_rod_break)
{
    assert_breaks_in_every_pattern(shape_box((vec3){-1, -1, 0}, (vec3){1, 1, 0.002}));
    assert_breaks_in_every_pattern(shape_box((vec3){0, 0, -5}, (vec3){0.01, 0.01, 5}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_on_a_regular_grid_gives_the_grids_boxes),
        cmocka_unit_test(a_grid_that_floats_cannot_hold_gives_its_boxes_too),
        cmocka_unit_test(a_cube_of_many_triangles_gives_the_same_boxes),
        cmocka_unit_test(a_grid_whose_cells_only_touch_the_cube_makes_no_pieces_of_them),
        cmocka_unit_test(a_plane_through_three_corners_cuts_off_a_tetrahedron),
        cmocka_unit_test(a_plane_along_two_edges_gives_two_prisms),
        cmocka_unit_test(a_plane_that_only_touches_a_face_an_edge_or_a_corner_cuts_nothing),
        cmocka_unit_test(a_plane_in_the_inner_face_of_an_l_leaves_no_fin),
        cmocka_unit_test(a_plane_along_the_inner_edge_of_an_l_parts_its_arms),
        cmocka_unit_test(six_planes_through_one_diagonal_and_the_centre_give_equal_wedges),
        cmocka_unit_test(a_plane_given_twice_cuts_once),
        cmocka_unit_test(a_sphere_parts_evenly_on_its_planes_of_symmetry),
        cmocka_unit_test(a_torus_parts_on_its_planes_of_symmetry_and_where_a_plane_touches_its_hole),
        cmocka_unit_test(a_cross_section_keeps_its_two_holes),
        cmocka_unit_test(a_cross_section_keeps_an_island_inside_a_hole),
        cmocka_unit_test(a_ladder_falls_into_rails_and_rungs),
        cmocka_unit_test(a_cavity_stays_with_the_piece_around_it),
        cmocka_unit_test(each_island_in_a_cell_keeps_its_own_cavity),
        cmocka_unit_test(a_cavity_in_a_cell_that_reaches_no_outside_is_kept),
        cmocka_unit_test(a_cavity_that_grazes_a_border_is_not_lost),
        cmocka_unit_test(a_hollow_ball_that_is_cut_through_has_no_cavity_left),
        cmocka_unit_test(size_does_not_matter),
        cmocka_unit_test(an_origin_far_away_does_not_matter),
        cmocka_unit_test(positions_far_from_their_origin_do_not_matter),
        cmocka_unit_test(a_thin_pane_and_a_thin_rod_break),
    };

    return RUN_TESTS(tests);
}

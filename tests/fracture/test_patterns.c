/* Each kind of pattern, and where a fracture puts it. */

#include "core/random.h"
#include "support/fracture/breaking.h"

#include <string.h>

static test_shape pane(void)
{
    return shape_box((vec3){-2, -2, -0.1}, (vec3){2, 2, 0.1});
}

static test_shape block(void)
{
    return shape_box((vec3){-1, -1, -1}, (vec3){1, 1, 1});
}

TEST(as_many_cells_as_were_asked_for_hold_material)
{
    static const uint32_t counts[] = {1, 2, 3, 7, 50, 120};
    test_shape shapes[] = {block(), shape_torus(3, 0.4, 24, 8), shape_ladder(4),
                           shape_hollow_ball(1, 0.9, 12)};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        scree_solid *solid = new_solid(shapes[i]);
        scree_fracture_desc hit = {.at = {0.5, 0.25, 0.5}};

        for (int32_t kind = 0; kind < SEEDED_KIND_COUNT; kind++) {
            for (size_t k = 0; k < COUNT_OF(counts); k++) {
                breakage broken = break_solid(
                    solid, (scree_pattern_desc){.kind = kind, .count = counts[k], .seed = k}, &hit);

                if (broken.cell_count != counts[k])
                    fail_with("shape %zu, kind %d: %u of %u cells", i, kind, broken.cell_count, counts[k]);

                finish_breakage(broken);
            }
        }

        scree_solid_destroy(solid);
    }
}

TEST(without_descriptors_32_cells_fill_the_cube_from_minus_one_to_one)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_solid *solid = solid_of_shape(context, block());
    scree_pattern *pattern = scree_pattern_create(context, NULL, NULL);
    scree_fracture *fracture = scree_fracture_create(solid, pattern, NULL, NULL);

    assert_int_equal(assert_pieces_are_sound(solid, NULL, fracture).pieces, 32);

    scree_context_destroy(context);
    scree_pattern_destroy(pattern);
    scree_solid_destroy(solid);
    scree_fracture_destroy(fracture);
}

TEST(cells_fill_their_bounds_and_the_outermost_go_on_for_ever)
{
    const scree_box bounds = {{-1, -2, -3}, {4, 2, 1}};

    for (int32_t kind = 0; kind < SEEDED_KIND_COUNT; kind++) {
        scree_pattern_desc cells = {.kind = kind, .count = 40, .bounds = bounds};
        test_shape far_larger = shape_moved(block(), 500, (vec3){0});
        test_shape far_away = shape_moved(block(), 1, (vec3){300, 20, -100});

        assert_int_equal(finish_breakage(break_shape(shape_box(bounds.min, bounds.max), cells, NULL)).pieces,
                         40);
        assert_int_equal(finish_breakage(break_shape(far_larger, cells, NULL)).remainders, 0);
        assert_int_equal(finish_breakage(break_shape(far_away, cells, NULL)).remainders, 0);
    }
}

TEST(the_seed_decides_the_cells)
{
    scree_solid *solid = new_solid(block());

    for (int32_t kind = 0; kind < SCREE_PATTERN_BRICKS; kind++) {
        uint64_t hashes[3];

        for (uint32_t i = 0; i < 3; i++)
            hashes[i] = hash_and_destroy(
                new_fracture(solid, (scree_pattern_desc){.kind = kind, .seed = i % 2}, NULL));

        assert_int_equal(hashes[0], hashes[2]);
        assert_int_not_equal(hashes[0], hashes[1]);
    }

    scree_solid_destroy(solid);
}

/* Of the pieces whose centres lie in this range of distances. */
static double mean_volume(const breakage *broken, vec3 from, double nearest, double farthest)
{
    double volume = 0, count = 0;

    for (uint32_t i = 0; i < broken->count; i++) {
        scree_piece_data piece = data_of_piece(broken->pieces[i]);
        double distance = length_of(minus(piece.center, from));

        if (distance >= nearest && distance <= farthest) {
            volume += piece.volume;
            count++;
        }
    }

    assert_that(count > 0);
    return volume / count;
}

TEST(uniform_cells_are_even_and_clustered_ones_grow_away_from_the_impact)
{
    const scree_fracture_desc hit = {.at = {1, 0.5, 0}};

    breakage even = break_shape(block(), (scree_pattern_desc){.count = 200}, &hit);
    assert_near(mean_volume(&even, hit.at, 0, 0.7) / mean_volume(&even, hit.at, 1.5, 9), 1, 0.5);
    finish_breakage(even);

    breakage graded =
        break_shape(block(), (scree_pattern_desc){.kind = SCREE_PATTERN_CLUSTERED, .count = 200}, &hit);
    assert_that(5 * mean_volume(&graded, hit.at, 0, 0.7) < mean_volume(&graded, hit.at, 1.5, 9));
    finish_breakage(graded);
}

static void assert_cells_run_along(test_shape shape, vec3 axis, vec3 expected)
{
    scree_pattern_desc glass = {.kind = SCREE_PATTERN_RADIAL, .count = 60, .axis = axis};
    breakage broken = break_shape(shape, glass, NULL);

    for (uint32_t i = 0; i < broken.count; i++) {
        scree_piece_data piece = data_of_piece(broken.pieces[i]);

        for (uint32_t k = 0; k < piece.bond_count; k++)
            assert_near(dot(piece.bonds[k].normal, unit(expected)), 0, 1e-3);
    }

    assert_that(mean_volume(&broken, (vec3){0}, 0, 0.6) < mean_volume(&broken, (vec3){0}, 0.9, 9));
    finish_breakage(broken);
}

TEST(radial_cells_run_right_through_along_their_axis)
{
    assert_cells_run_along(pane(), (vec3){0}, (vec3){0, 0, 1});
    assert_cells_run_along(shape_box((vec3){-0.1, -2, -2}, (vec3){0.1, 2, 2}), (vec3){0}, (vec3){1, 0, 0});
    assert_cells_run_along(block(), (vec3){1, 2, 3}, (vec3){1, 2, 3});
}

static vec3 mean_splinter_size(test_shape shape, vec3 axis)
{
    scree_pattern_desc wood = {.kind = SCREE_PATTERN_SPLINTERS, .count = 60, .axis = axis};
    breakage broken = break_shape(shape, wood, NULL);
    vec3 sum = {0};

    for (uint32_t i = 0; i < broken.count; i++)
        sum = plus(sum, box_size(bounds_of_piece(broken.pieces[i])));

    return scaled(sum, 1.0 / finish_breakage(broken).pieces);
}

TEST(splinters_are_long_along_their_axis)
{
    vec3 along_the_beam = mean_splinter_size(shape_box((vec3){-1, -3, -1}, (vec3){1, 3, 1}), (vec3){0});
    assert_that(along_the_beam.y > 2 * greater(along_the_beam.x, along_the_beam.z));

    vec3 as_asked = mean_splinter_size(block(), (vec3){0, 0, 5});
    assert_that(as_asked.z > 2 * greater(as_asked.x, as_asked.y));
}

TEST(bricks_are_boxes_that_overlap_those_of_the_course_below)
{
    breakage wall =
        break_shape(pane(), (scree_pattern_desc){.kind = SCREE_PATTERN_BRICKS, .count = 60}, NULL);
    uint32_t bridging = 0;

    for (uint32_t i = 0; i < wall.count; i++) {
        scree_piece_data brick = data_of_piece(wall.pieces[i]);
        vec3 size = box_size(bounds_of_piece(wall.pieces[i]));
        uint32_t below = 0;

        for (uint32_t k = 0; k < brick.bond_count; k++)
            below += brick.bonds[k].normal.y < -0.999;

        assert_near(brick.volume / (size.x * size.y * size.z), 1, 1e-4);
        bridging += below >= 2;
    }

    assert_that(bridging > wall.count / 2);
    finish_breakage(wall);
}

static vec3 rotated(vec3 point, const double quaternion[4])
{
    vec3 axis = {quaternion[0], quaternion[1], quaternion[2]};
    double square = dot(axis, axis) + quaternion[3] * quaternion[3];
    vec3 turn = cross(axis, plus(cross(axis, point), scaled(point, quaternion[3])));

    return square > 0 ? plus(point, scaled(turn, 2 / square)) : point;
}

static vec3 in_pattern_space(vec3 point, const scree_fracture_desc *hit)
{
    const double *q = hit->rotation;
    vec3 p = rotated(minus(point, hit->at), (double[]){-q[0], -q[1], -q[2], q[3]});

    return (vec3){hit->scale.x != 0 ? p.x / hit->scale.x : p.x, hit->scale.y != 0 ? p.y / hit->scale.y : p.y,
                  hit->scale.z != 0 ? p.z / hit->scale.z : p.z};
}

static void assert_pieces_lie_in_their_cells(const scree_fracture_desc *hit)
{
    random_stream random = {3};
    vec3 sites[25];

    for (size_t i = 0; i < COUNT_OF(sites); i++) {
        sites[i].x = random_between(&random, -1, 1);
        sites[i].y = random_between(&random, -1, 1);
        sites[i].z = random_between(&random, -1, 1);
    }

    breakage broken = break_shape(shape_sphere(2, 12), sites_pattern(sites, COUNT_OF(sites)), hit);
    assert_that(broken.count > 10);

    for (uint32_t i = 0; i < broken.count; i++) {
        scree_mesh_data mesh = survey_piece(broken.pieces[i]).data;
        vec3 site = sites[data_of_piece(broken.pieces[i]).cell];

        for (uint32_t corner = 0; corner < 3 * mesh.triangle_count; corner++) {
            vec3 point = in_pattern_space(world_corner(&mesh, corner / 3, corner % 3), hit);

            for (size_t k = 0; k < COUNT_OF(sites); k++)
                assert_that(length_of(minus(point, site)) < length_of(minus(point, sites[k])) + 1e-4);
        }
    }

    finish_breakage(broken);
}

TEST(a_pattern_is_scaled_then_turned_then_moved)
{
    static const scree_fracture_desc hits[] = {
        {.at = {0, 0, 0}},
        {.at = {0.5, -0.3, 0.7}},
        {.rotation = {1, 2, 3, 4}},
        {.scale = {0.3, 0, 2}},
        {.at = {0.5, -0.3, 0.7}, .rotation = {-1e-30, 2e-30, 1e-30, 3e-30}, .scale = {2, 0.25, 0.7}},
    };

    for (size_t i = 0; i < COUNT_OF(hits); i++)
        assert_pieces_lie_in_their_cells(&hits[i]);
}

TEST(planes_are_placed_as_sites_are)
{
    const scree_plane plane = {{3, 3, 0}, 1.5};
    const scree_fracture_desc hit = {.at = {0.1, 0, 0.2}, .rotation = {1, 0, 2, 5}, .scale = {0.5, 2, 1}};
    breakage broken = break_shape(block(), planes_pattern(&plane, 1), &hit);
    scree_mesh_data mesh = survey_piece(broken.pieces[0]).data;

    for (uint32_t i = 0; i < 3 * mesh.triangle_count; i++)
        if (mesh.materials[i / 3] == broken.inside_material)
            assert_near(dot(plane.normal, in_pattern_space(world_corner(&mesh, i / 3, i % 3), &hit)), 1.5,
                        1e-5);

    assert_int_equal(finish_breakage(broken).pieces, 2);
}

TEST(one_site_or_sites_in_a_line_or_a_plane_make_slabs_and_columns)
{
    assert_int_equal(finish_breakage(break_shape(shape_cube(4), grid_pattern(1, 1, 1, 1), NULL)).triangles,
                     12);
    assert_int_equal(finish_breakage(break_shape(shape_cube(4), grid_pattern(1, 4, 1, 1), NULL)).triangles,
                     4 * 12);
    assert_int_equal(finish_breakage(break_shape(shape_cube(4), grid_pattern(4, 1, 4, 1), NULL)).triangles,
                     16 * 12);
}

TEST(hundreds_of_cells_may_share_one_triangle)
{
    piece_tally slabs = finish_breakage(break_shape(shape_cube(4), grid_pattern(256, 1, 1, 1 / 64.0), NULL));
    breakage pane =
        break_shape(shape_cube(4), (scree_pattern_desc){.kind = SCREE_PATTERN_RADIAL, .count = 1000}, NULL);

    assert_int_equal(slabs.pieces, 256);
    assert_int_equal(pane.cell_count, 1000);
    finish_breakage(pane);
}

TEST(sites_that_nearly_coincide_or_lie_far_off_still_cut)
{
    static const vec3 close[] = {{0.5, 0.5, 0.5}, {0.5 + 1e-6, 0.5, 0.5}, {0.5, 9, 0.5}};
    static const vec3 far[] = {{0.5, -1e5, 0.5}, {0.5, 1e5 + 1, 0.5}};

    assert_near(finish_breakage(break_shape(shape_cube(1), sites_pattern(close, 3), NULL)).least_volume, 0.5,
                1e-4);
    assert_near(finish_breakage(break_shape(shape_cube(1), sites_pattern(far, 2), NULL)).least_volume, 0.5,
                1e-4);
}

/* Breaks a cube of 4 by convex cells that are boxes. */
static breakage break_by_boxes(const scree_box *boxes, uint32_t count)
{
    static const uint32_t sizes[] = {6, 6};
    scree_plane planes[12];

    for (uint32_t i = 0; i < count; i++) {
        vec3 min = boxes[i].min, max = boxes[i].max;
        const scree_plane sides[] = {{{-1, 0, 0}, -min.x},   {{0, -1, 0}, -min.y}, {{0, 0, -1}, -min.z},
                                     {{2, 0, 0}, 2 * max.x}, {{0, 1, 0}, max.y},   {{0, 0, 1}, max.z}};

        memcpy(&planes[6 * i], sides, sizeof sides);
    }

    scree_pattern_desc cells = {.kind = SCREE_PATTERN_CELLS,
                                .planes = planes,
                                .plane_count = 6 * count,
                                .cell_sizes = sizes,
                                .cell_count = count};

    return break_shape(shape_cube(4), cells, NULL);
}

static scree_piece_data piece_at(const breakage *broken, vec3 point)
{
    return data_of_piece(broken->pieces[index_of_piece_at(broken, point)]);
}

TEST(convex_cells_that_fill_the_solid_leave_no_remainder)
{
    static const scree_box boxes[] = {{{0, 0, 0}, {1, 4, 4}}, {{1, 0, 0}, {4, 4, 4}}};
    piece_tally tally = finish_breakage(break_by_boxes(boxes, 2));

    assert_int_equal(tally.pieces, 2);
    assert_int_equal(tally.remainders, 0);
    assert_int_equal(tally.triangles, 24);
}

TEST(the_earlier_of_two_convex_cells_wins_and_the_rest_remains)
{
    static const scree_box boxes[] = {{{-1, -1, -1}, {2, 2, 2}}, {{1, 1, 1}, {3, 3, 5}}};
    breakage broken = break_by_boxes(boxes, 2);

    scree_piece_data first = piece_at(&broken, (vec3){1.5, 1.5, 1.5});
    scree_piece_data second = piece_at(&broken, (vec3){2.5, 2.5, 2.5});
    scree_piece_data rest = piece_at(&broken, (vec3){3.5, 0.5, 0.5});

    assert_that(first.cell == 0 && !first.is_remainder && second.cell == 1 && !second.is_remainder);
    assert_that(rest.is_remainder);
    assert_near(first.volume, 8, 1e-9);
    assert_near(second.volume, 12 - 1, 1e-9);
    assert_int_equal(broken.cell_count, 2);
    assert_int_equal(finish_breakage(broken).pieces, 3);
}

TEST(a_convex_cell_inside_the_solid_leaves_a_cavity_of_its_own_shape)
{
    piece_tally tally = finish_breakage(break_by_boxes(&(scree_box){{1, 1, 1}, {2, 3, 2}}, 1));

    assert_int_equal(tally.pieces, 2);
    assert_int_equal(tally.cavities, 1);
    assert_int_equal(tally.triangles, 3 * 12);
}

TEST(convex_cells_that_miss_the_solid_or_are_empty_leave_it_whole)
{
    static const scree_box boxes[] = {{{5, 0, 0}, {6, 4, 4}}, {{3, 3, 3}, {2, 2, 2}}};
    piece_tally tally = finish_breakage(break_by_boxes(boxes, 2));

    assert_int_equal(tally.remainders, 1);
    assert_int_equal(tally.triangles, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_many_cells_as_were_asked_for_hold_material),
        cmocka_unit_test(without_descriptors_32_cells_fill_the_cube_from_minus_one_to_one),
        cmocka_unit_test(cells_fill_their_bounds_and_the_outermost_go_on_for_ever),
        cmocka_unit_test(the_seed_decides_the_cells),
        cmocka_unit_test(uniform_cells_are_even_and_clustered_ones_grow_away_from_the_impact),
        cmocka_unit_test(radial_cells_run_right_through_along_their_axis),
        cmocka_unit_test(splinters_are_long_along_their_axis),
        cmocka_unit_test(bricks_are_boxes_that_overlap_those_of_the_course_below),
        cmocka_unit_test(a_pattern_is_scaled_then_turned_then_moved),
        cmocka_unit_test(planes_are_placed_as_sites_are),
        cmocka_unit_test(one_site_or_sites_in_a_line_or_a_plane_make_slabs_and_columns),
        cmocka_unit_test(hundreds_of_cells_may_share_one_triangle),
        cmocka_unit_test(sites_that_nearly_coincide_or_lie_far_off_still_cut),
        cmocka_unit_test(convex_cells_that_fill_the_solid_leave_no_remainder),
        cmocka_unit_test(the_earlier_of_two_convex_cells_wins_and_the_rest_remains),
        cmocka_unit_test(a_convex_cell_inside_the_solid_leaves_a_cavity_of_its_own_shape),
        cmocka_unit_test(convex_cells_that_miss_the_solid_or_are_empty_leave_it_whole),
    };

    return RUN_TESTS(tests);
}

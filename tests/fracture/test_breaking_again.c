/* Partial fracture, and breaking what an earlier fracture left. */

#include "core/random.h"
#include "support/fracture/breaking.h"

enum {
    GENERATIONS = 5
};

static scree_piece *largest_remainder(const breakage *broken)
{
    scree_piece *largest = NULL;

    for (uint32_t i = 0; i < broken->count; i++) {
        scree_piece_data piece = data_of_piece(broken->pieces[i]);

        if (piece.is_remainder && (!largest || piece.volume > data_of_piece(largest).volume))
            largest = broken->pieces[i];
    }

    assert_non_null(largest);
    return largest;
}

/* Takes the unit cubes near a point out of a shape. The pattern's origin goes to the point. */
static breakage chip(test_shape shape, vec3 at, double radius)
{
    vec3 sites[7 * 7 * 7];
    const scree_pattern_desc grid = grid_pattern(7, 7, 7, 1);

    for (size_t i = 0; i < COUNT_OF(sites); i++)
        sites[i] = minus(grid.sites[i], at);

    return break_shape(shape, sites_pattern(sites, COUNT_OF(sites)),
                       &(scree_fracture_desc){.at = at, .radius = radius});
}

TEST(a_cube_without_its_corner_has_no_more_points_than_it_needs)
{
    breakage broken = chip(shape_cube(4), (vec3){4, 4, 4}, 1);
    mesh_survey rest = survey_piece(largest_remainder(&broken));

    assert_int_equal(broken.count, 2);
    assert_near(rest.volume, 63, 1e-9);
    assert_int_equal(rest.points, 14);
    assert_int_equal(rest.data.triangle_count, 24);
    finish_breakage(broken);
}

TEST(cut_faces_of_a_remainder_that_lie_in_one_plane_become_one)
{
    breakage broken = chip(shape_cube(4), (vec3){4, 4, 4}, 2.61);

    /* Of the cubes in the corner's 2 by 2 by 2, the farthest is 2.598 away, and so are three beyond them. */
    assert_int_equal(broken.count, 1 + 8 + 3);
    assert_near(survey_piece(largest_remainder(&broken)).area, 6 * 16, 1e-9);
    assert_int_equal(survey_piece(largest_remainder(&broken)).points, 7 + 7 + 3 * 6);
    finish_breakage(broken);
}

TEST(a_hit_that_reaches_no_cell_leaves_the_solid_as_it_was)
{
    scree_fracture_desc miss = {.at = {9, 9, 9}, .radius = 1};
    scree_pattern_desc cells = {.count = 100};

    piece_tally cube = finish_breakage(break_shape(shape_cube(4), cells, &miss));
    assert_int_equal(cube.remainders, 1);
    assert_int_equal(cube.triangles, 12);

    piece_tally torus = finish_breakage(break_shape(shape_torus(2, 1, 24, 12), cells, &miss));
    assert_int_equal(torus.remainders, 1);
    assert_int_equal(torus.triangles, 2 * 24 * 12);
}

TEST(a_hit_that_reaches_every_cell_leaves_no_remainder)
{
    piece_tally tally = finish_breakage(chip(shape_cube(3), (vec3){1, 1, 1}, 100));

    assert_int_equal(tally.pieces, 27);
    assert_int_equal(tally.remainders, 0);
}

TEST(each_island_that_remains_is_one_piece)
{
    piece_tally bar =
        finish_breakage(chip(shape_box((vec3){0}, (vec3){7, 1, 1}), (vec3){3.5, 0.5, 0.5}, 1.2));

    assert_int_equal(bar.remainders, 2);
    assert_int_equal(bar.triangles, (2 + 3) * 12);
}

TEST(a_hit_deep_inside_leaves_a_cavity)
{
    piece_tally tally = finish_breakage(chip(shape_cube(5), (vec3){2.5, 2.5, 2.5}, 0.5));

    assert_int_equal(tally.cavities, 1);
    assert_int_equal(tally.triangles, 3 * 12);
}

TEST(the_pieces_that_break_off_are_those_of_a_whole_fracture_within_the_radius)
{
    scree_solid *solid = new_solid(shape_sphere(2, 24));

    for (int32_t kind = 0; kind < SEEDED_KIND_COUNT; kind++) {
        scree_pattern_desc cells = {.kind = kind, .count = 120, .seed = 2};
        scree_fracture_desc hit = {.at = {1.2, 0.4, 0.9}};
        breakage whole = break_solid(solid, cells, &hit);

        hit.radius = 1.3;
        breakage partial = break_solid(solid, cells, &hit);
        uint32_t near_count = 0;

        for (uint32_t i = 0; i < whole.count; i++) {
            scree_piece_data piece = data_of_piece(whole.pieces[i]);
            scree_piece_data twin = data_of_piece(partial.pieces[index_of_piece_at(&partial, piece.center)]);
            bool is_near = length_of(minus(piece.center, hit.at)) <= hit.radius;

            assert_int_equal(twin.is_remainder, !is_near);
            assert_that(!is_near || (twin.cell == piece.cell && fabs(twin.volume - piece.volume) < 1e-6));
            near_count += is_near;
        }

        assert_that(near_count > 0);
        assert_int_equal(partial.count - partial.tally.remainders, near_count);

        finish_breakage(whole);
        finish_breakage(partial);
    }

    scree_solid_destroy(solid);
}

/* Hits a solid, and puts what is left in its place. Returns how many pieces broke off. */
static uint32_t wear(scree_solid **solid, const scree_fracture_desc *hit)
{
    static const scree_pattern_desc cells = {.count = 60, .bounds = {{-1, -1, -1}, {1, 1, 1}}};
    breakage broken = break_solid(*solid, cells, hit);

    scree_solid_destroy(*solid);
    *solid = new_solid_from_piece(largest_remainder(&broken));

    piece_tally tally = finish_breakage(broken);
    return tally.pieces - tally.remainders;
}

TEST(a_wall_that_is_hit_many_times_gains_triangles_only_for_what_broke_off)
{
    scree_solid *wall = new_solid(shape_box((vec3){0}, (vec3){12, 6, 1}));
    random_stream random = {8};
    uint32_t loose_count = 0;

    for (int i = 0; i < 60; i++) {
        scree_fracture_desc hit = {.at.z = 1, .radius = 0.6, .inside_material = 1, .rotation = {i, 1, 2, 3}};

        hit.at.x = random_between(&random, 0, 12);
        hit.at.y = random_between(&random, 0, 6);
        loose_count += wear(&wall, &hit);

        /* A Voronoi cell has about 50 triangles. */
        assert_that(info_of_solid(wall).triangle_count <= 12 + 50 * loose_count);
    }

    assert_that(loose_count > 100);
    scree_solid_destroy(wall);
}

/* The cuts now lie in the faces that they made before, but for rounding. */
TEST(the_same_hit_again_changes_nothing)
{
    for (int turn = 0; turn < 10; turn++) {
        const scree_fracture_desc hit = {
            .at = {2, 2, 1}, .radius = 0.7, .inside_material = 1, .rotation = {turn, 1, 2, 3}};
        scree_solid *wall = new_solid(shape_box((vec3){0}, (vec3){4, 4, 1}));

        assert_that(wear(&wall, &hit) > 0);
        scree_solid_info after_one = info_of_solid(wall);

        for (int i = 0; i < 5; i++)
            assert_int_equal(wear(&wall, &hit), 0);

        assert_that(info_of_solid(wall).triangle_count <= after_one.triangle_count);
        assert_near(info_of_solid(wall).volume, after_one.volume, 1e-5);
        scree_solid_destroy(wall);
    }
}

typedef struct lineage {
    double roughness;
    uint64_t seed;
    uint32_t pieces[GENERATIONS], triangles[GENERATIONS];
    double volumes[GENERATIONS];
} lineage;

/* Uses the solid up. */
static void break_for_generations(scree_solid *solid, uint32_t generation, lineage *family)
{
    uint64_t seed = family->seed++;
    scree_pattern_desc cells = {.kind = (int32_t)(seed % SEEDED_KIND_COUNT), .count = 4, .seed = seed};
    scree_fracture_desc hit = {.at = info_of_solid(solid).center, .roughness = family->roughness};
    breakage broken = break_solid(solid, cells, &hit);

    family->pieces[generation] += broken.count;
    family->triangles[generation] += broken.tally.triangles;
    family->volumes[generation] += broken.tally.volume;

    for (uint32_t i = 0; i < broken.count && generation + 1 < GENERATIONS; i++)
        break_for_generations(new_solid_from_piece(broken.pieces[i]), generation + 1, family);

    scree_solid_destroy(solid);
    finish_breakage(broken);
}

/* Each generation is held against one fracture of the whole into as many pieces. */
static void assert_lasts_five_generations(test_shape shape)
{
    scree_solid *solid = new_solid(shape);
    scree_solid_info whole = info_of_solid(solid);
    lineage family = {0};

    scree_piece *ancestor = scree_piece_from_solid(solid, NULL);

    break_for_generations(new_solid_from_piece(ancestor), 0, &family);

    for (uint32_t i = 0; i < GENERATIONS; i++) {
        piece_tally at_once =
            finish_breakage(break_solid(solid, (scree_pattern_desc){.count = family.pieces[i]}, NULL));

        assert_that(family.pieces[i] >= 4U << 2 * i);
        assert_near(family.volumes[i], whole.volume, 1e-5 * whole.volume);
        assert_that(family.triangles[i] <= 1.1 * at_once.triangles);
    }

    scree_piece_release(ancestor);
    scree_solid_destroy(solid);
}

TEST(five_generations_keep_the_volume_and_their_triangles_in_proportion)
{
    assert_lasts_five_generations(shape_cube(1));
    assert_lasts_five_generations(shape_torus(2, 0.8, 24, 12));
    assert_lasts_five_generations(shape_hollow_ball(2, 1, 12));
}

TEST(rough_pieces_break_again)
{
    lineage family = {.roughness = 0.5};

    break_for_generations(new_solid(shape_cube(1)), GENERATIONS - 3, &family);
    assert_near(family.volumes[GENERATIONS - 1], 1, 1e-5);
}

TEST(a_solid_becomes_a_piece_and_a_solid_again)
{
    test_shape ball = shape_hollow_ball(2, 1, 12);
    ball.origin = (vec3){10, 20, 30};

    scree_solid *solid = new_solid(ball);
    scree_piece *piece = scree_piece_from_solid(solid, NULL);
    scree_solid_info before = info_of_solid(solid);
    scree_solid_destroy(solid);

    scree_piece_data data = data_of_piece(piece);
    assert_that(data.volume == before.volume && data.bond_count == 0 && !data.collider);
    assert_memory_equal(data.inertia, before.inertia, sizeof data.inertia);
    assert_same_place(data.center, ((vec3){10, 20, 30}), 1e-6);
    assert_near(survey_piece(piece).volume, before.volume, 1e-9);

    solid = new_solid_from_piece(piece);
    scree_piece_release(piece);

    scree_solid_info after = info_of_solid(solid);
    assert_int_equal(after.triangle_count, before.triangle_count);
    assert_near(after.volume, before.volume, 1e-6);
    assert_same_place(after.center, before.center, 1e-6);
    assert_int_equal(after.filled_holes + after.flipped_triangles + after.welded_vertices, 0);
    scree_solid_destroy(solid);
}

static uint32_t hull_count_of(const scree_piece *piece)
{
    scree_collider_data hulls = {0};
    assert_ok(scree_collider_get_data(data_of_piece(piece).collider, &hulls, NULL));
    return hulls.hull_count;
}

TEST(hulls_pass_from_a_solid_to_its_pieces_and_on_to_theirs)
{
    scree_solid *solid = new_solid(shape_torus(2, 0.8, 16, 8));
    assert_ok(scree_solid_decompose(solid, NULL, NULL));

    scree_piece *whole = scree_piece_from_solid(solid, NULL);
    assert_int_equal(hull_count_of(whole), info_of_solid(solid).hull_count);
    scree_piece_release(whole);

    for (int generation = 0; generation < 3; generation++) {
        breakage broken = break_solid(solid, (scree_pattern_desc){.count = 3}, NULL);

        scree_solid_destroy(solid);
        solid = new_solid_from_piece(broken.pieces[0]);

        assert_that(hull_count_of(broken.pieces[0]) > 0);
        assert_int_equal(info_of_solid(solid).hull_count, hull_count_of(broken.pieces[0]));
        finish_breakage(broken);
    }

    scree_solid_destroy(solid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_without_its_corner_has_no_more_points_than_it_needs),
        cmocka_unit_test(cut_faces_of_a_remainder_that_lie_in_one_plane_become_one),
        cmocka_unit_test(a_hit_that_reaches_no_cell_leaves_the_solid_as_it_was),
        cmocka_unit_test(a_hit_that_reaches_every_cell_leaves_no_remainder),
        cmocka_unit_test(each_island_that_remains_is_one_piece),
        cmocka_unit_test(a_hit_deep_inside_leaves_a_cavity),
        cmocka_unit_test(the_pieces_that_break_off_are_those_of_a_whole_fracture_within_the_radius),
        cmocka_unit_test(a_wall_that_is_hit_many_times_gains_triangles_only_for_what_broke_off),
        cmocka_unit_test(the_same_hit_again_changes_nothing),
        cmocka_unit_test(five_generations_keep_the_volume_and_their_triangles_in_proportion),
        cmocka_unit_test(rough_pieces_break_again),
        cmocka_unit_test(a_solid_becomes_a_piece_and_a_solid_again),
        cmocka_unit_test(hulls_pass_from_a_solid_to_its_pieces_and_on_to_theirs),
    };

    return RUN_TESTS(tests);
}

/* The colliders of fractured pieces. */

#include "core/random.h"
#include "support/fracture/breaking.h"
#include "support/fracture/colliders.h"

/* A decomposed solid, and its pieces. */
typedef struct wreck {
    scree_solid *solid;
    scree_fracture *fracture;
    scree_fracture_result result;
} wreck;

static void break_up(wreck *made, scree_pattern_desc layout, scree_fracture_desc desc)
{
    layout.solid = layout.kind < SEEDED_KIND_COUNT ? made->solid : NULL;
    layout.at = desc.at;

    made->fracture = new_fracture(made->solid, layout, &desc);
    made->result = result_of(made->fracture);
}

static wreck wreck_of(test_shape shape, uint32_t max_hulls, scree_pattern_desc layout,
                      scree_fracture_desc desc)
{
    wreck made = {.solid = new_solid(shape)};

    assert_ok(scree_solid_decompose(made.solid, &(scree_decompose_desc){.max_hulls = max_hulls}, NULL));
    break_up(&made, layout, desc);
    return made;
}

static void finish(wreck *done)
{
    scree_fracture_destroy(done->fracture);
    scree_solid_destroy(done->solid);
}

/* That of the colliders over that of the pieces. Also checks each hull. */
static double volume_ratio(const wreck *made, uint32_t most_points)
{
    double volume = 0;

    for (uint32_t i = 0; i < made->result.piece_count; i++)
        volume += assert_collider_is_sound(data_of_piece(made->result.pieces[i]).collider, most_points);

    return volume / info_of_solid(made->solid).volume;
}

/* Of random points in the solid, the share that the collider of their own piece holds, and the share that
   another holds. */
static void sample_colliders(const wreck *made, double *own, double *foreign)
{
    random_stream random = {1};
    uint32_t count = 0, own_count = 0, foreign_count = 0;

    for (uint32_t i = 0; i < made->result.piece_count; i++) {
        scree_piece_data piece = data_of_piece(made->result.pieces[i]);
        mesh_survey survey = survey_mesh(piece.mesh);

        for (uint32_t tries = 0; tries < 40 + 400 * (uint32_t)piece.is_remainder; tries++) {
            vec3 p;

            p.x = random_between(&random, survey.bounds.min.x, survey.bounds.max.x);
            p.y = random_between(&random, survey.bounds.min.y, survey.bounds.max.y);
            p.z = random_between(&random, survey.bounds.min.z, survey.bounds.max.z);

            if (closed_mesh_winding(&survey, p) <= 0)
                continue;

            count++;

            for (uint32_t j = 0; j < made->result.piece_count; j++)
                if (hulls_holding(data_of_piece(made->result.pieces[j]).collider, plus(survey.data.origin, p),
                                  0))
                    *(i == j ? &own_count : &foreign_count) += 1;
        }
    }

    *own = (double)own_count / count;
    *foreign = (double)foreign_count / count;
}

static void assert_colliders_fit(const wreck *made, double volume_error, double most_foreign)
{
    double own, foreign;

    assert_near(volume_ratio(made, 32), 1, volume_error);
    sample_colliders(made, &own, &foreign);
    assert_near(own, 1, lesser(volume_error, 0.1));
    assert_near(foreign, 0, most_foreign);
}

TEST(each_piece_of_a_convex_solid_is_its_own_one_hull)
{
    for (int32_t kind = 0; kind < SEEDED_KIND_COUNT; kind++) {
        wreck made = wreck_of(shape_box((vec3){-1, -1, -1}, (vec3){1, 1, 1}), 0,
                              (scree_pattern_desc){.kind = kind, .count = 60},
                              (scree_fracture_desc){.hull_vertices = SCREE_MAX_HULL_VERTICES});

        for (uint32_t i = 0; i < made.result.piece_count; i++) {
            scree_piece_data piece = data_of_piece(made.result.pieces[i]);

            assert_int_equal(hull_count_of(piece.collider), 1);
            assert_near(assert_collider_is_sound(piece.collider, 64), piece.volume, 2e-3 * piece.volume);
        }

        finish(&made);
    }
}

TEST(colliders_fit_the_pieces_of_a_torus_in_every_pattern)
{
    const uint32_t counts[] = {2, 8, 50};

    for (int32_t kind = 0; kind < SEEDED_KIND_COUNT; kind++) {
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            wreck made = wreck_of(shape_torus(1, 0.3, 32, 16), 0,
                                  (scree_pattern_desc){.kind = kind, .count = counts[i], .seed = i},
                                  (scree_fracture_desc){0});

            assert_colliders_fit(&made, 0.1, 0.01);
            finish(&made);
        }
    }
}

TEST(the_cap_on_vertices_is_kept)
{
    const uint32_t caps[] = {8, 12, 64, SCREE_MAX_HULL_VERTICES};
    double last_ratio = 0.45;

    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        wreck made = wreck_of(shape_sphere(1, 48), 0, (scree_pattern_desc){.count = 6},
                              (scree_fracture_desc){.hull_vertices = caps[i]});
        double ratio = volume_ratio(&made, caps[i]);

        assert_true(ratio > last_ratio && ratio < 1.001);
        last_ratio = ratio;
        finish(&made);
    }
}

/* The cell above the cut holds an L and a post, and the one hull of the solid spans both. */
TEST(islands_in_one_cell_keep_to_their_own_material)
{
    const char *cells = "#######"
                        "#     #"
                        "#     #"
                        "###   #";
    const scree_plane cut = {{0, 1, 0}, 1.5};

    for (uint32_t max_hulls = 1; max_hulls <= 64; max_hulls *= 64) {
        wreck made =
            wreck_of(shape_of_cubes(7, 4, 1, cells), max_hulls,
                     (scree_pattern_desc){.kind = SCREE_PATTERN_PLANES, .planes = &cut, .plane_count = 1},
                     (scree_fracture_desc){0});

        assert_int_equal(made.result.piece_count, 3);

        for (uint32_t i = 0; i < 3; i++)
            assert_int_equal(
                hulls_holding(data_of_piece(made.result.pieces[i]).collider, (vec3){4.5, 3, 0.5}, 0), 0);

        assert_colliders_fit(&made, max_hulls == 1 ? 0.4 : 0.05, 0);
        finish(&made);
    }
}

TEST(a_remainder_has_far_fewer_hulls_than_cells_and_leaves_the_hole_free)
{
    const test_shape shapes[] = {shape_box((vec3){-4, -4, -0.2}, (vec3){4, 4, 0.2}),
                                 shape_torus(1, 0.3, 32, 16)};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        wreck made = wreck_of(shapes[i], 0, (scree_pattern_desc){.count = 300},
                              (scree_fracture_desc){.at = {1, 0, 0}, .radius = i == 0 ? 1 : 0.3});
        uint32_t hull_count = 0;

        for (uint32_t p = 0; p < made.result.piece_count; p++) {
            scree_piece_data piece = data_of_piece(made.result.pieces[p]);
            hull_count += piece.is_remainder ? hull_count_of(piece.collider) : 0;
        }

        assert_true(made.result.piece_count > 5);
        assert_in_range(hull_count, 4, 100);
        assert_colliders_fit(&made, i == 0 ? 0.01 : 0.1, 0);
        finish(&made);
    }
}

TEST(rough_tiny_and_distant_pieces_get_fitting_colliders)
{
    const vec3 far = {300, -200, 100};
    const scree_pattern_desc layout = {.count = 30};
    wreck rough = wreck_of(shape_torus(1, 0.3, 32, 16), 0, layout, (scree_fracture_desc){.roughness = 0.5});
    wreck tiny = wreck_of(shape_moved(shape_ladder(3), 1e-4, (vec3){0}), 0, layout, (scree_fracture_desc){0});
    wreck distant = wreck_of(shape_moved(shape_hollow_ball(1, 0.7, 16), 1, far), 0, layout,
                             (scree_fracture_desc){.at = far});

    assert_colliders_fit(&rough, 0.15, 0.1);
    assert_colliders_fit(&tiny, 0.1, 0.01);
    assert_colliders_fit(&distant, 0.15, 0.01);
    finish(&rough);
    finish(&tiny);
    finish(&distant);
}

TEST(the_thinnest_slices_still_get_a_hull_with_volume)
{
    scree_plane cuts[8];

    for (int i = 0; i < 8; i++)
        cuts[i] = (scree_plane){{1, 2, 3}, 2.5 + 1e-3 / (1 << 2 * i)};

    wreck made = wreck_of(
        shape_l(), 0, (scree_pattern_desc){.kind = SCREE_PATTERN_PLANES, .planes = cuts, .plane_count = 8},
        (scree_fracture_desc){0});

    assert_true(made.result.piece_count >= 5);
    assert_near(volume_ratio(&made, 32), 1, 0.1);
    finish(&made);
}

TEST(a_piece_that_is_broken_again_hands_its_hulls_down)
{
    const scree_pattern_desc layout = {.count = 3};
    wreck made = wreck_of(shape_torus(1, 0.3, 32, 16), 0, layout, (scree_fracture_desc){0});

    for (int generation = 0; generation < 5; generation++) {
        scree_solid *child = new_solid_from_piece(made.result.pieces[0]);

        scree_fracture_destroy(made.fracture);
        scree_solid_destroy(made.solid);
        made.solid = child;
        break_up(&made, layout, (scree_fracture_desc){0});
        assert_near(volume_ratio(&made, 32), 1, 0.15);
    }

    finish(&made);
}

TEST(one_hull_each_needs_no_decomposition_and_ignores_any)
{
    scree_solid *solid = new_solid(shape_torus(1, 0.3, 32, 16));
    scree_fracture_desc hit = {.hull_vertices = SCREE_MAX_HULL_VERTICES, .one_hull_each = true};

    for (int pass = 0; pass < 2; pass++) {
        breakage broken = break_solid(solid, (scree_pattern_desc){.count = 3}, &hit);

        for (uint32_t i = 0; i < broken.count; i++) {
            scree_piece_data piece = data_of_piece(broken.pieces[i]);

            assert_that(assert_collider_is_sound(piece.collider, hit.hull_vertices) > piece.volume);
            assert_int_equal(hull_count_of(piece.collider), 1);
            assert_int_equal(hulls_holding(piece.collider, piece.center, 0), 1);
        }

        finish_breakage(broken);
        assert_ok(scree_solid_decompose(solid, &(scree_decompose_desc){.max_hulls = 6}, NULL));
    }

    scree_solid_destroy(solid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_piece_of_a_convex_solid_is_its_own_one_hull),
        cmocka_unit_test(colliders_fit_the_pieces_of_a_torus_in_every_pattern),
        cmocka_unit_test(the_cap_on_vertices_is_kept),
        cmocka_unit_test(islands_in_one_cell_keep_to_their_own_material),
        cmocka_unit_test(a_remainder_has_far_fewer_hulls_than_cells_and_leaves_the_hole_free),
        cmocka_unit_test(rough_tiny_and_distant_pieces_get_fitting_colliders),
        cmocka_unit_test(the_thinnest_slices_still_get_a_hull_with_volume),
        cmocka_unit_test(a_piece_that_is_broken_again_hands_its_hulls_down),
        cmocka_unit_test(one_hull_each_needs_no_decomposition_and_ignores_any),
    };

    return RUN_TESTS(tests);
}

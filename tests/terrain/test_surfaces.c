/* The surface at full detail: true to its formula, closed and manifold. */

#include "support/terrain/terrains.h"

#include <stdlib.h>

static const double pi = 3.14159265358979323846;

static skin_survey survey_tetrahedra(const vec3f *positions, const uint32_t *indices, uint32_t triangle_count)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh_desc desc = {
        .positions = positions, .vertex_count = 8, .indices = indices, .triangle_count = triangle_count};
    scree_mesh *mesh = scree_mesh_create(context, &desc, NULL);
    skin_survey survey = survey_skin(&mesh, 1, NULL);

    scree_mesh_release(mesh);
    scree_context_destroy(context);
    return survey;
}

TEST(the_survey_finds_each_kind_of_fault)
{
    static const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3,
                                       4, 6, 5, 4, 5, 7, 4, 7, 6, 5, 6, 7};
    vec3f points[] = {{0, 0, 0},  {1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                      {0, 0, -1}, {1, 0, -1}, {0, 1, -1}, {0, 0, 0}};

    assert_near(assert_sound_skin(survey_tetrahedra(points, indices, 4)).volume, 1.0 / 6, 1e-15);
    assert_int_equal(survey_tetrahedra(points, indices, 3).open_edges, 3);
    assert_int_equal(survey_tetrahedra(points, indices, 8).pinched_points, 1);

    points[6] = points[2];
    assert_int_equal(survey_tetrahedra(points, indices, 8).branching_edges, 2);

    points[3] = (vec3f){2, 0, 0};
    assert_int_equal(survey_tetrahedra(points, indices, 4).flat_triangles, 1);
}

/* Each vertex lies on the shape, and its normal points the way that the distance grows. */
static void assert_follows_shape(const mirror *copy, const point_field *shape, double tolerance)
{
    assert_true(copy->chunk_count > 0);

    for (const mirrored_chunk *chunk = NULL; mirror_next(copy, &chunk);) {
        scree_mesh_data mesh = mesh_data_of(chunk->mesh);

        for (uint32_t i = 0; i < 3 * mesh.triangle_count; i += 2) {
            vec3 point = plus(mesh.origin, mesh_corner(&mesh, i / 3, i % 3));
            vec3 above = plus(point, scaled(mesh_normal(&mesh, mesh.indices[i]), 0.1));
            double distance = shape->distance(point, shape->numbers);

            assert_near(distance, 0, tolerance);
            assert_near(shape->distance(above, shape->numbers) - distance, 0.1, 0.001);
        }
    }
}

/* `holes` is the genus. */
static void assert_measures(point_field shape, double volume, double area, uint32_t holes)
{
    scree_world *terrain = new_whole_terrain(within_cube(-48, 48, field_desc(&shape)));
    mirror copy = mirror_create(terrain);
    skin_survey survey = assert_sound_skin(survey_mirror(&copy, NULL));

    assert_near(survey.volume, volume, 0.003 * volume);
    assert_near(survey.area, area, 0.003 * area);
    assert_int_equal(survey.point_count + 2 * holes, survey.triangle_count / 2 + 2);
    assert_near(world_info_of(terrain).amount, survey.volume, 1e-9 * volume);
    assert_int_equal(world_info_of(terrain).triangle_count, survey.triangle_count);
    assert_follows_shape(&copy, &shape, 0.02);

    mirror_destroy(&copy);
    scree_world_destroy(terrain);
}

TEST(a_sphere_and_a_torus_match_their_formulas)
{
    vec3 center = {0.3, -1.7, 2.1};

    assert_measures(ball_field(center, 30), 4 * pi * 30 * 30 * 30 / 3, 4 * pi * 30 * 30, 0);
    assert_measures(ring_field(center, 28, 13), 2 * pi * pi * 28 * 13 * 13, 4 * pi * pi * 28 * 13, 1);
}

TEST(a_sphere_and_a_torus_of_radius_100000_match_their_formulas)
{
    const point_field shapes[] = {ball_field((vec3){0}, 1e5), ring_field((vec3){0}, 1e5, 20),
                                  ring_field((vec3){0}, 3e5, 1e5)};
    const vec3 lookouts[] = {{48000, 64000, -60000}, {-60000, 20, 80000}, {216000, -80000, 288000}};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        scree_terrain_desc desc = field_desc(&shapes[i]);
        scree_viewer viewer = {.at = lookouts[i], .radius = 48};

        desc.max_slope = 1;

        scree_world *terrain = new_terrain(&desc);

        set_viewer(terrain, 0, viewer);
        update_world(terrain);

        mirror copy = mirror_of_region(terrain, cube_around(viewer.at, viewer.radius));

        update_world(terrain);
        mirror_read(&copy);
        assert_follows_shape(&copy, &shapes[i], 0.01);
        assert_sound_skin(survey_mirror(&copy, &(skin_options){.viewers = &viewer, .viewer_count = 1}));
        assert_sound_skin(survey_world(terrain, &(skin_options){.viewers = &viewer, .viewer_count = 1}));
        mirror_destroy(&copy);
        scree_world_destroy(terrain);
    }
}

TEST(all_of_a_sphere_of_radius_100000_is_closed_and_has_its_volume)
{
    point_field ball = ball_field((vec3){0}, 1e5);
    scree_terrain_desc desc = field_desc(&ball);

    desc.max_slope = 1;

    scree_world *terrain = new_terrain(&desc);

    set_viewer(terrain, 0, (scree_viewer){.at = {60000, 80000, 0}, .radius = 3e5, .detail = 64});
    update_world(terrain);

    skin_survey survey = assert_sound_skin(survey_world(terrain, NULL));

    assert_near(survey.volume / (4e15 * pi / 3), 1, 0.003);
    assert_near(survey.area / (4e10 * pi), 1, 0.003);
    assert_near(hit_of(terrain, (scree_ray){{6e6, 0, 8e6}, {-3, 0, -4}, 0}).distance, 99e5, 0.01);
    scree_world_destroy(terrain);
}

TEST(random_volumes_of_three_values_are_closed_and_manifold)
{
    enum {
        SIDE = 36,
        COUNT = SIDE * SIDE * SIDE
    };

    float *samples = test_allocate(COUNT, sizeof *samples);
    random_stream random = {3};

    for (int trial = 0; trial < 4; trial++) {
        scree_terrain_desc desc = {.field = SCREE_FIELD_VOLUME,
                                   .samples = samples,
                                   .size = {SIDE, SIDE, SIDE},
                                   .iso = trial % 2 ? -0.5 : 0,
                                   .cell_size = trial < 2 ? 1 : 0.1};

        for (int i = 0; i < COUNT; i++)
            samples[i] = (float)random_below(&random, 3) - 1;

        scree_world *terrain = new_whole_terrain(desc);

        assert_true(assert_sound_skin(survey_world(terrain, NULL)).triangle_count > COUNT);
        scree_world_destroy(terrain);
    }

    free(samples);
}

static double distance_to_octahedron(vec3 point, const double *numbers)
{
    return (taxicab_norm(point) - numbers[0]) * numbers[1];
}

static double distance_to_cube(vec3 point, const double *numbers)
{
    return (largest_magnitude(point) - numbers[0]) * numbers[1];
}

TEST(surfaces_that_graze_the_corners_of_cells_are_closed_and_manifold)
{
    static const double misses[] = {0, 1e-7, -1e-7, 2e-4, -2e-4}, slopes[] = {1, 1e-6, 1e6};

    for (size_t i = 0; i < COUNT_OF(misses) * COUNT_OF(slopes); i++) {
        double radius = 9 + misses[i / COUNT_OF(slopes)], slope = slopes[i % COUNT_OF(slopes)];
        const point_field shapes[] = {{.distance = distance_to_octahedron, .numbers = {radius, slope}},
                                      {.distance = distance_to_cube, .numbers = {radius, slope}},
                                      ball_field((vec3){0}, radius)};

        for (size_t k = 0; k < COUNT_OF(shapes); k++) {
            scree_world *terrain = new_whole_terrain(within_cube(-12, 12, field_desc(&shapes[k])));

            assert_true(assert_sound_skin(survey_world(terrain, NULL)).volume > 700);
            scree_world_destroy(terrain);
        }
    }
}

TEST(small_digs_on_the_borders_of_chunks_leave_no_crack)
{
    point_field floor = floor_field(0.4);
    scree_terrain_desc desc = within_cube(-10, 10, field_desc(&floor));
    scree_world *terrain = new_whole_terrain(desc);
    mirror copy = mirror_create(terrain);
    random_stream random = {4};
    uint32_t changed_count = 0;

    for (uint32_t i = 0; i < 300; i++) {
        vec3 at = random_point_near(&random, (vec3){0}, 3);

        if (i % 2)
            at = (vec3){round(at.x), round(at.y), round(at.z)};

        double radius = i % 4 == 1 ? 1 : random_between(&random, 0.2, 1.6);

        changed_count +=
            apply_edit(terrain, ball_edit(i % 3 ? SCREE_SUBTRACT : SCREE_ADD, at, radius)).has_changed;
        mirror_read(&copy);

        /* A neighbour's normals, too, must be those of a fresh mesh. */
        scree_world *fresh = terrain_through_save(terrain, &desc);

        update_world(fresh);
        assert_int_equal(assert_sound_skin(survey_mirror(&copy, NULL)).hash, skin_hash_of(fresh));
        scree_world_destroy(fresh);
    }

    assert_true(changed_count > 150);
    mirror_destroy(&copy);
    scree_world_destroy(terrain);
}

TEST(the_bounds_close_any_field)
{
    static const int32_t fields[] = {SCREE_FIELD_HILLS, SCREE_FIELD_PLAIN, SCREE_FIELD_ASTEROID};

    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        scree_world *terrain = new_whole_terrain(
            (scree_terrain_desc){.field = fields[i], .min = {-32, -71, -5}, .max = {33, 31, 64}});
        scree_box bounds = world_info_of(terrain).bounds;

        assert_true(assert_sound_skin(survey_world(terrain, NULL)).volume > 0);
        assert_true(bounds.min.x >= -32 && bounds.min.y >= -71 && bounds.min.z >= -5);
        assert_true(bounds.max.x <= 33 && bounds.max.y <= 31 && bounds.max.z <= 64);
        scree_world_destroy(terrain);
    }
}

TEST(a_whole_terrain_has_the_mass_properties_of_its_shape_anywhere)
{
    static const int32_t middles[] = {0, 1000000000};

    for (size_t i = 0; i < COUNT_OF(middles); i++) {
        vec3 center = {middles[i] + 1.25, middles[i] - 2.5, middles[i] + 0.75};
        point_field ring = ring_field(center, 28, 13);
        scree_terrain_desc desc = within_cube(middles[i] - 48, middles[i] + 48, field_desc(&ring));

        desc.cell_size = 0.5;

        scree_world *terrain = new_whole_terrain(desc);
        scree_terrain_info info = terrain_info_of(terrain);
        double volume = 2 * pi * pi * 14 * 6.5 * 6.5;
        double about_axis = volume * (14 * 14 + 0.75 * 6.5 * 6.5);
        double across = volume * (0.5 * 14 * 14 + 0.625 * 6.5 * 6.5);

        assert_near(info.volume, volume, 0.003 * volume);
        assert_near(length_of(minus(info.center, scaled(center, 0.5))), 0, 0.005);

        for (int k = 0; k < 9; k++)
            assert_near(info.inertia[k], k == 4 ? about_axis : k % 4 == 0 ? across : 0, 0.003 * about_axis);

        /* Half of a ring has its centre this far from the axis. */
        vec3 cut = scaled(center, 0.5);

        apply_edit(terrain, cuboid_edit(SCREE_SUBTRACT, plus(cut, (vec3){0, -30, -30}),
                                        plus(cut, (vec3){30, 30, 30})));
        info = terrain_info_of(terrain);
        assert_near(info.volume, volume / 2, 0.005 * volume);
        assert_near(cut.x - info.center.x, (2 * 14 + 6.5 * 6.5 / (2 * 14)) / pi, 0.05);
        scree_world_destroy(terrain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_survey_finds_each_kind_of_fault),
        cmocka_unit_test(a_sphere_and_a_torus_match_their_formulas),
        cmocka_unit_test(a_sphere_and_a_torus_of_radius_100000_match_their_formulas),
        cmocka_unit_test(all_of_a_sphere_of_radius_100000_is_closed_and_has_its_volume),
        cmocka_unit_test(random_volumes_of_three_values_are_closed_and_manifold),
        cmocka_unit_test(surfaces_that_graze_the_corners_of_cells_are_closed_and_manifold),
        cmocka_unit_test(small_digs_on_the_borders_of_chunks_leave_no_crack),
        cmocka_unit_test(the_bounds_close_any_field),
        cmocka_unit_test(a_whole_terrain_has_the_mass_properties_of_its_shape_anywhere),
    };

    return RUN_TESTS(tests);
}

/* Joining, reordering and simplifying meshes. */

#include "core/random.h"
#include "io/support/volumes.h"
#include "support/fracture/shapes.h"
#include "support/terrain/terrains.h"

static scree_mesh *optimized(scree_mesh *const *meshes, uint32_t count, scree_optimize_desc desc)
{
    scree_error error = {0};
    scree_mesh *mesh = scree_mesh_optimize(shared_context(), meshes, count, &desc, &error);

    assert_no_error(&error);
    return mesh;
}

static scree_mesh *joined(scree_world *terrain, scree_optimize_desc desc)
{
    uint32_t count;
    scree_mesh **chunks = chunks_of(terrain, &count);
    scree_mesh *mesh = optimized(chunks, count, desc);

    free(chunks);
    return mesh;
}

/* Releases the mesh. */
static skin_survey take_sound_skin(scree_mesh *mesh)
{
    skin_survey skin = assert_sound_skin(survey_skin(&mesh, 1, NULL));

    scree_mesh_release(mesh);
    return skin;
}

static scree_world *new_hills(void)
{
    return new_whole_terrain(within_cube(-40, 40, (scree_terrain_desc){.seed = 3}));
}

/* For each triangle, with a cache of the last 16 vertices. */
static double cache_misses(scree_mesh *const *meshes, uint32_t count)
{
    double misses = 0, triangles = 0;

    for (uint32_t i = 0; i < count; i++) {
        scree_mesh_data mesh = survey_mesh(meshes[i]).data;
        double *loaded_at = test_allocate(mesh.vertex_count, sizeof *loaded_at);

        for (size_t k = 0; k < 3 * (size_t)mesh.triangle_count; k++)
            if (loaded_at[mesh.indices[k]] == 0 || misses - loaded_at[mesh.indices[k]] >= 16)
                loaded_at[mesh.indices[k]] = ++misses;

        triangles += mesh.triangle_count;
        free(loaded_at);
    }

    return misses / triangles;
}

TEST(reordering_keeps_the_surface_and_spares_the_cache)
{
    scree_world *terrain = new_hills();
    uint32_t count;
    scree_mesh **chunks = chunks_of(terrain, &count);
    scree_mesh *mesh = optimized(chunks, count, (scree_optimize_desc){0});

    assert_that(cache_misses(&mesh, 1) < 0.9 * cache_misses(chunks, count));
    assert_int_equal(take_sound_skin(mesh).hash, skin_hash_of(terrain));
    free(chunks);
    scree_world_destroy(terrain);
}

TEST(simplifying_keeps_the_share_that_is_asked_for)
{
    scree_world *terrain = new_hills();
    skin_survey whole = survey_world(terrain, NULL);
    const double shares[] = {0.5, 0.2, 0.1};

    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        skin_survey skin = take_sound_skin(joined(terrain, (scree_optimize_desc){.keep = shares[i]}));

        assert_near(skin.triangle_count / (shares[i] * whole.triangle_count), 1, 0.05);
        assert_that(skin.triangle_count > 0.998 * shares[i] * whole.triangle_count);
        assert_near(skin.volume / whole.volume, 1, 0.02);
    }

    scree_world_destroy(terrain);
}

TEST(a_sloppy_mesh_keeps_about_the_share_or_the_error_and_the_shape)
{
    scree_mesh *ball = mesh_of_shape(shared_context(), shape_sphere(10, 64));
    skin_survey whole = survey_skin(&ball, 1, NULL);
    const scree_optimize_desc descs[] = {{.keep = 0.1, .sloppy = true}, {.max_error = 2, .sloppy = true}};

    /* A surface has about two triangles in each cell that it crosses, and 4 pi 10^2 / 2^2 is 314. */
    const double expected[] = {0.1 * whole.triangle_count, 2 * 314};

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        scree_mesh *rough = optimized(&ball, 1, descs[i]);
        skin_survey skin = survey_skin(&rough, 1, NULL);

        assert_in_range(skin.triangle_count, 0.6 * expected[i], 1.1 * expected[i]);
        assert_near(cbrt(skin.volume / whole.volume), 1, 0.03);
        scree_mesh_release(rough);
    }

    scree_mesh_release(ball);
}

TEST(flat_walls_shrink_to_few_triangles_without_folding)
{
    point_field ground = floor_field(10.25);
    scree_world *terrain = new_whole_terrain(within_cube(-30, 30, field_desc(&ground)));
    skin_survey whole = survey_world(terrain, NULL);
    skin_survey skin = take_sound_skin(joined(terrain, (scree_optimize_desc){.keep = 0.05}));

    assert_that(skin.triangle_count < 0.055 * whole.triangle_count);
    assert_near(skin.area / whole.area, 1, 1e-3);
    scree_world_destroy(terrain);
}

TEST(chunks_that_are_simplified_apart_still_meet)
{
    scree_world *terrain = new_hills();
    uint32_t count;
    scree_mesh **chunks = chunks_of(terrain, &count);

    for (uint32_t i = 0; i < count; i++)
        chunks[i] = optimized(&chunks[i], 1, (scree_optimize_desc){.keep = i % 5 == 0 ? 1 : 0.05});

    assert_that(assert_sound_skin(survey_skin(chunks, count, NULL)).triangle_count <
                survey_world(terrain, NULL).triangle_count / 2);

    for (uint32_t i = 0; i < count; i++)
        scree_mesh_release(chunks[i]);

    free(chunks);
    scree_world_destroy(terrain);
}

TEST(a_tangle_stays_a_manifold)
{
    float samples[12 * 12 * 12];

    for (size_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = (float)(scramble(i) % 3) - 1;

    scree_world *terrain = new_whole_terrain(
        (scree_terrain_desc){.field = SCREE_FIELD_VOLUME, .samples = samples, .size = {12, 12, 12}});

    assert_that(take_sound_skin(joined(terrain, (scree_optimize_desc){.keep = 0.01})).triangle_count <
                0.8 * survey_world(terrain, NULL).triangle_count);
    scree_world_destroy(terrain);
}

static double area_of_material(const scree_mesh *mesh, uint32_t material)
{
    scree_mesh_data data = survey_mesh(mesh).data;
    double area = 0;

    for (uint32_t i = 0; i < data.triangle_count; i++)
        area += data.materials[i] == material ? length_of(mesh_area_vector(&data, i)) / 2 : 0;

    return area;
}

TEST(materials_keep_their_parts_and_the_error_its_limit)
{
    point_field ball = ball_field((vec3){0}, 20);
    scree_world *terrain = new_whole_terrain(within_cube(-24, 24, field_desc(&ball)));
    scree_edit paint = ball_edit(SCREE_PAINT, (vec3){0, 20, 0}, 15);

    paint.material = 7;
    assert_true(scree_world_edit(terrain, &paint, NULL));
    assert_ok(scree_world_update(terrain, NULL));

    scree_mesh *whole = joined(terrain, (scree_optimize_desc){0});
    scree_mesh *rough = joined(terrain, (scree_optimize_desc){.max_error = 0.2});
    mesh_survey survey = survey_mesh(rough);

    assert_near(area_of_material(rough, 7) / area_of_material(whole, 7), 1, 0.03);

    for (uint32_t i = 0; i < survey.data.triangle_count; i++) {
        vec3 middle = mix(mesh_corner(&survey.data, i, 0), mesh_corner(&survey.data, i, 1), 0.5);

        assert_near(length_of(plus(survey.data.origin, middle)), 20, 0.5);
    }

    assert_that(take_sound_skin(rough).triangle_count < take_sound_skin(whole).triangle_count / 3);
    scree_world_destroy(terrain);
}

TEST(bad_arguments_are_refused)
{
    const scree_terrain_frame flat = {0};
    const scree_optimize_desc descs[] = {{.keep = 1.5}, {.keep = NAN}, {.max_error = -1}, {.frame = &flat}};
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_null(scree_mesh_optimize(shared_context(), NULL, 0, &descs[i], &error));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    assert_null(scree_mesh_optimize(shared_context(), (scree_mesh *[]){NULL}, 1, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(take_sound_skin(optimized(NULL, 0, (scree_optimize_desc){.keep = 0.5})).triangle_count,
                     0);
}

static scree_status try_simplifying(scree_context *context, const char *path, scree_error *error)
{
    uint32_t count;
    scree_mesh **chunks = chunks_of(terrain_from((scree_source){.path = path}, NULL)->world, &count);
    scree_mesh *mesh =
        scree_mesh_optimize(context, chunks, count, &(scree_optimize_desc){.keep = 0.2}, error);

    scree_mesh_release(mesh);
    free(chunks);
    return mesh ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

TEST(failed_allocations_leak_nothing)
{
    fail_each_allocation(try_simplifying, write_ball("ball.nrrd", "").text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reordering_keeps_the_surface_and_spares_the_cache),
        cmocka_unit_test(simplifying_keeps_the_share_that_is_asked_for),
        cmocka_unit_test(a_sloppy_mesh_keeps_about_the_share_or_the_error_and_the_shape),
        cmocka_unit_test(flat_walls_shrink_to_few_triangles_without_folding),
        cmocka_unit_test(chunks_that_are_simplified_apart_still_meet),
        cmocka_unit_test(a_tangle_stays_a_manifold),
        cmocka_unit_test(materials_keep_their_parts_and_the_error_its_limit),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };

    return RUN_TESTS(tests);
}

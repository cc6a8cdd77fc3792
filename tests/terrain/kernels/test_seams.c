/* Seams between chunks of two levels. */

#include "core/random.h"
#include "mesh/mesh.h"
#include "support/allocator.h"
#include "support/terrain/meshing.h"
#include "terrain/mesher/seams.h"

#include <math.h>

static volume_formula *const noises[] = {tiny_noise, full_noise, extreme_noise, sparse_noise, dense_noise};
static const double pi = 3.14159265358979323846;

/* Of the eight chunks that meet at the origin. */
static uint32_t divided_octants(uint32_t octants)
{
    uint32_t divided = 0;

    for (int i = 0; i < 8; i++)
        divided |= (octants >> i) & 1 ? neighbor_bit((i & 1) - 1, (i >> 1 & 1) - 1, (i >> 2) - 1) : 0;

    return divided;
}

static uint32_t random_chunks(uint64_t seed)
{
    return (uint32_t)scramble(seed + 1) & ((1U << 27) - 1);
}

/* Twelve faces and six edges meet at a corner, so this is every arrangement round those too. */
TEST(every_arrangement_round_a_corner_is_closed_and_manifold)
{
    for (uint32_t octants = 0; octants < 256; octants++) {
        for (uint32_t i = 0; i < COUNT_OF(noises); i++) {
            test_volume volume = {
                .formula = noises[i], .seed = 8 * octants + i, .extent = cube_of_cells(-4, 4)};

            assert_that(finish_mesh_set(mesh_in_two_levels(&volume, 1, divided_octants(octants))).volume > 0);
        }
    }
}

TEST(every_arrangement_round_an_edge_is_closed_along_all_of_it)
{
    for (uint32_t run = 0; run < 3 * 16 * COUNT_OF(noises); run++) {
        uint32_t axis = run % 3, quadrants = run / 3 % 16, divided = 0;
        test_volume volume = {.formula = noises[run / 48], .seed = run, .extent = cube_of_cells(-2, 2)};

        volume.extent.max[axis] = 2 * CHUNK_CELLS + 2;

        for (uint32_t i = 0; i < 4; i++) {
            int chunk[3] = {0};

            chunk[(axis + 1) % 3] = i & 1 ? -1 : 0;
            chunk[(axis + 2) % 3] = i & 2 ? -1 : 0;
            divided |= (quadrants >> i) & 1 ? neighbor_bit(chunk[0], chunk[1], chunk[2]) : 0;
        }

        assert_that(finish_mesh_set(mesh_in_two_levels(&volume, 1, divided)).triangle_count > 0);
    }
}

/* Random on the faces of the middle chunk of level 1, and air elsewhere. */
static int16_t noisy_shell(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    bool is_on_face = point[0] % 64 == 0 || point[1] % 64 == 0 || point[2] % 64 == 0;

    return (int16_t)(is_on_face ? noises[volume->seed % 3](volume, point, level) : 0);
}

TEST(a_chunk_is_closed_with_any_of_its_neighbors_finer)
{
    for (uint32_t seed = 0; seed < 7; seed++) {
        test_volume volume = {
            .formula = noisy_shell, .seed = seed, .extent = cube_of_cells(0, 64), .has_materials = true};
        uint32_t divided = (seed == 0 ? UINT32_MAX : random_chunks(seed)) & ~neighbor_bit(0, 0, 0);

        assert_that(finish_mesh_set(mesh_in_two_levels(&volume, 1, divided)).triangle_count > 30000);
    }
}

TEST(seams_are_exact_at_any_level_place_and_cell_size)
{
    const double cell_sizes[] = {0x1p-20, 511.0 / 512, 257 * 0x1p-28, 511 * 0x1p11};

    for (uint32_t run = 0; run < 16; run++) {
        uint32_t level = run % 4 == 3 ? COARSEST_LEVEL : 1 + 5 * (run % 4);
        int32_t far = SCREE_TERRAIN_LIMIT - (CHUNK_CELLS << level), reach = 3 << level;
        test_volume volume = {.formula = extreme_noise,
                              .seed = run,
                              .origin = {far, -far, 0},
                              .extent = cube_of_cells(-reach, reach),
                              .cell_size = cell_sizes[run / 4]};
        mesh_set set = mesh_in_two_levels(&volume, level, divided_octants(0x16 + run));

        /* Rounding would move a vertex off the lattice of the finer level. */
        for (uint32_t i = 0; i < set.count; i++) {
            for (uint32_t k = 0; k < 3 * set.meshes[i]->vertex_count; k++)
                assert_near(fmod(set.meshes[i]->positions[k], volume.cell_size * (1U << level) / 1024), 0, 0);
        }

        assert_that(finish_mesh_set(set).triangle_count > 0);
    }
}

static const double radius = 50;

static vec3 from_center(vec3 point)
{
    return minus(point, (vec3){30.3, 33.1, 31.6});
}

static int16_t ball(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    (void)volume;
    return sample_of_distance(length_of(from_center((vec3){point[0], point[1], point[2]})) - radius, level);
}

TEST(a_sphere_stays_round_and_smooth_across_seams)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        test_volume volume = {.formula = ball, .seed = 7, .extent = cube_of_cells(-30, 94)};
        mesh_set set = mesh_in_two_levels(&volume, 1, random_chunks(seed));

        for (uint32_t i = 0; i < set.count; i++) {
            scree_mesh_data mesh;
            assert_ok(scree_mesh_get_data(set.meshes[i], &mesh, NULL));

            for (uint32_t corner = 0; corner < 3 * mesh.triangle_count; corner++) {
                vec3 outward = from_center(plus(mesh.origin, mesh_corner(&mesh, corner / 3, corner % 3)));

                assert_near(length_of(outward), radius, 0.05);
                assert_near(
                    length_of(minus(mesh_normal(&mesh, mesh.indices[corner]), scaled(outward, 1 / radius))),
                    0, 0.005);
                assert_int_equal(mesh.materials[corner / 3], 7);
            }
        }

        skin_survey survey = finish_mesh_set(set);

        assert_near(survey.area / (4 * pi * pow(radius, 2)), 1, 0.001);
        assert_near(survey.volume / (4 * pi * pow(radius, 3) / 3), 1, 0.002);
        assert_int_equal(2 * survey.point_count, survey.triangle_count + 4);
    }
}

static int16_t solid(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    (void)volume, (void)point, (void)level;
    return -1000;
}

TEST(a_speck_that_only_the_finer_chunk_sees_is_capped_in_its_material)
{
    test_volume volume = {.formula = solid, .extent = {{0, 11, 21}, {0, 11, 21}}, .has_materials = true};
    mesh_set set = mesh_in_two_levels(&volume, 1, neighbor_bit(-1, 0, 0));

    assert_int_equal(set.count, 2);

    for (uint32_t i = 0; i < 2 * 4; i++) {
        assert_int_equal(set.meshes[i / 4]->triangle_count, 4);
        assert_int_equal(set.meshes[i / 4]->materials[i % 4], volume_material(&volume, volume.extent.min));
    }

    /* The hub is the coarser chunk's last vertex. */
    assert_int_equal(set.meshes[1]->vertex_count, 5);
    assert_near(set.meshes[1]->normals[3 * 4], 1, 1e-6);
    assert_that(finish_mesh_set(set).volume > 0);
}

TEST(a_speck_on_an_edge_leaves_nothing_in_the_chunk_across_it)
{
    test_volume volume = {.formula = solid, .extent = {{0, 0, 21}, {0, 0, 21}}};
    mesh_set set = mesh_in_two_levels(&volume, 1, neighbor_bit(-1, -1, 0));

    assert_int_equal(set.count, 3);
    assert_that(finish_mesh_set(set).volume > 0);
}

/* Two loops of a cell share a centroid too seldom for random samples to show, so this gives one loop twice.
 */
TEST(the_hubs_of_a_cell_lie_apart_and_inside_it)
{
    const float rim[] = {1, 0.25F, 0.25F, 1, 0.75F, 0.25F, 1, 0.5F, 0.75F};
    loop_vertex vertices[] = {{0, 0}, {0, 1}, {0, 2}, {0, 0}, {0, 1}, {0, 2}};
    seam_loop loops[] = {{.size = 3}, {.size = 3}};
    chunk_seams seams = {.loops = {loops, 2, 2}, .vertices = {vertices, 6, 6}};
    mesh_set set = new_mesh_set();
    scree_mesh *mesh = set.meshes[set.count++] = mesh_create(set.scratch.memory, 5, 6, WITH_NORMALS);

    assert_that(mesh);
    memcpy(mesh->positions, rim, sizeof rim);
    memcpy(mesh->normals, rim, sizeof rim);
    fan_seams(&seams, &(crossed_edges){.tick = 1.0F / TICKS_PER_STEP}, mesh);

    assert_near(mesh->positions[3 * 3], 1023.0 / 1024, 0);
    assert_near(mesh->positions[3 * 4], 1022.0 / 1024, 0);
    free_mesh_set(&set);
}

/* As a user's function that breaks its promise. */
static int16_t fickle_noise(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    return tiny_noise(&(test_volume){.seed = volume->seed + level}, point, 0);
}

TEST(signs_that_differ_between_levels_still_give_valid_vertices)
{
    for (uint32_t seed = 0; seed < 16; seed++) {
        test_volume volume = {.formula = fickle_noise, .seed = seed, .extent = cube_of_cells(-8, 8)};
        mesh_set set = new_mesh_set();
        volume_part part = {.cells = {32, 32, 32}, .level = 1, .finer = random_chunks(seed)};
        scree_mesh *mesh = NULL;

        assert_ok(mesh_volume_part(&volume, &part, &set.scratch, &mesh));
        assert_that(mesh);

        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
            assert_that(mesh->indices[i] < mesh->vertex_count);

        for (uint32_t i = 0; i < 3 * mesh->vertex_count; i++)
            assert_that(mesh->positions[i] >= 0 && mesh->positions[i] < 10 &&
                        fabsf(mesh->normals[i]) < 1.001F);

        scree_mesh_release(mesh);
        free_mesh_set(&set);
    }
}

TEST(a_failed_allocation_gives_no_mesh_and_leaks_nothing)
{
    test_volume volume = {.formula = full_noise, .extent = cube_of_cells(0, 64), .has_materials = true};
    volume_part part = {.cells = {32, 32, 32},
                        .level = 1,
                        .finer = neighbor_bit(1, 0, 0) | neighbor_bit(0, -1, 0) | neighbor_bit(-1, 0, 1)};
    uint64_t passed = 0;

    for (bool is_refused = true; is_refused; passed++) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        heap *memory = heap_open(&desc);
        arena scratch = {.memory = memory};
        scree_mesh *mesh = NULL;

        test_allocator_refuse_after(&allocator, passed);
        scree_status status = mesh_volume_part(&volume, &part, &scratch, &mesh);

        is_refused = allocator.refusals > 0;
        assert_int_equal(status, is_refused ? SCREE_OUT_OF_MEMORY : SCREE_OK);
        assert_int_equal(mesh == NULL, is_refused);

        scree_mesh_release(mesh);
        arena_destroy(&scratch);
        heap_close(memory);
        assert_nothing_leaked(&allocator);
    }

    assert_that(passed > 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_arrangement_round_a_corner_is_closed_and_manifold),
        cmocka_unit_test(every_arrangement_round_an_edge_is_closed_along_all_of_it),
        cmocka_unit_test(a_chunk_is_closed_with_any_of_its_neighbors_finer),
        cmocka_unit_test(seams_are_exact_at_any_level_place_and_cell_size),
        cmocka_unit_test(a_sphere_stays_round_and_smooth_across_seams),
        cmocka_unit_test(a_speck_that_only_the_finer_chunk_sees_is_capped_in_its_material),
        cmocka_unit_test(a_speck_on_an_edge_leaves_nothing_in_the_chunk_across_it),
        cmocka_unit_test(the_hubs_of_a_cell_lie_apart_and_inside_it),
        cmocka_unit_test(signs_that_differ_between_levels_still_give_valid_vertices),
        cmocka_unit_test(a_failed_allocation_gives_no_mesh_and_leaks_nothing),
    };

    return RUN_TESTS(tests);
}

/* Marching cubes within one level. */

#include "core/random.h"
#include "core/simd.h"
#include "core/streams.h"
#include "mesh/mesh.h"
#include "support/terrain/meshing.h"

#include <math.h>

static const uint32_t whole_chunks[] = {CHUNK_CELLS, CHUNK_CELLS, CHUNK_CELLS};
static volume_formula *const noises[] = {tiny_noise, full_noise, extreme_noise, sparse_noise, dense_noise};
static const double pi = 3.14159265358979323846;

TEST(random_volumes_are_closed_and_manifold_in_blocks_of_any_size)
{
    const uint32_t shapes[][3] = {{32, 32, 32}, {1, 2, 3}, {31, 1, 7}, {5, 32, 1}, {13, 9, 31}};

    for (uint32_t i = 0; i < COUNT_OF(noises); i++) {
        test_volume volume = {
            .formula = noises[i], .seed = i, .extent = {{-3, 0, 5}, {33, 34, 39}}, .has_materials = true};
        skin_survey first = finish_mesh_set(mesh_in_blocks(&volume, shapes[0]));

        assert_that(first.triangle_count > 10000 && first.volume > 0);

        for (uint32_t shape = 1; shape < COUNT_OF(shapes); shape++)
            assert_int_equal(finish_mesh_set(mesh_in_blocks(&volume, shapes[shape])).hash, first.hash);
    }
}

/* The seed has a bit for each sample of the extent, which begins at the origin. */
static int16_t seed_pattern(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    const int32_t *max = volume->extent.max;
    int32_t bit = point[0] + (max[0] + 1) * (point[1] + (max[1] + 1) * point[2]);

    (void)level;
    return (volume->seed >> bit) & 1 ? -1 : 0;
}

TEST(every_pair_of_cases_fits_together)
{
    for (int axis = 0; axis < 3; axis++) {
        test_volume volume = {.formula = seed_pattern, .extent = cube_of_cells(0, 1)};
        volume.extent.max[axis] = 2;

        for (volume.seed = 1; volume.seed < 1 << 12; volume.seed++)
            assert_that(finish_mesh_set(mesh_in_blocks(&volume, (uint32_t[]){4, 4, 4})).volume > 0);
    }
}

static uint32_t count_groups_of_corners(uint32_t solid)
{
    uint32_t count = 0;

    for (; solid; count++) {
        uint32_t group = 1U << lowest_bit(solid);

        for (uint32_t step = 0; step < 8 * 8; step++) {
            uint32_t corner = step % 8;

            if ((group >> corner) & 1)
                group |= solid & (1U << (corner ^ 1) | 1U << (corner ^ 2) | 1U << (corner ^ 4));
        }

        solid &= ~group;
    }

    return count;
}

TEST(solid_samples_hang_together_along_the_axes_only)
{
    test_volume volume = {.formula = seed_pattern, .extent = cube_of_cells(0, 1)};

    for (volume.seed = 1; volume.seed < 256; volume.seed++) {
        mesh_set set = mesh_in_blocks(&volume, (uint32_t[]){3, 3, 3});

        assert_int_equal(set.count, 1);
        assert_int_equal(survey_mesh(set.meshes[0]).lumps, count_groups_of_corners((uint32_t)volume.seed));
        free_mesh_set(&set);
    }
}

/* Along X, with quotients that are whole, or as near to that as can be, far more often than by chance. */
static int16_t awkward_pairs(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    random_stream random = {scramble(volume->seed) +
                            (uint64_t)(point[0] / 2 + 64 * point[1] + 4096 * point[2])};
    int32_t divisor = 32768 + (int32_t)random_below(&random, 32768), best = 0;

    for (int32_t i = 0, least = INT32_MAX; i < 16; i++) {
        int32_t air = divisor * (int32_t)random_below(&random, 256) / 256;
        int32_t shortfall = divisor - 1 - (256 * air + 128) % divisor;

        if (air <= OPEN_AIR && air - divisor >= DEEP_SOLID && shortfall < least) {
            least = shortfall;
            best = air;
        }
    }

    (void)level;
    return (int16_t)(point[0] % 2 ? best : fmax(best - divisor, DEEP_SOLID));
}

/* Every central difference is zero, away from the sides of the extent. */
static int16_t checkerboard(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    (void)volume, (void)level;
    return (point[0] + point[1] + point[2]) % 2 ? -100 : 100;
}

static void check_vertex(const test_volume *volume, vec3 position, vec3 normal)
{
    const double at[] = {position.x, position.y, position.z}, direction[] = {normal.x, normal.y, normal.z};
    int32_t point[] = {(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]};
    int axis = at[0] != point[0] ? 0 : at[1] != point[1] ? 1 : 2;
    double along = at[axis] - point[axis];

    assert_int_equal((at[0] != point[0]) + (at[1] != point[1]) + (at[2] != point[2]), 1);

    int32_t lower = 2 * volume->formula(volume, point, 0) + 1;
    point[axis]++;
    int32_t upper = 2 * volume->formula(volume, point, 0) + 1;
    int32_t fraction = 256 * lower / (lower - upper);

    assert_that((lower < 0) != (upper < 0));
    assert_near(along, (fraction + 0.5) / 256, 0);

    /* A normal leans against its edge only if that grazes the surface. */
    double lean = upper > 0 ? direction[axis] : -direction[axis];
    assert_that(volume->formula == checkerboard ? lean > 0.999 : lean > -0.125);
}

TEST(vertices_lie_where_integer_division_says_and_face_the_air)
{
    volume_formula *const formulas[] = {tiny_noise, full_noise, extreme_noise, awkward_pairs};

    for (uint32_t i = 0; i < COUNT_OF(formulas); i++) {
        test_volume volume = {.formula = formulas[i], .extent = cube_of_cells(0, 32)};
        mesh_set set = new_mesh_set();

        add_volume_part(&set, &volume, &(volume_part){.cells = {32, 32, 32}});
        assert_int_equal(set.count, 1);
        const scree_mesh *mesh = set.meshes[0];

        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
            check_vertex(&volume, stream_vector(mesh->positions, vertex),
                         stream_vector(mesh->normals, vertex));

        free_mesh_set(&set);
    }
}

TEST(a_checkerboard_fills_every_edge_and_has_normals)
{
    test_volume volume = {.formula = checkerboard, .extent = cube_of_cells(-1, 33)};
    mesh_set set = new_mesh_set();

    add_volume_part(&set, &volume, &(volume_part){.cells = {32, 32, 32}});
    const scree_mesh *mesh = set.meshes[0];

    assert_int_equal(mesh->vertex_count, 3 * 32 * 33 * 33);
    assert_int_equal(mesh->triangle_count, 4 * 32 * 32 * 32);

    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        check_vertex(&volume, stream_vector(mesh->positions, vertex), stream_vector(mesh->normals, vertex));

    free_mesh_set(&set);
    finish_mesh_set(mesh_in_blocks(&volume, whole_chunks));
}

static const vec3 center = {0.3, -0.2, 0.45};
static const double ball_radius = 25, ring_radius = 26, tube_radius = 11;

/* From the nearest point of the circle round which the torus lies. */
static vec3 from_ring(vec3 point)
{
    vec3 offset = minus(point, center), level = {offset.x, 0, offset.z};

    return minus(offset, scaled(level, ring_radius / length_of(level)));
}

static vec3 from_center(vec3 point)
{
    return minus(point, center);
}

static int16_t ball(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    (void)volume;
    return sample_of_distance(length_of(from_center((vec3){point[0], point[1], point[2]})) - ball_radius,
                              level);
}

static int16_t torus(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    (void)volume;
    return sample_of_distance(length_of(from_ring((vec3){point[0], point[1], point[2]})) - tube_radius,
                              level);
}

/* Interpolation along an edge is out by at most an eighth of the curvature, and rounding by 1/512. */
static skin_survey survey_round_shape(volume_formula *formula, vec3 (*from_core)(vec3), double radius)
{
    mesh_set set =
        mesh_in_blocks(&(test_volume){.formula = formula, .extent = cube_of_cells(-40, 40)}, whole_chunks);

    for (uint32_t i = 0; i < set.count; i++) {
        const scree_mesh *mesh = set.meshes[i];

        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            vec3 outward = from_core(plus(mesh->origin, stream_vector(mesh->positions, vertex)));

            assert_near(length_of(outward), radius, 0.13 / radius + 1.0 / 512);
            assert_near(length_of(minus(stream_vector(mesh->normals, vertex),
                                        scaled(outward, 1 / length_of(outward)))),
                        0, 0.01);
        }
    }

    return finish_mesh_set(set);
}

TEST(a_sphere_agrees_with_its_formulas)
{
    skin_survey survey = survey_round_shape(ball, from_center, ball_radius);

    assert_near(survey.area / (4 * pi * pow(ball_radius, 2)), 1, 0.001);
    assert_near(survey.volume / (4 * pi * pow(ball_radius, 3) / 3), 1, 0.002);
    assert_int_equal(2 * survey.point_count, survey.triangle_count + 4);
}

TEST(a_torus_agrees_with_its_formulas)
{
    skin_survey survey = survey_round_shape(torus, from_ring, tube_radius);

    assert_near(survey.area / (4 * pi * pi * ring_radius * tube_radius), 1, 0.002);
    assert_near(survey.volume / (2 * pi * pi * ring_radius * pow(tube_radius, 2)), 1, 0.004);
    assert_int_equal(2 * survey.point_count, survey.triangle_count);
}

static uint8_t material_of_solid_end(const test_volume *volume, vec3 position)
{
    const int32_t lower[] = {(int32_t)position.x, (int32_t)position.y, (int32_t)position.z};
    const int32_t upper[] = {(int32_t)ceil(position.x), (int32_t)ceil(position.y), (int32_t)ceil(position.z)};

    return volume_material(volume, volume->formula(volume, lower, 0) < 0 ? lower : upper);
}

TEST(a_triangle_has_the_material_of_most_of_its_solid_corners)
{
    for (int has_materials = 0; has_materials < 2; has_materials++) {
        test_volume volume = {.formula = full_noise,
                              .seed = 201,
                              .extent = cube_of_cells(0, 32),
                              .has_materials = has_materials};
        mesh_set set = new_mesh_set();

        add_volume_part(&set, &volume, &(volume_part){.cells = {20, 20, 20}});
        const scree_mesh *mesh = set.meshes[0];

        for (uint32_t i = 0; i < mesh->triangle_count; i++) {
            uint8_t votes[3];

            for (uint32_t k = 0; k < 3; k++)
                votes[k] =
                    material_of_solid_end(&volume, stream_vector(mesh->positions, mesh->indices[3 * i + k]));

            assert_int_equal(mesh->materials[i], !has_materials         ? 201
                                                 : votes[1] == votes[2] ? votes[1]
                                                                        : votes[0]);
        }

        free_mesh_set(&set);
    }
}

TEST(a_block_without_surface_has_no_mesh)
{
    test_volume volume = {.formula = ball, .extent = cube_of_cells(-40, 40)};
    mesh_set set = new_mesh_set();

    add_volume_part(&set, &volume, &(volume_part){.corner = {-4, -4, -4}, .cells = {8, 8, 8}});
    add_volume_part(&set, &volume, &(volume_part){.corner = {20, 20, 20}, .cells = {32, 32, 32}});

    /* The surface passes between this block and its apron. */
    add_volume_part(&set, &volume, &(volume_part){.corner = {26, -4, -4}, .cells = {8, 8, 8}});
    assert_int_equal(set.count, 0);
    free_mesh_set(&set);
}

static void assert_same_streams(const scree_mesh *a, const scree_mesh *b)
{
    assert_int_equal(a->vertex_count, b->vertex_count);
    assert_int_equal(a->triangle_count, b->triangle_count);
    assert_memory_equal(a->positions, b->positions, a->vertex_count * sizeof(float[3]));
    assert_memory_equal(a->normals, b->normals, a->vertex_count * sizeof(float[3]));
    assert_memory_equal(a->indices, b->indices, a->triangle_count * sizeof(uint32_t[3]));
    assert_memory_equal(a->materials, b->materials, a->triangle_count * sizeof(uint16_t));
}

TEST(every_instruction_set_gives_the_same_bits)
{
    volume_formula *const formulas[] = {tiny_noise, full_noise, extreme_noise, checkerboard, torus};
    random_stream random = {1};

    for (uint32_t i = 0; i < 60; i++) {
        test_volume volume = {.formula = formulas[i % COUNT_OF(formulas)],
                              .seed = i,
                              .extent = cube_of_cells(-99, 99),
                              .has_materials = true,
                              .cell_size = 0.748046875};
        volume_part part = {.corner = {12, -2, 8}, .cells = {32, 32, 32}, .level = 1};
        mesh_set set = new_mesh_set();

        if (i < COUNT_OF(formulas))
            part.finer = neighbor_bit(-1, 0, 0) | neighbor_bit(0, 1, 0) | neighbor_bit(0, -1, -1);

        for (int axis = 0; axis < 3 && !part.finer; axis++)
            part.cells[axis] = 1 + random_below(&random, CHUNK_CELLS);

        for (volume.simd = SCREE_SIMD_SCALAR; volume.simd <= SCREE_SIMD_NEON; volume.simd++) {
            if (simd_is_available(volume.simd))
                add_volume_part(&set, &volume, &part);
        }

        for (uint32_t k = 1; k < set.count; k++)
            assert_same_streams(set.meshes[0], set.meshes[k]);

        free_mesh_set(&set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_volumes_are_closed_and_manifold_in_blocks_of_any_size),
        cmocka_unit_test(every_pair_of_cases_fits_together),
        cmocka_unit_test(solid_samples_hang_together_along_the_axes_only),
        cmocka_unit_test(vertices_lie_where_integer_division_says_and_face_the_air),
        cmocka_unit_test(a_checkerboard_fills_every_edge_and_has_normals),
        cmocka_unit_test(a_sphere_agrees_with_its_formulas),
        cmocka_unit_test(a_torus_agrees_with_its_formulas),
        cmocka_unit_test(a_triangle_has_the_material_of_most_of_its_solid_corners),
        cmocka_unit_test(a_block_without_surface_has_no_mesh),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
    };

    return RUN_TESTS(tests);
}

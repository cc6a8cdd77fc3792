/* Fields from the user's heights, volumes and function. */

#include "support/terrain/fields.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static test_field open_volume(const float *samples, uint32_t x, uint32_t y, uint32_t z, double iso)
{
    return open_field(
        &(scree_terrain_desc){.field = SCREE_FIELD_VOLUME, .samples = samples, .size = {x, y, z}, .iso = iso},
        SCREE_SIMD_AUTO);
}

/* Where the surface crosses from one sample to the next, which must differ in sign. */
static double crossing(double from, double to)
{
    assert_that((from < 0) != (to < 0));
    return from / (from - to);
}

static double x_crossing(test_field *opened, int32_t x, int32_t y, int32_t z)
{
    return x + crossing(distance_at(opened, x, y, z), distance_at(opened, x + 1, y, z));
}

TEST(heights_are_met_exactly_and_cliffs_have_no_terraces)
{
    enum {
        WIDTH = 8,
        DEPTH = 3
    };

    static const float profile[WIDTH] = {-3.25F, -3.25F, -2.5F, 0.75F, 1.5F, 401.5F, 401.5F, 401.5F};

    float heights[WIDTH * DEPTH];
    cell_box bounds;

    for (int i = 0; i < WIDTH * DEPTH; i++)
        heights[i] = profile[i % WIDTH];

    test_field map = open_field(
        &(scree_terrain_desc){.field = SCREE_FIELD_HEIGHTS, .samples = heights, .size = {WIDTH, 0, DEPTH}},
        SCREE_SIMD_AUTO);

    assert_that(field_bounds(map.source, &bounds));
    assert_memory_equal(&bounds, (&(cell_box){{0, -6, 0}, {WIDTH - 1, 402, DEPTH - 1}}), sizeof bounds);

    for (int32_t x = 1; x < WIDTH - 1; x++) {
        int32_t y = (int32_t)floorf(profile[x]);

        assert_near(y + crossing(distance_at(&map, x, y, 1), distance_at(&map, x, y + 1, 1)), profile[x],
                    x == 4 || x == 5 ? 0.05 : 0.001);
    }

    for (int32_t y = 2; y <= 401; y++)
        assert_near(x_crossing(&map, 4, y, 1), 4 + (y - 1.5) / 400, 0.001);

    /* The cliff does not bring the surface nearer to the rock under its foot, or to the air over its top. */
    assert_that(distance_at(&map, 4, -4, 1) < -2 && distance_at(&map, 5, 407, 1) > 2);

    assert_near(x_crossing(&map, WIDTH - 2, 0, 1), WIDTH - 1, 0.001);
    assert_that(distance_at(&map, -5, -50, 1) > 0 && distance_at(&map, 3, -50, DEPTH) > 0);
    close_field(&map);
}

TEST(a_tilted_plane_of_heights_gives_true_distances)
{
    enum {
        SIDE = 5
    };

    float heights[SIDE * SIDE];

    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[x + z * SIDE] = (float)(2 * (x - 2) - 2 * (z - 2)) + 0.25F;

    test_field map = open_field(
        &(scree_terrain_desc){.field = SCREE_FIELD_HEIGHTS, .samples = heights, .size = {SIDE, 0, SIDE}},
        SCREE_SIMD_AUTO);

    for (int32_t y = -20; y <= 20; y++)
        assert_near(distance_at(&map, 2, y, 2), (y - 0.25) / 3, 0.001);

    close_field(&map);
}

TEST(a_volume_keeps_its_crossings_at_any_scale)
{
    enum {
        SIDE = 12,
        COUNT = SIDE * SIDE * SIDE
    };

    static const float scales[] = {1e-42F, 1e-20F, 1, 255, 1e38F};

    float samples[COUNT];

    for (size_t turn = 0; turn < COUNT_OF(scales); turn++) {
        double iso = 0.3 * scales[turn];

        for (int i = 0; i < COUNT; i++)
            samples[i] = (float)(scramble((uint64_t)i) % 9) / 4 * scales[turn] - scales[turn];

        test_field volume = open_volume(samples, SIDE, SIDE, SIDE, iso);

        for (int32_t i = 0; i < COUNT; i++) {
            int32_t x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
            double here = iso - samples[i], next = iso - (x + 1 < SIDE ? samples[i + 1] : -scales[turn]);

            assert_that((distance_at(&volume, x, y, z) < 0) == (here < 0));

            if ((here < 0) != (next < 0))
                assert_near(x_crossing(&volume, x, y, z), x + crossing(here, next), 0.002);
        }

        close_field(&volume);
    }
}

TEST(a_few_steep_edges_spoil_neither_themselves_nor_the_rest)
{
    enum {
        LENGTH = 200
    };

    float samples[LENGTH];

    for (int x = 0; x < LENGTH; x++)
        samples[x] = x % 4 < 2 ? -1 : 3;

    samples[101] = -1e30F;
    samples[102] = 4e30F;

    /* The edges to the surroundings would all be steep, so the line is only a volume's middle. */
    float *padded = test_allocate(9 * LENGTH, sizeof(float));

    for (int i = 0; i < 9 * LENGTH; i++)
        padded[i] = i / LENGTH == 4 ? samples[i % LENGTH] : -1;

    test_field volume = open_volume(padded, LENGTH, 3, 3, 0);

    assert_near(x_crossing(&volume, 1, 1, 1), 1.25, 0.005);
    assert_near(x_crossing(&volume, 101, 1, 1), 101.2, 0.005);
    close_field(&volume);
    free(padded);
}

TEST(a_sample_equal_to_iso_is_air)
{
    const float samples[] = {0, 5, nextafterf(5, 6), 9};

    test_field volume = open_volume(samples, 4, 1, 1, 5);

    assert_that(distance_at(&volume, 1, 0, 0) > 0);
    assert_that(distance_at(&volume, 2, 0, 0) < 0);
    close_field(&volume);
}

TEST(a_constant_volume_is_a_box_or_nothing)
{
    const float samples[8] = {2, 2, 2, 2, 2, 2, 2, 2};

    test_field box = open_volume(samples, 2, 2, 2, 0.5), nothing = open_volume(samples, 2, 2, 2, 2);
    cell_box bounds;

    assert_that(field_bounds(box.source, &bounds));
    assert_memory_equal(&bounds, (&(cell_box){{-1, -1, -1}, {2, 2, 2}}), sizeof bounds);
    assert_near(x_crossing(&box, -1, 0, 0), -0.5, 0.001);
    assert_near(x_crossing(&box, 1, 1, 1), 1.5, 0.001);
    assert_int_equal(field_classify(nothing.source, &bounds), ALL_AIR);
    assert_that(distance_at(&nothing, 0, 0, 0) > 1);

    close_field(&box);
    close_field(&nothing);
}

TEST(a_volume_keeps_only_what_is_near_its_surface)
{
    enum {
        SIDE = 128,
        COUNT = SIDE * SIDE * SIDE
    };

    float *samples = test_allocate(COUNT, sizeof(float));
    uint8_t *materials = test_allocate(COUNT, 1);

    for (int32_t i = 0; i < COUNT; i++) {
        int32_t x = i % SIDE - 64, y = i / SIDE % SIDE - 64, z = i / (SIDE * SIDE) - 64;

        samples[i] = sqrtf((float)(x * x + y * y + z * z)) * -1 + 50;
        materials[i] = samples[i] > 0 ? 6 : (uint8_t)i;
    }

    scree_terrain_desc desc = {
        .field = SCREE_FIELD_VOLUME, .samples = samples, .materials = materials, .size = {SIDE, SIDE, SIDE}};
    test_field plain = open_volume(samples, SIDE, SIDE, SIDE, 0),
               painted = open_field(&desc, SCREE_SIMD_AUTO);
    sample_block middle =
        filled_block(&painted, (const int32_t[]){60, 60, 60}, (const uint32_t[]){9, 9, 9}, 0);

    assert_that(field_bytes(plain.source) < COUNT * 7 / 10);
    assert_int_equal(field_bytes(painted.source), field_bytes(plain.source));
    assert_int_equal(field_material_count(painted.source), 7);
    assert_that(!middle.has_several_materials && middle.material == 6);
    assert_near(distance_at(&plain, 64 + 48, 64, 64), -2, 0.1);

    close_field(&plain);
    close_field(&painted);
    free(samples);
    free(materials);
}

static void fill_from_list(void *user, const scree_sample_block *block)
{
    assert_that(block->materials[0] == 0);
    memcpy(block->distances, user, block->size[0] * sizeof(float));
}

TEST(a_function_may_give_any_float)
{
    static const int16_t expected[] = {OPEN_AIR, OPEN_AIR, DEEP_SOLID, DEEP_SOLID, -1, 0, 0, 1};

    float distances[] = {NAN, INFINITY, -INFINITY, -FLT_MAX, -FLT_TRUE_MIN, -0.0F, 255, 256};
    test_field listed = open_field(
        &(scree_terrain_desc){
            .field = SCREE_FIELD_FUNCTION, .function = fill_from_list, .user = distances, .max_slope = 1},
        SCREE_SIMD_AUTO);
    sample_block block =
        filled_block(&listed, (const int32_t[]){0, 0, 0}, (const uint32_t[]){8, 1, 1}, COARSEST_LEVEL);

    assert_memory_equal(block.values, expected, sizeof expected);
    assert_int_equal(field_classify(listed.source, &(cell_box){{0, 0, 0}, {4, 4, 4}}), MAYBE_BOTH);
    close_field(&listed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_are_met_exactly_and_cliffs_have_no_terraces),
        cmocka_unit_test(a_tilted_plane_of_heights_gives_true_distances),
        cmocka_unit_test(a_volume_keeps_its_crossings_at_any_scale),
        cmocka_unit_test(a_few_steep_edges_spoil_neither_themselves_nor_the_rest),
        cmocka_unit_test(a_sample_equal_to_iso_is_air),
        cmocka_unit_test(a_constant_volume_is_a_box_or_nothing),
        cmocka_unit_test(a_volume_keeps_only_what_is_near_its_surface),
        cmocka_unit_test(a_function_may_give_any_float),
    };

    return RUN_TESTS(tests);
}

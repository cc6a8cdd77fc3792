/* The shapes of the presets. */

#include "support/terrain/fields.h"

#include <math.h>
#include <stdlib.h>

static test_field open_preset(int32_t kind, uint64_t seed, double radius)
{
    return open_field(&(scree_terrain_desc){.field = kind, .seed = seed, .radius = radius}, SCREE_SIMD_AUTO);
}

TEST(hills_pass_near_the_origin)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        test_field hills = open_preset(SCREE_FIELD_HILLS, seed, 0);
        sample_block column =
            filled_block(&hills, (const int32_t[]){0, -32, 0}, (const uint32_t[]){1, 65, 1}, 0);
        uint32_t top = 64;

        while (top > 0 && column.values[sample_index(&column, 0, top, 0)] >= 0)
            top--;

        assert_in_range(top, 1, 63);
        close_field(&hills);
    }
}

TEST(hills_have_every_material_and_caves_only_in_a_band)
{
    enum {
        SIDE = 80,
        HEIGHT = 96,
        LEVEL = 3
    };

    test_field hills = open_preset(SCREE_FIELD_HILLS, 2, 0);
    uint32_t materials = 0, roofed_count = 0, deepest = 0;

    for (int32_t strip = 0; strip < SIDE; strip++) {
        sample_block block =
            filled_block(&hills, (const int32_t[]){strip * 32 - 1280, -320, strip % 5 * 640 - 1600},
                         (const uint32_t[]){1, HEIGHT, SIDE}, LEVEL);

        for (uint32_t z = 0; z < SIDE; z++) {
            for (uint32_t y = HEIGHT, depth = 0; y-- > 0;) {
                size_t index = sample_index(&block, 0, y, z);
                bool is_solid = block.values[index] < 0;

                materials |= (uint32_t)is_solid << material_at(&block, index);
                roofed_count += !is_solid && depth > 0;
                deepest = !is_solid && depth > deepest ? depth : deepest;
                depth += is_solid || depth > 0 ? 1U << LEVEL : 0;
            }
        }

        arena_reset(&hills.scratch);
    }

    assert_int_equal(materials, (1U << field_material_count(hills.source)) - 1);
    assert_that(roofed_count > 100);
    assert_in_range(deepest, 32, 96);
    close_field(&hills);
}

TEST(sky_and_deep_rock_are_known_without_sampling)
{
    const int32_t far = SCREE_TERRAIN_LIMIT;

    test_field hills = open_preset(SCREE_FIELD_HILLS, 0, 0);
    test_field planet = open_preset(SCREE_FIELD_PLANET, 0, 0);

    assert_int_equal(field_classify(hills.source, &(cell_box){{-far, 600, -far}, {far, far, far}}), ALL_AIR);
    assert_int_equal(field_classify(hills.source, &(cell_box){{-far, -far, -far}, {far, -400, far}}),
                     ALL_SOLID);
    assert_int_equal(field_classify(hills.source, &(cell_box){{0, 96, 0}, {32, 128, 32}}), ALL_AIR);
    assert_int_equal(field_classify(hills.source, &(cell_box){{0, -160, 0}, {32, -128, 32}}), ALL_SOLID);
    assert_int_equal(field_classify(planet.source, &(cell_box){{-450, -450, -450}, {450, 450, 450}}),
                     ALL_SOLID);
    assert_int_equal(field_classify(planet.source, &(cell_box){{750, 750, 750}, {far, far, far}}), ALL_AIR);

    close_field(&hills);
    close_field(&planet);
}

/* Of the bounds' cube, at a level where that has few samples. Its sides must be air. */
static double solid_volume(test_field *body)
{
    cell_box bounds;
    uint32_t level = 0, solid_count = 0;

    assert_that(field_bounds(body->source, &bounds));

    while (bounds.max[0] >> level > 16)
        level++;

    int32_t half = (bounds.max[0] >> level) + 1, corner = -(half << level);
    uint32_t side = 2 * (uint32_t)half + 1;
    sample_block block = filled_block(body, (const int32_t[]){corner, corner, corner},
                                      (const uint32_t[]){side, side, side}, level);

    for (uint32_t i = 0; i < side * side * side; i++) {
        uint32_t at[3] = {i % side, i / side % side, i / (side * side)};

        if (block.values[sample_index(&block, at[0], at[1], at[2])] >= 0)
            continue;

        solid_count++;

        for (int axis = 0; axis < 3; axis++)
            assert_that(abs((int32_t)at[axis] - half) << level < bounds.max[axis]);
    }

    return ldexp(solid_count, 3 * (int)level);
}

static double radius_of_ball(double volume)
{
    return cbrt(volume / 4.18879);
}

TEST(round_presets_have_about_their_radius_and_fit_their_bounds)
{
    static const double radii[] = {2, 7.5, 24, 1000, 0x1p20};

    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        test_field asteroid = open_preset(SCREE_FIELD_ASTEROID, i, radii[i]);
        test_field planet = open_preset(SCREE_FIELD_PLANET, i, radii[i]);

        assert_near(radius_of_ball(solid_volume(&asteroid)) / radii[i], 0.85, 0.25);
        assert_near(radius_of_ball(solid_volume(&planet)) / radii[i], 1, 0.1);
        close_field(&asteroid);
        close_field(&planet);
    }
}

TEST(asteroids_differ_and_fit_in_eight_chunks)
{
    double least = INFINITY, most = 0;

    for (uint64_t seed = 0; seed < 30; seed++) {
        test_field asteroid = open_preset(SCREE_FIELD_ASTEROID, seed, 0);
        double volume = solid_volume(&asteroid);
        cell_box bounds;

        assert_that(field_bounds(asteroid.source, &bounds) && bounds.max[0] <= CHUNK_CELLS);
        assert_that(distance_at(&asteroid, 0, 0, 0) < 0);
        least = fmin(least, volume);
        most = fmax(most, volume);
        close_field(&asteroid);
    }

    assert_that(most > 1.5 * least);
}

/* The mean length of the gradient at samples within a step of the surface. */
static double mean_slope(const field_example *example)
{
    enum {
        SIDE = 16
    };

    const uint32_t size[3] = {SIDE + 1, SIDE + 1, SIDE + 1};

    test_field opened = open_field(&example->desc, SCREE_SIMD_AUTO);
    random_stream random = {3};
    double sum = 0, count = 0;

    for (int turn = 0; turn < 2000 && count < 5000; turn++) {
        int32_t origin[3];

        random_origin(example, size, 0, &random, origin);

        sample_block block = filled_block(&opened, origin, size, 0);

        for (uint32_t i = 0; i < SIDE * SIDE * SIDE; i++) {
            const int16_t *at =
                block.values + sample_index(&block, i % SIDE, i / SIDE % SIDE, i / (SIDE * SIDE));

            if (*at < 0 && *at > -SAMPLE_UNIT) {
                sum += hypot(at[1] - *at, hypot(at[block.row_stride] - *at, at[block.slice_stride] - *at));
                count++;
            }
        }

        arena_reset(&opened.scratch);
    }

    close_field(&opened);
    return sum / count / SAMPLE_UNIT;
}

TEST(generated_values_are_roughly_distances)
{
    size_t count;
    const field_example *examples = field_examples(&count);

    for (size_t i = 0; i < count; i++) {
        /* Heights and volumes put exact crossings first, at cliffs and cut sides. test_field_data.c checks
   their distances elsewhere. */
        if (examples[i].desc.samples)
            continue;

        /* A formula is twice as steep, to saturate sooner. */
        int32_t kind = examples[i].desc.field;
        double slope =
            mean_slope(&examples[i]) / (kind == SCREE_FIELD_NOISE || kind == SCREE_FIELD_PLAIN ? 2 : 1);

        if (!(slope > 0.6 && slope < 1.6))
            fail_with("%s has a slope of %g", examples[i].name, slope);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills_pass_near_the_origin),
        cmocka_unit_test(hills_have_every_material_and_caves_only_in_a_band),
        cmocka_unit_test(sky_and_deep_rock_are_known_without_sampling),
        cmocka_unit_test(round_presets_have_about_their_radius_and_fit_their_bounds),
        cmocka_unit_test(asteroids_differ_and_fit_in_eight_chunks),
        cmocka_unit_test(generated_values_are_roughly_distances),
    };

    return RUN_TESTS(tests);
}

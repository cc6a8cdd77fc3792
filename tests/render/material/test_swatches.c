/* The generated textures. */

#include "render/material/recipes.h"
#include "render/material/swatch.h"
#include "support/test.h"

static swatch_recipe *const recipes[] = {
    stains_recipe,   rock_recipe,   ore_recipe,    soil_recipe,  grass_recipe,   sand_recipe,
    snow_recipe,     marble_recipe, water_recipe,  brick_recipe, blocks_recipe,  tiles_recipe,
    concrete_recipe, wood_recipe,   panels_recipe, grid_recipe,  plating_recipe,
};

static void assert_same_point(swatch_point a, swatch_point b)
{
    assert_near(a.shade, b.shade, 0.005);
    assert_near(a.accent, b.accent, 0.005);
    assert_near(a.height, b.height, 2e-5);
}

TEST(every_pattern_meets_itself_across_both_edges)
{
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        for (int step = 0; step < 200; step++) {
            float along = ((float)step + 0.37f) / 200;

            assert_same_point(recipes[i]((tile_point){0.001f, along}),
                              recipes[i]((tile_point){1.001f, along}));
            assert_same_point(recipes[i]((tile_point){along, 0.001f}),
                              recipes[i]((tile_point){along, 1.001f}));
        }
    }
}

TEST(the_plates_of_a_hull_are_alike_on_both_sides_of_its_keel)
{
    int in_seams = 0;

    for (int step = 0; step < 500; step++) {
        tile_point at = {((float)step + 0.37f) / 1000, (float)(step * 37 % 500) / 500};
        swatch_point right = plating_recipe(at), left = plating_recipe((tile_point){-at.x, at.y});

        assert_near(left.shade, right.shade, 0.005);
        in_seams += right.shade < 0.7f;
    }

    assert_in_range(in_seams, 10, 100);
}

TEST(a_swatch_varies_around_its_materials_colour_and_lies_level)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    uint8_t *texels = swatch_bake(context, PATTERN_BRICK);
    double sums[4] = {0}, squares[4] = {0};

    assert_that(texels != NULL);

    for (size_t i = 0; i < SWATCH_BYTES; i++) {
        sums[i % 4] += texels[i];
        squares[i % 4] += texels[i] * texels[i];
    }

    for (int channel = 0; channel < 4; channel++) {
        double mean = 4 * sums[channel] / SWATCH_BYTES;

        assert_that(4 * squares[channel] / SWATCH_BYTES - mean * mean > 25);
        if (channel != 1)
            assert_near(mean, 128, 1);
    }

    heap_free(texels);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_meets_itself_across_both_edges),
        cmocka_unit_test(the_plates_of_a_hull_are_alike_on_both_sides_of_its_keel),
        cmocka_unit_test(a_swatch_varies_around_its_materials_colour_and_lies_level),
    };

    return RUN_TESTS(tests);
}

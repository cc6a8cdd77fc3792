/* Noise against a plain reference in doubles, and its statistics. */

#include "support/terrain/fields.h"
#include "terrain/field/formula.h"

#include <fenv.h>

static double fade(double t)
{
    return t * t * t * (10 + t * (6 * t - 15));
}

/* The middles of a cube's edges, twelve by rule and four again. */
static vec3 reference_gradient(const uint32_t corner[3])
{
    static const uint32_t spreads[3] = {0x2C9277B5, 0x5851F42D, 0x6A09E667};
    static const vec3 repeated[4] = {{0, 1, 1}, {0, 1, -1}, {1, -1, 0}, {-1, -1, 0}};

    uint32_t hash = 0;

    for (int axis = 0; axis < 3; axis++)
        hash ^= (corner[axis] * spreads[axis]) ^ (corner[axis] * spreads[axis]) >> 15;

    uint32_t index = hash * 0x3C6EF35FU >> 28;
    double first = index & 1 ? -1 : 1, second = index & 2 ? -1 : 1;
    vec3 choices[4] = {{0, first, second}, {second, 0, first}, {first, second, 0}, repeated[index % 4]};

    return choices[index / 4];
}

/* The textbook sum over eight corners. */
static double reference_octave(const noise_octave *octave, const int32_t point[3], const double move[3])
{
    uint32_t cell[3];
    double t[3], sum = 0;

    for (int axis = 0; axis < 3; axis++) {
        uint64_t place = (uint64_t)(int64_t)point[axis] * octave->frequency + octave->offset[axis];
        double moved = ((uint32_t)place + move[axis] * (double)octave->frequency) * 0x1p-32;

        cell[axis] = (uint32_t)(place >> 32) + (uint32_t)(int32_t)floor(moved);
        t[axis] = moved - floor(moved);
    }

    for (uint32_t i = 0; i < 8; i++) {
        uint32_t side[3] = {i & 1, i >> 1 & 1, i >> 2};
        vec3 gradient =
            reference_gradient((const uint32_t[]){cell[0] + side[0], cell[1] + side[1], cell[2] + side[2]});
        double term = dot(gradient, (vec3){t[0] - side[0], t[1] - side[1], t[2] - side[2]});

        for (int axis = 0; axis < 3; axis++)
            term *= side[axis] ? fade(t[axis]) : 1 - fade(t[axis]);

        sum += term;
    }

    return sum;
}

/* The formula of terrain.h, in cells. Only the seed's offsets and the overall scale come from the field. */
static double reference_formula(const formula_field *source, const int32_t point[3])
{
    const scree_noise_desc *desc = &source->desc;
    const noise_octave *octaves = source->noise.octaves;
    bool is_ridged = desc->kind == SCREE_NOISE_RIDGED;
    uint64_t frequency = (uint64_t)llround(0x1p32 / desc->wavelength);
    double still[3] = {0}, move[3] = {0}, sum = 0;

    for (int axis = 0; axis < 3 && desc->warp > 0; axis++)
        move[axis] = desc->warp * reference_octave(&octaves[source->warps[axis].first], point, still);

    for (uint32_t k = 0; k < desc->octaves; k++) {
        noise_octave octave = octaves[k];

        octave.frequency = frequency << k;

        double noise = reference_octave(&octave, point, move);
        sum += pow(desc->gain, k) * (is_ridged ? 2 * fabs(noise) - 0.5 : noise);
    }

    if (desc->relief > 0) {
        double height = desc->is_round ? length_of((vec3){point[0], point[1], point[2]}) : point[1];

        sum += fmax((height - desc->ground) / desc->relief,
                    desc->depth_limit > 0 ? -desc->depth_limit : -INFINITY);
    }

    return sum * octaves[0].amplitude / (is_ridged ? 2 : 1);
}

/* Each sample is within a value's step, and a fifth of one for the floats. */
static void assert_follows_formula(scree_noise_desc noise, const int32_t origin[3])
{
    enum {
        SIDE = 9,
        LEVEL = 2
    };

    test_field opened = open_field(
        &(scree_terrain_desc){.field = SCREE_FIELD_NOISE, .seed = 11, .noise = &noise}, SCREE_SIMD_AUTO);
    sample_block block = filled_block(&opened, origin, (const uint32_t[]){SIDE, SIDE, SIDE}, LEVEL);
    uint32_t unsaturated = 0;

    for (uint32_t i = 0; i < SIDE * SIDE * SIDE; i++) {
        uint32_t x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
        int32_t point[3] = {sample_coordinate(&block, 0, x), sample_coordinate(&block, 1, y),
                            sample_coordinate(&block, 2, z)};
        double expected =
            reference_formula((const formula_field *)opened.source, point) * samples_per_cell(LEVEL);

        assert_near(block.values[sample_index(&block, x, y, z)] + 0.5,
                    fmin(fmax(expected, DEEP_SOLID), OPEN_AIR), 0.7);
        unsaturated += fabs(expected) < OPEN_AIR;
    }

    assert_that(unsaturated > SIDE * SIDE * SIDE / 4);
    close_field(&opened);
}

TEST(noise_follows_its_formula_near_and_far)
{
    static const int32_t origins[][3] = {
        {-24, -24, -24}, {1000000000, -999999996, 1073741700}, {-1073741824, 77777776, -8}};

    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        const int32_t *at = origins[i];

        assert_follows_formula((scree_noise_desc){.ground = at[1] + 20.3, .relief = 64, .depth_limit = 0.25},
                               at);
        assert_follows_formula((scree_noise_desc){.octaves = 1, .wavelength = 1.7}, at);
        assert_follows_formula(
            (scree_noise_desc){.kind = SCREE_NOISE_RIDGED, .wavelength = 99.9, .gain = 0.7}, at);
        assert_follows_formula((scree_noise_desc){.octaves = 3, .wavelength = 50, .warp = 30}, at);
        assert_follows_formula((scree_noise_desc){.octaves = 9, .wavelength = 100, .gain = 0.4}, at);
    }
}

/* Of the block that assert_follows_formula reads. */
static int32_t start_around(double middle)
{
    return (int32_t)lround(middle / 4) * 4 - 16;
}

TEST(round_ground_is_precise_at_any_radius)
{
    static const double radii[] = {0, 0.4, 9.5, 1000, 100000.7, 1e9};

    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        scree_noise_desc noise = {.ground = radii[i], .relief = 4, .is_round = true};
        double seventh = radii[i] / 7;

        assert_follows_formula(noise, (const int32_t[]){start_around(2 * seventh), start_around(-3 * seventh),
                                                        start_around(6 * seventh)});
        assert_follows_formula(noise,
                               (const int32_t[]){start_around(0), start_around(radii[i]), start_around(0)});
    }
}

/* The most that any of the gradients makes of a vector. */
static double worst_gradient(vec3 v)
{
    return taxicab_norm(v) - fmin(fabs(v.x), fmin(fabs(v.y), fabs(v.z)));
}

TEST(no_gradients_exceed_the_peak_or_the_curvature)
{
    enum {
        STEPS = 41
    };

    double peak = 0, curvature = 0;

    /* An eighth of a cell, by symmetry. */
    for (int i = 0; i < STEPS * STEPS * STEPS; i++) {
        int steps[3] = {i % STEPS, i / STEPS % STEPS, i / (STEPS * STEPS)};
        vec3 t = scaled((vec3){steps[0], steps[1], steps[2]}, 0.5 / (STEPS - 1));
        double slope = 30 * t.x * t.x * (1 - t.x) * (1 - t.x), bend = 60 * t.x * (1 - t.x) * (1 - 2 * t.x);
        double value = 0, second = 0;

        for (int corner = 0; corner < 8; corner++) {
            vec3 offset = minus(t, (vec3){corner & 1, corner >> 1 & 1, corner >> 2});
            double weight = fade(1 - fabs(offset.y)) * fade(1 - fabs(offset.z));

            value += weight * fade(1 - fabs(offset.x)) * worst_gradient(offset);
            second += weight * worst_gradient(plus(scaled(offset, bend), (vec3){2 * slope, 0, 0}));
        }

        peak = fmax(peak, value);
        curvature = fmax(curvature, second);
    }

    assert_that(peak < NOISE_PEAK && peak > 0.99 * NOISE_PEAK);
    assert_that(curvature < NOISE_CURVATURE && curvature > 0.99 * NOISE_CURVATURE);
}

/* Of one octave, sampled in every other lattice cell. */
static double correlation(uint64_t other_seed, const int32_t shift[3])
{
    enum {
        SIDE = 32
    };

    const scree_noise_desc noise = {.octaves = 1, .wavelength = 4};
    const uint32_t size[3] = {SIDE, SIDE, SIDE};

    test_field first =
        open_field(&(scree_terrain_desc){.field = SCREE_FIELD_NOISE, .noise = &noise}, SCREE_SIMD_AUTO);
    test_field second =
        open_field(&(scree_terrain_desc){.field = SCREE_FIELD_NOISE, .noise = &noise, .seed = other_seed},
                   SCREE_SIMD_AUTO);
    sample_block a = filled_block(&first, (const int32_t[]){0, 0, 0}, size, 3),
                 b = filled_block(&second, shift, size, 3);
    double both = 0, a_squares = 0, b_squares = 0;

    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        both += a.values[i] * b.values[i];
        a_squares += a.values[i] * a.values[i];
        b_squares += b.values[i] * b.values[i];
    }

    close_field(&first);
    close_field(&second);
    return both / sqrt(a_squares * b_squares);
}

TEST(noise_does_not_repeat_between_places_or_seeds)
{
    for (int bits = 3; bits < 30; bits++) {
        int32_t far = 1 << bits;

        assert_near(correlation(0, (const int32_t[]){far, 0, 0}), 0, 0.05);
        assert_near(correlation(0, (const int32_t[]){0, far, 0}), 0, 0.05);
        assert_near(correlation(0, (const int32_t[]){0, 0, far}), 0, 0.05);
        assert_near(correlation(0, (const int32_t[]){far, -far, far}), 0, 0.05);
        assert_near(correlation((uint64_t)1 << (2 * bits - 6), (const int32_t[]){0, 0, 0}), 0, 0.05);
    }
}

/* A GPU may flush denormals to zero. */
TEST(no_field_underflows)
{
    size_t count;
    const field_example *examples = field_examples(&count);
    random_stream random = {1};

    for (size_t i = 0; i < count; i++) {
        test_field opened = open_field(&examples[i].desc, SCREE_SIMD_AUTO);
        const uint32_t size[3] = {24, 24, 24};

        assert_int_equal(feclearexcept(FE_ALL_EXCEPT), 0);
        filled_block(&opened, (const int32_t[]){-12, -12, -12}, size, 0);

        for (uint32_t level = 0; level <= COARSEST_LEVEL; level += 4) {
            int32_t origin[3];

            random_origin(&examples[i], size, level, &random, origin);
            filled_block(&opened, origin, size, level);
        }

        if (fetestexcept(FE_UNDERFLOW | FE_OVERFLOW))
            fail_with("%s leaves the range of normal floats", examples[i].name);

        close_field(&opened);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_follows_its_formula_near_and_far),
        cmocka_unit_test(round_ground_is_precise_at_any_radius),
        cmocka_unit_test(no_gradients_exceed_the_peak_or_the_curvature),
        cmocka_unit_test(noise_does_not_repeat_between_places_or_seeds),
        cmocka_unit_test(no_field_underflows),
    };

    return RUN_TESTS(tests);
}

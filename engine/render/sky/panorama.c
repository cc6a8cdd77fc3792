/* Measuring, resizing and packing panoramas. Every mean is taken by solid angle, so light is conserved. */

#include "render/sky/panorama.h"

#include "core/trig.h"

#include <float.h>

enum {
    MANTISSA_BITS = 9,
    EXPONENT_BIAS = 15,
};

#define BRIGHTEST_TEXEL 65408.0
#define DARKEST_EXPONENT 0x1p-16

scree_status panorama_check_size(uint64_t width, uint64_t height, scree_error *error)
{
    if (width > 0 && height > 0 && width <= WIDEST_PANORAMA && height <= TALLEST_PANORAMA)
        return SCREE_OK;

    return FAIL(error, SCREE_OUT_OF_RANGE, "a sky is from 1 x 1 to %d x %d pixels, not %llu x %llu",
                WIDEST_PANORAMA, TALLEST_PANORAMA, (unsigned long long)width, (unsigned long long)height);
}

scree_status panorama_check(const panorama *sky, scree_error *error)
{
    TRY(panorama_check_size(sky->width, sky->height, error));

    for (uint32_t i = 0; i < 3 * sky->width * sky->height; i++) {
        if (!(sky->pixels[i] >= 0 && sky->pixels[i] <= FLT_MAX))
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i / 3,
                           "the sky's pixel at %u, %u is negative or not finite", i / 3 % sky->width,
                           i / 3 / sky->width);
    }

    return SCREE_OK;
}

vec3 panorama_direction(const panorama *sky, uint32_t x, uint32_t y)
{
    scree_vec2 around = unit_vector((x + 0.5) / sky->width - 0.5);
    scree_vec2 down = unit_vector((y + 0.5) / sky->height / 2);

    return (vec3){down.y * around.y, down.x, -down.y * around.x};
}

/* The Y of the directions along the upper edge of a row. */
static double top_of_row(uint32_t y, uint32_t height)
{
    return unit_vector(0.5 * y / height).x;
}

double panorama_solid_angle(const panorama *sky, uint32_t y)
{
    return RADIANS_PER_TURN / sky->width * (top_of_row(y, sky->height) - top_of_row(y + 1, sky->height));
}

static double overlap(double low, double high, double other_low, double other_high)
{
    return greater(lesser(high, other_high) - greater(low, other_low), 0);
}

/* How much of a band of heights a row takes up. On a sphere, area is in proportion to height. */
static double share_of_band(const panorama *sky, uint32_t y, double lowest, double highest)
{
    return overlap(top_of_row(y + 1, sky->height), top_of_row(y, sky->height), lowest, highest) /
           (highest - lowest);
}

/* Between two places along a row, in pixels. */
static vec3 mean_along_row(const panorama *sky, uint32_t y, double left, double right)
{
    vec3 sum = {0};

    for (uint32_t x = (uint32_t)left; x < right; x++)
        sum = plus(sum, scaled(panorama_pixel(sky, x, y), overlap(x, x + 1, left, right)));

    return scaled(sum, 1 / (right - left));
}

vec3 panorama_mean(const panorama *sky, double lowest, double highest)
{
    vec3 mean = {0};

    for (uint32_t y = 0; y < sky->height; y++) {
        double share = share_of_band(sky, y, lowest, highest);

        if (share > 0)
            mean = plus(mean, scaled(mean_along_row(sky, y, 0, sky->width), share));
    }

    return mean;
}

static void add_row(float *row, uint32_t width, const panorama *sky, uint32_t y, double share)
{
    for (uint32_t x = 0; x < width; x++, row += 3) {
        vec3 mean = mean_along_row(sky, y, (double)x * sky->width / width, (x + 1.0) * sky->width / width);

        for (int channel = 0; channel < 3; channel++)
            row[channel] = (float)lesser(row[channel] + share * component(mean, channel), FLT_MAX);
    }
}

float *panorama_resized(const panorama *sky, uint32_t width, uint32_t height, arena *memory)
{
    float *pixels = ARENA_ZEROED(memory, float, (uint64_t)3 * width * height);

    for (uint32_t row = 0; pixels && row < height; row++) {
        double highest = top_of_row(row, height), lowest = top_of_row(row + 1, height);

        for (uint32_t y = row * sky->height / height; y * height < (row + 1) * sky->height; y++)
            add_row(pixels + (size_t)3 * row * width, width, sky, y, share_of_band(sky, y, lowest, highest));
    }

    return pixels;
}

static uint32_t packed_texel(vec3 color)
{
    const double rounding = 1 + 0.5 / (1 << MANTISSA_BITS);
    double peak = largest_magnitude(color);
    int exponent;

    /* What is too bright keeps its hue. */
    if (peak > BRIGHTEST_TEXEL) {
        color = scaled(color, BRIGHTEST_TEXEL / peak);
        peak = BRIGHTEST_TEXEL;
    }

    /* A peak that will round up to a power of two takes the next exponent. */
    (void)frexp(greater(peak * rounding * rounding, DARKEST_EXPONENT), &exponent);
    exponent = exponent < EXPONENT_BIAS + 1 ? exponent : EXPONENT_BIAS + 1;

    vec3 steps = scaled(color, ldexp(1, MANTISSA_BITS - exponent));
    uint32_t texel = (uint32_t)(exponent + EXPONENT_BIAS);

    for (int channel = 2; channel >= 0; channel--)
        texel = texel << MANTISSA_BITS | (uint32_t)floor(component(steps, channel) + 0.5);

    return texel;
}

uint32_t *panorama_packed(const panorama *sky, arena *memory)
{
    uint32_t *texels = ARENA_ARRAY(memory, uint32_t, (uint64_t)sky->width * sky->height);

    for (uint32_t y = 0; texels && y < sky->height; y++)
        for (uint32_t x = 0; x < sky->width; x++)
            texels[y * sky->width + x] = packed_texel(panorama_pixel(sky, x, y));

    return texels;
}

/* The brightest area is found on a coarse copy, where a large soft light can win over a small sharp one. The
   sun is all the light in a cap around it that rises above the level of the ring outside the cap. Its
   direction is that light's mean, and its radius that of an even disc with the same spread. */

#include "render/sky/sun_finding.h"

enum {
    COARSE_WIDTH = 64,
    COARSE_HEIGHT = 32,
    COARSE_ROWS_IN_REACH = 2,
};

/* In radians. */
#define CAP_RADIUS 0.22
#define RING_RADIUS 0.33
#define LEAST_SUN_RADIUS 0.004

/* Light counts as the sun's from this many times the ring's, so an even sky has none. */
#define LEAST_CONTRAST 1.2

typedef struct sun_search {
    panorama sky;
    float *pixels; /* the sky's own */
    vec3 center;
    double ring_light, ring_angle;
    double level; /* the luminance that stays in the sky */

    vec3 energy;
    vec3 moment; /* the sum of directions, by luminance */
} sun_search;

typedef struct sky_pixel {
    float *channels;
    vec3 color, direction;
    double solid_angle;
} sky_pixel;

/* The mean around a pixel, with weights that fall to nothing at the cap's radius. */
static double blurred_at(const panorama *coarse, const vec3 *directions, uint32_t x, uint32_t y)
{
    double edge = cos(CAP_RADIUS), sum = 0, weights = 0;
    uint32_t first = y > COARSE_ROWS_IN_REACH ? y - COARSE_ROWS_IN_REACH : 0;
    vec3 middle = directions[y * COARSE_WIDTH + x];

    for (uint32_t row = first; row <= y + COARSE_ROWS_IN_REACH && row < COARSE_HEIGHT; row++) {
        double solid_angle = panorama_solid_angle(coarse, row);

        for (uint32_t column = 0; column < COARSE_WIDTH; column++) {
            double nearness = greater(dot(middle, directions[row * COARSE_WIDTH + column]) - edge, 0);

            sum += nearness * solid_angle * luminance_of(panorama_pixel(coarse, column, row));
            weights += nearness * solid_angle;
        }
    }

    return sum / weights;
}

static scree_status find_brightest_area(const panorama *sky, arena *scratch, vec3 *center)
{
    const uint32_t count = COARSE_WIDTH * COARSE_HEIGHT;
    panorama coarse = {panorama_resized(sky, COARSE_WIDTH, COARSE_HEIGHT, scratch), COARSE_WIDTH,
                       COARSE_HEIGHT};
    vec3 *directions = ARENA_ARRAY(scratch, vec3, count);
    double brightest = -1;

    TRY_MEMORY(coarse.pixels);
    TRY_MEMORY(directions);

    for (uint32_t i = 0; i < count; i++)
        directions[i] = panorama_direction(&coarse, i % COARSE_WIDTH, i / COARSE_WIDTH);

    for (uint32_t i = 0; i < count; i++) {
        double brightness = blurred_at(&coarse, directions, i % COARSE_WIDTH, i / COARSE_WIDTH);

        if (brightness > brightest) {
            brightest = brightness;
            *center = directions[i];
        }
    }

    return SCREE_OK;
}

/* Visits the pixels from one angle off the centre up to another. */
static void visit_pixels(sun_search *search, double inner, double outer,
                         void (*visit)(sun_search *search, const sky_pixel *pixel))
{
    const panorama *sky = &search->sky;
    double nearest = inner > 0 ? cos(inner) : INFINITY, furthest = cos(outer);

    for (uint32_t y = 0; y < sky->height; y++) {
        if (fabs(asin(panorama_direction(sky, 0, y).y) - asin(search->center.y)) > outer)
            continue;

        sky_pixel pixel = {.solid_angle = panorama_solid_angle(sky, y)};

        for (uint32_t x = 0; x < sky->width; x++) {
            pixel.channels = search->pixels + 3 * ((size_t)y * sky->width + x);
            pixel.color = panorama_pixel(sky, x, y);
            pixel.direction = panorama_direction(sky, x, y);

            double cosine = dot(pixel.direction, search->center);

            if (cosine > furthest && cosine <= nearest)
                visit(search, &pixel);
        }
    }
}

static void add_to_ring(sun_search *search, const sky_pixel *pixel)
{
    search->ring_light += luminance_of(pixel->color) * pixel->solid_angle;
    search->ring_angle += pixel->solid_angle;
}

/* The share of a pixel's light that stays in the sky. */
static double kept_share(const sun_search *search, const sky_pixel *pixel)
{
    double brightness = luminance_of(pixel->color);

    return brightness > search->level ? search->level / brightness : 1;
}

static void add_to_sun(sun_search *search, const sky_pixel *pixel)
{
    vec3 energy = scaled(pixel->color, (1 - kept_share(search, pixel)) * pixel->solid_angle);

    search->energy = plus(search->energy, energy);
    search->moment = plus(search->moment, scaled(pixel->direction, luminance_of(energy)));
}

static void dim(sun_search *search, const sky_pixel *pixel)
{
    double kept = kept_share(search, pixel);

    for (int channel = 0; channel < 3; channel++)
        pixel->channels[channel] = (float)(kept * component(pixel->color, channel));
}

/* Gives whether there is any sun about that centre. */
static bool measure_sun(sun_search *search, vec3 center)
{
    *search = (sun_search){.sky = search->sky, .pixels = search->pixels, .center = center};
    visit_pixels(search, CAP_RADIUS, RING_RADIUS, add_to_ring);

    if (search->ring_angle == 0)
        return false;

    search->level = LEAST_CONTRAST * search->ring_light / search->ring_angle;
    visit_pixels(search, 0, CAP_RADIUS, add_to_sun);
    return largest_magnitude(search->moment) > 0;
}

scree_status take_out_sun(float *pixels, uint32_t width, uint32_t height, arena *scratch, sky_sun *sun)
{
    sun_search search = {.sky = {pixels, width, height}};
    vec3 rough_center = {0};

    search.pixels = pixels;
    *sun = (sky_sun){.direction = {0, 1, 0}, .angular_radius = LEAST_SUN_RADIUS};
    TRY(find_brightest_area(&search.sky, scratch, &rough_center));

    if (!measure_sun(&search, rough_center) || !measure_sun(&search, direction_of(search.moment)))
        return SCREE_OK;

    visit_pixels(&search, 0, CAP_RADIUS, dim);

    /* Over a disc, the mean cosine lies halfway between 1 and the cosine of its radius. */
    double mean_cosine = lesser(length_of(search.moment) / luminance_of(search.energy), 1);

    sun->direction = direction_of(search.moment);
    sun->irradiance = as_linear_color(scaled(search.energy, mean_cosine));
    sun->angular_radius = greater(acos(2 * mean_cosine - 1), LEAST_SUN_RADIUS);
    return SCREE_OK;
}

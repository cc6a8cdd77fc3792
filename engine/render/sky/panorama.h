/* All directions as one picture, by longitude and latitude. Its top is +Y, its middle faces -Z, and +X lies a
   quarter of its width to the right of that. */

#ifndef RENDER_SKY_PANORAMA_H
#define RENDER_SKY_PANORAMA_H

#include "render/description/view.h"

#include "core/arena.h"
#include "core/error.h"

enum {
    WIDEST_PANORAMA = 16384,
    TALLEST_PANORAMA = 8192,
};

typedef struct panorama {
    const float *pixels; /* red, green and blue, in rows from the top */
    uint32_t width, height;
} panorama;

static inline vec3 panorama_pixel(const panorama *sky, uint32_t x, uint32_t y)
{
    const float *pixel = sky->pixels + 3 * ((size_t)y * sky->width + x);

    return (vec3){pixel[0], pixel[1], pixel[2]};
}

static inline double luminance_of(vec3 color)
{
    return dot(color, (vec3){0.2126, 0.7152, 0.0722});
}

static inline linear_color as_linear_color(vec3 color)
{
    return (linear_color){(float)color.x, (float)color.y, (float)color.z};
}

scree_status panorama_check_size(uint64_t width, uint64_t height, scree_error *error);

/* Refuses a size beyond the limits, and light that is negative or not finite. */
scree_status panorama_check(const panorama *sky, scree_error *error);

/* Through the middle of a pixel. */
vec3 panorama_direction(const panorama *sky, uint32_t x, uint32_t y);

/* Of each pixel of a row. */
double panorama_solid_angle(const panorama *sky, uint32_t y);

/* The mean of all directions whose Y lies between two heights. */
vec3 panorama_mean(const panorama *sky, double lowest, double highest);

/* Pixels of another size that give the same light from each part of the sky, or NULL. */
float *panorama_resized(const panorama *sky, uint32_t width, uint32_t height, arena *memory);

/* Texels of VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, which holds up to 65,408, or NULL. */
uint32_t *panorama_packed(const panorama *sky, arena *memory);

#endif

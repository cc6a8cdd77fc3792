#include "render/support/panoramas.h"

test_panorama even_panorama(uint32_t width, vec3 color)
{
    uint32_t height = (width + 1) / 2;
    float *pixels = test_allocate((size_t)3 * width * height, sizeof *pixels);

    for (uint32_t i = 0; i < 3 * width * height; i++)
        pixels[i] = (float)component(color, (int)(i % 3));

    return (test_panorama){{pixels, width, height}, pixels};
}

void panorama_add_disc(test_panorama *made, vec3 direction, double radius, vec3 color)
{
    const panorama *sky = &made->sky;

    for (uint32_t i = 0; i < sky->width * sky->height; i++) {
        if (dot(panorama_direction(sky, i % sky->width, i / sky->width), unit(direction)) < cos(radius))
            continue;

        for (int channel = 0; channel < 3; channel++)
            made->pixels[(size_t)3 * i + (size_t)channel] += (float)component(color, channel);
    }
}

vec3 panorama_irradiance(const panorama *sky, vec3 normal)
{
    vec3 sum = {0};

    for (uint32_t y = 0; y < sky->height; y++) {
        double solid_angle = panorama_solid_angle(sky, y);

        for (uint32_t x = 0; x < sky->width; x++) {
            double cosine = greater(dot(panorama_direction(sky, x, y), unit(normal)), 0);

            sum = plus(sum, scaled(panorama_pixel(sky, x, y), cosine * solid_angle));
        }
    }

    return sum;
}

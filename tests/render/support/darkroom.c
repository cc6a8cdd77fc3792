#include "render/support/darkroom.h"

view view_in_the_dark(bool has_perspective)
{
    view seen = view_of_card();

    if (has_perspective) {
        seen.camera.flat_height = 0;
        seen.camera.field_of_view = 2 * atan(1 / seen.camera.at.z);
    }

    seen.light.lamp = (linear_color){0};
    seen.background = 0x000000FF;
    seen.turned_off = TECHNIQUE_BLOOM | TECHNIQUE_TONE_MAPPING;
    return seen;
}

static float light_of_channel(uint32_t bits)
{
    float encoded = (float)(bits & 255) / 255;

    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static linear_color light_of_color(uint32_t color)
{
    return (linear_color){light_of_channel(color >> 24), light_of_channel(color >> 16),
                          light_of_channel(color >> 8)};
}

linear_color light_of_pixel(const picture *taken, uint32_t x, uint32_t y)
{
    return light_of_color(picture_at(taken, x, y));
}

linear_color light_seen_at(const picture *taken, const view *seen, vec3 point)
{
    return light_of_color(color_seen_at(taken, seen, point));
}

linear_color light_in_picture(const picture *taken)
{
    linear_color sum = {0};

    for (uint32_t i = 0; i < taken->width * taken->height; i++) {
        linear_color light = light_of_pixel(taken, i % taken->width, i / taken->width);

        sum = (linear_color){sum.red + light.red, sum.green + light.green, sum.blue + light.blue};
    }

    return sum;
}

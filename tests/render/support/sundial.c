#include "render/support/sundial.h"

prop floor_in(studio *room)
{
    return prop_of(room, shape_box((vec3){-200, -1, -200}, (vec3){200, 0, 200}), (material_desc){0});
}

view view_of_floor(double height, double flat_height)
{
    return (view){
        .camera = {.at = {0, height, 0}, .forward = {0, -1, 0}, .up = {1, 0, 0}, .flat_height = flat_height},
        .light =
            {.to_sun = {0, 1, 1}, .sun = {3, 3, 3}, .sky = NO_LIGHT, .horizon = NO_LIGHT, .ground = NO_LIGHT},
        .background = 0xFF,
        .turned_off = TECHNIQUE_BLOOM | TECHNIQUE_TONE_MAPPING,
    };
}

/* The picture with shadows comes last, so the renderer's figures are that one's. */
sunlight sunlight_on(studio *room, const view *seen, const prop *props, uint32_t count)
{
    view unshaded = *seen;
    sunlight light;

    unshaded.turned_off |= TECHNIQUE_SHADOWS;
    light.open = picture_of_props(room, &unshaded, props, count);
    light.shaded = picture_of_props(room, seen, props, count);
    return light;
}

void sunlight_destroy(sunlight *light)
{
    picture_destroy(&light->shaded);
    picture_destroy(&light->open);
}

static double linear_green_of(uint32_t color)
{
    double encoded = (color >> 16 & 255) / 255.0;

    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double share_of_light(uint32_t shaded, uint32_t open)
{
    assert_in_range(brightness_of(open), 100, 254);
    return linear_green_of(shaded) / linear_green_of(open);
}

double sunlight_at_pixel(const sunlight *light, uint32_t x, uint32_t y)
{
    return share_of_light(picture_at(&light->shaded, x, y), picture_at(&light->open, x, y));
}

double sunlight_seen_at(const sunlight *light, const view *seen, vec3 point)
{
    return share_of_light(color_seen_at(&light->shaded, seen, point),
                          color_seen_at(&light->open, seen, point));
}

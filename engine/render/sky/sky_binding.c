/* The frame's sky, as its light and as its shaders get it. */

#include "render/sky/sky_binding.h"

#include "render/material/swatch.h"
#include "render/material/texture_arrays.h"
#include "render/sky/sky_map.h"
#include "render/sky/sky_stock.h"

#include <string.h>

/* shaders/image_light.glsl has the same in GLSL. */
typedef struct sky_uniforms {
    float roughest_level;
    float table_side;
    float padding[2];
} sky_uniforms;

scree_status take_sky_light(render_frame *frame, const view_light *given, scree_error *error)
{
    const sky_map *sky = given->sky_map;
    view_light *light = &frame->light;

    frame->star_seed = 0;
    memset(frame->planet_axes, 0, sizeof frame->planet_axes);

    if (!sky)
        return SCREE_OK;

    if (sky->frame != frame)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the view's sky map was made by another renderer");

    if (largest_magnitude(given->to_sun) == 0)
        light->to_sun = sky->sun.direction;
    if (is_black(given->sun))
        light->sun = sky->sun.irradiance;
    if (given->sun_radius == 0)
        light->sun_radius = sky->sun.angular_radius;

    light->has_no_shadows |= is_black(light->sun);
    light->sky = sky->above;
    light->ground = sky->below;
    light->horizon = sky->haze;
    frame->star_seed = sky->star_seed;
    memcpy(frame->planet_axes, sky->planet.axes, sizeof frame->planet_axes);
    return SCREE_OK;
}

gpu_binding sky_image(render_frame *frame)
{
    const sky_map *sky = frame->light.sky_map;
    gpu_image *clouds = &frame->skies->clouds;

    if (sky)
        return (gpu_binding){.view = sky->seen.view, .sampler = frame->shading->screen_sampler};

    if (!clouds->handle &&
        !frame_check(frame, swatch_image_create(frame, PATTERN_STAINS, clouds, &frame->fault)))
        gpu_retire_image(frame->queue, clouds);

    return (gpu_binding){.view = clouds->view, .sampler = frame->shading->tiling_sampler};
}

gpu_binding planet_image(const render_frame *frame)
{
    const sky_map *sky = frame->light.sky_map;
    const gpu_image *image =
        sky && sky->planet.image.handle ? &sky->planet.image : &frame->skies->black_texel;

    return (gpu_binding){.view = image->view, .sampler = frame->shading->screen_sampler};
}

void fill_sky_slots(render_frame *frame, light_bindings *light)
{
    static const float no_harmonics[9][4];
    const sky_stock *stock = frame->skies;
    const sky_map *sky = has_image_light(frame) ? frame->light.sky_map : NULL;
    const gpu_image *mirrored = sky ? &sky->mirrored : &stock->black_cube;
    const gpu_image *table = sky ? &stock->brdf_table : &stock->black_texel;
    sky_uniforms uniforms = {.roughest_level = (float)(mirrored->mips - 1),
                             .table_side = (float)table->width};
    VkSampler clamped = frame->shading->screen_sampler;

    light->slots[SLOT_SKY_UNIFORMS] = frame_stage_copy(frame, &uniforms, sizeof uniforms);
    light->slots[SLOT_IRRADIANCE] = sky ? (gpu_binding){.buffer = sky->irradiance.handle}
                                        : frame_stage_copy(frame, no_harmonics, sizeof no_harmonics);
    light->slots[SLOT_SPECULAR_SKY] = (gpu_binding){.view = mirrored->view, .sampler = clamped};
    light->slots[SLOT_BRDF_TABLE] = (gpu_binding){.view = table->view, .sampler = clamped};
}

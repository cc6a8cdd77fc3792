/* The presets of quality. */

#include "render/description/quality.h"

static const quality_preset low = {
    .level = QUALITY_LOW,
    .name = "low",
    .samples = 1,
    .refracted_lights = 8,
    .bloom_block = 4,
    .shadow_side = 512,
    .shadow_search_taps = 7,
    .shadow_filter_taps = 12,
    .shadow_widening = 0.1,
    .sky_side = 256,
    .sky_light_side = 64,
    .planet_side = 1024,
    .nebula_block = 4,
    .nebula_steps = 16,
    .nebula_sun_steps = 1,
    .cloak_cubes = 0, /* a cube would triple a software driver's frame */
    .cloak_cube_side = 256,
};

static const quality_preset medium = {
    .level = QUALITY_MEDIUM,
    .name = "medium",
    .samples = 4,
    .refracted_lights = 16,
    .bloom_block = 2,
    .shadow_side = 1024,
    .shadow_search_taps = 16,
    .shadow_filter_taps = 32,
    .shadow_widening = 0.2,
    .sky_side = 512,
    .sky_light_side = 128,
    .planet_side = 1536,
    .nebula_block = 3,
    .nebula_steps = 36,
    .nebula_sun_steps = 2,
    .cloak_cubes = 1,
    .cloak_cube_side = 512,
    .has_dust_shadows = true,
};

static const quality_preset high = {
    .level = QUALITY_HIGH,
    .name = "high",
    .samples = 4,
    .refracted_lights = 64,
    .bloom_block = 2,
    .shadow_side = 2048,
    .shadow_search_taps = 28,
    .shadow_filter_taps = 64,
    .shadow_widening = 0.35,
    .sky_side = 1024,
    .sky_light_side = 256,
    .planet_side = 2048,
    .nebula_block = 2,
    .nebula_steps = 64,
    .nebula_sun_steps = 3,
    .cloak_cubes = 3,
    .cloak_cube_side = 768,
    .has_dust_shadows = true,
};

const quality_preset *quality_preset_of(render_quality level)
{
    return level == QUALITY_LOW ? &low : level == QUALITY_MEDIUM ? &medium : &high;
}

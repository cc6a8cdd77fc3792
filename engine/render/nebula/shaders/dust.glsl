/* The dust of one nebula: where it is, how thick, and what light it sends. Its own space is the unit ball. */

#ifndef RENDER_NEBULA_DUST_GLSL
#define RENDER_NEBULA_DUST_GLSL

#include "frame.glsl"

layout(constant_id = 1) const int SUN_STEPS = 2;

const int MOST_NEBULAE = 32;

/* nebula_list.h has the same in C. */
struct nebula {
    vec3 center;
    float density;
    vec3 inverse_radii;
    bool is_uniform;
    vec3 albedo;
    vec3 glow, core_glow;
    vec3 noise_offset; /* from its seed */
};

layout(set = 1, binding = 1) uniform sampler3D noise_volume;
layout(set = 1, binding = 2) uniform nebula_records { nebula records[MOST_NEBULAE]; };

/* Where a line enters and leaves the unit ball, in multiples of `way`. They are the same if it misses. */
vec2 chord_of_ball(vec3 from, vec3 way)
{
    float inverse_pace = 1.0 / dot(way, way);
    float middle = -dot(from, way) * inverse_pace;
    vec3 nearest = from + way * middle;

    return middle + vec2(-1.0, 1.0) * sqrt(max(1.0 - dot(nearest, nearest), 0.0) * inverse_pace);
}

vec4 noise_at(vec3 place)
{
    return textureLod(noise_volume, place, 0.0);
}

/* Turns each reading of the noise off the lattice of the last. */
const mat3 ASKEW = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0) / 3.0;

/* The large lobes, which are above 0. None reaches the ball's surface. */
float body_at(vec3 place, vec4 broad)
{
    float inside = 1.0 - dot(place, place);

    return min(0.75 * inside - 0.2 + 1.1 * broad.w, 1.6 * inside);
}

vec4 broad_noise_at(nebula cloud, vec3 place)
{
    return noise_at(ASKEW * place * 0.24 + cloud.noise_offset);
}

struct dust {
    float thickness; /* from 0 to 1 */
    float body;      /* how deep in a lobe */
    float ardor;     /* a factor on its glow: bright fronts, and dark lanes */
    float openness;  /* a factor on what it scatters, for the shadows that are too small to be marched */
};

/* Each noise pushes the next about, which draws it out into streaks. Sheets lie where a noise is zero, and
   filaments where two sheets cross. */
dust dust_at(nebula cloud, vec3 place)
{
    vec4 broad = broad_noise_at(cloud, place);
    vec3 swirled = place + 0.5 * broad.xyz;
    vec4 middling = noise_at(swirled * 0.42 + cloud.noise_offset.yzx);
    vec4 fine = noise_at(ASKEW * (swirled + 0.12 * middling.zxy) * 1.35);
    vec4 grain = noise_at((swirled.zxy + 0.03 * fine.yzx) * 4.3);
    vec4 rough = middling + 0.33 * fine + 0.17 * grain;

    float body = body_at(place, broad);
    vec2 sheets = max(1.0 - vec2(6.0, 3.5) * abs(rough.xy), 0.0);
    float wisps = sheets.x * sheets.x * (0.06 + 1.3 * sheets.y * sheets.y);
    float lanes = smoothstep(0.27, 0.4, rough.w + 0.2 * fine.w + 0.25 * (body - 0.5));
    float haze = 0.012 + 0.05 * body * body;

    float lit = smoothstep(-0.35, 0.4, rough.z + 0.5 * broad.x);
    float ardor = (0.12 + 2.2 * lit * lit) * (1.0 - smoothstep(0.0, 0.3, lanes));
    float thickness = smoothstep(0.0, 0.45, body) * min(haze + 0.6 * wisps + lanes, 1.0);
    float openness = 0.08 + 1.2 * smoothstep(-0.1, 0.45, fine.z + 0.5 * grain.z) * (1.0 - 0.6 * lanes);

    return dust(thickness, body + 0.3 * rough.z, ardor, openness);
}

/* The optical depth from a place to the sun, through the lobes alone. Steps grow, as what is near counts most. */
float depth_to_sun(nebula cloud, vec3 place, float jitter)
{
    vec3 way = frame.to_sun * cloud.inverse_radii;
    float path = max(chord_of_ball(place, way).y, 0.0), mean = 0.0;

    for (int i = 0; i < SUN_STEPS; i++) {
        float root = (float(i) + jitter) / float(SUN_STEPS);
        vec3 there = place + way * (path * root * root);

        float thickness = smoothstep(0.15, 0.75, body_at(there, broad_noise_at(cloud, there)));

        mean += thickness * (2.0 * root / float(SUN_STEPS));
    }

    return cloud.density * path * (cloud.is_uniform ? 1.0 : mean);
}

/* Henyey and Greenstein (1941), times pi, as the frame's lights are irradiance over pi. */
float phase_lobe(float cosine, float bias)
{
    float spread = 1.0 + bias * bias - 2.0 * bias * cosine;

    return 0.25 * (1.0 - bias * bias) / (spread * sqrt(spread));
}

/* What dust of albedo 1 would send along a ray, were it in no shadow. */
struct dust_light {
    vec3 sun, sky;
    float phase;
};

dust_light dust_light_along(vec3 direction, vec3 sky)
{
    float cosine = dot(direction, frame.to_sun);

    return dust_light(frame.sun, sky, mix(phase_lobe(cosine, -0.25), phase_lobe(cosine, 0.6), 0.65));
}

/* The radiance that the dust at a place would show if it were opaque, and its extinction as alpha. */
vec4 sample_dust(nebula cloud, vec3 place, dust_light light, float jitter)
{
    dust here = dust_at(cloud, place);

    if (cloud.is_uniform)
        here = dust(1.0, 0.0, 1.0, 1.0);

    if (here.thickness <= 0.0)
        return vec4(0.0);

    /* Light that was scattered before reaches deeper, and has lost its direction (Wrenninge and others 2013). */
    float depth = depth_to_sun(cloud, place, jitter);
    float sunlit = light.phase * exp(-depth) + 0.1 * exp(-0.25 * depth);
    float core = smoothstep(0.3, 0.7, here.body);

    vec3 scattered = cloud.albedo * (light.sun * sunlit + light.sky * (1.0 - 0.7 * core));
    vec3 glow = mix(cloud.glow, cloud.core_glow, core) * here.ardor;

    return vec4(scattered * here.openness + glow, cloud.density * here.thickness);
}

#endif

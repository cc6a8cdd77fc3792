/* A planet of radius 1 at the origin, traced from a camera on -Z: seas, land, ice and clouds, air that scatters
   the sun once (Nishita and others 1993), and rings. Rings and globe shade each other.

   The settings are the direction to the sun, the pole, and three measures: the camera's distance, the tangent of
   half its angle, and 1 if there are rings.

   Lavapipe runs a branch that no texel takes, but does leave a loop, so a loop's count says what is left out. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "sky_noise.glsl"

const vec3 DEEP_SEA = vec3(0.003, 0.028, 0.1);
const vec3 SHALLOWS = vec3(0.01, 0.13, 0.16);
const vec3 FOREST = vec3(0.03, 0.085, 0.025);
const vec3 DESERT = vec3(0.27, 0.18, 0.08);
const vec3 HIGHLAND = vec3(0.17, 0.11, 0.08);
const vec3 WHITE = vec3(0.44, 0.47, 0.52);
const vec3 TOWN_LIGHT = vec3(1.0, 0.5, 0.16);
const vec3 NIGHT_LIGHT = vec3(0.012, 0.018, 0.034);
const float COAST = 0.04;

/* The air is far deeper than the Earth's, so that it shows. */
const float AIR_TOP = 1.098;
const float SCALE_HEIGHT = 0.016;
const vec3 SCATTERING = vec3(1.3, 4.0, 12.0);
const vec3 AIR_TINT = vec3(0.24, 0.42, 0.72); /* stands in for light that scatters more than once */
const float SUNSET_STRENGTH = 0.45;
const int AIR_STEPS = 14;

const float RING_START = 1.42, RING_END = 2.05;
const vec3 RING_ICE = vec3(0.34, 0.52, 0.9);
const vec3 RING_DUST = vec3(0.36, 0.24, 0.46);

struct ray {
    vec3 nearest; /* to the planet's centre */
    vec3 way;
};

/* The air from a point to the sun, by an approximation of Chapman's function. Under the horizon it soars, which
   is the planet's shadow. */
vec3 sunlight_at(vec3 point)
{
    float radius = length(point), rising = dot(point, given.first) / radius;
    float sideways = sqrt(0.5 * PI * radius / SCALE_HEIGHT);
    float air = exp((1.0 - radius) / SCALE_HEIGHT) * sideways / (sideways * abs(rising) + 1.0);
    float lowest = radius * sqrt(max(1.0 - rising * rising, 0.0));

    if (rising < 0.0)
        air = 2.0 * sideways * exp(min((1.0 - lowest) / SCALE_HEIGHT, 20.0)) - air;

    return exp(-SCATTERING * (SUNSET_STRENGTH * SCALE_HEIGHT * air));
}

/* The rings' colour and opacity, at a distance from the centre. */
vec4 ring_at(float radius)
{
    float across = (radius - RING_START) / (RING_END - RING_START);
    bool is_within = across > 0.0 && across < 1.0 && given.third.z > 0.0;
    vec4 bands = octaves_at(vec3(9.0 * radius, 0.0, 0.0), is_within ? 5 : 0, vec4(0.75));
    float edges = smoothstep(0.0, 0.2, across) * smoothstep(1.0, 0.96, across);
    float gaps = (1.0 - bell((across - 0.64) / 0.03)) * (1.0 - 0.8 * bell((across - 0.88) / 0.01));

    return vec4(mix(RING_DUST, RING_ICE, smoothstep(-0.4, 0.5, bands.y + across - 0.5)) * exp(0.5 * bands.z),
                float(is_within) * edges * gaps * clamp(0.62 + 0.8 * bands.x, 0.05, 0.95));
}

/* How far a ray goes to the rings' plane; negative if that lies behind it. */
float way_to_rings(vec3 from, vec3 way)
{
    float slope = dot(way, given.second);

    return -dot(from, given.second) / (abs(slope) < 1e-5 ? 1e-5 : slope);
}

float ring_shadow_at(vec3 point)
{
    float way = way_to_rings(point, given.first);

    return 1.0 - 0.85 * float(way > 0.0) * ring_at(length(point + way * given.first)).a;
}

/* Winds draw clouds out along the parallels, and curl them. */
float clouds_at(vec3 point, int octaves)
{
    vec3 drawn_out = point + given.second * (0.9 * dot(point, given.second));
    vec4 winds = octaves_at(2.1 * drawn_out + 40.0, min(octaves, 3), vec4(0.5));
    vec4 puffs = octaves_at(3.2 * drawn_out + 1.5 * winds.xyz + 20.0, octaves, vec4(0.68));

    return smoothstep(0.05, 0.62, puffs.x + 0.3 * winds.w);
}

vec3 ground_light(vec3 point, vec3 to_eye, int octaves)
{
    vec3 to_sun = given.first;
    vec4 broad = octaves_at(1.7 * point, min(octaves, 3), vec4(0.5));
    vec4 fine = octaves_at(2.0 * point + 0.5 * broad.xyz, octaves, vec4(0.56, 0.6, 0.75, 1.0));
    float height = fine.x - COAST, latitude = abs(dot(point, given.second));

    float land = smoothstep(0.0, 0.012, height);
    float dryness = smoothstep(-0.25, 0.3, fine.y + 0.3 * bell((latitude - 0.35) / 0.2) - 0.1);
    float ice = smoothstep(0.86, 0.88, latitude + 0.16 * fine.y + 0.2 * max(height, 0.0));
    vec3 soil = mix(mix(FOREST, DESERT, dryness), HIGHLAND, smoothstep(0.12, 0.4, height)) * exp(0.7 * fine.z);
    vec3 albedo = mix(mix(mix(DEEP_SEA, SHALLOWS, exp(min(height, 0.0) * 16.0)), soil, land), WHITE, ice);

    float day = dot(point, to_sun), mirroring = max(dot(point, normalize(to_sun + to_eye)), 0.0);
    float glint = (1.0 - land) * (1.0 - ice) * (0.3 * pow(mirroring, 160.0) + 0.04 * pow(mirroring, 18.0));
    float cloud = clouds_at(point, octaves);
    float shade = clouds_at(point + 0.014 * (to_sun - day * point), octaves);
    float lamps = smoothstep(0.15, 0.7, noise_at(150.0 * point).x);
    float towns = land * (1.0 - ice) * exp(-7.0 * max(height, 0.0)) * smoothstep(0.0, 1.0, fine.w) * lamps;

    vec3 lit = mix((albedo + glint) * (1.0 - 0.7 * shade), WHITE * (1.0 + 0.5 * (cloud - shade)), cloud);
    vec3 sun = sunlight_at(1.012 * point) * ring_shadow_at(point) * max(day + 0.06, 0.0);

    return lit * (sun + NIGHT_LIGHT) + TOWN_LIGHT * (0.4 * towns * (1.0 - cloud) * smoothstep(0.05, -0.1, day));
}

vec4 globe_along(ray sight, float texel_width)
{
    float miss = length(sight.nearest);
    float cover = clamp((1.0 - miss) / texel_width + 0.5, 0.0, 1.0);
    float to_ground = sqrt(max(1.0 - miss * miss, 0.0));
    float to_top = sqrt(max(AIR_TOP * AIR_TOP - miss * miss, 0.0));
    float stride = (to_top + (miss < 1.0 ? -to_ground : to_top)) / float(AIR_STEPS);

    float towards_sun = dot(sight.way, given.first);
    vec3 phase = AIR_TINT * (1.0 + towards_sun * towards_sun);
    vec3 light = vec3(0.0), clear = vec3(1.0);

    for (int i = 0; i < (miss < AIR_TOP ? AIR_STEPS : 0); i++) {
        vec3 point = sight.nearest + sight.way * ((float(i) + 0.5) * stride - to_top);
        vec3 passing = exp(-SCATTERING * (stride * exp(min(1.0 - length(point), 0.0) / SCALE_HEIGHT)));

        light += clear * (1.0 - passing) * phase * sunlight_at(point);
        clear *= passing;
    }

    /* The finest octave has a few texels to a cell. */
    int octaves = cover > 0.0 ? clamp(int(-log2(texel_width)) - 1, 3, 9) : 0;
    vec3 ground = ground_light(normalize(sight.nearest - sight.way * to_ground), -sight.way, octaves);

    /* Less of it veils the ground, which would lose its colours under air so deep. */
    light *= mix(0.4, 1.0, pow(min(miss, 1.0), 12.0));

    return vec4(light + cover * clear * ground, 1.0 - (1.0 - cover) * clear.g);
}

/* Seen from its unlit side, a ring shows the light that comes through it. */
vec4 rings_at(vec3 point, vec3 way)
{
    vec4 ring = ring_at(length(point));
    float sunwards = dot(point, given.first);
    float unshaded = sunwards > 0.0 ? 1.0 : smoothstep(0.97, 1.05, length(point - sunwards * given.first));
    bool is_lit_side = dot(given.first, given.second) * dot(way, given.second) < 0.0;
    float brightness = is_lit_side ? 0.26 : 0.3 * (1.0 - 0.8 * ring.a);

    return vec4(ring.rgb * (brightness * unshaded + NIGHT_LIGHT), 1.0) * ring.a;
}

void main()
{
    float range = given.third.x, opening = given.third.y, side = float(imageSize(target).x);
    vec2 place = 2.0 * (vec2(gl_GlobalInvocationID.xy) + 0.5) / side - 1.0;
    vec3 way = normalize(vec3(opening * place, 1.0));
    ray sight = ray(range * vec3(way.z * way.xy, -dot(way.xy, way.xy)), way);

    float to_rings = way_to_rings(sight.nearest, way);
    vec4 globe = globe_along(sight, 2.0 * opening * range / side);
    vec4 rings = rings_at(sight.nearest + to_rings * way, way);

    write_texel(to_rings < 0.0 ? rings + globe * (1.0 - rings.a) : globe + rings * (1.0 - globe.a));
}

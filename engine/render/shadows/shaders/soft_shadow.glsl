/* Percentage-closer soft shadows (Fernando 2005) from any one map. All widths are lengths in the world, so a
   shadow is the same whichever map it comes from. Taps lie on Vogel's spiral (1979), which is fixed in the
   sun's space: there is no noise, and nothing crawls. */

#ifndef RENDER_SHADOWS_SOFT_SHADOW_GLSL
#define RENDER_SHADOWS_SOFT_SHADOW_GLSL

#include "shadow_map.glsl"

/* Turns by the golden angle. */
const mat2 NEXT_TAP = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888);

/* A caster must rise this steeply from a surface's plane, so that a curved surface does not shade itself. */
const float LEAST_RISE = 0.5;

/* Of the filter, which then takes one more for about every three texels that it covers. */
const float FEWEST_TAPS = 4.0;

/* The search's outer taps are few, so they go beyond the widest penumbra lest they miss its rim. */
const float OVERSEARCH = 1.2;

/* shadow_plan.c fills it in. */
struct shadow_filter {
    float sun_tangent; /* a penumbra's radius, for each unit of distance from its caster */
    float widest;      /* the greatest such radius */
    int search_taps, filter_taps;
};

/* A point that may be in shadow, in the sun's space. */
struct receiver {
    vec3 place;
    vec2 slope; /* of its surface's plane (Isidoro 2006) */
    float blur; /* the least radius of the filter */
};

/* The same as one map has it, in texels across and in the map's own depth. */
struct map_probe {
    vec2 texel;
    float depth;
    vec2 slope;
    float rise;
    float ceiling; /* all that is above it is a caster, wherever the plane may run */
    vec4 bounds;   /* the least and greatest corners between the map's texels */
    vec2 to_unit;  /* from texels to the image's coordinates */
    float layer;
};

float texel_size_of(shadow_map map)
{
    return 2.0 * map.box.half_side / map.side;
}

/* It lies half a texel towards the sun, and one step of the map's depth. */
map_probe probe_of(sampler2DArray maps, shadow_map map, sun_space sun, receiver at)
{
    vec3 place = place_in_box(at.place, map.box, sun);
    float texel_in_depth = texel_size_of(map) / depth_range_of(map.box, sun);

    return map_probe(map.corner + (0.5 * place.xy + 0.5) * map.side,
                     place.z + 0.5 * texel_in_depth + 1.0 / SHADOW_DEPTH_STEPS, at.slope * texel_in_depth,
                     LEAST_RISE * texel_in_depth, 1.0, vec4(map.corner + 1.0, map.corner + map.side - 1.0),
                     1.0 / vec2(textureSize(maps, 0).xy), map.layer);
}

/* What a caster must exceed to count, at an offset of some length. */
float depth_to_clear(map_probe probe, vec2 offset, float away)
{
    return probe.depth + dot(probe.slope, offset) + probe.rise * away;
}

/* It is above 0 even for a caster that is further down a slope. */
float height_of(float depth, map_probe probe)
{
    return max(depth - probe.depth, 1.0 / SHADOW_DEPTH_STEPS);
}

/* The four texels around an offset, each held to the plane at its own place. Gives the share of the tap that
   casters cover, and the greatest of their depths. */
vec2 tap_casters(sampler2DArray maps, map_probe probe, vec2 direction, float away)
{
    vec2 tap = clamp(probe.texel + direction * away, probe.bounds.xy, probe.bounds.zw);
    vec2 corner = floor(tap + 0.5), past = tap + 0.5 - corner;
    vec4 tilt = probe.slope.x * vec4(-0.5, 0.5, 0.5, -0.5) + probe.slope.y * vec4(0.5, 0.5, -0.5, -0.5);

    vec4 depths = textureGather(maps, vec3(corner * probe.to_unit, probe.layer));
    vec4 clear = min(depth_to_clear(probe, corner - probe.texel, away) + tilt, probe.ceiling);
    vec4 met = vec4(greaterThan(depths, max(clear, 0.0)));
    vec2 rows = mix(met.wx, met.zy, past.x), highest = max(depths.xy * met.xy, depths.zw * met.zw);

    return vec2(mix(rows.x, rows.y, past.y), max(highest.x, highest.y));
}

/* The casters' mean height in depth, or 0 if there are none. The middle tap is given. The others crowd
   around it, to find what is thin, and along the rim, to find an edge on any side. Casters that are too low to
   hide the sun from there weigh little. */
float search_for_casters(sampler2DArray maps, map_probe probe, vec2 middle, float nearest, float furthest,
                         float texels_for_depth, int tap_count)
{
    vec2 direction = vec2(1.0, 0.0);
    float heights = middle.x * height_of(middle.y, probe), weights = middle.x + 1e-20;
    float stride = 1.0 / float(tap_count - 1);
    int i = 0;

    do {
        float along = float(i) * stride;
        float away = mix(nearest, furthest, along * along * (3.0 - 2.0 * along));
        vec2 texel = floor(clamp(probe.texel + direction * away, probe.bounds.xy, probe.bounds.zw)) + 0.5;
        float depth = textureLod(maps, vec3(texel * probe.to_unit, probe.layer), 0.0).r;

        if (depth > max(depth_to_clear(probe, texel - probe.texel, away), 0.0)) {
            float height = height_of(depth, probe);
            float cover = min((height * texels_for_depth + nearest) / away, 1.0);

            heights += cover * cover * height;
            weights += cover * cover;
        }

        direction = NEXT_TAP * direction;
    } while (++i < tap_count);

    return heights / weights;
}

/* The share of a disc that casters cover. A fraction of a tap counts for that much, so the count can follow the
   radius without a step. */
float filter_casters(sampler2DArray maps, map_probe probe, float radius, float tap_count)
{
    vec2 direction = vec2(1.0, 0.0);
    float covered = 0.0;

    for (float i = 0.0; i < tap_count; i++) {
        float away = radius * sqrt((i + 0.5) / tap_count);

        covered += min(tap_count - i, 1.0) * tap_casters(maps, probe, direction, away).x;
        direction = NEXT_TAP * direction;
    }

    return covered / tap_count;
}

/* How much of the sun a map's casters hide, from 0 to 1. */
float soft_shadow(sampler2DArray maps, shadow_map map, sun_space sun, shadow_filter soft, receiver at)
{
    float texel = texel_size_of(map);
    float blur = max(at.blur / texel, 1.0), widest = max(soft.widest / texel, blur);
    float texels_for_depth = soft.sun_tangent * depth_range_of(map.box, sun) / texel;
    map_probe probe = probe_of(maps, map, sun, at);

    vec2 middle = tap_casters(maps, probe, vec2(0.0), 0.0);
    float height = search_for_casters(maps, probe, middle, blur, OVERSEARCH * widest, texels_for_depth,
                                      soft.search_taps);

    if (height == 0.0)
        return 0.0;

    /* The plane of a wall that the sun grazes would run out through its roof, and let the light in. */
    probe.ceiling = probe.depth + 0.4 * height_of(middle.y, probe) / max(middle.x, 1e-6);

    /* Blurs add as variances, and a tap has that of a disc whose radius squared is a third of a texel's. */
    float radius = clamp(height * texels_for_depth, blur, widest), rest_squared = radius * radius - 1.0 / 3.0;
    float tap_count = min(FEWEST_TAPS + rest_squared, float(soft.filter_taps));

    return filter_casters(maps, probe, sqrt(rest_squared), tap_count);
}

#endif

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
    vec4 bounds; /* the least and greatest corners between the map's texels */
    float layer;
};

float texel_size_of(shadow_map map)
{
    return 2.0 * map.box.half_side / map.side;
}

/* It lies half a texel towards the sun, and one step of the map's depth. */
map_probe probe_of(shadow_map map, sun_space sun, receiver at)
{
    vec3 place = place_in_box(at.place, map.box, sun);
    float texel_in_depth = texel_size_of(map) / depth_range_of(map.box, sun);

    return map_probe(map.corner + (0.5 * place.xy + 0.5) * map.side,
                     place.z + 0.5 * texel_in_depth + 1.0 / SHADOW_DEPTH_STEPS, at.slope * texel_in_depth,
                     LEAST_RISE * texel_in_depth, vec4(map.corner + 1.0, map.corner + map.side - 1.0), map.layer);
}

/* What a caster must exceed to count, at an offset of some length. */
float depth_to_clear(map_probe probe, vec2 offset, float away)
{
    return probe.depth + dot(probe.slope, offset) + probe.rise * away;
}

/* The share of the taps that met a caster, and those casters' mean height in depth. Taps crowd around the
   middle, so as to find what is thin. Casters that are too low to hide the sun from there weigh little. */
vec2 search_for_casters(sampler2DArray maps, map_probe probe, float nearest, float furthest,
                        float texels_for_depth, int tap_count)
{
    vec2 to_unit = 1.0 / vec2(textureSize(maps, 0).xy), direction = vec2(1.0, 0.0);
    float met = 0.0, heights = 0.0, weights = 1e-20;

    for (int i = 0; i < tap_count; i++) {
        float along = float(i) / float(tap_count - 1);
        float away = mix(nearest, furthest, along * along);
        vec2 texel = floor(clamp(probe.texel + direction * away, probe.bounds.xy, probe.bounds.zw)) + 0.5;
        float depth = textureLod(maps, vec3(texel * to_unit, probe.layer), 0.0).r;

        float is_met = float(depth > max(depth_to_clear(probe, texel - probe.texel, away), 0.0));
        float height = max(depth - probe.depth, 0.0);
        float cover = min((height * texels_for_depth + nearest) / away, 1.0);
        float weight = is_met * cover * cover;

        met += is_met;
        heights += weight * height;
        weights += weight;
        direction = NEXT_TAP * direction;
    }

    return vec2(met / float(tap_count), heights / weights);
}

/* The share of a disc that casters cover. Each of a tap's four texels is held to the plane at its own place. */
float filter_casters(sampler2DArray maps, map_probe probe, float radius, int tap_count)
{
    vec2 to_unit = 1.0 / vec2(textureSize(maps, 0).xy), direction = vec2(1.0, 0.0);
    vec4 tilt = probe.slope.x * vec4(-0.5, 0.5, 0.5, -0.5) + probe.slope.y * vec4(0.5, 0.5, -0.5, -0.5);
    float covered = 0.0;

    for (int i = 0; i < tap_count; i++) {
        float away = radius * sqrt((float(i) + 0.5) / float(tap_count));
        vec2 tap = clamp(probe.texel + direction * away, probe.bounds.xy, probe.bounds.zw);
        vec2 corner = floor(tap + 0.5), past = tap + 0.5 - corner;

        vec4 depths = textureGather(maps, vec3(corner * to_unit, probe.layer));
        vec4 clear = max(depth_to_clear(probe, corner - probe.texel, away) + tilt, 0.0);
        vec4 met = vec4(greaterThan(depths, clear));
        vec2 rows = mix(met.wx, met.zy, past.x);

        covered += mix(rows.x, rows.y, past.y);
        direction = NEXT_TAP * direction;
    }

    return covered / float(tap_count);
}

/* How much of the sun a map's casters hide, from 0 to 1. */
float soft_shadow(sampler2DArray maps, shadow_map map, sun_space sun, shadow_filter soft, receiver at)
{
    float texel = texel_size_of(map);
    float blur = max(at.blur / texel, 1.0), widest = max(soft.widest / texel, blur);
    float texels_for_depth = soft.sun_tangent * depth_range_of(map.box, sun) / texel;
    map_probe probe = probe_of(map, sun, at);

    vec2 found = search_for_casters(maps, probe, 0.7 * blur, max(widest, 1.5 * blur), texels_for_depth,
                                    soft.search_taps);
    bool is_penumbra = found.x > 0.0 && found.x < 0.999;

    /* A map's texels blur as much as a disc of one texel's radius does, so the filter need only add the rest. */
    float radius = clamp(found.y * texels_for_depth, blur, widest);

    return filter_casters(maps, probe, is_penumbra ? sqrt(radius * radius - 1.0) : 0.0,
                          is_penumbra ? soft.filter_taps : 1);
}

#endif

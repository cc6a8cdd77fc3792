/* How much of the sun reaches a surface, past the cascades' casters and past each thing that is fading. */

#ifndef RENDER_SHADOWS_SUN_SHADOW_GLSL
#define RENDER_SHADOWS_SUN_SHADOW_GLSL

#include "frame.glsl"
#include "soft_shadow.glsl"

const int MOST_FADING_CASTERS = 64;

/* The share of a slice, at its end, over which it gives way to the next. cascades.c allows for it. */
const float CASCADE_OVERLAP = 0.15;

/* A surface is lifted by this many blurs as it turns from the sun, since its facets stray from its normal. */
const float NORMAL_LIFT = 1.0;

struct cascade {
    shadow_map map;
    float start, end;
    float start_blur, end_blur;
};

struct fading_caster {
    shadow_map map;
    float strength;
};

/* Storage, since its counts bound loops: see frame.glsl. */
layout(set = 3, binding = 7, std140) readonly buffer shadow_uniforms {
    sun_space sun;
    shadow_filter soft;
    int cascade_count, fading_count; /* the first is 0 if nothing solid casts */
    cascade cascades[CASCADE_COUNT];
    fading_caster fading[MOST_FADING_CASTERS];
} shadows;

layout(set = 3, binding = 8) uniform sampler2DArray cascade_maps;
layout(set = 3, binding = 9) uniform sampler2DArray fading_maps;

bool is_over(shadow_box box, vec3 place, float margin)
{
    return all(lessThan(abs(place.xy - box.center.xy), vec2(box.half_side + margin)));
}

float distance_to_slice_by(vec3 position)
{
    return mix(length(position), dot(position, frame.forward), frame.is_flat != 0.0);
}

/* CASCADE_COUNT beyond the last. */
int cascade_at(float away)
{
    int index = 0;

    for (int i = 0; i < CASCADE_COUNT; i++)
        index += int(away > shadows.cascades[i].end);

    return index;
}

float share_left_by(int index, float away)
{
    return smoothstep(1.0 - CASCADE_OVERLAP, 1.0, away / shadows.cascades[index].end);
}

/* A cascade leaves all to the next where a point is out of its box, as only one out of view can be. */
float light_past_cascades(receiver at, float away, int first)
{
    float light = 1.0, share = 1.0;
    int i = first;

    do {
        shadow_map map = shadows.cascades[i].map;
        float left = is_over(map.box, at.place, 0.0) ? share_left_by(i, away) : 1.0;

        if (left < 1.0)
            light -= share * (1.0 - left) * soft_shadow(cascade_maps, map, shadows.sun, shadows.soft, at);

        share *= left;
    } while (++i < CASCADE_COUNT && share > 0.0);

    return light;
}

/* Each has a map of its own and dims the light once, so any number may overlap, or shade each other. */
float light_past_fading_casters(receiver at, float away)
{
    float light = 1.0, share = 1.0 - share_left_by(CASCADE_COUNT - 1, away);

    for (int i = 0; i < shadows.fading_count; i++) {
        fading_caster caster = shadows.fading[i];

        if (is_over(caster.map.box, at.place, max(shadows.soft.widest, at.blur)))
            light *= 1.0 - share * caster.strength *
                               soft_shadow(fading_maps, caster.map, shadows.sun, shadows.soft, at);
    }

    return light;
}

/* From 0 to 1. The normal is the surface's, without bumps. */
float sunlight_at(vec3 position, vec3 normal)
{
    float away = distance_to_slice_by(position);
    vec3 facing = shadows.sun.axes * normal;
    int first = cascade_at(away);

    /* The blur grows steadily with distance, to what the next cascade's texels call for, so no border shows. */
    cascade slice = shadows.cascades[min(first, CASCADE_COUNT - 1)];
    float along = clamp((away - slice.start) / (slice.end - slice.start), 0.0, 1.0);
    float blur = mix(slice.start_blur, slice.end_blur, along);

    receiver at = receiver(shadows.sun.axes * position + facing * (NORMAL_LIFT * blur * length(facing.xy)),
                           -facing.xy / max(facing.z, 0.05), blur);
    bool may_be_shaded = facing.z > 0.0 && first < CASCADE_COUNT;
    float light = 1.0;

    if (may_be_shaded && shadows.cascade_count > 0)
        light = light_past_cascades(at, away, first);
    if (may_be_shaded && shadows.fading_count > 0)
        light *= light_past_fading_casters(at, away);

    /* Bumps must not catch a sun that lies behind their surface. */
    return light * smoothstep(0.0, 0.12, facing.z);
}

/* For dust and fog, which have no surface and are drawn many layers deep: one tap, of solid casters alone. */
float sunlight_in_air(vec3 position)
{
    float away = distance_to_slice_by(position);
    shadow_map map = shadows.cascades[min(cascade_at(away), CASCADE_COUNT - 1)].map;
    receiver at = receiver(shadows.sun.axes * position, vec2(0.0), 0.0);
    float covered = tap_casters(cascade_maps, probe_of(cascade_maps, map, shadows.sun, at), vec2(0.0), 0.0).x;

    return 1.0 - covered * (1.0 - share_left_by(CASCADE_COUNT - 1, away));
}

#endif

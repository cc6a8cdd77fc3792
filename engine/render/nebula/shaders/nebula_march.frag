/* Marches one ray through all nebulae at once, so that where they overlap their dust is mixed.

   The ray is cut into spans wherever it enters or leaves one. Each step is integrated exactly for dust that is
   uniform over it (Hillaire 2015), so fog follows Beer's law with any number of steps. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "render/nebula/shaders/dust.glsl"
#include "render/nebula/shaders/veil.glsl"

layout(constant_id = 0) const int STEPS = 32; /* across a nebula */

layout(set = 1, binding = 0) uniform sampler2D scene_depth;

layout(location = 0) out vec4 near_veil;
layout(location = 1) out vec4 far_veil;
layout(location = 2) out vec2 distances;

/* A ray ends when this little shows through. */
const float OPAQUE = 0.001;

/* Its points are from + way * distance. */
struct ray {
    vec3 from, way;
    vec2 jitter; /* along it, and towards the sun */
    dust_light light;
};

/* A stretch of a ray that is in the same nebulae throughout. */
struct span {
    float end;
    uint members;
    float width; /* of the smallest of them, along the ray */
};

/* The nearest and furthest in this texel's block. */
vec2 find_distances()
{
    ivec2 first = ivec2(gl_FragCoord.xy) * nebulae.block, last = textureSize(scene_depth, 0) - 1;
    vec2 depths = vec2(0.0, 1.0);

    for (int y = 0; y < nebulae.block; y++) {
        for (int x = 0; x < nebulae.block; x++) {
            float depth = texelFetch(scene_depth, min(first + ivec2(x, y), last), 0).r;

            depths = vec2(max(depths.x, depth), min(depths.y, depth));
        }
    }

    return vec2(distance_of_depth(depths.x), distance_of_depth(depths.y));
}

/* Each texel of a square of four has its own quarter of a step, and a place in it that no neighbour has. */
vec2 find_jitter()
{
    ivec2 texel = ivec2(gl_FragCoord.xy), odd = texel & 1;
    float within = dither_at(vec2(texel >> 1));

    return (vec2(2 * (odd.x ^ odd.y) + odd.y, 2 * odd.x + (odd.x ^ odd.y)) + within) / 4.0;
}

ray find_ray()
{
    vec2 clip = 2.0 * gl_FragCoord.xy * float(nebulae.block) / vec2(textureSize(scene_depth, 0)) - 1.0;
    vec3 aside = frame.right * clip.x - frame.up * clip.y;
    vec3 way = frame.forward + aside * (1.0 - frame.is_flat);
    dust_light light = dust_light_along(normalize(way), 0.4 * (frame.sky + frame.ground));

    return ray(aside * frame.is_flat, way, find_jitter(), light);
}

span span_from(ray sight, float start, float limit)
{
    span found = span(limit, 0u, 1e30);

    for (uint i = 0; i < nebulae.count; i++) {
        vec3 way = sight.way * records[i].inverse_radii;
        vec2 chord = chord_of_ball((sight.from - records[i].center) * records[i].inverse_radii, way);

        if (chord.y <= max(start, chord.x))
            continue;

        bool is_inside = chord.x <= start;

        found.end = min(found.end, is_inside ? chord.y : chord.x);
        found.members |= uint(is_inside) << i;
        found.width = is_inside ? min(found.width, 2.0 / length(way)) : found.width;
    }

    return found;
}

/* Light so far, and as alpha the share that still shows through. */
void take_step(inout vec4 seen, ray sight, uint members, float start, float stride)
{
    vec3 position = sight.from + sight.way * (start + stride * sight.jitter.x);
    vec4 sum = vec4(0.0);

    for (; members != 0u; members &= members - 1u) {
        nebula cloud = records[findLSB(members)];
        vec4 own = sample_dust(cloud, (position - cloud.center) * cloud.inverse_radii, sight.light, sight.jitter.y);

        sum += vec4(own.rgb, 1.0) * own.a;
    }

    float hidden = seen.a * (1.0 - exp(-sum.a * stride * length(sight.way)));

    seen += vec4(sum.rgb / max(sum.a, 1e-30), -1.0) * hidden;
}

/* Steps are shorter near the camera, where the dust's detail is large in the picture. */
void cross_span(inout vec4 seen, ray sight, span stretch, float start)
{
    for (int i = 0; i < 4 * STEPS && start < stretch.end && stretch.members != 0u && seen.a > OPAQUE; i++) {
        float stride = min(0.35 * stretch.width + 1.3 * start, stretch.width) / float(STEPS);

        take_step(seen, sight, stretch.members, start, min(stride, stretch.end - start));
        start += stride;
    }
}

void main()
{
    ray sight = find_ray();
    vec4 seen = vec4(0.0, 0.0, 0.0, 1.0), seen_near = seen;
    float start = 0.0;

    distances = find_distances();

    /* Each nebula ends two spans at most, and so do the surfaces. */
    for (uint i = 0; i < 2u * nebulae.count + 2u && start < distances.y; i++) {
        bool is_near = start < distances.x;
        span stretch = span_from(sight, start, is_near ? distances.x : distances.y);

        cross_span(seen, sight, stretch, start);
        seen_near = is_near ? seen : seen_near;
        start = stretch.end;
    }

    near_veil = vec4(min(seen_near.rgb, 6e4), 1.0 - seen_near.a);
    far_veil = vec4(min(seen.rgb, 6e4), 1.0 - seen.a);
}

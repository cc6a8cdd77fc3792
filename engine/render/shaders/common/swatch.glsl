/* Samples swatches by UV or along three axes. material/swatch.h says what their texels hold. */

#ifndef RENDER_SHADERS_COMMON_SWATCH_GLSL
#define RENDER_SHADERS_COMMON_SWATCH_GLSL

#include "material.glsl"

/* Where a pixel lies in the space of the textures, and how that changes to the next pixels. */
struct projection {
    vec3 at, across, down;
    vec3 weights; /* of the planes that face X, Y and Z. UVs lie in the last */
};

struct grain {
    float shade, accent;
    vec2 rise; /* to the next pixel across and down, in the textures' units */
};

const grain NO_GRAIN = grain(1.0, 0.0, vec2(0.0));

/* In repeats a second. Each comes round in the 1,000 seconds after which time starts again. */
const vec2 RIPPLE_DRIFT = vec2(0.021, 0.034), BROAD_RIPPLE_DRIFT = vec2(-0.017, -0.009);

const float BROAD_STRENGTH = 0.85;

projection project_along(vec3 at, vec3 weights)
{
    return projection(at, dFdx(at), dFdy(at), weights);
}

/* Most normals get a single plane, which saves samples and keeps the textures crisp. */
vec3 plane_weights(vec3 normal)
{
    vec3 facing = abs(normal);
    vec3 weights = max(facing - 0.78 * max(facing.x, max(facing.y, facing.z)), 0.0);

    return weights / max(weights.x + weights.y + weights.z, 1e-20);
}

/* Gives the shade, the accent and the slopes. */
vec4 swatch_at(vec2 uv, vec2 across, vec2 down, float layer)
{
    vec4 texel = textureGrad(swatches, vec3(uv, layer), across * frame.footprint, down * frame.footprint);

    return texel * vec4(2.0, 1.0, 4.0, 4.0) - vec4(0.0, 0.0, vec2(4.0 * 128.0 / 255.0));
}

/* The swatch, under a broad one that hides how it repeats. */
vec4 layered_swatch(material stuff, vec2 uv, vec2 across, vec2 down)
{
    float time = has(stuff, RIPPLES) ? frame.time : 0.0;
    vec2 fine_uv = uv * stuff.repeats + time * RIPPLE_DRIFT;
    vec2 broad_uv = uv * stuff.broad_repeats + time * BROAD_RIPPLE_DRIFT;

    vec4 fine = swatch_at(fine_uv, across * stuff.repeats, down * stuff.repeats, stuff.layer);
    vec4 broad = swatch_at(broad_uv, across * stuff.broad_repeats, down * stuff.broad_repeats,
                           stuff.broad_layer);

    return vec4(fine.x * mix(1.0, broad.x, BROAD_STRENGTH), mix(fine.y, broad.y, stuff.broad_accent),
                fine.zw + BROAD_STRENGTH * broad.zw);
}

/* The two coordinates in the first plane that has any weight. */
vec2 in_first_plane(vec3 v, vec3 weights)
{
    return weights.x > 0.0 ? v.zy : (weights.y > 0.0 ? v.xz : v.xy);
}

/* A software driver runs all branches, but does leave a loop early. So this loops over the planes in use. */
grain grain_of(material stuff, projection place)
{
    vec3 left = has(stuff, HAS_SWATCH) ? place.weights : vec3(0.0);
    grain sum = NO_GRAIN;

    if (left != vec3(0.0)) {
        do {
            vec2 across = in_first_plane(place.across, left), down = in_first_plane(place.down, left);
            vec3 taken = left * (left.x > 0.0 ? vec3(1, 0, 0) : (left.y > 0.0 ? vec3(0, 1, 0) : vec3(0, 0, 1)));
            float weight = taken.x + taken.y + taken.z;
            vec4 texel = weight * layered_swatch(stuff, in_first_plane(place.at, left), across, down);

            sum.shade += texel.x - weight;
            sum.accent += texel.y;
            sum.rise += vec2(dot(texel.zw, across), dot(texel.zw, down));
            left -= taken;
        } while (any(greaterThan(left, vec3(0.0))));
    }

    return sum;
}

/* Tilts a normal by a rise that is known only on the screen, so no mesh needs tangents (Mikkelsen 2010).
   `across` and `down` are the steps in the world to the next pixels. */
vec3 bumped(vec3 normal, vec3 across, vec3 down, projection place, vec2 rise)
{
    float textured = dot(place.across, place.across) + dot(place.down, place.down);
    float scale = sqrt((dot(across, across) + dot(down, down)) / max(textured, 1e-30));

    vec3 along_across = cross(down, normal), along_down = cross(normal, across);
    float area = dot(across, along_across);
    vec3 slope = (rise.x * along_across + rise.y * along_down) * (abs(area) > 1e-30 ? scale / area : 0.0);

    /* Stretched UVs would make it as steep as they like. */
    return normalize(normal - slope * inversesqrt(1.0 + 0.25 * dot(slope, slope)));
}

#endif

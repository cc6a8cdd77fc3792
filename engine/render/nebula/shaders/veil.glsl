/* What the nebulae's passes share. A veil is the light that dust adds to a ray, with the share that it hides
   as alpha. A texel of the small picture stands for a block of pixels, and holds two veils: up to the nearest
   surface in its block, and up to the furthest. So even a surface of one pixel finds its own.
   Distances are along the camera's axis. */

#ifndef RENDER_NEBULA_VEIL_GLSL
#define RENDER_NEBULA_VEIL_GLSL

#include "frame.glsl"

layout(push_constant) uniform nebula_constants {
    uint count;
    int block; /* pixels along a texel's side */
    float reach; /* no nebula is further */
    float near, depth_range;
} nebulae;

/* Distances within this ratio are taken for one. */
const float SAME_SURFACE = 1.04;

struct veil_pair {
    vec4 near, far;
    vec2 distances;
};

float distance_of_depth(float depth)
{
    float flat_distance = nebulae.near + (1.0 - depth) * nebulae.depth_range;
    float far_off = nebulae.reach;

    return depth > 0.0 ? min(frame.is_flat != 0.0 ? flat_distance : nebulae.near / depth, far_off) : far_off;
}

float depth_of_distance(float range)
{
    return frame.is_flat != 0.0 ? 1.0 - (range - nebulae.near) / nebulae.depth_range : nebulae.near / range;
}

/* A weighted mean of what some texels say of one distance. */
struct veil_guess {
    vec4 sum;
    float weight;
};

/* A texel counts for less the further the distance is from both of its own. */
void add_to_guess(inout veil_guess guess, veil_pair texel, float range, float weight)
{
    vec2 known = texel.distances, misses = abs(known - range) / range;
    float share = clamp((range - known.x) / max(known.y - known.x, 1e-6 * range), 0.0, 1.0);
    float doubt = max(min(misses.x, misses.y) / (SAME_SURFACE - 1.0), 1.0);

    weight /= min(doubt * doubt, 1e4);
    guess.sum += mix(texel.near * min(range / known.x, 1.0), texel.far, share) * weight;
    guess.weight += weight;
}

#endif

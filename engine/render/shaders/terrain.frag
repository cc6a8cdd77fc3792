/* A terrain: the two materials that weigh most at a pixel, each projected along three axes. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "fragment.glsl"

/* The second material shows where its share, give or take the textures' shades, is this close to a half. */
const float BORDER_WIDTH = 0.14;
const float BORDER_RAGGEDNESS = 0.9;

/* The three greatest weights so far, and the materials of the first two. */
struct ranking {
    vec3 weights;
    uvec2 numbers;
};

void rank(inout ranking best, float weight, uint number)
{
    bvec2 beats = greaterThan(vec2(weight), best.weights.xy);

    best.numbers = beats.x ? uvec2(number, best.numbers.x) : uvec2(best.numbers.x, beats.y ? number : best.numbers.y);
    best.weights = max(best.weights, vec3(weight, min(vec2(weight), best.weights.xy)));
}

/* A triangle is wholly of its own material if that is a plain colour, or not among the eight with weights. */
ranking rank_materials()
{
    uint own = material_and_tint.x;
    bool blends = own < 8u && (materials[own].flags & HAS_SWATCH) != 0u;
    ranking best = ranking(vec3(blends ? 0.0 : 100.0, 0.0, 0.0), uvec2(own));

    for (uint i = 0u; i < 4u; i++) {
        rank(best, low_weights[i], i);
        rank(best, high_weights[i], i + 4u);
    }

    return best;
}

coat mix_coats(coat a, coat b, float share)
{
    return coat(mix(a.color, b.color, share), mix(a.emission, b.emission, share), mix(a.finish, b.finish, share),
                grain(mix(a.detail.shade, b.detail.shade, share), 0.0, mix(a.detail.rise, b.detail.rise, share)));
}

void main()
{
    ranking best = rank_materials();
    projection place = triplanar_projection();
    material first = materials[best.numbers.x];
    coat covering = coat_of(first, grain_of(first, place));

    /* Less the third's weight, the second has none where those two change places. */
    vec2 leads = best.weights.xy - best.weights.z;
    float share = leads.y / max(leads.x + leads.y, 1e-6);

    if (share > 0.1) {
        material second = materials[best.numbers.y];
        coat other = coat_of(second, grain_of(second, place));
        float lighter = other.detail.shade - covering.detail.shade;
        float edge = share - 0.5 + BORDER_RAGGEDNESS * lighter * smoothstep(0.1, 0.4, share);

        covering = mix_coats(covering, other, smoothstep(-BORDER_WIDTH, BORDER_WIDTH, edge));
    }

    pixel = shade_opaque(surface_of(covering, place), covering.emission);
}

/* A terrain: the two materials that weigh most at a pixel, each projected along three axes. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "fragment.glsl"

/* The second material shows where its share, give or take the textures' shades, is this close to a half. */
const float BORDER_WIDTH = 0.24;
const float BORDER_RAGGEDNESS = 1.3;
const float LEAST_SHARE = 0.02;

const float LANDSCAPE_STRENGTH = 0.75;

/* The three greatest weights so far, and the materials of the first two. */
struct ranking {
    vec3 weights;
    uvec2 numbers;
};

void rank(inout ranking best, float weight, uint number)
{
    bvec2 beats = greaterThan(vec2(weight), best.weights.xy);

    best.numbers = mix(best.numbers, uvec2(number, beats.x ? best.numbers.x : number), beats);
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
    a.color = mix(a.color, b.color, share);
    a.emission = mix(a.emission, b.emission, share);
    a.finish = mix(a.finish, b.finish, share);
    a.detail.shade = mix(a.detail.shade, b.detail.shade, share);
    a.detail.rise = mix(a.detail.rise, b.detail.rise, share);
    return a;
}

/* A third copy of the swatch, as large as a hill, so that the land is not one colour from afar. It is skewed
   rather than triplanar, which lays it on cliffs in slanting bands. */
grain with_landscape(grain detail, material stuff, projection place)
{
    const mat3x2 skew = mat3x2(1.0, 0.0, 1.0, 2.0, 0.0, 1.0) * (3.0 / 1024.0);

    if (has(stuff, HAS_SWATCH)) {
        vec4 land = swatch_at(skew * place.at, skew * place.across, skew * place.down, stuff.broad_layer);

        detail.shade *= mix(1.0, land.x, LANDSCAPE_STRENGTH);
        detail.accent = clamp(detail.accent + stuff.broad_accent * (land.y - 0.5), 0.0, 1.0);
    }

    return detail;
}

void main()
{
    ranking best = rank_materials();
    projection place = triplanar_projection();

    /* Less the third's weight, the second has none where those two change places. */
    vec2 leads = best.weights.xy - best.weights.z;
    float share = leads.y / max(leads.x + leads.y, 1e-6);
    int count = share > LEAST_SHARE ? 2 : 1;
    coat covering = coat(vec4(0.0), vec3(0.0), vec2(0.0), NO_GRAIN);
    int i = 0;

    do {
        material stuff = materials[i == 0 ? best.numbers.x : best.numbers.y];
        coat next = coat_of(stuff, with_landscape(grain_of(stuff, place), stuff, place));
        float lighter = next.detail.shade - covering.detail.shade;
        float edge = share - 0.5 + BORDER_RAGGEDNESS * lighter * smoothstep(LEAST_SHARE, 0.35, share);

        covering = mix_coats(covering, next, i == 0 ? 1.0 : smoothstep(-BORDER_WIDTH, BORDER_WIDTH, edge));
    } while (++i < count);

    pixel = shade_opaque(surface_of(covering, place), covering.emission);
}

/* A field of noise as plain data, from which a GPU makes the same samples. Whatever needs a double or a
   division has been worked out.

   Shaders include this too. Every member is 32 bits wide, so the structs have one layout in C and in GLSL. */

#ifndef TERRAIN_FIELD_RECIPE_H
#define TERRAIN_FIELD_RECIPE_H

#include "terrain/field/presets.h"

#ifdef GL_core_profile
#define int32_t int
#define uint32_t uint
#else
#include <stdbool.h>
#include <stdint.h>

typedef struct octave_recipe octave_recipe;
typedef struct layer_recipe layer_recipe;
typedef struct ground_recipe ground_recipe;
typedef struct landscape_recipe landscape_recipe;
typedef struct asteroid_lobe asteroid_lobe;
typedef struct crater crater;
typedef struct asteroid_recipe asteroid_recipe;
typedef struct formula_recipe formula_recipe;
typedef struct field_recipe field_recipe;

typedef enum recipe_kind {
    RECIPE_HILLS,
    RECIPE_PLANET,
    RECIPE_ASTEROID,
    RECIPE_FORMULA,
    RECIPE_KIND_COUNT
} recipe_kind;

struct field;

/* Gives false for a field that is not made of noise. */
bool field_write_recipe(const struct field *source, field_recipe *recipe);
#endif

#define MAX_OCTAVES 36 /* in all layers of a field */

/* A noise_octave, with the lower word of each long number first. */
struct octave_recipe {
    uint32_t frequency[2], offset[3][2];
    float float_frequency, amplitude;
};

/* A noise_layer. */
struct layer_recipe {
    uint32_t first, end;
    float bias;
    uint32_t is_ridged;
};

/* Heights count from `whole + rest`, which is a y or a distance from the origin. */
struct ground_recipe {
    int32_t whole;
    float rest;
};

struct landscape_recipe {
    layer_recipe land[LAND_LAYER_COUNT], warps[2], bulges, tunnels[2];
    float rise_scale, cave_scale, per_radius;
    float tunnel_fillet; /* see fillet_factor */
};

/* Its distance is `(|axes (p - center)| - 1) * girth`. */
struct asteroid_lobe {
    float center[3], axes[3][3];
    float girth;
};

/* It is cut by direction from the origin, so it meets the surface wherever that is. */
struct crater {
    float direction[3];
    float narrowness; /* times one less the cosine from its middle, this is 1 on the rim */
    float depth;
};

struct asteroid_recipe {
    layer_recipe lumps, ridges;
    asteroid_lobe lobes[LOBE_COUNT];
    crater craters[CRATER_COUNT];
    float radius, per_radius;
    float lobe_fillet, reach_fillet;
};

struct formula_recipe {
    layer_recipe sum, warps[3];
    uint32_t is_warped, is_round, has_ore;
    float climb, lowest;
};

struct field_recipe {
    uint32_t kind;
    octave_recipe octaves[MAX_OCTAVES];
    layer_recipe ore;
    ground_recipe ground;

    /* Only the kind's own is set. */
    landscape_recipe landscape;
    asteroid_recipe asteroid;
    formula_recipe formula;
};

#endif

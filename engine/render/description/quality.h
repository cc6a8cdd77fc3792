/* How much a picture may cost, and which techniques it does without. */

#ifndef RENDER_DESCRIPTION_QUALITY_H
#define RENDER_DESCRIPTION_QUALITY_H

#include <stdbool.h>
#include <stdint.h>

typedef enum render_quality {
    QUALITY_DEFAULT, /* high on a GPU. On a software driver medium, or low in a window */
    QUALITY_LOW,
    QUALITY_MEDIUM,
    QUALITY_HIGH,
} render_quality;

/* Bits of `view.turned_off`, to see what each technique adds. */
typedef enum render_technique {
    TECHNIQUE_LIGHTS = 1 << 0,      /* all but the sun and the lamp */
    TECHNIQUE_LIGHT_TILES = 1 << 1, /* without them every pixel loops over all lights, to the same picture */
    TECHNIQUE_AREA_LIGHTS = 1 << 2, /* without them spheres and tubes are points */
    TECHNIQUE_IMAGE_LIGHT = 1 << 3,
    TECHNIQUE_MATERIAL_MAPS = 1 << 4, /* all of a model's textures but its colour */
    TECHNIQUE_SHADOWS = 1 << 5,
    TECHNIQUE_SOFT_SHADOWS = 1 << 6,
    TECHNIQUE_BLOOM = 1 << 7,
    TECHNIQUE_TONE_MAPPING = 1 << 8, /* without it bright colours are clipped */
    TECHNIQUE_PARTICLES = 1 << 9,
    TECHNIQUE_SOFT_PARTICLES = 1 << 10,
    TECHNIQUE_BOLTS = 1 << 11,
    TECHNIQUE_NEBULAE = 1 << 12,
    TECHNIQUE_CLOAK = 1 << 13,    /* without it what is cloaked is plain to see */
    TECHNIQUE_SKINNING = 1 << 14, /* without it a rig keeps the pose that it was bound in */
} render_technique;

/* What a quality stands for. It holds for as long as the passes do, so pipelines may be specialised on it. */
typedef struct quality_preset {
    render_quality level;
    const char *name;
    uint32_t samples;     /* a pixel */
    uint32_t bloom_block; /* pixels each way in a texel of its finest level: 2 or 4 */

    uint32_t refracted_lights; /* how many shine in a picture that has no tiles, such as a cloak's cube */

    uint32_t shadow_side;                            /* of a cascade's map, at most: a power of two */
    uint32_t shadow_search_taps, shadow_filter_taps; /* the second for the widest penumbrae */
    double shadow_widening; /* how far behind a caster they widen, as a share of the shadow distance: up to
                               0.5 */

    /* Of a cube's faces, as powers of two. A sky keeps those that it was made with. */
    uint32_t sky_side;       /* of a galaxy; a panorama may have twice this, up to 1,024 */
    uint32_t sky_light_side; /* of what a mirror shows */
    uint32_t planet_side;    /* of a planet's picture, which is any multiple of 8 */

    uint32_t nebula_block;                   /* pixels each way that share a ray */
    uint32_t nebula_steps, nebula_sun_steps; /* across a nebula, and from each step towards the sun */
    uint32_t cloak_cubes, cloak_cube_side;   /* how many things get one, up to 3; and the most texels */

    bool has_dust_shadows; /* the sun's shadows fall on puffs */
} quality_preset;

/* Of any level but the default. */
const quality_preset *quality_preset_of(render_quality level);

#endif

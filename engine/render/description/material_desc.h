/* What a surface looks like. */

#ifndef RENDER_DESCRIPTION_MATERIAL_DESC_H
#define RENDER_DESCRIPTION_MATERIAL_DESC_H

#include <scree/io.h>

/* Textures that the renderer makes itself. They tile, and vary around the material's colour. */
typedef enum surface_pattern {
    PATTERN_NONE,
    PATTERN_ROCK,
    PATTERN_ORE,
    PATTERN_SOIL,
    PATTERN_GRASS,
    PATTERN_SAND,
    PATTERN_SNOW,
    PATTERN_BRICK,  /* 4 across and 12 courses, of which the lowest starts with a whole one */
    PATTERN_BLOCKS, /* of dressed stone, likewise 3 by 6 */
    PATTERN_TILES,  /* 4 by 4 */
    PATTERN_CONCRETE,
    PATTERN_MARBLE,
    PATTERN_WOOD,
    PATTERN_PANELS, /* of metal */
    PATTERN_WATER,  /* ripples as time goes by */
    PATTERN_GRID,
    PATTERN_PLATING, /* of a ship: plates of many sizes, mirrored about u = 0 */
    PATTERN_COUNT,
} surface_pattern;

/* An image that an app has made. It is copied, and repeats unless it is clamped. */
typedef struct material_map {
    const uint8_t
        *pixels; /* red, green, blue and alpha, in rows from the top. UVs run from the bottom left */
    uint32_t width, height;
    bool is_clamped;
} material_map;

/* Zeroed is a matt light grey. */
typedef struct material_desc {
    /* A model's material, with its textures. If given, it stands in for all but the last four fields. */
    const scree_model_material *model;

    uint32_t color; /* 0xRRGGBBAA. Under full alpha it is translucent, and is seen from both sides */
    float gloss;    /* 1 less the roughness */
    float metallic;
    float glow; /* how much of its colour it gives off. Over 1 it blooms */

    /* As glTF has them, by the mesh's UVs. Any may be NULL. */
    const material_map *color_map;     /* sRGB. It multiplies the colour, which is then white by default */
    const material_map *finish_map;    /* green multiplies the roughness, and blue `metallic` */
    const material_map *normal_map;    /* red points right in the image, green up, and blue out of it */
    const material_map *occlusion_map; /* red is how open to the sky a point is */
    const material_map *glow_map;      /* sRGB. It is given off in place of the colour, times `glow` */

    surface_pattern pattern; /* where it has no image of its colour */
    float repeats;           /* of the pattern and the maps in a unit of UV, or of length; 0 for 1 */
    bool is_triplanar;       /* projected along the mesh's own axes, with no need of UVs */
    bool is_hidden;          /* its triangles are not drawn, and cast no shadow */
} material_desc;

#endif

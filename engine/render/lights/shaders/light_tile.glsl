/* The lights of a tile of the picture. lights/light_tiles.c has its size. */

#ifndef RENDER_LIGHTS_SHADERS_LIGHT_TILE_GLSL
#define RENDER_LIGHTS_SHADERS_LIGHT_TILE_GLSL

const uint TILE_SIDE = 16u;
const uint WORDS_IN_SET = 128u, GROUPS_IN_SET = WORDS_IN_SET / 32u;

/* A bit for each light, and a bit for each word of those that is not zero. Other words are not written. */
struct light_set {
    uint count;
    uint groups[GROUPS_IN_SET];
    uint words[WORDS_IN_SET];
};

/* The first set is for what lies between the tile's depths, which are distances along the camera's axis. The
   second is for all else: water, dust, and the middle of a pixel whose samples lie off to one side. So the
   depths decide how fast a picture is drawn, but never how it looks. */
const uint BETWEEN_DEPTHS = 0u, AT_ANY_DEPTH = 1u;

struct light_tile {
    float nearest, furthest;
    light_set sets[2];
};

#endif

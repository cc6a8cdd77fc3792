/* What the vertex stage is given: a packed vertex, and a record for each draw. vertex.glsl reads both. */

#ifndef RENDER_BATCH_POOL_LAYOUT_H
#define RENDER_BATCH_POOL_LAYOUT_H

#include "render/description/material_limits.h"

#include <stdint.h>

/* The position is that in the world, to 34 bits. It depends on nothing else, so the chunks on both sides of a
   seam get the same bits, and one draw can run through any number of chunks. */
typedef struct packed_vertex {
    float high[3]; /* the nearest floats */
    uint32_t low;  /* the rest: three times ten bits, in 1,024ths of those floats' last places */

    union {
        float uv[2];
        uint8_t weights[BLENDED_MATERIALS]; /* in a terrain: of the first materials, out of 255 */
    };

    uint8_t color[4];
    uint32_t normal_and_material; /* two times ten bits on an octahedron, and twelve */
} packed_vertex;

/* A tangent takes no room of its own. It is an angle about the normal, in 256ths of a turn, whose bits
   replace the lowest two of each channel of the colour. The top bits of `low` say whether there is one. */
#define VERTEX_HAS_TANGENT (1U << 30)
#define VERTEX_IS_MIRRORED (1U << 31)

enum {
    DRAW_IS_FLAT = 1,       /* a map */
    DRAW_IS_BLENDED = 2,    /* a terrain, with weights in place of UVs */
    DRAW_LACKS_NORMALS = 4, /* its triangles are flat */

    DRAW_CLOAK_SHIFT = 16, /* the flags' upper half is how far it is cloaked, out of 65,535 */
};

/* The anchor is the point of the frame, at or near the camera, from which all positions are measured.
   Here it is given in the drawn thing's own space. */
typedef struct draw_record {
    float axes[3][3]; /* its own, in the world */
    float anchor_high[3], anchor_low[3];
    float wrapped_anchor[3]; /* less a multiple of TEXTURE_PERIOD */
    uint32_t tint;           /* 0xRRGGBBAA */
    uint32_t flags;
} draw_record;

#endif

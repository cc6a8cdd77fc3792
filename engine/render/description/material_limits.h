/* What the packing of vertices and the materials must agree on. */

#ifndef RENDER_DESCRIPTION_MATERIAL_LIMITS_H
#define RENDER_DESCRIPTION_MATERIAL_LIMITS_H

enum {
    /* Texture coordinates jump by whole multiples of this to stay small, so a texture has to repeat a whole
       number of times in it. */
    TEXTURE_PERIOD = 1024,

    PACKED_MATERIAL_LIMIT = 4096,
    BLENDED_MATERIALS = 8,
};

#endif

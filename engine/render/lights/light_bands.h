/* Which lights show in each column and each row of tiles. */

#ifndef RENDER_LIGHTS_LIGHT_BANDS_H
#define RENDER_LIGHTS_LIGHT_BANDS_H

#include "render/lights/light_record.h"

/* As in shaders/light_tile.glsl. */
enum {
    TILE_SIDE = 16
};

static inline uint32_t tiles_along(uint32_t pixels)
{
    return (pixels + TILE_SIDE - 1) / TILE_SIDE;
}

/* Stages a bit for each light, in as few 32-bit words as hold them, for each column of tiles and then for
   each row. A light can reach a tile only if it is in both its column and its row. */
scree_status stage_light_bands(render_frame *frame, const light_record *lights, uint32_t count,
                               gpu_binding *staged);

#endif

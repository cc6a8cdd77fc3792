/* The materials of an image: each of its colours if they are few, or else a handful that stand for them. */

#ifndef IO_IMAGE_PALETTE_H
#define IO_IMAGE_PALETTE_H

#include "io/key_table.h"

#include <scree/world.h>

/* The pixels whose colours agree in the top five bits of each channel. */
typedef struct color_bin {
    uint64_t sums[3], count;
    uint32_t color; /* their mean */
    uint32_t material;
} color_bin;

typedef struct palette {
    uint32_t colors[SCREE_MAX_MATERIALS]; /* of the materials, the commonest first */
    uint32_t count;
    bool is_reduced;

    key_table distinct; /* until there are too many */
    color_bin distinct_bins[SCREE_MAX_MATERIALS];
    color_bin *bins;
} palette;

/* Count every pixel, then choose, and then ask for the materials of colours that were counted. */
palette *palette_create(arena *scratch);
scree_status palette_count(palette *colors, uint32_t color, uint32_t pixel_count);
scree_status palette_choose(palette *colors);
uint32_t palette_material(const palette *colors, uint32_t color);

#endif

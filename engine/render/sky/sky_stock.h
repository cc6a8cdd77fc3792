/* What all of a renderer's skies share. */

#ifndef RENDER_SKY_SKY_STOCK_H
#define RENDER_SKY_SKY_STOCK_H

#include "render/sky/sky_kernels.h"

enum {
    BRDF_TABLE_SIDE = 32
};

typedef struct sky_stock {
    sky_kernels kernels;
    gpu_image black_cube, black_texel; /* for bindings that nothing reads */
    gpu_image clouds;                  /* made when the day's sky is first drawn */
    gpu_image brdf_table;              /* made with the first sky map */
} sky_stock;

/* Returns NULL on failure. Destroying accepts NULL, and needs an idle device. */
sky_stock *sky_stock_create(render_frame *frame, scree_error *error);
void sky_stock_destroy(render_frame *frame, sky_stock *stock);

/* Does nothing if there is one. */
scree_status make_brdf_table(render_frame *frame, scree_error *error);

#endif

/* The samples that a file gives for a terrain, and the readers that fill them in. */

#ifndef IO_TERRAIN_GRID_H
#define IO_TERRAIN_GRID_H

#include "io/frame.h"
#include "io/input.h"

#define NRRD_MARK "NRRD"
#define VOX_MARK "VOX "

enum {
    MOST_GRID_SAMPLES = 1 << 28
};

/* Its arrays are in the input's scratch memory. */
typedef struct sample_grid {
    input *in;
    scree_context *context;
    const scree_terrain_read_desc *desc; /* with its defaults filled in */
    bool has_path;

    int32_t field; /* heights, in cells, or a volume, which is solid above zero */
    uint32_t size[3];
    float *samples;
    uint8_t *materials;
    scree_terrain_frame frame; /* from cells to the file's space */

    double iso;
    uint32_t colors[SCREE_MAX_MATERIALS]; /* 0 where there is none */
} sample_grid;

static inline size_t grid_sample_count(const sample_grid *grid)
{
    return (size_t)grid->size[0] * grid->size[1] * grid->size[2];
}

/* Sets the size, from whole numbers of 1 or more, if they are within the limits. */
scree_status grid_set_size(sample_grid *grid, const double size[3]);

/* Resamples a volume without materials along its own axes, so that each has the finest one's spacing. */
scree_status grid_make_cubic(sample_grid *grid);

scree_status read_nrrd(sample_grid *grid);
scree_status read_heights(sample_grid *grid);
scree_status read_vox(sample_grid *grid);

#endif

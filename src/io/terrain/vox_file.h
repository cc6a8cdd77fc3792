/* What a MagicaVoxel file holds, in its own axes, which have Z up. */

#ifndef IO_TERRAIN_VOX_FILE_H
#define IO_TERRAIN_VOX_FILE_H

#include "io/frame.h"
#include "io/input.h"
#include "io/key_table.h"

enum {
    VOX_COLORS = 255, /* numbered from 1 */
    VOXEL_SIZE = 4,   /* a byte each for x, y, z and the colour's number */
};

typedef struct vox_model {
    uint32_t size[3];
    uint32_t voxel_count;
    const uint8_t *voxels;
} vox_model;

/* A transform has one child, a group any number, and a shape has a model for its child. */
typedef struct vox_node {
    bool is_shape, is_hidden;
    uint32_t layer; /* NO_INDEX for none */
    scree_terrain_frame frame;
    uint32_t child_count;
    const uint8_t *children; /* a word each */
} vox_node;

typedef struct vox_file {
    LIST_OF(vox_model) models;
    LIST_OF(vox_node) nodes;
    key_table node_ids; /* numbered as the nodes are */
    key_table hidden_layers;
    const uint8_t *palette; /* red, green, blue and alpha for each colour; NULL if there is none */
} vox_file;

/* Points into the input's bytes. Only the ids that nodes give for their children are not checked. */
scree_status parse_vox(input *in, vox_file *file);

#endif

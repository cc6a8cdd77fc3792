/* An octree of chunks. The leaves that are *shown* are those that should have a mesh.

   The tree says what is wanted, and is changed ahead of publishing. A node that may differ from its published
   chunk is *dirty*, and stays so until an update succeeds. So a failure has nothing to undo. */

#ifndef TERRAIN_VIEW_OCTREE_H
#define TERRAIN_VIEW_OCTREE_H

#include "terrain/samples/packed.h"

typedef struct octree_family octree_family;

/* What has been published for a node. Only publishing writes it. */
typedef struct node_chunk {
    bool is_meshed;        /* with the seams of `finer`, though it may have no surface */
    uint32_t finer;        /* as in a mesh_request */
    scree_mesh *mesh;      /* NULL without a surface, and then it has no slot */
    uint32_t slot, handle; /* in the chunk table, and in the tree of chunks' boxes */
    packed_block *samples; /* before any edit; may be NULL */
} node_chunk;

typedef struct octree_node {
    struct octree_node *parent, *next_dirty;
    octree_family *children;
    int32_t corner[3];
    uint8_t level;

    bool is_shown, is_dirty;
    bool is_edited;       /* since it was meshed */
    bool is_retired;      /* it has left the tree, and waits for its chunk to be removed */
    bool takes_meshing;   /* it was not known to be empty when it was shown */
    bool is_counted;      /* among the tree's `pending_count` */
    uint32_t shown_count; /* of the leaves beneath it, or of itself */

    int32_t edited_z[2]; /* the least and the greatest of the edited samples */

    node_chunk chunk;
} octree_node;

/* Child i is at the high end of axis k if bit k of i is set. */
struct octree_family {
    octree_node nodes[8];
    octree_family *next_retired;
};

/* The root is centred on the origin, so it is no chunk itself. */
typedef struct octree {
    heap *memory;
    octree_node root;
    octree_node *first_dirty;
    octree_family *first_retired;
    uint32_t pending_count; /* about how many dirty nodes will take meshing */
} octree;

/* The offsets to the neighbours across faces and edges. */
enum {
    DIRECTION_COUNT = 18
};

extern const int8_t neighbor_offsets[DIRECTION_COUNT][3];

static inline int64_t node_width(const octree_node *node)
{
    return (int64_t)CHUNK_CELLS << node->level;
}

/* Its samples, with those that it shares with its neighbours. */
static inline cell_box node_box(const octree_node *node)
{
    cell_box box;

    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = node->corner[axis];
        box.max[axis] = (int32_t)(node->corner[axis] + node_width(node));
    }

    return box;
}

/* Some of it is shown at a finer level than its own. */
static inline bool is_refined(const octree_node *node)
{
    return node->children && node->shown_count > 0;
}

void octree_create(octree *tree, heap *memory, const cell_box *bounds);
void octree_destroy(octree *tree);

/* Gives a leaf children, none of them shown, and hides it. */
scree_status octree_divide(octree *tree, octree_node *leaf);

/* Makes a node a leaf that is not shown. */
void octree_clear(octree *tree, octree_node *node);

/* `takes_meshing` is false if the leaf is known to have no surface. */
void octree_show(octree *tree, octree_node *leaf, bool takes_meshing);

/* Marks the nodes whose meshes may depend on samples in the box. */
void octree_note_edit(octree *tree, const cell_box *box);

/* After publishing: no node is dirty, and those that were retired are freed. */
void octree_finish_update(octree *tree);

/* The node of this one's level at an offset from it, or else the larger leaf there. NULL beyond the root. */
octree_node *octree_neighbor(octree_node *node, const int8_t offset[3]);

/* The deepest node around a cell, which is within the root. */
const octree_node *octree_find(const octree *tree, const int32_t cell[3]);

/* The neighbours with which it needs a seam, as in a mesh_request. */
uint32_t finer_neighbors(octree_node *leaf);

#endif

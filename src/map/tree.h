/* The map's quadtree. Its root covers the whole grid, so no map ever outgrows it.

   An update leaves published nodes as they are. It hangs a private replacement on each one that changes,
   and looks at the tree through those; a commit moves the replacements in. */

#ifndef MAP_TREE_H
#define MAP_TREE_H

#include "map/chunk.h"

#include <scree/mesh.h>

/* A cell is 2^level steps wide. */
enum {
    ROOT_LEVEL = 31,
    LARGEST_CHUNK_LEVEL = 24, /* a float holds every integer up to 2^24 */
    SMALLEST_LEVEL = 2,
};

/* A node owns its children, its chunk and its mesh. */
typedef struct map_node {
    struct map_node *parent;
    struct map_node *children; /* four, ordered as region_split orders them; NULL in a leaf */
    struct map_node *staged;   /* its replacement, during an update */
    map_chunk *chunk;          /* NULL unless it is a leaf with some solid */
    scree_mesh *mesh;

    grid_point corner;
    uint32_t slot;         /* in the world's table, while it has a published mesh */
    uint32_t search_index; /* a hint for the search for loose parts */
    uint8_t level;
    bool is_private;      /* a replacement, or part of one */
    bool holds_mergeable; /* it, or a node beneath it, could merge its children */
} map_node;

typedef enum tree_view {
    PUBLISHED,
    STAGED,
} tree_view;

/* Few sides of a cell have more. */
enum {
    USUAL_NEIGHBOUR_COUNT = 16
};

typedef LIST_OF(map_node *) node_list;
typedef scree_status leaf_visitor(void *user, map_node *leaf);

#define WHOLE_GRID ((grid_box){{-GRID_EXTENT, -GRID_EXTENT}, {GRID_EXTENT, GRID_EXTENT}})

static inline map_node *node_as_seen(map_node *node, tree_view view)
{
    return view == STAGED && node->staged ? node->staged : node;
}

static inline grid_box node_cell(const map_node *node)
{
    int64_t width = (int64_t)1 << node->level;
    return (grid_box){node->corner, {(int32_t)(node->corner.x + width), (int32_t)(node->corner.y + width)}};
}

static inline grid_point node_center(const map_node *node)
{
    int32_t half = 1 << (node->level - 1);
    return (grid_point){node->corner.x + half, node->corner.y + half};
}

/* Bit i is set if child i meets a box that meets the node. */
static inline uint32_t children_meeting(const map_node *node, grid_box box)
{
    grid_point center = node_center(node);
    uint32_t columns = (uint32_t)(box.min.x <= center.x) | (uint32_t)(box.max.x >= center.x) << 1;

    return (box.min.y <= center.y ? columns : 0) | (box.max.y >= center.y ? columns << 2 : 0);
}

/* A leaf's region, even if it has no chunk. */
static inline region leaf_region(const map_node *leaf, edge storage[FRAME_EDGE_COUNT])
{
    return leaf->chunk ? chunk_region(leaf->chunk) : region_of_box(node_cell(leaf), LABEL_EMPTY, storage);
}

/* Gives a node four empty leaves, and leaves its own chunk to the caller. */
scree_status node_add_children(map_node *node, heap *memory);

/* Frees all that the node owns, which makes it an empty leaf. */
void node_clear(map_node *node);

/* Visits, in a fixed order, each leaf beneath the node whose cell meets the box. Stops at a failure. */
scree_status tree_visit(map_node *node, tree_view view, grid_box box, leaf_visitor *visit, void *user);
scree_status tree_collect(map_node *node, tree_view view, grid_box box, arena *scratch, node_list *leaves);

/* The published leaf that holds the point; a point on a seam belongs to the right and the upper one. */
map_node *tree_leaf_at(map_node *root, grid_point point);

/* The smallest published node whose cell surrounds the box, or the root. */
map_node *tree_node_around(map_node *root, grid_box box);

/* Appends the leaves across one side of a node, in ascending order along that side. */
scree_status tree_neighbours(const map_node *node, cell_side side, tree_view view, arena *scratch,
                             node_list *neighbours);

/* Whether the node's children are all leaves, and have no more than `most_edges` inner edges in all. */
bool node_is_mergeable(const map_node *node, uint32_t most_edges);

/* Works out `holds_mergeable` from the node's children. Returns whether it changed. */
bool node_refresh_mergeable(map_node *node, uint32_t most_edges);

#endif

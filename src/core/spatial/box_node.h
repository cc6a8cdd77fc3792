/* The inside of a box tree. A node holds the boxes of up to four children, a coordinate at a time, so that
   one pass of vector instructions tests them all. Each node but the root has two children or more. */

#ifndef CORE_SPATIAL_BOX_NODE_H
#define CORE_SPATIAL_BOX_NODE_H

#include "core/compiler.h"
#include "core/spatial/box_tree.h"

enum {
    BOX_LANES = 4,
    BOX_ROOT = 0,

    /* A subtree may be this much higher than a balanced one, to set large boxes apart. */
    BOX_SPARE_LEVELS = 3,
    BOX_MAX_HEIGHT = 31 + BOX_SPARE_LEVELS,
};

/* A child is the index of a node, or a handle with this bit. */
#define BOX_LEAF_BIT 0x80000000U

struct box_node {
    float sides[2][3][BOX_LANES]; /* the minima, then the maxima. Unused lanes are inside out */
    uint32_t children[BOX_LANES];
    uint32_t place;      /* in its parent; in a free node, the next free one */
    uint32_t item_count; /* beneath it */
    uint32_t child_count, height;
};

struct box_leaf {
    void *item;
    uint32_t place; /* the node times BOX_LANES, plus the lane; in a free leaf, the next free one */
};

/* A child that is in no node. */
struct loose_box {
    aabb box;
    uint32_t child;
};

#define INSIDE_OUT_AABB ((aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* Half of the surface. */
static inline float aabb_area(aabb box)
{
    float x = box.max[0] - box.min[0], y = box.max[1] - box.min[1], z = box.max[2] - box.min[2];
    return x * y + y * z + z * x;
}

static inline aabb lane_box(const box_node *node, uint32_t lane)
{
    return (aabb){{node->sides[0][0][lane], node->sides[0][1][lane], node->sides[0][2][lane]},
                  {node->sides[1][0][lane], node->sides[1][1][lane], node->sides[1][2][lane]}};
}

static inline void set_lane_box(box_node *node, uint32_t lane, aabb box)
{
    for (int axis = 0; axis < 3; axis++) {
        node->sides[0][axis][lane] = box.min[axis];
        node->sides[1][axis][lane] = box.max[axis];
    }
}

/* Takes away its children, but leaves its place. */
static inline void clear_node(box_node *node)
{
    *node = (box_node){.place = node->place};

    for (uint32_t lane = 0; lane < BOX_LANES; lane++)
        set_lane_box(node, lane, INSIDE_OUT_AABB);
}

/* An empty node. The tree's capacity leaves room for it. */
static inline uint32_t take_node(box_tree *tree)
{
    uint32_t index = tree->free_node;

    if (index == NO_INDEX)
        index = tree->node_count++;
    else
        tree->free_node = tree->nodes[index].place;

    tree->nodes[index].place = NO_INDEX;
    clear_node(&tree->nodes[index]);
    return index;
}

static inline void give_back_node(box_tree *tree, uint32_t index)
{
    tree->nodes[index].place = tree->free_node;
    tree->free_node = index;
}

static inline void set_child(box_tree *tree, uint32_t place, loose_box loose)
{
    box_node *node = &tree->nodes[place / BOX_LANES];

    set_lane_box(node, place % BOX_LANES, loose.box);
    node->children[place % BOX_LANES] = loose.child;

    if (loose.child & BOX_LEAF_BIT)
        tree->leaves[loose.child & ~BOX_LEAF_BIT].place = place;
    else
        tree->nodes[loose.child].place = place;
}

static inline void append_child(box_tree *tree, uint32_t index, loose_box loose)
{
    set_child(tree, index * BOX_LANES + tree->nodes[index].child_count++, loose);
}

/* Works out a node's height and its count of items from those of its children. */
static inline void recount_node(box_tree *tree, uint32_t index)
{
    box_node *node = &tree->nodes[index];
    uint32_t item_count = 0, height = 0;

    for (uint32_t lane = 0; lane < node->child_count; lane++) {
        if (node->children[lane] & BOX_LEAF_BIT) {
            item_count++;
            continue;
        }

        const box_node *child = &tree->nodes[node->children[lane]];
        item_count += child->item_count;
        height = child->height > height ? child->height : height;
    }

    node->item_count = item_count;
    node->height = height + 1;
}

/* log2 of a count that is not zero, rounded up. */
static inline uint32_t halvings_of(uint32_t count)
{
    return highest_bit(2 * (uint64_t)count - 1);
}

/* A thorough build takes longer and makes searches faster, which pays in a tree that is built once. */
typedef enum box_effort {
    BUILD_QUICKLY,
    BUILD_THOROUGHLY,
} box_effort;

/* Builds a subtree over the first `count` of the tree's loose boxes, in a node without children. */
void box_node_build(box_tree *tree, uint32_t index, uint32_t count, box_effort effort);

#endif

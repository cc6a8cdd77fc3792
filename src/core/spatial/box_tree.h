/* A tree of boxes that can be changed. Several threads may search it at once, while none changes it.
   The boxes are finite. */

#ifndef CORE_SPATIAL_BOX_TREE_H
#define CORE_SPATIAL_BOX_TREE_H

#include "core/spatial/aabb_tree.h"
#include "core/spatial/frustum.h"

typedef struct box_node box_node;
typedef struct box_leaf box_leaf;
typedef struct loose_box loose_box;

/* Zeroed is empty. It may be moved by assignment. */
typedef struct box_tree {
    box_node *nodes;  /* the root is first. One heap block holds all three arrays */
    box_leaf *leaves; /* by handle */
    loose_box *loose; /* room to build in */
    uint32_t item_count, capacity;

    /* How many have ever been in use, and the lists of those that no longer are. */
    uint32_t node_count, leaf_count;
    uint32_t free_node, free_leaf;
} box_tree;

/* The points origin + t direction, for t from 0 to `limit`, which may be infinite. */
typedef struct box_ray {
    vec3 origin, direction;
    double limit;
    bool prefetches_items; /* pays if they are addresses, which the visitor reads from */
} box_ray;

/* Returns false to end the search. */
typedef bool box_visitor(void *user, void *item);

/* Returns how far the ray is still of interest: `limit` or less, and below zero to end the search. */
typedef double box_ray_visitor(void *user, void *item, double limit);

/* Makes sure that `extra` items can be inserted, whatever is removed in between. */
scree_status box_tree_reserve(box_tree *tree, heap *memory, uint32_t extra);

/* Returns the item's handle, which is good until it is removed. */
uint32_t box_tree_insert(box_tree *tree, aabb box, void *item);
void box_tree_remove(box_tree *tree, uint32_t handle);

/* Fills an empty tree, faster and better than inserting would. Item i gets the handle i. */
scree_status box_tree_build(box_tree *tree, heap *memory, const aabb *boxes, void *const *items,
                            uint32_t count);

/* Gives an item a new box where it is. Returns how much its node's area grew, as a share of what it was:
   less than zero if it shrank, and at most `most_growth`. It changes nothing, and returns infinity, if the
   node would grow by more than that. */
float box_tree_shift(box_tree *tree, uint32_t handle, aabb box, float most_growth);

/* Builds it anew from its items, which keep their handles. There must be some. */
void box_tree_rebuild(box_tree *tree);

/* Visits the items whose boxes meet or touch `box`, in no particular order. Returns false if told to end. */
bool box_tree_search(const box_tree *tree, aabb box, box_visitor *visit, void *user);

/* The same for the items whose boxes pass frustum_may_see. */
bool box_tree_search_frustum(const box_tree *tree, const frustum_planes *view, box_visitor *visit,
                             void *user);

/* Visits the items whose boxes the ray meets. Nearer ones tend to come first. It errs only by visiting too
   many, even if the ray's doubles are rounded forms of the ray that is meant. */
void box_tree_cast_ray(const box_tree *tree, const box_ray *ray, box_ray_visitor *visit, void *user);

/* The most nodes above any item: at most 3 + log2 of the most items that it has held, rounded up. */
uint32_t box_tree_height(const box_tree *tree);

/* Leaves it empty. */
void box_tree_free(box_tree *tree);

#endif

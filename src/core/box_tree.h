/* A tree of boxes that can be changed. Several threads may search it at once, while none changes it. */

#ifndef CORE_BOX_TREE_H
#define CORE_BOX_TREE_H

#include "core/aabb_tree.h"

typedef struct box_node box_node;

/* Zeroed is empty. */
typedef struct box_tree {
    box_node *nodes;
    uint32_t item_count;
} box_tree;

/* Returns false to end the search. */
typedef bool box_visitor(void *user, void *item);

/* Makes sure that `extra` items can be inserted, whatever is removed in between. */
scree_status box_tree_reserve(box_tree *tree, heap *memory, uint32_t extra);

/* Returns the item's handle, which is good until it is removed. */
uint32_t box_tree_insert(box_tree *tree, aabb box, void *item);
void box_tree_remove(box_tree *tree, uint32_t handle);

/* Fills an empty tree, faster and better than inserting would. Item i gets the handle i. */
scree_status box_tree_build(box_tree *tree, heap *memory, const aabb *boxes, void *const *items,
                            uint32_t count, arena *scratch);

/* Visits the items whose boxes meet or touch `box`, in no particular order. Returns false if told to end. */
bool box_tree_search(const box_tree *tree, aabb box, box_visitor *visit, void *user);

/* Leaves it empty. */
void box_tree_free(box_tree *tree);

#endif

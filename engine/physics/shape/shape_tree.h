/* The tree of boxes over a compound's parts or a mesh's triangles, in the shape's own space and block.
   The shape stores its items in the order of the tree's places. */

#ifndef PHYSICS_SHAPE_SHAPE_TREE_H
#define PHYSICS_SHAPE_SHAPE_TREE_H

#include "physics/shape/shape.h"

typedef struct shape_tree {
    const aabb_node *nodes;  /* the root is first */
    const aabb *boxes;       /* for each place */
    const uint32_t *numbers; /* for each place, what its maker calls the item */
    uint32_t count;          /* of places; it may be 0 */
} shape_tree;

/* Returns the share of the path that is still of interest: `limit` or less. */
typedef float place_visitor(void *user, uint32_t place, float limit);

uint32_t shape_tree_count_nodes(const aabb_tree *built);

/* The bytes that shape_tree_pack fills: a multiple of four. */
uint64_t shape_tree_size(const aabb_tree *built);

/* `boxes` are those that it was built from. Item i is called `numbers[i]`, or i if that is NULL. */
shape_tree shape_tree_pack(const aabb_tree *built, const aabb *boxes, const uint32_t *numbers, void *room);

/* Visits the places whose boxes a moving ball may meet. Nearer ones tend to come first. */
void shape_tree_cast(const shape_tree *tree, ball moving, vec3f path, place_visitor *visit, void *user);

static inline vec3f aabb_middle(const aabb *box)
{
    return scaledf((vec3f){box->min[0] + box->max[0], box->min[1] + box->max[1], box->min[2] + box->max[2]},
                   0.5F);
}

static inline vec3f aabb_half_size(const aabb *box)
{
    return scaledf((vec3f){box->max[0] - box->min[0], box->max[1] - box->min[1], box->max[2] - box->min[2]},
                   0.5F);
}

#endif

/* The second phase: which parts or triangles of two shapes are near each other. A convex shape is one part.
 */

#ifndef PHYSICS_COLLIDE_TREE_PAIRS_H
#define PHYSICS_COLLIDE_TREE_PAIRS_H

#include "physics/convex/separation.h"
#include "physics/shape/compound_shape.h"
#include "physics/shape/mesh_shape.h"

/* Of places. */
typedef LIST_OF(aabb_pair) place_pair_list;

/* Returns the share of the path that is still of interest: `limit` or less, and below zero to end. */
typedef float place_pair_visitor(void *user, aabb_pair places, float limit);

typedef struct tree_query {
    const shape *a, *b;
    const pose *b_in_a;
    float margin;
    vec3f path; /* along which B moves; it may be zero */
} tree_query;

/* Visits the pairs whose boxes come within the margin on every axis that could separate them. If B stands
   still and the search is not ended, all other pairs are at least as far apart as it returns. */
float visit_near_places(const tree_query *query, place_pair_visitor *visit, void *user);

typedef float place_pair_search(const tree_query *query, place_pair_visitor *visit, void *user);

/* What such a search visits, into a list which it fills with no more than `most`. */
scree_status list_places_with(place_pair_search *search, const tree_query *query, uint32_t most,
                              arena *scratch, place_pair_list *list, float *gap);

/* The same with visit_near_places. */
scree_status list_near_places(const tree_query *query, uint32_t most, arena *scratch, place_pair_list *list,
                              float *gap);

/* How far apart the two are at least, if a search with the query's margin finds no pair; otherwise 0. */
float gap_beyond_margin(const tree_query *query);

typedef struct convex_part {
    const shape *shape;
    pose pose;
} convex_part;

/* Of a compound or a convex shape. */
static inline convex_part part_at(const shape *whole, uint32_t place)
{
    if (whole->kind == SHAPE_COMPOUND)
        return (convex_part){as_compound(whole)->parts[place].shape, as_compound(whole)->parts[place].pose};

    return (convex_part){whole, IDENTITY_POSE};
}

/* NULL for a convex shape. */
static inline const shape_tree *tree_of_shape(const shape *whole)
{
    if (shape_is_convex(whole))
        return NULL;

    return whole->kind == SHAPE_MESH ? &as_mesh(whole)->tree : &as_compound(whole)->tree;
}

#endif

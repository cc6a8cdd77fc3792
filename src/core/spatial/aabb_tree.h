/* A static tree of boxes, in an arena. Several threads may ask it at once. */

#ifndef CORE_SPATIAL_AABB_TREE_H
#define CORE_SPATIAL_AABB_TREE_H

#include "core/arena.h"
#include "core/vector.h"

typedef struct aabb {
    float min[3], max[3];
} aabb;

enum {
    AABB_LEAF_SIZE = 8,
    AABB_MAX_DEPTH = 64,
};

typedef struct aabb_node {
    aabb box;
    uint32_t first; /* a leaf's first place; otherwise the first of two children */
    uint32_t count; /* of places; 0 unless it is a leaf */
} aabb_node;

typedef struct aabb_tree {
    aabb_node *nodes; /* the root is first */
    uint32_t count;

    /* For each place: the box's index as it was given, and its bounds, an axis at a time. */
    uint32_t *items;
    float *min[3], *max[3];
} aabb_tree;

/* A search that is under way. */
typedef struct aabb_search {
    const aabb_tree *tree;
    aabb box; /* may be shrunk between steps */
    uint32_t leaf, hits;
    uint32_t depth, pending[AABB_MAX_DEPTH];
} aabb_search;

typedef struct aabb_pair {
    uint32_t a, b;
} aabb_pair;

typedef scree_status aabb_pair_function(void *user, const aabb_pair *pairs, uint32_t count);

/* Rounding keeps order, so boxes that met before it still do. */
static inline aabb aabb_of_box(scree_box box)
{
    return (aabb){{(float)box.min.x, (float)box.min.y, (float)box.min.z},
                  {(float)box.max.x, (float)box.max.y, (float)box.max.z}};
}

/* Around two points, and wider by `margin` on every side. */
static inline aabb aabb_of_segment(vec3 a, vec3 b, double margin)
{
    scree_box box = box_with_point((scree_box){a, a}, b);
    vec3 rim = {margin, margin, margin};

    return aabb_of_box((scree_box){minus(box.min, rim), plus(box.max, rim)});
}

static inline aabb aabb_of_triangle(vec3 a, vec3 b, vec3 c)
{
    return aabb_of_box(box_with_point(box_with_point((scree_box){a, a}, b), c));
}

static inline scree_box box_of_aabb(aabb box)
{
    return (scree_box){{box.min[0], box.min[1], box.min[2]}, {box.max[0], box.max[1], box.max[2]}};
}

static inline aabb aabbs_joined(aabb a, aabb b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = a.min[axis] < b.min[axis] ? a.min[axis] : b.min[axis];
        a.max[axis] = a.max[axis] > b.max[axis] ? a.max[axis] : b.max[axis];
    }

    return a;
}

static inline aabb aabb_of_point(vec3f p)
{
    return (aabb){{p.x, p.y, p.z}, {p.x, p.y, p.z}};
}

static inline bool aabb_holds(const aabb *box, vec3f p)
{
    return (box->min[0] <= p.x) & (p.x <= box->max[0]) & (box->min[1] <= p.y) & (p.y <= box->max[1]) &
           (box->min[2] <= p.z) & (p.z <= box->max[2]);
}

static inline bool aabb_holds_aabb(const aabb *outer, const aabb *inner)
{
    return aabb_holds(outer, (vec3f){inner->min[0], inner->min[1], inner->min[2]}) &&
           aabb_holds(outer, (vec3f){inner->max[0], inner->max[1], inner->max[2]});
}

/* Boxes that touch meet. */
static inline bool aabbs_meet(const aabb *a, const aabb *b)
{
    return (a->min[0] <= b->max[0]) & (b->min[0] <= a->max[0]) & (a->min[1] <= b->max[1]) &
           (b->min[1] <= a->max[1]) & (a->min[2] <= b->max[2]) & (b->min[2] <= a->max[2]);
}

/* The boxes are copied. There may be none. */
scree_status aabb_tree_build(const aabb *boxes, uint32_t count, arena *memory, aabb_tree *tree);

/* Steps through the items that meet a box, those nearer its centre tending to come first. */
void aabb_search_begin(aabb_search *search, const aabb_tree *tree, aabb box);
bool aabb_search_next(aabb_search *search, uint32_t *item);

/* Hands over each pair of items that meet once, in batches. Stops at the first failure. */
scree_status aabb_tree_find_pairs(const aabb_tree *tree, aabb_pair_function *take, void *user);

#endif

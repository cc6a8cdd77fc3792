/* Searching a box tree by box, frustum and ray. The loops over a node's lanes are for compilers to
   vectorise. */

#include "core/spatial/box_node.h"

enum {
    STACK_SIZE = (BOX_LANES - 1) * BOX_MAX_HEIGHT + 2
};

/* More than all the roundings of a slab test in floats, as a share of the values. */
#define RAY_SLACK 0x1p-21

static const uint32_t lane_bits[BOX_LANES] = {1, 2, 4, 8};

/* A bit for each child of a node that may meet the shape. */
typedef uint32_t lane_test(const box_node *node, const void *shape);

static inline uint32_t lanes_meeting_box(const box_node *node, const void *shape)
{
    const aabb *box = shape;
    uint32_t lanes = 0;

    KEEP_LOOP
    for (int i = 0; i < BOX_LANES; i++) {
        int meets = (node->sides[0][0][i] <= box->max[0]) & (node->sides[1][0][i] >= box->min[0]) &
                    (node->sides[0][1][i] <= box->max[1]) & (node->sides[1][1][i] >= box->min[1]) &
                    (node->sides[0][2][i] <= box->max[2]) & (node->sides[1][2][i] >= box->min[2]);

        lanes |= lane_bits[i] & (uint32_t)-meets;
    }

    return lanes & ((1U << node->child_count) - 1);
}

static inline uint32_t lanes_in_view(const box_node *node, const void *shape)
{
    uint32_t lanes = 0;

    for (uint32_t i = 0; i < node->child_count; i++)
        lanes |= frustum_may_see(shape, box_of_aabb(lane_box(node, i))) ? lane_bits[i] : 0;

    return lanes;
}

static ALWAYS_INLINE bool search(const box_tree *tree, lane_test *test, const void *shape, box_visitor *visit,
                                 void *user)
{
    uint32_t pending[STACK_SIZE], count = tree->item_count > 0;

    pending[0] = BOX_ROOT;

    while (count > 0) {
        const box_node *node = &tree->nodes[pending[--count]];

        for (uint32_t lanes = test(node, shape); lanes; lanes &= lanes - 1) {
            uint32_t child = node->children[lowest_bit(lanes)];

            if (!(child & BOX_LEAF_BIT))
                pending[count++] = child;
            else if (!visit(user, tree->leaves[child & ~BOX_LEAF_BIT].item))
                return false;
        }
    }

    return true;
}

bool box_tree_search(const box_tree *tree, aabb box, box_visitor *visit, void *user)
{
    return search(tree, lanes_meeting_box, &box, visit, user);
}

bool box_tree_search_frustum(const box_tree *tree, const frustum_planes *view, box_visitor *visit, void *user)
{
    return search(tree, lanes_in_view, view, visit, user);
}

/* How a ray crosses the slabs of one axis, rounded so that it enters early and leaves late. Each lane has
   its own copy. */
typedef struct slab_ray {
    float entry_origin[BOX_LANES], entry_rate[BOX_LANES];
    float exit_origin[BOX_LANES], exit_rate[BOX_LANES];
    size_t entry_side, exit_side;
} slab_ray;

/* A child in the low half, under the bits of the float distance at which a ray enters it, or MISSED. No
   distance is below zero, so these integers are in order of it. */
typedef uint64_t waiting_child;

#define MISSED UINT32_MAX

static inline void slab_ray_set(slab_ray *ray, double origin, double direction)
{
    double rate = direction != 0 ? 1 / direction : INFINITY;
    double lead = copysign(origin * RAY_SLACK, rate);

    ray->entry_side = rate < 0;
    ray->exit_side = 1 - ray->entry_side;

    for (int i = 0; i < BOX_LANES; i++) {
        ray->entry_origin[i] = (float)(origin + lead);
        ray->entry_rate[i] = (float)(rate * (1 - RAY_SLACK));
        ray->exit_origin[i] = (float)(origin - lead);
        ray->exit_rate[i] = (float)(rate * (1 + RAY_SLACK));
    }
}

/* A ray that runs along a side gives a NaN, which the comparisons pass over. */
static inline void clip_to_slab(const box_node *node, const slab_ray *slabs, int axis, int lane, float *entry,
                                float *leave)
{
    const slab_ray *ray = &slabs[axis];
    float first =
        (node->sides[ray->entry_side][axis][lane] - ray->entry_origin[lane]) * ray->entry_rate[lane];
    float last = (node->sides[ray->exit_side][axis][lane] - ray->exit_origin[lane]) * ray->exit_rate[lane];

    *entry = first > *entry ? first : *entry;
    *leave = last < *leave ? last : *leave;
}

static inline void enter_lanes(const box_node *node, const slab_ray slabs[3], float limit,
                               waiting_child children[BOX_LANES])
{
    uint32_t distances[BOX_LANES];

    KEEP_LOOP
    for (int i = 0; i < BOX_LANES; i++) {
        float entry = 0, leave = limit;
        uint32_t bits;

        clip_to_slab(node, slabs, 0, i, &entry, &leave);
        clip_to_slab(node, slabs, 1, i, &entry, &leave);
        clip_to_slab(node, slabs, 2, i, &entry, &leave);
        memcpy(&bits, &entry, sizeof bits);
        distances[i] = bits | (entry <= leave ? 0 : MISSED);
    }

    for (int i = 0; i < BOX_LANES; i++)
        children[i] = (uint64_t)distances[i] << 32 | node->children[i];
}

static inline bool is_met(waiting_child child)
{
    return child >> 63 == 0;
}

static inline float distance_of(waiting_child child)
{
    uint32_t bits = (uint32_t)(child >> 32);
    float distance;

    memcpy(&distance, &bits, sizeof distance);
    return distance;
}

static inline void put_in_order(waiting_child *nearer, waiting_child *further)
{
    waiting_child a = *nearer, b = *further;

    *nearer = a < b ? a : b;
    *further = a < b ? b : a;
}

/* By a sorting network, since no branch on the order could be predicted. */
static inline void sort_nearest_first(waiting_child children[BOX_LANES])
{
    put_in_order(&children[0], &children[1]);
    put_in_order(&children[2], &children[3]);
    put_in_order(&children[0], &children[2]);
    put_in_order(&children[1], &children[3]);
    put_in_order(&children[1], &children[2]);
}

/* A child that is a node stands for the first leaf here, which saves a branch. */
static ALWAYS_INLINE void prefetch_items(const box_tree *tree, const box_node *node)
{
    for (int i = 0; i < BOX_LANES; i++) {
        uint32_t child = node->children[i], if_leaf = 0U - child / BOX_LEAF_BIT;

        PREFETCH(tree->leaves[child & ~BOX_LEAF_BIT & if_leaf].item);
    }
}

void box_tree_cast_ray(const box_tree *tree, const box_ray *ray, box_ray_visitor *visit, void *user)
{
    waiting_child pending[STACK_SIZE], *top = pending;
    uint32_t child = BOX_ROOT;
    double limit = ray->limit;
    float reach = (float)limit;
    slab_ray slabs[3];

    if (tree->item_count == 0)
        return;

    slab_ray_set(&slabs[0], ray->origin.x, ray->direction.x);
    slab_ray_set(&slabs[1], ray->origin.y, ray->direction.y);
    slab_ray_set(&slabs[2], ray->origin.z, ray->direction.z);

    for (;;) {
        if (child & BOX_LEAF_BIT) {
            limit = visit(user, tree->leaves[child & ~BOX_LEAF_BIT].item, limit);
            reach = (float)limit;
        } else {
            const box_node *node = &tree->nodes[child];
            waiting_child children[BOX_LANES];

            enter_lanes(node, slabs, reach, children);

            if (ray->prefetches_items)
                prefetch_items(tree, node);

            sort_nearest_first(children);

            for (int i = BOX_LANES - 1; i > 0; i--) {
                *top = children[i];
                top += is_met(children[i]);
            }

            if (is_met(children[0])) {
                child = (uint32_t)children[0];
                continue;
            }
        }

        while (top > pending && distance_of(top[-1]) > reach)
            top--;

        if (top == pending)
            return;

        top--;
        child = (uint32_t)*top;
    }
}

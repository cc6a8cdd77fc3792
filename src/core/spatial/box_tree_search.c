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

typedef struct waiting_child {
    uint32_t child;
    float distance;
} waiting_child;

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

static inline uint32_t lanes_on_ray(const box_node *node, const slab_ray slabs[3], float limit,
                                    float distances[BOX_LANES])
{
    uint32_t lanes = 0;

    KEEP_LOOP
    for (int i = 0; i < BOX_LANES; i++) {
        float entry = 0, leave = limit;

        clip_to_slab(node, slabs, 0, i, &entry, &leave);
        clip_to_slab(node, slabs, 1, i, &entry, &leave);
        clip_to_slab(node, slabs, 2, i, &entry, &leave);
        distances[i] = entry;
        lanes |= lane_bits[i] & (uint32_t) - (entry <= leave);
    }

    return lanes;
}

/* Puts a node's children that the ray meets on the stack, with the nearest on top. Returns the new top. */
static inline waiting_child *push_in_order(const box_node *node, uint32_t lanes, const float *distances,
                                           waiting_child *top)
{
    for (const waiting_child *first = top; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_bit(lanes);
        waiting_child *place = top++;

        for (; place > first && place[-1].distance < distances[lane]; place--)
            *place = place[-1];

        *place = (waiting_child){node->children[lane], distances[lane]};
    }

    return top;
}

void box_tree_cast_ray(const box_tree *tree, vec3 origin, vec3 direction, double limit,
                       box_ray_visitor *visit, void *user)
{
    waiting_child pending[STACK_SIZE], *top = pending;
    uint32_t child = BOX_ROOT;
    float reach = (float)limit;
    slab_ray slabs[3];

    if (tree->item_count == 0)
        return;

    slab_ray_set(&slabs[0], origin.x, direction.x);
    slab_ray_set(&slabs[1], origin.y, direction.y);
    slab_ray_set(&slabs[2], origin.z, direction.z);

    for (;;) {
        if (child & BOX_LEAF_BIT) {
            limit = visit(user, tree->leaves[child & ~BOX_LEAF_BIT].item, limit);
            reach = (float)limit;
        } else {
            const box_node *node = &tree->nodes[child];
            float distances[BOX_LANES];
            uint32_t lanes = lanes_on_ray(node, slabs, reach, distances), others = lanes & (lanes - 1);

            /* One child or two are by far the commonest, and are sorted without a branch. */
            if (lanes && !(others & (others - 1))) {
                uint32_t a = lowest_bit(lanes), b = highest_bit(lanes);
                uint32_t further = distances[a] > distances[b] ? a : b;

                *top = (waiting_child){node->children[further], distances[further]};
                top += a != b;
                child = node->children[a ^ b ^ further];
                continue;
            }

            top = push_in_order(node, lanes, distances, top);
        }

        while (top > pending && top[-1].distance > reach)
            top--;

        if (top == pending)
            return;

        child = (--top)->child;
    }
}

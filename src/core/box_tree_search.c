/* Searching a box tree by box, frustum and ray. The loops over a node's lanes are for compilers to
   vectorise. */

#include "core/box_node.h"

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

/* How a ray crosses the slabs of one axis, rounded so that it enters early and leaves late. */
typedef struct slab_ray {
    int entry_side;
    float entry_origin, entry_rate;
    float exit_origin, exit_rate;
} slab_ray;

typedef struct waiting_child {
    uint32_t child;
    float distance;
} waiting_child;

static inline slab_ray slab_ray_of(double origin, double direction)
{
    double rate = direction != 0 ? 1 / direction : INFINITY;
    double lead = copysign(origin * RAY_SLACK, rate);

    return (slab_ray){rate < 0, (float)(origin + lead), (float)(rate * (1 - RAY_SLACK)),
                      (float)(origin - lead), (float)(rate * (1 + RAY_SLACK))};
}

/* A ray that runs along a side gives a NaN, which the comparisons pass over. */
static inline void clip_to_slab(const box_node *node, const slab_ray *slabs, int axis, int lane, float *entry,
                                float *leave)
{
    const slab_ray *ray = &slabs[axis];
    float first = (node->sides[ray->entry_side][axis][lane] - ray->entry_origin) * ray->entry_rate;
    float last = (node->sides[1 - ray->entry_side][axis][lane] - ray->exit_origin) * ray->exit_rate;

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

void box_tree_cast_ray(const box_tree *tree, vec3 origin, vec3 direction, double limit,
                       box_ray_visitor *visit, void *user)
{
    const slab_ray slabs[3] = {slab_ray_of(origin.x, direction.x), slab_ray_of(origin.y, direction.y),
                               slab_ray_of(origin.z, direction.z)};
    waiting_child pending[STACK_SIZE];
    uint32_t count = tree->item_count > 0;
    float reach = (float)limit;

    pending[0] = (waiting_child){BOX_ROOT, 0};

    while (count > 0) {
        waiting_child next = pending[--count];

        if (next.distance > reach)
            continue;

        if (next.child & BOX_LEAF_BIT) {
            limit = visit(user, tree->leaves[next.child & ~BOX_LEAF_BIT].item, limit);
            reach = (float)limit;
            continue;
        }

        const box_node *node = &tree->nodes[next.child];
        float distances[BOX_LANES];
        uint32_t first = count;

        /* The nearest ends up on top. */
        for (uint32_t lanes = lanes_on_ray(node, slabs, reach, distances); lanes; lanes &= lanes - 1) {
            uint32_t lane = lowest_bit(lanes), place = count++;

            for (; place > first && pending[place - 1].distance < distances[lane]; place--)
                pending[place] = pending[place - 1];

            pending[place] = (waiting_child){node->children[lane], distances[lane]};
        }
    }
}

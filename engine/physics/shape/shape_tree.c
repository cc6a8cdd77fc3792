/* The core's tree is built in an arena, with room to spare. A shape keeps only what is in use. */

#include "physics/shape/shape_tree.h"

#include <float.h>

typedef struct tree_cast {
    const shape_tree *tree;
    double from[3], slowness[3], radius;
    float limit;
    place_visitor *visit;
    void *user;
} tree_cast;

/* Children come after their parent. */
uint32_t shape_tree_count_nodes(const aabb_tree *built)
{
    uint32_t count = built->count > 0;

    for (uint32_t i = 0; i < count; i++)
        count += built->nodes[i].count == 0 ? 2 : 0;

    return count;
}

uint64_t shape_tree_size(const aabb_tree *built)
{
    return (uint64_t)shape_tree_count_nodes(built) * sizeof(aabb_node) +
           (uint64_t)built->count * (sizeof(aabb) + sizeof(uint32_t));
}

shape_tree shape_tree_pack(const aabb_tree *built, const aabb *boxes, const uint32_t *numbers, void *room)
{
    uint32_t node_count = shape_tree_count_nodes(built);
    aabb_node *nodes = room;
    aabb *kept_boxes = (aabb *)(nodes + node_count);
    uint32_t *kept_numbers = (uint32_t *)(kept_boxes + built->count);

    for (uint32_t i = 0; i < node_count; i++)
        nodes[i] = built->nodes[i];

    for (uint32_t place = 0; place < built->count; place++) {
        uint32_t item = built->items[place];

        kept_boxes[place] = boxes[item];
        kept_numbers[place] = numbers ? numbers[item] : item;
    }

    return (shape_tree){nodes, kept_boxes, kept_numbers, built->count};
}

/* The share at which the ball may reach the box; infinite if it misses. */
static inline double share_at_entry(const tree_cast *cast, const aabb *box)
{
    double enters = 0, leaves = 1;

    for (int axis = 0; axis < 3; axis++) {
        double low = (box->min[axis] - cast->radius - cast->from[axis]) * cast->slowness[axis];
        double high = (box->max[axis] + cast->radius - cast->from[axis]) * cast->slowness[axis];

        enters = greater(enters, lesser(low, high));
        leaves = lesser(leaves, greater(low, high));
    }

    return enters <= leaves ? enters : INFINITY;
}

static void cast_into(tree_cast *cast, const aabb_node *node)
{
    if (node->count > 0) {
        for (uint32_t place = node->first; place < node->first + node->count; place++)
            if (share_at_entry(cast, &cast->tree->boxes[place]) <= cast->limit)
                cast->limit = cast->visit(cast->user, place, cast->limit);

        return;
    }

    const aabb_node *children = &cast->tree->nodes[node->first];
    double entries[2] = {share_at_entry(cast, &children[0].box), share_at_entry(cast, &children[1].box)};
    int nearer = entries[1] < entries[0];

    if (entries[nearer] <= cast->limit)
        cast_into(cast, &children[nearer]);

    if (entries[1 - nearer] <= cast->limit)
        cast_into(cast, &children[1 - nearer]);
}

void shape_tree_cast(const shape_tree *tree, ball moving, vec3f path, place_visitor *visit, void *user)
{
    vec3 from = widen(moving.center);
    double rounding = FLT_EPSILON * (largest_magnitude(from) + largest_magnitude(widen(path))) + FLT_MIN;
    tree_cast cast = {tree, {from.x, from.y, from.z}, {0}, moving.radius + rounding, 1, visit, user};

    for (int axis = 0; axis < 3; axis++) {
        double speed = component(widen(path), axis);
        cast.slowness[axis] = speed != 0 ? 1 / speed : 1e200;
    }

    if (tree->count > 0)
        cast_into(&cast, tree->nodes);
}

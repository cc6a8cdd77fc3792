/* Refitting and rebuilding a box tree. */

#include "core/spatial/box_node.h"

static inline aabb around_lanes(const box_node *node)
{
    return aabbs_joined(aabbs_joined(lane_box(node, 0), lane_box(node, 1)),
                        aabbs_joined(lane_box(node, 2), lane_box(node, 3)));
}

/* Makes a node and those above it hold a box. They shrink again only when the tree changes beneath them,
   which costs searches less than it saves here. */
static void stretch(box_tree *tree, const box_node *node, aabb box)
{
    while (node != &tree->nodes[BOX_ROOT]) {
        box_node *parent = &tree->nodes[node->place / BOX_LANES];
        uint32_t lane = node->place % BOX_LANES;
        aabb bounds = lane_box(parent, lane);

        if (aabb_holds_aabb(&bounds, &box))
            return;

        set_lane_box(parent, lane, aabbs_joined(bounds, box));
        node = parent;
    }
}

float box_tree_shift(box_tree *tree, uint32_t handle, aabb box, float most_growth)
{
    uint32_t place = tree->leaves[handle].place;
    box_node *node = &tree->nodes[place / BOX_LANES];

    if (node == &tree->nodes[BOX_ROOT]) {
        set_lane_box(node, place % BOX_LANES, box);
        return 0;
    }

    box_node *parent = &tree->nodes[node->place / BOX_LANES];
    aabb before = lane_box(parent, node->place % BOX_LANES);
    float area = aabb_area(before);

    /* Strict, so that the area is not zero below. */
    if (!(aabb_area(aabbs_joined(before, box)) < (1 + most_growth) * area))
        return INFINITY;

    set_lane_box(node, place % BOX_LANES, box);

    aabb after = around_lanes(node);

    set_lane_box(parent, node->place % BOX_LANES, after);
    stretch(tree, parent, box);
    return aabb_area(after) / area - 1;
}

/* Appends the items beneath a node to the `count` loose boxes. Returns the new count. */
static uint32_t list_items(box_tree *tree, const box_node *node, uint32_t count)
{
    for (uint32_t lane = 0; lane < node->child_count; lane++) {
        uint32_t child = node->children[lane];

        if (child & BOX_LEAF_BIT)
            tree->loose[count++] = (loose_box){lane_box(node, lane), child};
        else
            count = list_items(tree, &tree->nodes[child], count);
    }

    return count;
}

void box_tree_rebuild(box_tree *tree)
{
    uint32_t count = list_items(tree, &tree->nodes[BOX_ROOT], 0);

    /* Taking the nodes afresh lays each subtree out in one stretch of memory. */
    tree->node_count = 0;
    tree->free_node = NO_INDEX;
    box_node_build(tree, take_node(tree), count, BUILD_QUICKLY);
}

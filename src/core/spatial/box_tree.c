/* Changing a box tree. An item goes where it adds the least to the nodes' areas (Goldsmith and Salmon 1987).
   A subtree that grows too high for its items is built anew, as in a scapegoat tree (Galperin and Rivest
   1993), so no order of insertion makes the tree deep. */

#include "core/error.h"
#include "core/spatial/box_node.h"

/* Keeps every place within 32 bits. */
#define MOST_ITEMS (1U << 29)

scree_status box_tree_reserve(box_tree *tree, heap *memory, uint32_t extra)
{
    uint64_t wanted = (uint64_t)tree->item_count + extra;

    if (wanted <= tree->capacity)
        return SCREE_OK;

    if (wanted > MOST_ITEMS)
        return SCREE_OUT_OF_MEMORY;

    uint32_t grown = tree->capacity + tree->capacity / 2;
    uint32_t capacity = wanted > grown ? (uint32_t)wanted : grown;
    box_tree larger = *tree;

    /* There are never more nodes than items. */
    larger.nodes = heap_allocate(memory, capacity, sizeof(box_node) + sizeof(box_leaf) + sizeof(loose_box));
    TRY_MEMORY(larger.nodes);
    larger.leaves = (box_leaf *)(larger.nodes + capacity);
    larger.loose = (loose_box *)(larger.leaves + capacity);
    larger.capacity = capacity;

    if (tree->nodes) {
        memcpy(larger.nodes, tree->nodes, tree->node_count * sizeof(box_node));
        memcpy(larger.leaves, tree->leaves, tree->leaf_count * sizeof(box_leaf));
        heap_free(tree->nodes);
    } else {
        larger.free_node = larger.free_leaf = NO_INDEX;
        take_node(&larger);
    }

    *tree = larger;
    return SCREE_OK;
}

static aabb box_around_node(const box_node *node)
{
    aabb box = lane_box(node, 0);

    for (uint32_t lane = 1; lane < BOX_LANES; lane++)
        box = aabbs_joined(box, lane_box(node, lane));

    return box;
}

static loose_box child_at(const box_node *node, uint32_t lane)
{
    return (loose_box){lane_box(node, lane), node->children[lane]};
}

/* Empties a node, and appends the items beneath it to the `count` loose boxes. Returns the new count. */
static uint32_t take_apart(box_tree *tree, uint32_t index, uint32_t count)
{
    box_node *node = &tree->nodes[index];

    for (uint32_t lane = 0; lane < node->child_count; lane++) {
        uint32_t child = node->children[lane];

        if (child & BOX_LEAF_BIT) {
            tree->loose[count++] = child_at(node, lane);
        } else {
            count = take_apart(tree, child, count);
            give_back_node(tree, child);
        }
    }

    clear_node(node);
    return count;
}

/* Brings a node whose children have changed up to date, and those above it. */
static void refit(box_tree *tree, uint32_t index, bool may_be_higher)
{
    for (;;) {
        const box_node *node = &tree->nodes[index];

        recount_node(tree, index);

        if (may_be_higher && node->height > halvings_of(node->item_count) + BOX_SPARE_LEVELS)
            box_node_build(tree, index, take_apart(tree, index, 0), BUILD_QUICKLY);

        if (index == BOX_ROOT)
            return;

        index = node->place / BOX_LANES;
        set_lane_box(&tree->nodes[index], node->place % BOX_LANES, box_around_node(node));
    }
}

/* Picks a child of a full node for a new box, and whether the box goes into it or beside it, under a new
   node. Going in is reckoned to cost a node further down of a few times the box's area. */
static uint32_t choose_lane(const box_node *node, aabb box, bool *goes_in)
{
    float least_cost = INFINITY, later_cost = 2 * aabb_area(box);
    uint32_t best = 0;

    *goes_in = false;

    for (uint32_t lane = 0; lane < BOX_LANES; lane++) {
        aabb child = lane_box(node, lane);
        float area = aabb_area(child), cost = aabb_area(aabbs_joined(child, box));
        bool is_roomy = !(node->children[lane] & BOX_LEAF_BIT) && 2 * area >= later_cost;

        if (is_roomy)
            cost += (later_cost < area ? later_cost : area) - area;

        if (cost < least_cost) {
            least_cost = cost;
            best = lane;
            *goes_in = is_roomy;
        }
    }

    return best;
}

/* A node with a free lane for the box, which may be a new one. */
static uint32_t make_room(box_tree *tree, aabb box)
{
    uint32_t index = BOX_ROOT;

    while (tree->nodes[index].child_count == BOX_LANES) {
        bool goes_in;
        uint32_t lane = choose_lane(&tree->nodes[index], box, &goes_in);
        loose_box chosen = child_at(&tree->nodes[index], lane);

        if (!goes_in) {
            uint32_t pair = take_node(tree);

            append_child(tree, pair, chosen);
            chosen.child = pair;
            set_child(tree, index * BOX_LANES + lane, chosen);
        }

        index = chosen.child;
    }

    return index;
}

uint32_t box_tree_insert(box_tree *tree, aabb box, void *item)
{
    uint32_t handle = tree->free_leaf;

    if (handle == NO_INDEX)
        handle = tree->leaf_count++;
    else
        tree->free_leaf = tree->leaves[handle].place;

    uint32_t index = make_room(tree, box);

    tree->leaves[handle].item = item;
    tree->item_count++;
    append_child(tree, index, (loose_box){box, handle | BOX_LEAF_BIT});
    refit(tree, index, true);
    return handle;
}

void box_tree_remove(box_tree *tree, uint32_t handle)
{
    uint32_t place = tree->leaves[handle].place, index = place / BOX_LANES;
    box_node *node = &tree->nodes[index];
    uint32_t last = --node->child_count;

    set_child(tree, place, child_at(node, last));
    set_lane_box(node, last, INSIDE_OUT_AABB);

    tree->leaves[handle] = (box_leaf){NULL, tree->free_leaf};
    tree->free_leaf = handle;
    tree->item_count--;

    if (index != BOX_ROOT && node->child_count == 1) {
        uint32_t parent = node->place / BOX_LANES;

        set_child(tree, node->place, child_at(node, 0));
        give_back_node(tree, index);
        index = parent;
    }

    refit(tree, index, false);
}

scree_status box_tree_build(box_tree *tree, heap *memory, const aabb *boxes, void *const *items,
                            uint32_t count)
{
    if (count == 0)
        return SCREE_OK;

    TRY(box_tree_reserve(tree, memory, count));

    for (uint32_t i = 0; i < count; i++) {
        tree->leaves[i].item = items[i];
        tree->loose[i] = (loose_box){boxes[i], i | BOX_LEAF_BIT};
    }

    tree->item_count = tree->leaf_count = count;
    tree->free_leaf = NO_INDEX;
    box_node_build(tree, BOX_ROOT, count, BUILD_THOROUGHLY);
    return SCREE_OK;
}

uint32_t box_tree_height(const box_tree *tree)
{
    return tree->item_count > 0 ? tree->nodes[BOX_ROOT].height : 0;
}

void box_tree_free(box_tree *tree)
{
    heap_free(tree->nodes);
    *tree = (box_tree){0};
}

/* A loose octree (Ulrich 2000): a node reaches beyond its cell, so a body on a border need not stay high up.
   A body lies in the deepest node that holds it on the way to the centre of its bounding sphere. */

#include "physics/octree.h"

#include "core/spatial/box_node.h"
#include "harness.h"

#include <stdlib.h>

/* A node's reach over its cell's. This and SPLIT_COUNT are the quickest over the three scenes together. */
#define LOOSENESS 1.05F

enum {
    SPLIT_COUNT = 64,
    OCTANTS = 8,
    MOST_LEVELS = 20,
};

typedef struct occupant {
    aabb box;
    uint32_t body;
} occupant;

typedef struct octant {
    float center[3], half_side;
    struct octant *parent;
    struct octant *children; /* all eight, or NULL */
    box_node *occupants;     /* four to each, so that they are tested with vector instructions */
    uint32_t count, capacity;
    uint32_t total; /* in it and beneath it */
    uint32_t level;
} octant;

typedef struct address {
    octant *node; /* NULL for a body that is not there */
    uint32_t place;
} address;

struct loose_octree {
    octant root;
    address *addresses; /* by body */
};

loose_octree *loose_octree_create(uint32_t count, aabb space)
{
    loose_octree *tree = bench_allocate(1, sizeof(loose_octree));

    for (int axis = 0; axis < 3; axis++) {
        tree->root.center[axis] = (space.min[axis] + space.max[axis]) / 2;
        tree->root.half_side = fmaxf(tree->root.half_side, (space.max[axis] - space.min[axis]) / 2);
    }

    tree->addresses = bench_allocate(count, sizeof(address));
    return tree;
}

static void free_octant(octant *node)
{
    for (int i = 0; node->children && i < OCTANTS; i++)
        free_octant(&node->children[i]);

    free(node->children);
    free(node->occupants);
}

void loose_octree_destroy(loose_octree *tree)
{
    free_octant(&tree->root);
    free(tree->addresses);
    free(tree);
}

static bool holds(const octant *node, const aabb *box)
{
    float reach = LOOSENESS * node->half_side;
    bool is_inside = true;

    for (int axis = 0; axis < 3; axis++)
        is_inside &=
            (box->min[axis] >= node->center[axis] - reach) & (box->max[axis] <= node->center[axis] + reach);

    return is_inside;
}

/* The child that the box belongs in, or NULL. */
static octant *child_for(const octant *node, const aabb *box)
{
    uint32_t index = 0;

    if (!node->children)
        return NULL;

    for (int axis = 0; axis < 3; axis++)
        index |= (uint32_t)(box->min[axis] + box->max[axis] > 2 * node->center[axis]) << axis;

    return holds(&node->children[index], box) ? &node->children[index] : NULL;
}

static occupant occupant_at(const octant *node, uint32_t place)
{
    const box_node *four = &node->occupants[place / BOX_LANES];
    return (occupant){lane_box(four, place % BOX_LANES), four->children[place % BOX_LANES]};
}

static void seat(loose_octree *tree, octant *node, uint32_t place, occupant seated)
{
    set_lane_box(&node->occupants[place / BOX_LANES], place % BOX_LANES, seated.box);
    node->occupants[place / BOX_LANES].children[place % BOX_LANES] = seated.body;
    tree->addresses[seated.body] = (address){node, place};
}

static void move_in(loose_octree *tree, octant *node, occupant newcomer)
{
    if (node->count == node->capacity) {
        node->capacity = 2 * node->capacity + BOX_LANES;
        node->occupants = realloc(node->occupants, node->capacity / BOX_LANES * sizeof(box_node));

        if (!node->occupants)
            bench_fail("out of memory");
    }

    if (node->count % BOX_LANES == 0)
        clear_node(&node->occupants[node->count / BOX_LANES]);

    seat(tree, node, node->count++, newcomer);
}

static void move_out(loose_octree *tree, octant *node, uint32_t place)
{
    uint32_t last = --node->count;

    seat(tree, node, place, occupant_at(node, last));
    set_lane_box(&node->occupants[last / BOX_LANES], last % BOX_LANES, INSIDE_OUT_AABB);
}

static void split(loose_octree *tree, octant *node)
{
    float half_side = node->half_side / 2;

    node->children = bench_allocate(OCTANTS, sizeof(octant));

    for (uint32_t i = 0; i < OCTANTS; i++) {
        node->children[i] = (octant){.half_side = half_side, .parent = node, .level = node->level + 1};

        for (int axis = 0; axis < 3; axis++)
            node->children[i].center[axis] = node->center[axis] + (i >> axis & 1 ? half_side : -half_side);
    }

    for (uint32_t place = node->count; place-- > 0;) {
        occupant moved = occupant_at(node, place);
        octant *child = child_for(node, &moved.box);

        if (child) {
            move_out(tree, node, place);
            move_in(tree, child, moved);
            child->total++;
        }
    }
}

static void merge(loose_octree *tree, octant *node)
{
    for (octant *child = node->children; child < node->children + OCTANTS; child++) {
        if (child->children)
            merge(tree, child);

        for (uint32_t place = 0; place < child->count; place++)
            move_in(tree, node, occupant_at(child, place));

        free(child->occupants);
    }

    free(node->children);
    node->children = NULL;
}

/* Takes a body out of its node, and returns the lowest node that holds its new box. */
static octant *climb(loose_octree *tree, address from, const aabb *box)
{
    octant *node = from.node;

    move_out(tree, node, from.place);

    for (; node->parent && !holds(node, box); node = node->parent)
        if (--node->total <= SPLIT_COUNT / 2 && node->children)
            merge(tree, node);

    return node;
}

void loose_octree_set(loose_octree *tree, uint32_t body, aabb box)
{
    address from = tree->addresses[body];

    if (from.node && holds(from.node, &box) && !child_for(from.node, &box)) {
        seat(tree, from.node, from.place, (occupant){box, body});
        return;
    }

    octant *node = from.node ? climb(tree, from, &box) : &tree->root;

    node->total += !from.node;

    for (octant *child; (child = child_for(node, &box)); node = child)
        child->total++;

    move_in(tree, node, (occupant){box, body});

    if (node->count > SPLIT_COUNT && !node->children && node->level < MOST_LEVELS)
        split(tree, node);
}

/* A bit for each child that reaches the box, given that the node does. */
static uint32_t children_meeting(const octant *node, const aabb *box)
{
    static const uint32_t lower_children[3] = {0x55, 0x33, 0x0F};

    float reach = LOOSENESS * node->half_side / 2;
    uint32_t children = 0xFF;

    for (int axis = 0; axis < 3; axis++) {
        float low = node->children[0].center[axis], high = node->children[OCTANTS - 1].center[axis];
        uint32_t lower = lower_children[axis] & -(uint32_t)(box->min[axis] <= low + reach);
        uint32_t upper = ~lower_children[axis] & -(uint32_t)(box->max[axis] >= high - reach);

        children &= lower | upper;
    }

    return children;
}

static uint32_t occupants_meeting(const box_node *four, const aabb *box)
{
    static const uint32_t bits[BOX_LANES] = {1, 2, 4, 8};

    uint32_t lanes = 0;

    KEEP_LOOP
    for (uint32_t i = 0; i < BOX_LANES; i++) {
        aabb own = lane_box(four, i);
        lanes |= bits[i] & -(uint32_t)aabbs_meet(&own, box);
    }

    return lanes;
}

void loose_octree_search(const loose_octree *tree, aabb box, broad_visitor *visit, void *user)
{
    const octant *pending[OCTANTS * MOST_LEVELS];
    uint32_t count = 1;

    pending[0] = &tree->root;

    while (count > 0) {
        const octant *node = pending[--count];

        for (uint32_t i = 0; i * BOX_LANES < node->count; i++)
            for (uint32_t lanes = occupants_meeting(&node->occupants[i], &box); lanes; lanes &= lanes - 1)
                if (!visit(user, node->occupants[i].children[lowest_bit(lanes)]))
                    return;

        for (uint32_t left = node->children ? children_meeting(node, &box) : 0; left; left &= left - 1) {
            pending[count] = &node->children[lowest_bit(left)];
            count += pending[count]->total > 0;
        }
    }
}

/* A radix tree whose nodes are aligned cubes of 4 by 4 by 4 slots. A leaf's slots hold bricks. A node that
   would have one child is left out, so the depth follows how far the edits are spread and not where they are,
   and the shape follows from the bricks' places alone. */

#include "terrain/store/store.h"

enum {
    NODE_SHIFT = 2,
    NODE_SIDE = 1 << NODE_SHIFT,
    NODE_SLOTS = NODE_SIDE * NODE_SIDE * NODE_SIDE,
};

struct store {
    shared_count references;
    uint32_t slot_shift; /* a slot is 2^this cells wide */
    int32_t corner[3];
    uint64_t filled; /* a bit for each slot */
    uint64_t bytes;  /* with all beneath it */

    union {
        store *children[NODE_SLOTS];
        sample_brick *bricks[NODE_SLOTS];
    };
};

static bool is_leaf(const store *node)
{
    return node->slot_shift == BRICK_SHIFT;
}

/* Cubes are aligned in these coordinates. */
static uint32_t from_limit(int32_t coordinate)
{
    return (uint32_t)coordinate + SCREE_TERRAIN_LIMIT;
}

/* Whether a node with such slots would hold both points. */
static bool share_a_node(const int32_t a[3], const int32_t b[3], uint32_t slot_shift)
{
    uint32_t differences = 0;

    for (int axis = 0; axis < 3; axis++)
        differences |= from_limit(a[axis]) ^ from_limit(b[axis]);

    return differences >> (slot_shift + NODE_SHIFT) == 0;
}

static bool node_holds(const store *node, const int32_t point[3])
{
    return share_a_node(node->corner, point, node->slot_shift);
}

static uint32_t slot_of(const store *node, const int32_t point[3])
{
    uint32_t slot = 0;

    for (int axis = 0; axis < 3; axis++)
        slot |= (from_limit(point[axis]) >> node->slot_shift) % NODE_SIDE << (NODE_SHIFT * axis);

    return slot;
}

static void find_slot_corner(const store *node, uint32_t slot, int32_t corner[3])
{
    for (int axis = 0; axis < 3; axis++)
        corner[axis] =
            node->corner[axis] + (int32_t)((slot >> (NODE_SHIFT * axis)) % NODE_SIDE << node->slot_shift);
}

/* The filled slots that hold a point of the box whose coordinates are multiples of 2^level. */
static uint64_t slots_meeting(const store *node, const cell_box *box, uint32_t level)
{
    static const uint64_t FIRST_LAYERS[3] = {0x1111111111111111U, 0x000F000F000F000FU, 0xFFFFU};
    int64_t width = (int64_t)1 << node->slot_shift;
    uint64_t slots = node->filled;

    for (int axis = 0; axis < 3; axis++) {
        uint64_t layers = 0;

        for (int i = 0; i < NODE_SIDE; i++) {
            int64_t low = node->corner[axis] + i * width, high = low + width - 1;

            low = low > box->min[axis] ? low : box->min[axis];
            high = high < box->max[axis] ? high : box->max[axis];

            if (floor_shift(low - 1, level) < floor_shift(high, level))
                layers |= FIRST_LAYERS[axis] << (i << (NODE_SHIFT * axis));
        }

        slots &= layers;
    }

    return slots;
}

store *store_retain(store *shared)
{
    if (shared)
        shared_add(&shared->references, 1);

    return shared;
}

void store_release(store *shared)
{
    if (!shared || !shared_drop(&shared->references))
        return;

    for (uint64_t slots = shared->filled; slots; slots &= slots - 1) {
        if (is_leaf(shared))
            brick_release(shared->bricks[lowest_bit(slots)]);
        else
            store_release(shared->children[lowest_bit(slots)]);
    }

    heap_free(shared);
}

uint64_t store_bytes(const store *edits)
{
    return edits ? edits->bytes : 0;
}

bool store_meets(const store *edits, const cell_box *box)
{
    for (uint64_t slots = edits ? slots_meeting(edits, box, 0) : 0; slots; slots &= slots - 1)
        if (is_leaf(edits) || store_meets(edits->children[lowest_bit(slots)], box))
            return true;

    return false;
}

/* Old edits are seldom in the cache. This asks for all the heads at once, and then for what each says
 * follows. */
static void prefetch_bricks(const store *leaf, uint64_t wanted)
{
    for (uint64_t slots = wanted; slots; slots &= slots - 1)
        PREFETCH(leaf->bricks[lowest_bit(slots)]);

    for (uint64_t slots = wanted; slots; slots &= slots - 1) {
        const sample_brick *brick = leaf->bricks[lowest_bit(slots)];

        for (uint32_t offset = CACHE_LINE_SIZE, size = brick_bytes(brick); offset < size;
             offset += CACHE_LINE_SIZE)
            PREFETCH((const char *)brick + offset);
    }
}

static void overlay_node(const store *node, const cell_box *extent, sample_block *block)
{
    uint64_t wanted = slots_meeting(node, extent, block->level);

    if (is_leaf(node) && block->level == 0)
        prefetch_bricks(node, wanted);

    for (uint64_t slots = wanted; slots; slots &= slots - 1) {
        uint32_t slot = lowest_bit(slots);
        int32_t corner[3];

        if (is_leaf(node)) {
            find_slot_corner(node, slot, corner);
            brick_overlay(node->bricks[slot], corner, block);
        } else {
            overlay_node(node->children[slot], extent, block);
        }
    }
}

void store_overlay(const store *edits, sample_block *block)
{
    if (!edits)
        return;

    cell_box extent = block_extent(block);
    overlay_node(edits, &extent, block);
}

const sample_brick *store_find(const store *edits, const int32_t corner[3])
{
    while (edits && !is_leaf(edits))
        edits = edits->children[slot_of(edits, corner)];

    return edits && node_holds(edits, corner) ? edits->bricks[slot_of(edits, corner)] : NULL;
}

void store_visit_bricks(const store *edits, brick_visitor *visit, void *user)
{
    for (uint64_t slots = edits ? edits->filled : 0; slots; slots &= slots - 1) {
        uint32_t slot = lowest_bit(slots);
        int32_t corner[3];

        find_slot_corner(edits, slot, corner);

        if (is_leaf(edits))
            visit(user, corner, edits->bricks[slot]);
        else
            store_visit_bricks(edits->children[slot], visit, user);
    }
}

/* `b` is NULL, or a leaf in the same place. */
static void visit_leaf_differences(const store *a, const store *b, difference_visitor *visit, void *user)
{
    for (uint32_t slot = 0; slot < NODE_SLOTS; slot++) {
        int32_t corner[3];

        if (a->bricks[slot] == (b ? b->bricks[slot] : NULL))
            continue;

        find_slot_corner(a, slot, corner);

        cell_box box = brick_box(corner);
        visit(user, &box);
    }
}

void store_visit_differences(const store *a, const store *b, difference_visitor *visit, void *user)
{
    if (a == b)
        return;

    if (!a || (b && b->slot_shift > a->slot_shift)) {
        store_visit_differences(b, a, visit, user);
    } else if (b && !node_holds(a, b->corner)) {
        store_visit_differences(a, NULL, visit, user);
        store_visit_differences(b, NULL, visit, user);
    } else if (is_leaf(a)) {
        visit_leaf_differences(a, b, visit, user);
    } else {
        for (uint32_t slot = 0; slot < NODE_SLOTS; slot++) {
            const store *other = b && slot == slot_of(a, b->corner) ? b : NULL;

            if (b && b->slot_shift == a->slot_shift)
                other = b->children[slot];

            store_visit_differences(a->children[slot], other, visit, user);
        }
    }
}

/* The smallest that holds the point and `child`, which it takes over. A leaf, if that is NULL. */
static store *create_node(heap *memory, const int32_t point[3], store *child)
{
    store *node = HEAP_NEW(memory, store);
    if (!node)
        return NULL;

    shared_store(&node->references, 1);
    node->slot_shift = BRICK_SHIFT;
    node->bytes = sizeof(store) + store_bytes(child);

    while (child && !share_a_node(child->corner, point, node->slot_shift))
        node->slot_shift += NODE_SHIFT;

    for (int axis = 0; axis < 3; axis++)
        node->corner[axis] =
            point[axis] - (int32_t)(from_limit(point[axis]) % ((uint32_t)NODE_SIDE << node->slot_shift));

    if (child) {
        node->children[slot_of(node, child->corner)] = child;
        node->filled = (uint64_t)1 << slot_of(node, child->corner);
    }

    return node;
}

/* Trades a reference for the only one to an equal node, unless it fails. */
static store *unshare_node(heap *memory, store *node)
{
    if (shared_load(&node->references) == 1)
        return node;

    store *copy = HEAP_NEW(memory, store);
    if (!copy)
        return NULL;

    shared_store(&copy->references, 1);
    copy->slot_shift = node->slot_shift;
    copy->filled = node->filled;
    copy->bytes = node->bytes;
    memcpy(copy->corner, node->corner, sizeof copy->corner);

    for (uint64_t slots = node->filled; slots; slots &= slots - 1) {
        uint32_t slot = lowest_bit(slots);

        if (is_leaf(node)) {
            copy->bricks[slot] = node->bricks[slot];
            shared_add(&copy->bricks[slot]->references, 1);
        } else {
            copy->children[slot] = store_retain(node->children[slot]);
        }
    }

    store_release(node);
    return copy;
}

scree_status store_put(store **edits, heap *memory, const int32_t corner[3], const open_brick *open)
{
    store *node = *edits && node_holds(*edits, corner) ? unshare_node(memory, *edits)
                                                       : create_node(memory, corner, *edits);
    TRY_MEMORY(node);

    uint32_t slot = slot_of(node, corner);

    *edits = node;
    node->filled |= (uint64_t)1 << slot;

    if (!is_leaf(node)) {
        node->bytes -= store_bytes(node->children[slot]);
        TRY(store_put(&node->children[slot], memory, corner, open));
        node->bytes += store_bytes(node->children[slot]);
        return SCREE_OK;
    }

    node->bytes -= node->bricks[slot] ? brick_bytes(node->bricks[slot]) : 0;
    brick_release(node->bricks[slot]);
    TRY_MEMORY(node->bricks[slot] = brick_pack(open, memory));
    node->bytes += brick_bytes(node->bricks[slot]);
    return SCREE_OK;
}

/* One walk drops what is out of view, and lists the other wishes. Then merges are granted from the finest up,
   and the rest from the nearest out. A leaf that would be too fine for a neighbour has that split first. */

#include "terrain/view/refine.h"

#include "core/priority_queue.h"

typedef LIST_OF(octree_node *) node_list;

typedef struct refiner {
    octree *tree;
    const ground *source;
    const onlookers *watching;
    arena *scratch;

    node_list wished;      /* the queues hold indices into this */
    priority_queue merges; /* of nodes with more detail than they need */
    priority_queue leaves; /* to show or to split */
} refiner;

static scree_status wish(refiner *work, priority_queue *queue, octree_node *node, double priority)
{
    TRY(LIST_PUSH(work->scratch, &work->wished, node));
    return priority_push(queue, priority, work->wished.count - 1, work->scratch);
}

static scree_status gather_wishes(refiner *work, octree_node *node, const onlookers *watching)
{
    onlookers remaining;
    appraisal worth = appraise(node, watching, &remaining);

    if (!worth.stays_in_view || (!worth.keeps_detail && node->shown_count == 0))
        octree_clear(work->tree, node);

    /* Dividing what is not shown costs nothing. */
    if (!node->children && !node->is_shown && worth.is_in_view && worth.needs_detail)
        TRY(octree_divide(work->tree, node));

    if (!node->children) {
        bool is_lacking = node->is_shown ? worth.needs_detail : worth.is_in_view;
        return is_lacking && worth.is_in_view ? wish(work, &work->leaves, node, worth.distance) : SCREE_OK;
    }

    if (!worth.keeps_detail)
        TRY(wish(work, &work->merges, node, node->level));

    for (int i = 0; i < 8; i++)
        TRY(gather_wishes(work, &node->children->nodes[i], &remaining));

    return SCREE_OK;
}

/* Whether a neighbour's child that touches the node is refined in turn. */
static bool has_much_finer_neighbor(octree_node *node)
{
    for (int i = 0; node->level >= 2 && i < DIRECTION_COUNT; i++) {
        const int8_t *offset = neighbor_offsets[i];
        const octree_node *neighbor = octree_neighbor(node, offset);

        for (int child = 0; neighbor && is_refined(neighbor) && child < 8; child++) {
            bool touches = true;

            for (int axis = 0; axis < 3; axis++)
                touches &= offset[axis] == 0 || (offset[axis] < 0) == ((child >> axis) & 1);

            if (touches && is_refined(&neighbor->children->nodes[child]))
                return true;
        }
    }

    return false;
}

static void show_leaf(refiner *work, octree_node *leaf)
{
    cell_box box = node_box(leaf);
    octree_show(work->tree, leaf, ground_classify(work->source, &box) == MAYBE_BOTH);
}

static scree_status split_shown_leaf(refiner *work, octree_node *leaf);

/* Splits the shown leaves that are too coarse to touch a node once that is refined. */
static scree_status make_room_around(refiner *work, octree_node *node)
{
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        octree_node *neighbor = octree_neighbor(node, neighbor_offsets[i]);

        for (; neighbor && neighbor->is_shown && neighbor->level > node->level;
             neighbor = octree_neighbor(node, neighbor_offsets[i]))
            TRY(split_shown_leaf(work, neighbor));
    }

    return SCREE_OK;
}

/* Its children take its place at once, so no hole opens. */
static scree_status split_shown_leaf(refiner *work, octree_node *leaf)
{
    TRY(make_room_around(work, leaf));
    TRY(LIST_RESERVE(work->scratch, &work->wished, 8));
    TRY(LIST_RESERVE(work->scratch, &work->leaves, 8));
    TRY(octree_divide(work->tree, leaf));

    for (int i = 0; i < 8; i++) {
        octree_node *child = &leaf->children->nodes[i];
        appraisal worth = appraise(child, work->watching, NULL);

        if (worth.stays_in_view)
            show_leaf(work, child);

        if (worth.is_in_view && worth.needs_detail)
            TRY(wish(work, &work->leaves, child, worth.distance));
    }

    return SCREE_OK;
}

/* Beside detail that has yet to be merged, a leaf is shown in parts. */
static scree_status show_hidden_leaf(refiner *work, octree_node *leaf)
{
    if (has_much_finer_neighbor(leaf)) {
        TRY(octree_divide(work->tree, leaf));

        for (int i = 0; i < 8; i++) {
            appraisal worth = appraise(&leaf->children->nodes[i], work->watching, NULL);

            if (worth.is_in_view)
                TRY(wish(work, &work->leaves, &leaf->children->nodes[i], worth.distance));
        }

        return SCREE_OK;
    }

    for (octree_node *above = leaf->parent; above && above->shown_count == 0; above = above->parent)
        TRY(make_room_around(work, above));

    show_leaf(work, leaf);
    return SCREE_OK;
}

static bool is_over(const refiner *work, uint64_t budget)
{
    return work->tree->pending_count >= budget;
}

/* Returns false if the budget stopped it. */
static bool grant_merges(refiner *work, uint64_t budget)
{
    bool has_merged = false;

    while (work->merges.count > 0) {
        octree_node *node = work->wished.items[priority_pop(&work->merges)];

        if (!is_refined(node) || has_much_finer_neighbor(node))
            continue;

        if (has_merged && is_over(work, budget))
            return false;

        octree_clear(work->tree, node);
        show_leaf(work, node);
        has_merged = true;
    }

    return true;
}

static scree_status grant_leaves(refiner *work, uint64_t budget, bool *is_done)
{
    uint32_t pending_before = work->tree->pending_count;

    while (work->leaves.count > 0) {
        octree_node *leaf = work->wished.items[priority_pop(&work->leaves)];

        if (leaf->is_retired || leaf->children)
            continue;

        if (work->tree->pending_count > pending_before && is_over(work, budget))
            return SCREE_OK;

        TRY(leaf->is_shown ? split_shown_leaf(work, leaf) : show_hidden_leaf(work, leaf));
    }

    *is_done = true;
    return SCREE_OK;
}

scree_status refine_for_viewers(octree *tree, const ground *source, const onlookers *watching,
                                uint32_t budget, arena *scratch, bool *is_settled)
{
    refiner work = {.tree = tree, .source = source, .watching = watching, .scratch = scratch};
    uint64_t limit = budget > 0 ? budget : UINT64_MAX;
    bool has_all_leaves = false;

    TRY(gather_wishes(&work, &tree->root, watching));

    /* Each kind of wish gets a share, so that neither waits for the other. */
    bool has_all_merges = grant_merges(&work, work.leaves.count > 0 ? limit / 2 : limit);

    TRY(grant_leaves(&work, limit, &has_all_leaves));
    *is_settled = has_all_merges && has_all_leaves;
    return SCREE_OK;
}

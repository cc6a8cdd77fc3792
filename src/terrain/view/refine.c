/* One walk drops what is out of view, and lists the other wishes. Merges are granted from the finest up, and
   the rest from the nearest out. The three kinds share the budget evenly, so that detail near a fast viewer
   cannot starve the horizon. A step is one merge, one split or one new leaf. */

#include "terrain/view/refine.h"

#include "core/priority_queue.h"

typedef LIST_OF(octree_node *) node_list;

typedef struct refiner {
    octree *tree;
    const ground *source;
    const onlookers *watching;
    arena *scratch;

    node_list wished; /* the queues hold indices into this */
    priority_queue queues[WISH_KINDS];
    bool has_spare_detail; /* it has shown a leaf in parts, which may be merged later */
} refiner;

static scree_status wish(refiner *work, wish_kind kind, octree_node *node, double priority)
{
    TRY(LIST_PUSH(work->scratch, &work->wished, node));
    return priority_push(&work->queues[kind], priority, work->wished.count - 1, work->scratch);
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
        return is_lacking && worth.is_in_view
                   ? wish(work, node->is_shown ? WISH_SPLIT : WISH_SHOW, node, worth.distance)
                   : SCREE_OK;
    }

    if (!worth.keeps_detail)
        TRY(wish(work, WISH_MERGE, node, node->level));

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

/* A shown leaf that is too coarse to touch the node once that is refined, or NULL. */
static octree_node *coarse_neighbor(octree_node *node)
{
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        octree_node *neighbor = octree_neighbor(node, neighbor_offsets[i]);

        if (neighbor && neighbor->is_shown && neighbor->level > node->level)
            return neighbor;
    }

    return NULL;
}

/* The leaf that must be split next before this one can be split or shown, or NULL. */
static octree_node *leaf_in_the_way(octree_node *leaf)
{
    octree_node *found = leaf->is_shown ? coarse_neighbor(leaf) : NULL;

    for (octree_node *above = leaf->parent; !found && above && above->shown_count == 0; above = above->parent)
        found = coarse_neighbor(above);

    for (octree_node *next = found; next; next = coarse_neighbor(next))
        found = next;

    return found;
}

/* Its children take its place at once, so no hole opens. */
static scree_status split_shown_leaf(refiner *work, octree_node *leaf)
{
    TRY(LIST_RESERVE(work->scratch, &work->wished, 8));
    TRY(LIST_RESERVE(work->scratch, &work->queues[WISH_SPLIT], 8));
    TRY(octree_divide(work->tree, leaf));

    for (int i = 0; i < 8; i++) {
        octree_node *child = &leaf->children->nodes[i];
        appraisal worth = appraise(child, work->watching, NULL);

        if (worth.stays_in_view)
            show_leaf(work, child);

        if (worth.is_in_view && worth.needs_detail)
            TRY(wish(work, WISH_SPLIT, child, worth.distance));
    }

    return SCREE_OK;
}

/* Beside detail that has yet to be merged. */
static scree_status show_in_parts(refiner *work, octree_node *leaf)
{
    TRY(octree_divide(work->tree, leaf));
    work->has_spare_detail = true;

    for (int i = 0; i < 8; i++) {
        appraisal worth = appraise(&leaf->children->nodes[i], work->watching, NULL);

        if (worth.is_in_view)
            TRY(wish(work, WISH_SHOW, &leaf->children->nodes[i], worth.distance));
    }

    return SCREE_OK;
}

/* Takes one step towards the first wish of a kind, which may have lapsed. */
static scree_status take_step(refiner *work, wish_kind kind)
{
    priority_queue *queue = &work->queues[kind];
    double priority = queue->items[0].priority;
    octree_node *node = work->wished.items[priority_pop(queue)];

    if (kind == WISH_MERGE) {
        if (is_refined(node) && !has_much_finer_neighbor(node)) {
            octree_clear(work->tree, node);
            show_leaf(work, node);
        }

        return SCREE_OK;
    }

    if (node->is_retired || node->children || node->is_shown != (kind == WISH_SPLIT))
        return SCREE_OK;

    if (kind == WISH_SHOW && has_much_finer_neighbor(node))
        return show_in_parts(work, node);

    octree_node *in_the_way = leaf_in_the_way(node);

    if (in_the_way) {
        TRY(wish(work, kind, node, priority));
        return split_shown_leaf(work, in_the_way);
    }

    if (kind == WISH_SPLIT)
        return split_shown_leaf(work, node);

    show_leaf(work, node);
    return SCREE_OK;
}

/* Of those that have wishes, the one that has had least, or the first. WISH_KINDS if there is none. */
static wish_kind next_kind(const refiner *work, const refining_budget *budget)
{
    wish_kind next = WISH_KINDS;

    for (wish_kind kind = WISH_MERGE; kind < WISH_KINDS; kind++)
        if (work->queues[kind].count > 0 && (next == WISH_KINDS || budget->ahead[kind] < budget->ahead[next]))
            next = kind;

    return next;
}

/* A kind without wishes saves nothing up. */
static void charge(refining_budget *budget, wish_kind charged, uint32_t cost)
{
    uint32_t least = budget->ahead[charged];

    for (wish_kind kind = WISH_MERGE; kind < WISH_KINDS; kind++)
        budget->ahead[kind] -= budget->ahead[kind] < least ? budget->ahead[kind] : least;

    budget->ahead[charged] += cost;
}

scree_status refine_for_viewers(octree *tree, const ground *source, const onlookers *watching,
                                refining_budget *budget, arena *scratch, bool *is_settled)
{
    refiner work = {.tree = tree, .source = source, .watching = watching, .scratch = scratch};
    uint64_t limit = budget->each_update > 0 ? budget->each_update : UINT64_MAX;

    TRY(gather_wishes(&work, &tree->root, watching));

    /* What has gone out of view leaves seams to mesh again. */
    uint64_t spent = (uint64_t)budget->debt + tree->pending_count;
    wish_kind kind = next_kind(&work, budget);

    for (; kind != WISH_KINDS && spent < limit; kind = next_kind(&work, budget)) {
        uint32_t before = tree->pending_count;

        TRY(take_step(&work, kind));

        /* Without a limit nothing is charged, and so all merges come first. */
        if (budget->each_update > 0 && tree->pending_count > before) {
            spent += tree->pending_count - before;
            charge(budget, kind, tree->pending_count - before);
        }
    }

    budget->debt = spent > limit ? (uint32_t)(spent - limit) : 0;
    *is_settled = kind == WISH_KINDS && (budget->each_update == 0 || !work.has_spare_detail);
    return SCREE_OK;
}

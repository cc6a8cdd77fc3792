/* The boxes are sorted along a Morton curve, and each node splits where the highest bit of their codes
   changes (Lauterbach et al. 2009). That takes linear time, and puts neighbours together in memory. */

#include "core/spatial/aabb_tree.h"

#include "core/error.h"
#include "core/spatial/morton.h"

enum {
    PAIR_BATCH = 512,

    /* Boxes that share a code are sorted again on a finer grid, down to the first of these depths. Below the
       second, nodes are halved, so that 2^28 boxes fit within AABB_MAX_DEPTH. */
    LAST_SORTING_DEPTH = 8,
    LAST_CODED_DEPTH = 36,
};

typedef struct coded_item {
    uint32_t code, item;
} coded_item;

typedef struct tree_builder {
    const aabb *boxes;
    aabb_tree *tree;
    coded_item *order, *spare;
    uint32_t node_count;
} tree_builder;

typedef struct pair_finder {
    const aabb_tree *tree;
    aabb_pair_function *take;
    void *user;
    uint32_t count;
    aabb_pair pairs[PAIR_BATCH + AABB_LEAF_SIZE * AABB_LEAF_SIZE];
} pair_finder;

static vec3 center_of(const aabb *box)
{
    return (vec3){((double)box->min[0] + box->max[0]) / 2, ((double)box->min[1] + box->max[1]) / 2,
                  ((double)box->min[2] + box->max[2]) / 2};
}

static void sort_by_digit(const coded_item *from, coded_item *to, uint32_t count, uint32_t shift)
{
    uint32_t places[MORTON_STEPS + 1] = {0};

    for (uint32_t i = 0; i < count; i++)
        places[(from[i].code >> shift) % MORTON_STEPS + 1]++;

    for (uint32_t digit = 1; digit < MORTON_STEPS; digit++)
        places[digit] += places[digit - 1];

    for (uint32_t i = 0; i < count; i++)
        to[places[(from[i].code >> shift) % MORTON_STEPS]++] = from[i];
}

static void sort_along_curve(const tree_builder *builder, uint32_t first, uint32_t count)
{
    coded_item *order = builder->order + first, *spare = builder->spare;
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < count; i++)
        bounds = box_with_point(bounds, center_of(&builder->boxes[order[i].item]));

    double size = largest_magnitude(box_size(bounds));
    double scale = size > 0 ? MORTON_STEPS / size : 0;

    for (uint32_t i = 0; i < count; i++) {
        vec3 cell = scaled(minus(center_of(&builder->boxes[order[i].item]), bounds.min), scale);
        uint32_t code = morton_code(cell);

        spare[i] = (coded_item){code, order[i].item};
    }

    sort_by_digit(spare, order, count, 0);
    sort_by_digit(order, spare, count, MORTON_BITS);
    sort_by_digit(spare, order, count, 2 * MORTON_BITS);
}

/* How many items go to the first child. */
static uint32_t find_split(const coded_item *order, uint32_t count, uint32_t depth)
{
    uint32_t difference = order[0].code ^ order[count - 1].code;

    if (difference == 0 || depth >= LAST_CODED_DEPTH)
        return count / 2;

    uint32_t bit = 1U << highest_bit(difference), low = 0, high = count - 1;

    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;

        if (order[middle].code & bit)
            high = middle;
        else
            low = middle;
    }

    return high;
}

static aabb_node make_leaf(const tree_builder *builder, uint32_t first, uint32_t count)
{
    aabb_tree *tree = builder->tree;
    aabb bounds = builder->boxes[builder->order[first].item];

    for (uint32_t place = first; place < first + count; place++) {
        const aabb *box = &builder->boxes[builder->order[place].item];

        tree->items[place] = builder->order[place].item;
        bounds = aabbs_joined(bounds, *box);

        for (int axis = 0; axis < 3; axis++) {
            tree->min[axis][place] = box->min[axis];
            tree->max[axis][place] = box->max[axis];
        }
    }

    return (aabb_node){bounds, first, count};
}

static aabb_node make_node(tree_builder *builder, uint32_t first, uint32_t count, uint32_t depth)
{
    if (count <= AABB_LEAF_SIZE)
        return make_leaf(builder, first, count);

    const coded_item *order = builder->order + first;

    if (depth <= LAST_SORTING_DEPTH && order[0].code == order[count - 1].code)
        sort_along_curve(builder, first, count);

    uint32_t split = find_split(order, count, depth), child = builder->node_count;
    aabb_node *children = &builder->tree->nodes[child];

    builder->node_count += 2;
    children[0] = make_node(builder, first, split, depth + 1);
    children[1] = make_node(builder, first + split, count - split, depth + 1);
    return (aabb_node){aabbs_joined(children[0].box, children[1].box), child, 0};
}

scree_status aabb_tree_build(const aabb *boxes, uint32_t count, arena *memory, aabb_tree *tree)
{
    *tree = (aabb_tree){.count = count};

    if (count == 0)
        return SCREE_OK;

    TRY_MEMORY(tree->nodes = ARENA_ARRAY(memory, aabb_node, 2 * (uint64_t)count));
    TRY_MEMORY(tree->items = ARENA_ARRAY(memory, uint32_t, count));

    /* A leaf is always read at its full size. */
    for (int axis = 0; axis < 3; axis++) {
        TRY_MEMORY(tree->min[axis] = ARENA_ZEROED(memory, float, count + AABB_LEAF_SIZE));
        TRY_MEMORY(tree->max[axis] = ARENA_ZEROED(memory, float, count + AABB_LEAF_SIZE));
    }

    arena_mark mark = arena_save(memory);
    tree_builder builder = {.boxes = boxes, .tree = tree, .node_count = 1};
    TRY_MEMORY(builder.order = ARENA_ARRAY(memory, coded_item, count));
    TRY_MEMORY(builder.spare = ARENA_ARRAY(memory, coded_item, count));

    for (uint32_t i = 0; i < count; i++)
        builder.order[i] = (coded_item){0, i};

    tree->nodes[0] = make_node(&builder, 0, count, 0);
    arena_rewind(memory, mark);
    return SCREE_OK;
}

/* A bit for each of a leaf's items that meets the box. Compilers vectorise the loop. */
static inline uint32_t hits_in_leaf(const aabb_tree *tree, const aabb_node *leaf, aabb box)
{
    static const uint32_t bits[AABB_LEAF_SIZE] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t hits = 0;

    for (size_t i = 0, at = leaf->first; i < AABB_LEAF_SIZE; i++, at++) {
        int meets = (tree->min[0][at] <= box.max[0]) & (tree->max[0][at] >= box.min[0]) &
                    (tree->min[1][at] <= box.max[1]) & (tree->max[1][at] >= box.min[1]) &
                    (tree->min[2][at] <= box.max[2]) & (tree->max[2][at] >= box.min[2]);

        hits |= bits[i] & (uint32_t)-meets;
    }

    return hits & ((1U << leaf->count) - 1);
}

void aabb_search_begin(aabb_search *search, const aabb_tree *tree, aabb box)
{
    search->tree = tree;
    search->box = box;
    search->leaf = search->hits = 0;
    search->depth = tree->count > 0;
    search->pending[0] = 0;
}

static double distance_between_centers(const aabb *a, const aabb *b)
{
    return taxicab_norm(minus(center_of(a), center_of(b)));
}

bool aabb_search_next(aabb_search *search, uint32_t *item)
{
    const aabb_node *nodes = search->tree->nodes;

    while (search->hits == 0) {
        if (search->depth == 0)
            return false;

        const aabb_node *node = &nodes[search->pending[--search->depth]];

        if (!aabbs_meet(&node->box, &search->box))
            continue;

        if (node->count > 0) {
            search->leaf = node->first;
            search->hits = hits_in_leaf(search->tree, node, search->box);
            continue;
        }

        uint32_t nearer = distance_between_centers(&nodes[node->first + 1].box, &search->box) <
                          distance_between_centers(&nodes[node->first].box, &search->box);

        search->pending[search->depth++] = node->first + 1 - nearer;
        search->pending[search->depth++] = node->first + nearer;
    }

    *item = search->tree->items[search->leaf + lowest_bit(search->hits)];
    search->hits &= search->hits - 1;
    return true;
}

static scree_status pair_leaves(pair_finder *finder, const aabb_node *a, const aabb_node *b)
{
    const aabb_tree *tree = finder->tree;
    uint64_t hits = 0;
    uint32_t count = finder->count;

    for (uint32_t near = hits_in_leaf(tree, a, b->box); near; near &= near - 1) {
        uint32_t i = lowest_bit(near), at = a->first + i;
        aabb box = {{tree->min[0][at], tree->min[1][at], tree->min[2][at]},
                    {tree->max[0][at], tree->max[1][at], tree->max[2][at]}};
        uint32_t wanted = a == b ? (1U << i) - 1 : UINT32_MAX;

        hits |= (uint64_t)(hits_in_leaf(tree, b, box) & wanted) << (AABB_LEAF_SIZE * i);
    }

    for (; hits; hits &= hits - 1)
        finder->pairs[count++] = (aabb_pair){tree->items[a->first + lowest_bit(hits) / AABB_LEAF_SIZE],
                                             tree->items[b->first + lowest_bit(hits) % AABB_LEAF_SIZE]};

    finder->count = count < PAIR_BATCH ? count : 0;
    return count < PAIR_BATCH ? SCREE_OK : finder->take(finder->user, finder->pairs, count);
}

static float girth(const aabb *box)
{
    return (box->max[0] - box->min[0]) + (box->max[1] - box->min[1]) + (box->max[2] - box->min[2]);
}

/* The two nodes meet. */
static scree_status pair_across(pair_finder *finder, const aabb_node *a, const aabb_node *b)
{
    if (a->count > 0 && b->count > 0)
        return pair_leaves(finder, a, b);

    bool opens_a = b->count > 0 || (a->count == 0 && girth(&a->box) > girth(&b->box));
    const aabb_node *children = &finder->tree->nodes[(opens_a ? a : b)->first], *other = opens_a ? b : a;

    for (int i = 0; i < 2; i++)
        if (aabbs_meet(&children[i].box, &other->box))
            TRY(pair_across(finder, &children[i], other));

    return SCREE_OK;
}

static scree_status pair_within(pair_finder *finder, const aabb_node *node)
{
    if (node->count > 0)
        return pair_leaves(finder, node, node);

    const aabb_node *children = &finder->tree->nodes[node->first];

    TRY(pair_within(finder, &children[0]));
    TRY(pair_within(finder, &children[1]));

    if (!aabbs_meet(&children[0].box, &children[1].box))
        return SCREE_OK;

    return pair_across(finder, &children[0], &children[1]);
}

scree_status aabb_tree_find_pairs(const aabb_tree *tree, aabb_pair_function *take, void *user)
{
    pair_finder finder = {.tree = tree, .take = take, .user = user};

    if (tree->count > 0)
        TRY(pair_within(&finder, tree->nodes));

    return finder.count > 0 ? take(user, finder.pairs, finder.count) : SCREE_OK;
}

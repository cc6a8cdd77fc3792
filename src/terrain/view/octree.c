/* Changing the octree, and keeping track of the nodes that each change makes dirty. */

#include "terrain/view/octree.h"

#include "terrain/mesher/mesher.h"

/* Above those that the bounds need, so that a small terrain too gets coarser in the distance. */
enum {
    SPARE_LEVELS = 2
};

const int8_t neighbor_offsets[DIRECTION_COUNT][3] = {
    {-1, 0, 0},  {1, 0, 0},  {0, -1, 0},  {0, 1, 0},  {0, 0, -1},  {0, 0, 1},
    {-1, -1, 0}, {1, -1, 0}, {-1, 1, 0},  {1, 1, 0},  {-1, 0, -1}, {1, 0, -1},
    {-1, 0, 1},  {1, 0, 1},  {0, -1, -1}, {0, 1, -1}, {0, -1, 1},  {0, 1, 1},
};

void octree_create(octree *tree, heap *memory, const cell_box *bounds)
{
    *tree = (octree){.memory = memory, .root.level = 1};

    for (int axis = 0; axis < 3; axis++)
        while (node_width(&tree->root) / 2 < bounds->max[axis] ||
               -node_width(&tree->root) / 2 > bounds->min[axis])
            tree->root.level++;

    for (int i = 0; i < SPARE_LEVELS && node_width(&tree->root) / 2 < SCREE_TERRAIN_LIMIT; i++)
        tree->root.level++;

    for (int axis = 0; axis < 3; axis++)
        tree->root.corner[axis] = (int32_t)(-node_width(&tree->root) / 2);
}

static void free_families(octree_family *family)
{
    for (int i = 0; family && i < 8; i++) {
        scree_mesh_release(family->nodes[i].chunk.mesh);
        heap_free(family->nodes[i].chunk.samples);
        free_families(family->nodes[i].children);
    }

    heap_free(family);
}

static void free_retired(octree *tree)
{
    while (tree->first_retired) {
        octree_family *family = tree->first_retired;

        tree->first_retired = family->next_retired;
        free_families(family);
    }
}

void octree_destroy(octree *tree)
{
    free_retired(tree);
    free_families(tree->root.children);
}

static void mark_dirty(octree *tree, octree_node *node)
{
    if (!node->is_dirty) {
        node->is_dirty = true;
        node->next_dirty = tree->first_dirty;
        tree->first_dirty = node;
    }
}

static void set_counted(octree *tree, octree_node *node, bool is_counted)
{
    tree->pending_count = tree->pending_count + is_counted - node->is_counted;
    node->is_counted = is_counted;
}

static bool holds_cell(const octree_node *node, const int64_t cell[3])
{
    uint64_t width = (uint64_t)node_width(node);

    return ((uint64_t)(cell[0] - node->corner[0]) < width) & ((uint64_t)(cell[1] - node->corner[1]) < width) &
           ((uint64_t)(cell[2] - node->corner[2]) < width);
}

static octree_node *child_around(const octree_node *node, const int64_t cell[3])
{
    int64_t half = node_width(node) / 2;

    return &node->children
                ->nodes[(cell[0] - node->corner[0] >= half) + 2 * (cell[1] - node->corner[1] >= half) +
                        4 * (cell[2] - node->corner[2] >= half)];
}

octree_node *octree_neighbor(octree_node *node, const int8_t offset[3])
{
    int64_t cell[3];
    octree_node *found = node;

    for (int axis = 0; axis < 3; axis++)
        cell[axis] = node->corner[axis] + offset[axis] * node_width(node);

    while (found && !holds_cell(found, cell))
        found = found->parent;

    while (found && found->children && found->level > node->level)
        found = child_around(found, cell);

    return found;
}

const octree_node *octree_find(const octree *tree, const int32_t cell[3])
{
    const octree_node *found = &tree->root;

    while (found->children)
        found = child_around(found, (const int64_t[3]){cell[0], cell[1], cell[2]});

    return found;
}

uint32_t finer_neighbors(octree_node *leaf)
{
    uint32_t finer = 0;

    for (int i = 0; leaf->level > 0 && i < DIRECTION_COUNT; i++) {
        const int8_t *offset = neighbor_offsets[i];
        const octree_node *neighbor = octree_neighbor(leaf, offset);

        if (neighbor && is_refined(neighbor))
            finer |= neighbor_bit(offset[0], offset[1], offset[2]);
    }

    return finer;
}

/* For when a node starts or stops being refined. */
static void mark_seams_around(octree *tree, octree_node *node)
{
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        octree_node *neighbor = octree_neighbor(node, neighbor_offsets[i]);

        if (neighbor && neighbor->is_shown) {
            set_counted(tree, neighbor, neighbor->takes_meshing || neighbor->chunk.mesh);
            mark_dirty(tree, neighbor);
        }
    }
}

/* Changes the counts of a node and of all above it. */
static void count_shown(octree *tree, octree_node *node, uint32_t added, uint32_t removed)
{
    for (; node; node = node->parent) {
        bool was_refined = is_refined(node);

        node->shown_count = node->shown_count + added - removed;

        if (is_refined(node) != was_refined)
            mark_seams_around(tree, node);
    }
}

void octree_show(octree *tree, octree_node *leaf, bool takes_meshing)
{
    leaf->is_shown = true;
    leaf->takes_meshing = takes_meshing;
    set_counted(tree, leaf, takes_meshing);
    mark_dirty(tree, leaf);
    count_shown(tree, leaf, 1, 0);
}

/* Leaves the counts to the caller. */
static void hide_all(octree *tree, octree_node *node)
{
    if (node->is_shown)
        mark_dirty(tree, node);

    node->is_shown = false;
    set_counted(tree, node, false);

    if (!node->children)
        return;

    for (int i = 0; i < 8; i++) {
        hide_all(tree, &node->children->nodes[i]);
        node->children->nodes[i].is_retired = true;
    }

    node->children->next_retired = tree->first_retired;
    tree->first_retired = node->children;
    node->children = NULL;
}

/* Nodes beneath this one stop being refined too, and shown leaves beside them had seams with them. */
static void mark_seams_beneath(octree *tree, octree_node *node)
{
    for (int i = 0; is_refined(node) && i < 8; i++) {
        octree_node *child = &node->children->nodes[i];

        if (is_refined(child)) {
            mark_seams_around(tree, child);
            mark_seams_beneath(tree, child);
        }
    }
}

void octree_clear(octree *tree, octree_node *node)
{
    mark_seams_beneath(tree, node);

    if (node->shown_count > 0)
        count_shown(tree, node, 0, node->shown_count);

    hide_all(tree, node);
}

scree_status octree_divide(octree *tree, octree_node *leaf)
{
    octree_family *family = HEAP_NEW(tree->memory, octree_family);
    TRY_MEMORY(family);

    for (int i = 0; i < 8; i++) {
        octree_node *child = &family->nodes[i];

        child->parent = leaf;
        child->level = (uint8_t)(leaf->level - 1);

        for (int axis = 0; axis < 3; axis++)
            child->corner[axis] = (int32_t)(leaf->corner[axis] + ((i >> axis) & 1) * node_width(child));
    }

    octree_clear(tree, leaf);
    leaf->children = family;
    return SCREE_OK;
}

/* A mesh takes one step of samples around its node. A seam takes samples half a step apart. */
static bool may_depend_on(const octree_node *node, const cell_box *box)
{
    int64_t step = (int64_t)1 << node->level;

    for (int axis = 0; axis < 3; axis++)
        if (box->max[axis] < node->corner[axis] - step ||
            box->min[axis] > node->corner[axis] + node_width(node) + step)
            return false;

    return true;
}

static bool holds_sample_of(const octree_node *node, const cell_box *box)
{
    uint32_t level = node->chunk.finer != 0 ? node->level - 1U : node->level;

    for (int axis = 0; axis < 3; axis++)
        if (floor_shift(box->max[axis], level) == floor_shift((int64_t)box->min[axis] - 1, level))
            return false;

    return true;
}

static void note_edit(octree *tree, octree_node *node, const cell_box *box)
{
    if (!may_depend_on(node, box))
        return;

    if (node->chunk.is_meshed && holds_sample_of(node, box)) {
        if (!node->is_edited || box->min[2] < node->edited_z[0])
            node->edited_z[0] = box->min[2];

        if (!node->is_edited || box->max[2] > node->edited_z[1])
            node->edited_z[1] = box->max[2];

        node->is_edited = true;
        mark_dirty(tree, node);
    }

    for (int i = 0; node->children && i < 8; i++)
        note_edit(tree, &node->children->nodes[i], box);
}

void octree_note_edit(octree *tree, const cell_box *box)
{
    note_edit(tree, &tree->root, box);
}

void octree_finish_update(octree *tree)
{
    for (octree_node *node = tree->first_dirty; node; node = node->next_dirty)
        node->is_dirty = node->is_edited = node->is_counted = false;

    tree->first_dirty = NULL;
    tree->pending_count = 0;
    free_retired(tree);
}

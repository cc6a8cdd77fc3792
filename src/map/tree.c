/* Walking the quadtree. */

#include "map/tree.h"

typedef struct collector {
    arena *scratch;
    node_list *leaves;
} collector;

scree_status node_add_children(map_node *node, heap *memory)
{
    TRY_MEMORY(node->children = heap_allocate(memory, 4, sizeof(map_node)));

    grid_point center = node_center(node);

    for (int i = 0; i < 4; i++)
        node->children[i] = (map_node){
            .parent = node,
            .corner = {i & 1 ? center.x : node->corner.x, i & 2 ? center.y : node->corner.y},
            .level = (uint8_t)(node->level - 1),
            .is_private = node->is_private,
        };

    return SCREE_OK;
}

void node_clear(map_node *node)
{
    for (int i = 0; node->children && i < 4; i++)
        node_clear(&node->children[i]);

    heap_free(node->children);
    chunk_release(node->chunk);
    scree_mesh_release(node->mesh);

    node->children = NULL;
    node->chunk = NULL;
    node->mesh = NULL;
}

static scree_status visit_within(map_node *node, tree_view view, grid_box box, leaf_visitor *visit,
                                 void *user)
{
    node = node_as_seen(node, view);

    if (!node->children)
        return visit(user, node);

    for (uint32_t children = children_meeting(node, box); children; children &= children - 1)
        TRY(visit_within(&node->children[lowest_bit(children)], view, box, visit, user));

    return SCREE_OK;
}

scree_status tree_visit(map_node *node, tree_view view, grid_box box, leaf_visitor *visit, void *user)
{
    return boxes_meet(node_cell(node), box) ? visit_within(node, view, box, visit, user) : SCREE_OK;
}

static scree_status collect_leaf(void *user, map_node *leaf)
{
    collector *into = user;
    return LIST_PUSH(into->scratch, into->leaves, leaf);
}

scree_status tree_collect(map_node *node, tree_view view, grid_box box, arena *scratch, node_list *leaves)
{
    return tree_visit(node, view, box, collect_leaf, &(collector){scratch, leaves});
}

static map_node *child_toward(const map_node *node, grid_point point)
{
    grid_point center = node_center(node);
    return &node->children[(point.x >= center.x) + 2 * (point.y >= center.y)];
}

map_node *tree_leaf_at(map_node *root, grid_point point)
{
    map_node *node = root;

    while (node->children)
        node = child_toward(node, point);

    return node;
}

/* Counted from the root's corner, a point's bits spell its path. The way down is the same for all of the box
   for as long as the bits of its corners agree. */
map_node *tree_node_around(map_node *root, grid_box box)
{
    uint32_t right = (uint32_t)box.max.x + GRID_EXTENT, left = (uint32_t)box.min.x + GRID_EXTENT - 1;
    uint32_t top = (uint32_t)box.max.y + GRID_EXTENT, bottom = (uint32_t)box.min.y + GRID_EXTENT - 1;
    uint32_t differing = (left ^ right) | (bottom ^ top);
    map_node *node = root;

    for (uint32_t bit = ROOT_LEVEL - 1; node->children && differing >> bit == 0; bit--)
        node = &node->children[(right >> bit & 1) + 2 * (top >> bit & 1)];

    return node;
}

static scree_status collect_along_side(map_node *node, cell_side side, tree_view view, arena *scratch,
                                       node_list *leaves)
{
    static const uint8_t children_on_side[SIDE_COUNT][2] = {
        [SIDE_LEFT] = {0, 2}, [SIDE_RIGHT] = {1, 3}, [SIDE_BOTTOM] = {0, 1}, [SIDE_TOP] = {2, 3}};

    if (!node->children)
        return LIST_PUSH(scratch, leaves, node);

    for (int i = 0; i < 2; i++)
        TRY(collect_along_side(node_as_seen(&node->children[children_on_side[side][i]], view), side, view,
                               scratch, leaves));

    return SCREE_OK;
}

/* Whether the point is in the node's cell, without the right and the upper side. */
static bool node_covers(const map_node *node, grid_point point)
{
    uint32_t right = (uint32_t)point.x - (uint32_t)node->corner.x;
    uint32_t up = (uint32_t)point.y - (uint32_t)node->corner.y;

    return (right | up) >> node->level == 0;
}

/* Climbs to the common ancestor and comes down again, which is a few steps on average (Samet 1982). */
scree_status tree_neighbours(const map_node *node, cell_side side, tree_view view, arena *scratch,
                             node_list *neighbours)
{
    grid_box cell = node_cell(node);
    grid_point across = {side == SIDE_RIGHT ? cell.max.x : cell.min.x - (side == SIDE_LEFT),
                         side == SIDE_TOP ? cell.max.y : cell.min.y - (side == SIDE_BOTTOM)};
    map_node *found = node->parent;

    while (found && !node_covers(found, across))
        found = found->parent;

    if (!found)
        return SCREE_OK;

    while (found->children && found->level > node->level)
        found = node_as_seen(child_toward(found, across), view);

    return collect_along_side(found, (cell_side)(side ^ 1), view, scratch, neighbours);
}

bool node_is_mergeable(const map_node *node, uint32_t most_edges)
{
    uint64_t edge_count = 0;

    if (!node->children)
        return false;

    for (const map_node *child = node->children; child < node->children + 4; child++) {
        if (child->children || (child->chunk && node->level > LARGEST_CHUNK_LEVEL))
            return false;

        edge_count += chunk_inner_edge_count(child->chunk);
    }

    return edge_count <= most_edges;
}

bool node_refresh_mergeable(map_node *node, uint32_t most_edges)
{
    bool before = node->holds_mergeable;
    bool holds = node_is_mergeable(node, most_edges);

    for (int i = 0; node->children && i < 4; i++)
        holds |= node->children[i].holds_mergeable;

    node->holds_mergeable = holds;
    return holds != before;
}

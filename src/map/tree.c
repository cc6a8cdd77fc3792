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

/* Counted from the root's corner, a point's bits spell the way down to it. */
typedef struct path {
    uint32_t x, y;
} path;

static path path_to(grid_point point)
{
    return (path){(uint32_t)point.x + GRID_EXTENT, (uint32_t)point.y + GRID_EXTENT};
}

/* The child on the path, given the children's level. */
static map_node *follow(const map_node *node, path way, uint32_t level)
{
    return &node->children[(way.x >> level & 1) + 2 * (way.y >> level & 1)];
}

/* The level of the first nodes in which two paths differ. They must. */
static uint32_t parting_level(path a, path b)
{
    return highest_bit((a.x ^ b.x) | (a.y ^ b.y));
}

map_node *tree_leaf_at(map_node *root, grid_point point)
{
    map_node *node = root;

    while (node->children) {
        grid_point center = node_center(node);
        node = &node->children[(point.x >= center.x) + 2 * (point.y >= center.y)];
    }

    return node;
}

map_node *tree_node_around(map_node *root, grid_box box)
{
    path way = path_to(box.max);
    uint32_t parting = parting_level(way, path_to((grid_point){box.min.x - 1, box.min.y - 1}));
    map_node *node = root;

    for (uint32_t level = ROOT_LEVEL - 1; node->children && level > parting; level--)
        node = follow(node, way, level);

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

/* Climbs to the common ancestor and comes down again, which is a few steps on average (Samet 1982). */
scree_status tree_neighbours(const map_node *node, cell_side side, tree_view view, arena *scratch,
                             node_list *neighbours)
{
    path own = path_to(node->corner);
    uint32_t step = side & 1 ? 1U << node->level : UINT32_MAX;
    path across = {own.x + (side_is_upright(side) ? step : 0), own.y + (side_is_upright(side) ? 0 : step)};
    uint32_t parting = parting_level(own, across);

    if (parting == ROOT_LEVEL)
        return SCREE_OK;

    map_node *found = node->parent;

    for (uint32_t level = node->level; level < parting; level++)
        found = found->parent;

    for (uint32_t level = parting + 1; level > node->level && found->children; level--)
        found = node_as_seen(follow(found, across, level - 1), view);

    if (!found->children)
        return LIST_PUSH(scratch, neighbours, found);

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

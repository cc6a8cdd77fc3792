/* A chunk's collider: its hulls, and its share of the outline as chains.

   The outline is traced a little way into the neighbours to find the ghost vertices. A ghost is the first
   vertex beyond the seam that is at least the shortest edge away, and by the same rule it is the vertex that
   the neighbour's chain keeps there. */

#include "map/kind.h"
#include "map/output.h"
#include "map/seams.h"
#include "polygon/boundary.h"

/* Box2D wants this many points in a loop too. */
enum {
    FEWEST_CHAIN_POINTS = 4
};

/* The start of a border, as a vertex of a chain. */
typedef struct chain_vertex {
    grid_point point;
    label face;
} chain_vertex;

typedef struct tracer {
    const map_world *map;
    const map_node *leaf;
    arena *scratch;
    collider_builder *builder;

    border_list borders; /* the leaf's own are marked */
    uint32_t *previous;
    bool *traced;
    LIST_OF(chain_vertex) run; /* the stretch of outline at hand */
} tracer;

static scree_status add_borders(tracer *state, const edge *edges, uint32_t count, bool own)
{
    grid_box nearby = box_grown(node_cell(state->leaf), collider_reach(state->map));

    for (uint32_t i = 0; i < count; i++) {
        const edge *line = &edges[i];
        border along = {line->from, line->to, .face = line->left, .marked = own};
        border against = {line->to, line->from, .face = line->right, .marked = own};

        if ((line->left == LABEL_EMPTY || line->right == LABEL_EMPTY) && borders_solid(line) &&
            boxes_meet(box_around(line->from, line->to), nearby))
            TRY(LIST_PUSH(state->scratch, &state->borders, is_solid(line->left) ? along : against));
    }

    return SCREE_OK;
}

static scree_status add_borders_of_leaf(void *user, map_node *leaf)
{
    tracer *state = user;
    edge_list seams = {0};

    if (!leaf->chunk)
        return SCREE_OK;

    for (int side = 0; side < SIDE_COUNT; side++)
        TRY(add_seam_edges(leaf, (cell_side)side, state->scratch, &seams));

    TRY(add_borders(state, seams.items, seams.count, leaf == state->leaf));
    return add_borders(state, chunk_region(leaf->chunk).edges, leaf->chunk->edge_count, leaf == state->leaf);
}

static scree_status gather_borders(tracer *state)
{
    grid_box nearby = box_grown(node_cell(state->leaf), collider_reach(state->map));

    TRY(tree_visit(state->map->root, PUBLISHED, nearby, add_borders_of_leaf, state));
    TRY(link_borders(&state->borders, TURN_LEFT, state->scratch));
    TRY_MEMORY(state->previous = ARENA_ARRAY(state->scratch, uint32_t, state->borders.count));
    TRY_MEMORY(state->traced = ARENA_ZEROED(state->scratch, bool, state->borders.count));

    /* Far from the cell, borders are missing and links may be wrong. No walk goes on from there. */
    for (uint32_t i = 0; i < state->borders.count; i++)
        state->previous[i] = NO_INDEX;

    for (uint32_t i = 0; i < state->borders.count; i++)
        if (state->borders.items[i].next != NO_INDEX)
            state->previous[state->borders.items[i].next] = i;

    return SCREE_OK;
}

static bool too_close(const tracer *state, grid_point a, grid_point b)
{
    double min_edge = min_edge_in_steps(state->map);
    return squared_distance(a, b) < min_edge * min_edge;
}

/* Collects the leaf's own borders from one on. Returns in `last` the final one. */
static scree_status collect_run(tracer *state, uint32_t first, uint32_t *last)
{
    const border *borders = state->borders.items;

    state->run.count = 0;

    for (uint32_t i = first; borders[i].marked && !state->traced[i]; i = borders[i].next) {
        TRY(LIST_PUSH(state->scratch, &state->run, (chain_vertex){borders[i].from, borders[i].face}));
        state->traced[i] = true;
        *last = i;
    }

    return SCREE_OK;
}

/* Thins the run in place, and returns how many vertices are left. The first always stays.
   From `first_firm` on, a vertex pushes out earlier ones that are too close, instead of giving way. */
static uint32_t thin_run(tracer *state, uint32_t first_firm)
{
    chain_vertex *run = state->run.items;
    uint32_t kept = 1;

    for (uint32_t i = 1; i < state->run.count; i++) {
        bool firm = i == first_firm || (i > first_firm && i + 1 == state->run.count);

        while (firm && kept > 1 && too_close(state, run[kept - 1].point, run[i].point))
            kept--;

        if ((firm || i < first_firm) && !too_close(state, run[kept - 1].point, run[i].point))
            run[kept++] = run[i];
    }

    return kept;
}

static scree_status add_vertices(const tracer *state, const chain_vertex *vertices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        TRY(add_collider_point(state->map, node_center(state->leaf), vertices[i].point, vertices[i].face,
                               state->scratch, state->builder));

    return SCREE_OK;
}

/* The chain of all the points from `first_point` on. */
static scree_status end_chain(const tracer *state, uint32_t first_point, bool is_loop)
{
    scree_chain chain = {first_point, state->builder->points.count - first_point, is_loop};
    return LIST_PUSH(state->scratch, &state->builder->chains, chain);
}

/* Walks from one end of a chain. If the whole outline stays too close, the walk ends where it began. */
static chain_vertex find_ghost(const tracer *state, uint32_t start, bool forward)
{
    const border *borders = state->borders.items;
    grid_point end = forward ? borders[start].to : borders[start].from;
    uint32_t at = start;

    do
        at = forward ? borders[at].next : state->previous[at];
    while (at != start && too_close(state, end, forward ? borders[at].to : borders[at].from));

    return (chain_vertex){forward ? borders[at].to : borders[at].from, borders[at].face};
}

static scree_status trace_open_chain(tracer *state, uint32_t first)
{
    uint32_t last = first;
    TRY(collect_run(state, first, &last));

    const border *final = &state->borders.items[last];
    uint32_t last_but_one = state->run.count - 1;

    TRY(LIST_PUSH(state->scratch, &state->run,
                  (chain_vertex){final->to, state->borders.items[final->next].face}));

    while (last_but_one > 0 && too_close(state, state->run.items[last_but_one].point, final->to))
        last_but_one--;

    uint32_t count = thin_run(state, last_but_one);
    uint32_t first_point = state->builder->points.count;
    chain_vertex before = find_ghost(state, first, false), after = find_ghost(state, last, true);

    if (count < 2)
        return SCREE_OK;

    TRY(add_vertices(state, &before, 1));
    TRY(add_vertices(state, state->run.items, count));
    TRY(add_vertices(state, &after, 1));
    return end_chain(state, first_point, false);
}

static scree_status trace_loop(tracer *state, uint32_t first)
{
    uint32_t last;
    TRY(collect_run(state, first, &last));

    const chain_vertex *run = state->run.items;
    uint32_t count = thin_run(state, NO_INDEX);
    uint32_t first_point = state->builder->points.count;

    while (count > 1 && too_close(state, run[count - 1].point, run[0].point))
        count--;

    if (count < 3)
        return SCREE_OK;

    bool is_loop = count >= FEWEST_CHAIN_POINTS;

    TRY(add_vertices(state, &run[count - 1], is_loop ? 0 : 1));
    TRY(add_vertices(state, run, count));
    TRY(add_vertices(state, run, is_loop ? 0 : 2));
    return end_chain(state, first_point, is_loop);
}

static scree_status add_chains(tracer *state)
{
    TRY(gather_borders(state));

    const border *borders = state->borders.items;

    for (uint32_t i = 0; i < state->borders.count; i++)
        if (borders[i].marked && !borders[state->previous[i]].marked)
            TRY(trace_open_chain(state, i));

    for (uint32_t i = 0; i < state->borders.count; i++)
        if (borders[i].marked && !state->traced[i])
            TRY(trace_loop(state, i));

    return SCREE_OK;
}

/* The origin is the middle of the cell, from where floats reach the ghosts too. */
scree_status map_build_collider(const scree_world *world, const chunk_slot *chunk, arena *scratch,
                                scree_collider **collider)
{
    const map_world *map = as_const_map(world);
    const map_node *leaf = chunk->owner;
    collider_builder builder = {.origin = world_point(map, node_center(leaf))};
    triangulation triangles;

    TRY(triangulate(chunk_region(leaf->chunk), scratch, &triangles));
    TRY(add_hulls(map, node_center(leaf), &triangles, scratch, &builder));
    TRY(add_chains(&(tracer){.map = map, .leaf = leaf, .scratch = scratch, .builder = &builder}));
    TRY_MEMORY(*collider = collider_pack(world->memory, &builder));
    return SCREE_OK;
}

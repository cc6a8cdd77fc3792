/* One sweep that cuts the faces into monotone pieces and triangulates those as it goes: the two stages of
   Garey, Johnson, Preparata and Tarjan (1978) in one. Holes and touching outlines need no special care.

   Between each two edges under the sweep line lies a gap. What the sweep has passed of a solid gap is all
   triangles, up to a front: a convex chain of vertices from the lower edge's start to the upper edge's.
   A new vertex joins the front at one end and takes a triangle from each link that it can see. */

#include "polygon/triangulate.h"

typedef struct front_node {
    struct front_node *down, *up;
    grid_point point;
    uint32_t index;
} front_node;

/* An edge under the sweep line, and the gap above it. */
typedef struct gap {
    const edge *floor;
    front_node *low, *high; /* the ends of the front; NULL unless the gap is solid */
    front_node *tip;        /* its latest vertex, which is visible from anywhere further on in the gap */
} gap;

typedef struct sweep {
    gap *gaps; /* from the bottom up; the first lies beneath all edges */
    int64_t *end_keys;
    uint32_t gap_count;

    front_node *free_nodes;
    grid_point point; /* the current vertex */
    uint32_t index;

    uint32_t *next_indices;
    label *next_label;
} sweep;

static ALWAYS_INLINE front_node *new_node(sweep *state, front_node *down, front_node *up)
{
    front_node *node = state->free_nodes++;
    *node = (front_node){down, up, state->point, state->index};
    return node;
}

/* Adds the triangle between the current vertex and one link of a front, if the link faces it. */
static ALWAYS_INLINE bool take_triangle(sweep *state, const front_node *lower, const front_node *upper,
                                        label face)
{
    if (orientation(lower->point, state->point, upper->point) <= 0)
        return false;

    *state->next_indices++ = lower->index;
    *state->next_indices++ = state->index;
    *state->next_indices++ = upper->index;
    *state->next_label++ = face;
    return true;
}

static ALWAYS_INLINE void advance_from_below(sweep *state, gap *space)
{
    front_node *node = space->low;

    while (node->up && take_triangle(state, node, node->up, space->floor->left))
        node = node->up;

    space->low = space->tip = node->down = new_node(state, NULL, node);
}

static ALWAYS_INLINE void advance_from_above(sweep *state, gap *space)
{
    front_node *node = space->high;

    while (node->down && take_triangle(state, node->down, node, space->floor->left))
        node = node->down;

    space->high = space->tip = node->up = new_node(state, node, NULL);
}

/* A vertex in the midst of a gap joins the tip, which parts the front in two. Returns the upper part. */
static ALWAYS_INLINE gap part_front(sweep *state, gap *space)
{
    front_node *twin = state->free_nodes++;
    *twin = *space->tip;
    twin->down = NULL;

    gap upper = {.floor = space->floor, .low = twin, .high = twin->up ? space->high : twin};

    if (twin->up)
        twin->up->down = twin;

    space->high = space->tip;
    return upper;
}

/* Two gaps meet behind the current vertex, with which both fronts have just ended. */
static ALWAYS_INLINE void join_fronts(gap *lower, const gap *upper)
{
    lower->high->up = upper->low->up;
    upper->low->up->down = lower->high;
    lower->high = upper->high;
}

/* The first gap whose floor ends soonest, or 0 if no edge is under the sweep line. */
static ALWAYS_INLINE uint32_t find_next_end(const sweep *state)
{
    uint32_t found = 0;
    int64_t soonest = INT64_MAX;

    for (uint32_t i = 1; i < state->gap_count; i++) {
        found = state->end_keys[i] < soonest ? i : found;
        soonest = state->end_keys[i] < soonest ? state->end_keys[i] : soonest;
    }

    return found;
}

/* The first gap whose floor passes above the current vertex. */
static ALWAYS_INLINE uint32_t find_gap_above(const sweep *state)
{
    uint32_t found = 1;

    for (uint32_t count = state->gap_count - 1; count > 0; count /= 2) {
        const edge *middle = state->gaps[found + count / 2].floor;
        found += orientation(middle->from, middle->to, state->point) > 0 ? count - count / 2 : 0;
    }

    return found;
}

/* Makes `starting` gaps out of the `ending` ones at `place`. */
static ALWAYS_INLINE void resize_gaps(sweep *state, uint32_t place, uint32_t ending, uint32_t starting)
{
    size_t above = state->gap_count - place - ending;

    memmove(state->gaps + place + starting, state->gaps + place + ending, above * sizeof(gap));
    memmove(state->end_keys + place + starting, state->end_keys + place + ending, above * sizeof(int64_t));
    state->gap_count = state->gap_count - ending + starting;
    state->end_keys[state->gap_count] = INT64_MAX;
}

/* Passes a vertex at which the floors of `ending` gaps from `place` on end, and `starting` edges start. */
static ALWAYS_INLINE void pass_junction(sweep *state, uint32_t place, uint32_t ending, const edge *first_edge,
                                        uint32_t starting)
{
    gap *lower = &state->gaps[place - 1];
    gap upper = {0};

    if (ending > 0)
        upper = state->gaps[place + ending - 1];
    else if (lower->low)
        upper = part_front(state, lower);

    if (lower->low)
        advance_from_above(state, lower);

    for (uint32_t i = place; i + 1 < place + ending; i++)
        if (state->gaps[i].low)
            advance_from_below(state, &state->gaps[i]);

    if (upper.low)
        advance_from_below(state, &upper);

    if (starting == 0 && upper.low)
        join_fronts(lower, &upper);

    resize_gaps(state, place, ending, starting);

    for (uint32_t i = 0; i < starting; i++) {
        const edge *floor = first_edge + i;
        front_node *node = i + 1 < starting && is_solid(floor->left) ? new_node(state, NULL, NULL) : NULL;

        state->gaps[place + i] = i + 1 < starting ? (gap){floor, node, node, node}
                                                  : (gap){floor, upper.low, upper.high, upper.tip};
        state->end_keys[place + i] = point_key(floor->to);
    }
}

/* The usual vertex, where one edge ends and the next starts. */
static ALWAYS_INLINE void pass_bend(sweep *state, uint32_t place, const edge *next_floor)
{
    gap *upper = &state->gaps[place];

    if (upper[-1].low)
        advance_from_above(state, upper - 1);

    if (upper->low)
        advance_from_below(state, upper);

    upper->floor = next_floor;
    state->end_keys[place] = point_key(next_floor->to);
}

static scree_status start_sweep(uint64_t edge_count, arena *scratch, sweep *state, triangulation *result)
{
    /* There are no more vertices than edges, and under two triangles for each vertex.
       A vertex makes up to three nodes, and one more for each of its edges. */
    TRY_MEMORY(result->points = ARENA_ARRAY(scratch, grid_point, edge_count));
    TRY_MEMORY(result->indices = ARENA_ARRAY(scratch, uint32_t, 6 * edge_count));
    TRY_MEMORY(result->labels = ARENA_ARRAY(scratch, label, 2 * edge_count));
    TRY_MEMORY(state->gaps = ARENA_ARRAY(scratch, gap, edge_count + 1));
    TRY_MEMORY(state->end_keys = ARENA_ARRAY(scratch, int64_t, edge_count + 2));
    TRY_MEMORY(state->free_nodes = ARENA_ARRAY(scratch, front_node, 5 * edge_count));

    state->gaps[0] = (gap){0};
    state->end_keys[0] = state->end_keys[1] = INT64_MAX;
    state->gap_count = 1;
    state->index = 0;
    state->next_indices = result->indices;
    state->next_label = result->labels;
    return SCREE_OK;
}

scree_status triangulate(region area, arena *scratch, triangulation *result)
{
    sweep state;
    TRY(start_sweep(area.count, scratch, &state, result));

    const edge *next = area.edges, *end = area.edges + area.count;
    grid_point *points = result->points;

    for (; next < end || state.gap_count > 1; state.index++) {
        uint32_t place = find_next_end(&state);
        int64_t end_key = state.end_keys[place];
        uint32_t ending = 0, starting = 0;

        if (place == 0 || (next < end && point_key(next->from) < end_key)) {
            state.point = next->from;
            place = find_gap_above(&state);
        } else {
            state.point = state.gaps[place].floor->to;

            while (state.end_keys[place + ending] == end_key)
                ending++;
        }

        while (next + starting < end && same_point(next[starting].from, state.point))
            starting++;

        if (ending == 1 && starting == 1)
            pass_bend(&state, place, next);
        else
            pass_junction(&state, place, ending, next, starting);

        points[state.index] = state.point;
        next += starting;
    }

    result->point_count = state.index;
    result->triangle_count = (uint32_t)(state.next_label - result->labels);
    return SCREE_OK;
}

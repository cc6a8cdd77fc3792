/* One sweep that cuts the faces into monotone pieces and triangulates those as it goes: the two stages of
   Garey, Johnson, Preparata and Tarjan (1978) in one. Holes and touching outlines need no special care.

   Between each two edges under the sweep line lies a gap. What the sweep has passed of a solid gap is all
   triangles, up to a front: a convex chain of vertices from the lower edge's start to the upper edge's.
   A new vertex joins the front at one end and takes a triangle from each link that it can see. */

#include "polygon/triangulate.h"

/* An outline's turning points get code of their own, without loops, unless the build is to be small. */
#if defined(__OPTIMIZE_SIZE__)
#define SPECIALISES_TURNS false
#else
#define SPECIALISES_TURNS true
#endif

typedef struct front_node {
    struct front_node *down, *up;
    grid_point point;
    uint32_t index;
} front_node;

/* An edge under the sweep line, and the gap above it. */
typedef struct gap {
    int64_t end_key; /* of the edge's last point */
    const edge *floor;
    front_node *low, *high; /* the ends of the front; NULL unless the gap is solid */
    front_node *tip;        /* its latest vertex, which is visible from anywhere further on in the gap */
} gap;

typedef struct sweep {
    gap *bottom, *top; /* the gap beneath all edges, and a stop after the last. Neither ever ends */
    const edge *next_edge, *last_edge;

    front_node *free_nodes;
    grid_point point; /* the current vertex */
    uint32_t index;

    grid_point *points;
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

/* The first gap whose floor ends soonest, or the bottom one if no edge is under the sweep line. */
static ALWAYS_INLINE gap *find_next_end(const sweep *state)
{
    gap *found = state->bottom;
    int64_t soonest = INT64_MAX;

    for (gap *space = state->bottom + 1; space < state->top; space++) {
        found = space->end_key < soonest ? space : found;
        soonest = space->end_key < soonest ? space->end_key : soonest;
    }

    return found;
}

/* The first gap whose floor passes above the current vertex. */
static ALWAYS_INLINE gap *find_gap_above(const sweep *state)
{
    gap *found = state->bottom + 1;

    for (size_t count = (size_t)(state->top - found); count > 0; count /= 2) {
        const edge *middle = found[count / 2].floor;
        found += orientation(middle->from, middle->to, state->point) > 0 ? count - count / 2 : 0;
    }

    return found;
}

/* Makes `starting` gaps out of the `ending` ones at `place`. */
static ALWAYS_INLINE void resize_gaps(sweep *state, gap *place, size_t ending, size_t starting)
{
    size_t above = (size_t)(state->top - place) - ending;

    if (above > 0)
        memmove(place + starting, place + ending, above * sizeof(gap));

    state->top = place + starting + above;
    state->top->end_key = INT64_MAX;
}

/* Passes a vertex at which the floors of `ending` gaps from `place` on end, and `starting` edges start. */
static ALWAYS_INLINE void pass_junction(sweep *state, gap *place, size_t ending, size_t starting)
{
    gap *lower = place - 1;
    gap upper = {0};

    if (ending > 0)
        upper = place[ending - 1];
    else if (lower->low)
        upper = part_front(state, lower);

    if (lower->low)
        advance_from_above(state, lower);

    for (size_t i = 0; i + 1 < ending; i++)
        if (place[i].low)
            advance_from_below(state, &place[i]);

    if (upper.low)
        advance_from_below(state, &upper);

    if (starting == 0 && upper.low)
        join_fronts(lower, &upper);

    resize_gaps(state, place, ending, starting);

    for (size_t i = 0; i < starting; i++) {
        const edge *floor = state->next_edge++;
        int64_t end_key = point_key(floor->to);
        front_node *node = i + 1 < starting && is_solid(floor->left) ? new_node(state, NULL, NULL) : NULL;

        place[i] = i + 1 < starting ? (gap){end_key, floor, node, node, node}
                                    : (gap){end_key, floor, upper.low, upper.high, upper.tip};
    }
}

/* Passes the next vertex, of whatever kind, given the result of find_next_end. */
static void pass_vertex(sweep *state, gap *place)
{
    const edge *next = state->next_edge;
    size_t ending = 0, starting = 0;

    if (next <= state->last_edge && point_key(next->from) < place->end_key) {
        state->point = next->from;
        place = find_gap_above(state);
    } else {
        state->point = place->floor->to;

        while (place[ending].end_key == place->end_key)
            ending++;
    }

    while (next + starting <= state->last_edge && same_point(next[starting].from, state->point))
        starting++;

    if (SPECIALISES_TURNS && ending == 0 && starting == 2)
        pass_junction(state, place, 0, 2);
    else if (SPECIALISES_TURNS && ending == 2 && starting == 0)
        pass_junction(state, place, 2, 0);
    else
        pass_junction(state, place, ending, starting);

    state->points[state->index++] = state->point;
}

/* The usual vertex, where one edge ends and the next starts. */
static ALWAYS_INLINE void pass_bend(sweep *state, gap *upper)
{
    const edge *next = state->next_edge++;

    state->point = next->from;

    if (upper[-1].low)
        advance_from_above(state, upper - 1);

    if (upper->low)
        advance_from_below(state, upper);

    upper->floor = next;
    upper->end_key = point_key(next->to);
    state->points[state->index++] = next->from;
}

static ALWAYS_INLINE bool bend_is_next(const sweep *state, const gap *place)
{
    const edge *next = state->next_edge;
    bool starts_alone =
        next < state->last_edge ? !same_point(next[1].from, next->from) : next == state->last_edge;

    return starts_alone && point_key(next->from) == place->end_key && place[1].end_key != place->end_key;
}

static scree_status start_sweep(uint64_t edge_count, arena *scratch, sweep *state, triangulation *result)
{
    /* There are no more vertices than edges, and under two triangles for each vertex.
       A vertex makes up to three nodes, and one more for each of its edges. */
    TRY_MEMORY(result->points = ARENA_ARRAY(scratch, grid_point, edge_count));
    TRY_MEMORY(result->indices = ARENA_ARRAY(scratch, uint32_t, 6 * edge_count));
    TRY_MEMORY(result->labels = ARENA_ARRAY(scratch, label, 2 * edge_count));
    TRY_MEMORY(state->bottom = ARENA_ARRAY(scratch, gap, edge_count + 2));
    TRY_MEMORY(state->free_nodes = ARENA_ARRAY(scratch, front_node, 5 * edge_count));

    state->top = state->bottom + 1;
    *state->bottom = *state->top = (gap){.end_key = INT64_MAX};
    state->index = 0;
    state->points = result->points;
    state->next_indices = result->indices;
    state->next_label = result->labels;
    return SCREE_OK;
}

scree_status triangulate(region area, arena *scratch, triangulation *result)
{
    sweep state;
    TRY(start_sweep(area.count, scratch, &state, result));

    if (area.count == 0) {
        result->point_count = result->triangle_count = 0;
        return SCREE_OK;
    }

    state.next_edge = area.edges;
    state.last_edge = area.edges + area.count - 1;

    while (state.next_edge <= state.last_edge || state.top > state.bottom + 1) {
        gap *place = find_next_end(&state);

        for (; bend_is_next(&state, place); place = find_next_end(&state))
            pass_bend(&state, place);

        pass_vertex(&state, place);
    }

    result->point_count = state.index;
    result->triangle_count = (uint32_t)(state.next_label - result->labels);
    return SCREE_OK;
}

/* Ear clipping (Meisters 1975), with each hole first bridged to the outline on its right (Eberly 2002).

   Clipping a corner keeps the boundary whatever the geometry, so when rounding has left no proper ear the
   demands are simply lowered until there is one. */

#include "polygon/ears.h"

#include "core/index_table.h"
#include "core/sort.h"
#include "core/vector.h"

/* With more blockers than this, they are sorted by x and searched. */
enum {
    LONGEST_BLOCKER_SCAN = 48
};

/* After this many corners that were no ears, a loop is taken to be tangled beyond help. */
enum {
    MOST_FORCED_CLIPS = 32
};

/* Loops that touch may be this many times `thinnest` apart, or into each other. A hole that is no wider may
   as well lie outside its outline. */
enum {
    TOUCHING = 2
};

typedef struct corner {
    scree_vec2 at;
    struct corner *prior, *next;
    uint32_t edge;
    bool is_blocker; /* it is not clearly convex, so it may lie inside the triangle of another corner */
} corner;

typedef struct loop {
    corner *rightmost;
    double twice_area, perimeter;
    uint32_t size;
} loop;

typedef struct blocker {
    scree_vec2 at;
    const corner *source;
} blocker;

typedef struct clipper {
    double margin; /* the least height of an ear, and how far it keeps from blockers */
    double thinnest;
    blocker *blockers;
    uint32_t blocker_count;
    bool sorted, blockers_are_stale;
    uint32_t size; /* of what is left of the loop */
    index_list *out;
} clipper;

typedef LIST_OF(loop) loop_list;

static bool blocker_precedes(const blocker *a, const blocker *b)
{
    return a->at.x < b->at.x;
}

static bool hole_precedes(const loop *a, const loop *b)
{
    return a->rightmost->at.x > b->rightmost->at.x;
}

DEFINE_SORT(sort_blockers, blocker, blocker_precedes)
DEFINE_SORT(sort_holes, loop, hole_precedes)

static void link_corners(corner *first, corner *second)
{
    first->next = second;
    second->prior = first;
}

/* Linking edges into loops */

static uint32_t *first_leaving(const index_table *table, const loop_edge *edges, uint32_t point)
{
    uint32_t *slot = table_first(table, point);

    while (*slot != NO_INDEX && edges[*slot].from != point)
        slot = table_next(table, slot);

    return slot;
}

static bool turns_further_left(scree_vec2 from, scree_vec2 at, scree_vec2 a, scree_vec2 b)
{
    bool a_is_left = turn(from, at, a) > 0, b_is_left = turn(from, at, b) > 0;
    return a_is_left != b_is_left ? a_is_left : turn(at, b, a) > 0;
}

/* Of the free edges that leave the end of this one, the one that keeps to the same corner of the inside. */
static uint32_t choose_next(const index_table *table, const loop_edge *edges, const uint32_t *siblings,
                            const corner *corners, uint32_t arriving)
{
    uint32_t best = NO_INDEX;

    for (uint32_t i = *first_leaving(table, edges, edges[arriving].to); i != NO_INDEX; i = siblings[i]) {
        if (corners[i].prior)
            continue;

        if (best != NO_INDEX) {
            uint32_t after = *first_leaving(table, edges, edges[i].to);
            uint32_t after_best = *first_leaving(table, edges, edges[best].to);

            if (after == NO_INDEX || after_best == NO_INDEX ||
                !turns_further_left(edges[arriving].start, edges[i].start, edges[after].start,
                                    edges[after_best].start))
                continue;
        }

        best = i;
    }

    return best;
}

static loop measure_loop(corner *first)
{
    loop found = {.rightmost = first};
    corner *at = first;

    do {
        found.twice_area += turn(first->at, at->at, at->next->at);
        found.rightmost = at->at.x > found.rightmost->at.x ? at : found.rightmost;
        found.perimeter += taxicab_distance(at->at, at->next->at);
        found.size++;
        at = at->next;
    } while (at != first);

    return found;
}

static scree_status find_loops(const loop_edge *edges, uint32_t count, double thinnest, arena *scratch,
                               loop_list *outlines, loop_list *holes)
{
    corner *corners = ARENA_ARRAY(scratch, corner, count);
    uint32_t *siblings = ARENA_ARRAY(scratch, uint32_t, count);
    index_table table;

    TRY_MEMORY(corners);
    TRY_MEMORY(siblings);
    TRY(table_create(&table, 2 * (uint64_t)count, scratch));

    for (uint32_t i = 0; i < count; i++) {
        uint32_t *slot = first_leaving(&table, edges, edges[i].from);

        corners[i] = (corner){.at = edges[i].start, .edge = i};
        siblings[i] = *slot;
        *slot = i;
    }

    for (uint32_t first = 0; first < count; first++) {
        if (corners[first].next)
            continue;

        for (uint32_t at = first; !corners[first].prior;) {
            uint32_t next = choose_next(&table, edges, siblings, corners, at);

            next = next == NO_INDEX ? first : next;
            link_corners(&corners[at], &corners[next]);
            at = next;
        }

        loop found = measure_loop(&corners[first]);
        loop_list *list = found.twice_area < -TOUCHING * thinnest * found.perimeter ? holes : outlines;

        if (found.size >= 3)
            TRY(LIST_PUSH(scratch, list, found));
    }

    return SCREE_OK;
}

/* Bridging holes */

/* Whether a line from the corner toward the point starts out inside. */
static bool opens_toward(const corner *at, scree_vec2 point)
{
    bool left_of_prior = turn(at->prior->at, at->at, point) >= 0,
         left_of_next = turn(at->at, at->next->at, point) >= 0;
    return turn(at->prior->at, at->at, at->next->at) >= 0 ? left_of_prior && left_of_next
                                                          : left_of_prior || left_of_next;
}

/* Looks right from a point for a rising edge that is nearer than `hit`, and gives its first corner. */
static corner *find_edge_to_right(const loop *outline, scree_vec2 from, scree_vec2 *hit)
{
    corner *found = NULL, *at = outline->rightmost;

    for (uint32_t i = 0; i < outline->size; i++, at = at->next) {
        scree_vec2 low = at->at, high = at->next->at;

        if (low.y > from.y || high.y < from.y || low.y == high.y || turn(low, high, from) < 0)
            continue;

        double x = low.x + (from.y - low.y) / (high.y - low.y) * (high.x - low.x);

        if (x < hit->x) {
            hit->x = x;
            found = at;
        }
    }

    return found;
}

/* The right end of the edge that was hit, unless others hide it. Then it is the one nearest to the ray. */
static corner *find_visible_corner(const loop *outline, scree_vec2 from, scree_vec2 hit, corner *edge_start)
{
    corner *best = edge_start->at.x > edge_start->next->at.x ? edge_start : edge_start->next;
    scree_vec2 end = best->at;
    double side = end.y > from.y ? 1 : -1;
    corner *at = outline->rightmost;

    for (uint32_t i = 0; i < outline->size; i++, at = at->next) {
        scree_vec2 p = at->at;

        if (p.x < from.x || p.x > end.x || side * (p.y - from.y) < 0 || side * turn(hit, end, p) < 0 ||
            !opens_toward(at, from))
            continue;

        double nearer_ray = side * turn(from, p, best->at);

        if (nearer_ray > 0 || (nearer_ray == 0 && (p.x < best->at.x || !opens_toward(best, from))))
            best = at;
    }

    return best;
}

/* A hole that no outline surrounds is clipped on its own, into triangles that face backward. */
static scree_status bridge_hole(loop_list *outlines, loop hole, arena *scratch)
{
    corner *inner = hole.rightmost, *edge_start = NULL;
    scree_vec2 hit = {INFINITY, inner->at.y};
    loop *owner = NULL;

    for (uint32_t i = 0; i < outlines->count; i++) {
        corner *found = outlines->items[i].twice_area > 0
                            ? find_edge_to_right(&outlines->items[i], inner->at, &hit)
                            : NULL;

        if (found) {
            edge_start = found;
            owner = &outlines->items[i];
        }
    }

    if (!owner)
        return LIST_PUSH(scratch, outlines, hole);

    corner *outer = find_visible_corner(owner, inner->at, hit, edge_start);
    corner *twins = ARENA_ARRAY(scratch, corner, 2);
    TRY_MEMORY(twins);

    twins[0] = *inner;
    twins[1] = *outer;
    link_corners(inner->prior, &twins[0]);
    link_corners(&twins[0], &twins[1]);
    link_corners(&twins[1], outer->next);
    link_corners(outer, inner);
    owner->size += hole.size + 2;
    return SCREE_OK;
}

/* Clipping */

static bool is_convex(const corner *at, double margin)
{
    return turn(at->prior->at, at->at, at->next->at) > margin * taxicab_distance(at->prior->at, at->next->at);
}

static scree_status find_blockers(clipper *state, corner *first, arena *scratch)
{
    corner *at = first;

    state->blocker_count = 0;
    state->blockers_are_stale = false;

    for (uint32_t i = 0; i < state->size; i++, at = at->next) {
        at->is_blocker = !is_convex(at, state->margin);
        state->blockers[state->blocker_count] = (blocker){at->at, at};
        state->blocker_count += at->is_blocker;
    }

    state->sorted = state->blocker_count > LONGEST_BLOCKER_SCAN;
    return state->sorted ? sort_blockers(state->blockers, state->blocker_count, scratch) : SCREE_OK;
}

static const blocker *first_blocker_from(const clipper *state, double x)
{
    const blocker *first = state->blockers;

    for (uint32_t count = state->sorted ? state->blocker_count : 0; count > 0; count /= 2)
        first += first[count / 2].at.x < x ? count - count / 2 : 0;

    return first;
}

/* Whether the edge from p to q passes clearly between a and c, and ends beyond them. */
static bool leaves_between(const clipper *state, scree_vec2 p, scree_vec2 q, scree_vec2 a, scree_vec2 c)
{
    double clear = TOUCHING * state->thinnest * taxicab_distance(p, q);
    return turn(c, a, q) < 0 && turn(p, q, a) > clear && turn(p, q, c) < -clear;
}

/* A corner that only touches the triangle is in the way if one of its edges goes through it. */
static bool is_in_way(const clipper *state, const corner *ear, const corner *other)
{
    scree_vec2 a = ear->prior->at, b = ear->at, c = ear->next->at, p = other->at;
    double margin = state->margin, reach = TOUCHING * state->thinnest;
    double from_first = turn(a, b, p), from_second = turn(b, c, p);

    if (turn(c, a, p) < -margin * taxicab_distance(a, c) || from_first < -reach * taxicab_distance(a, b) ||
        from_second < -reach * taxicab_distance(b, c))
        return false;

    if (from_first >= 0 && from_second >= 0 &&
        lesser(taxicab_distance(p, a), lesser(taxicab_distance(p, b), taxicab_distance(p, c))) > margin)
        return true;

    return leaves_between(state, p, other->prior->at, a, c) ||
           leaves_between(state, p, other->next->at, a, c);
}

static bool is_blocked(const clipper *state, const corner *ear)
{
    scree_vec2 a = ear->prior->at, b = ear->at, c = ear->next->at;
    double reach = TOUCHING * state->thinnest;
    scree_vec2 low = {lesser(a.x, lesser(b.x, c.x)) - reach, lesser(a.y, lesser(b.y, c.y)) - reach};
    scree_vec2 high = {greater(a.x, greater(b.x, c.x)) + reach, greater(a.y, greater(b.y, c.y)) + reach};
    double last_x = state->sorted ? high.x : INFINITY;
    const blocker *end = state->blockers + state->blocker_count;

    for (const blocker *other = first_blocker_from(state, low.x); other < end && other->at.x <= last_x;
         other++) {
        scree_vec2 p = other->at;
        const corner *source = other->source;

        if ((p.x < low.x) | (p.x > high.x) | (p.y < low.y) | (p.y > high.y) | (source == ear->prior) |
            (source == ear->next))
            continue;

        if (source->is_blocker && source != ear && is_in_way(state, ear, source))
            return true;
    }

    return false;
}

/* Returns the corner before it. */
static corner *clip(clipper *state, corner *ear)
{
    corner *prior = ear->prior, *next = ear->next;
    uint32_t *triangle = state->out->items + state->out->count;

    triangle[0] = prior->edge;
    triangle[1] = ear->edge;
    triangle[2] = next->edge;
    state->out->count += 3;
    state->size--;

    link_corners(prior, next);
    ear->is_blocker = false;
    return prior;
}

/* The corner whose triangle does the least harm. */
static corner *flattest_corner(corner *first)
{
    corner *best = first;
    double least = INFINITY;
    corner *at = first;

    do {
        double area = fabs(turn(at->prior->at, at->at, at->next->at));

        best = area < least ? at : best;
        least = lesser(area, least);
        at = at->next;
    } while (at != first);

    return best;
}

/* A corner at which the loop doubles back, or stands still, as far as the margin can tell. */
static bool is_spike(const corner *at, double margin)
{
    scree_vec2 a = at->prior->at, b = at->at, c = at->next->at;
    double back = taxicab_distance(a, b), ahead = taxicab_distance(b, c);

    return fabs(turn(a, b, c)) <= margin * greater(back, ahead) &&
           ((a.x - b.x) * (c.x - b.x) + (a.y - b.y) * (c.y - b.y) > 0 || lesser(back, ahead) <= margin);
}

static void review_blocker(clipper *state, corner *at)
{
    bool is_blocker = !is_convex(at, state->margin);

    /* Clipping a true ear never makes one, but clipping a spike may. */
    state->blockers_are_stale |= is_blocker && !at->is_blocker;
    at->is_blocker = is_blocker;
}

/* Clips a corner, and any spikes that this leaves: rounding decides on which side of each other their edges
   lie, and beside one even a convex corner may be outside. Returns the corner before the gap. */
static corner *clip_with_spikes(clipper *state, corner *ear)
{
    corner *prior = clip(state, ear);

    while (state->size > 3) {
        if (is_spike(prior, state->thinnest))
            prior = clip(state, prior);
        else if (is_spike(prior->next, state->thinnest))
            clip(state, prior->next);
        else
            break;
    }

    review_blocker(state, prior);
    review_blocker(state, prior->next);
    return prior;
}

static corner *clip_first_spikes(clipper *state, corner *at)
{
    for (uint32_t left = state->size; left > 0 && state->size > 3; left--)
        at = (is_spike(at, state->thinnest) ? clip_with_spikes(state, at) : at)->next;

    return at;
}

static bool is_ear(const clipper *state, const corner *at)
{
    return is_convex(at, state->margin) && !is_blocked(state, at);
}

static scree_status clip_loop(loop outline, double thinnest, arena *scratch, index_list *out)
{
    clipper state = {.margin = thinnest,
                     .thinnest = thinnest,
                     .blockers_are_stale = true,
                     .size = outline.size,
                     .out = out};
    uint32_t misses = 0, forced_count = 0;

    TRY(LIST_RESERVE(scratch, out, 3 * (uint64_t)state.size));
    TRY_MEMORY(state.blockers = ARENA_ARRAY(scratch, blocker, state.size));

    corner *at = clip_first_spikes(&state, outline.rightmost);

    while (state.size > 3) {
        if (state.blockers_are_stale && forced_count <= MOST_FORCED_CLIPS)
            TRY(find_blockers(&state, at, scratch));

        if (forced_count > MOST_FORCED_CLIPS || is_ear(&state, at)) {
            /* Passing over a corner clips small ears all round before it makes large ones. */
            at = clip_with_spikes(&state, at)->next->next;
            misses = 0;
        } else if (++misses < state.size) {
            at = at->next;
        } else {
            if (state.margin == 0) {
                at = clip_with_spikes(&state, flattest_corner(at));
                forced_count++;
            }

            state.margin = 0;
            state.blockers_are_stale = true;
            misses = 0;
        }
    }

    clip(&state, at);
    return SCREE_OK;
}

scree_status clip_ears(const loop_edge *edges, uint32_t count, double thinnest, arena *scratch,
                       index_list *corners)
{
    loop_list outlines = {0}, holes = {0};

    TRY(LIST_RESERVE(scratch, corners, 3 * (uint64_t)count));
    TRY(find_loops(edges, count, thinnest, scratch, &outlines, &holes));
    TRY(sort_holes(holes.items, holes.count, scratch));

    for (uint32_t i = 0; i < holes.count; i++)
        TRY(bridge_hole(&outlines, holes.items[i], scratch));

    for (uint32_t i = 0; i < outlines.count; i++)
        TRY(clip_loop(outlines.items[i], thinnest, scratch, corners));

    return SCREE_OK;
}

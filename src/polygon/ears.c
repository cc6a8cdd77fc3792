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

typedef struct corner {
    scree_vec2 at;
    struct corner *prior, *next;
    uint32_t edge;
    bool is_blocker; /* it is not clearly convex, so it may lie inside the triangle of another corner */
} corner;

typedef struct loop {
    corner *rightmost;
    double twice_area;
    uint32_t size;
} loop;

typedef struct blocker {
    scree_vec2 at;
    const corner *source;
} blocker;

typedef struct clipper {
    double margin; /* the least height of an ear, and how far it keeps from blockers */
    blocker *blockers;
    uint32_t blocker_count;
    bool sorted;
    index_list *out;
} clipper;

typedef LIST_OF(loop) loop_list;

static double turn(scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool same_place(scree_vec2 a, scree_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static double taxicab_distance(scree_vec2 a, scree_vec2 b)
{
    return fabs(b.x - a.x) + fabs(b.y - a.y);
}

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
        found.size++;
        at = at->next;
    } while (at != first);

    return found;
}

static scree_status find_loops(const loop_edge *edges, uint32_t count, arena *scratch, loop_list *outlines,
                               loop_list *holes)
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
        loop_list *list = found.twice_area < 0 ? holes : outlines;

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

static scree_status find_blockers(clipper *state, corner *first, uint32_t size, arena *scratch)
{
    corner *at = first;
    state->blocker_count = 0;

    for (uint32_t i = 0; i < size; i++, at = at->next) {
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

static bool is_blocked(const clipper *state, const corner *ear)
{
    scree_vec2 a = ear->prior->at, b = ear->at, c = ear->next->at;
    double margin = state->margin, slack = margin * taxicab_distance(a, c);
    scree_vec2 low = {lesser(a.x, lesser(b.x, c.x)) - margin, lesser(a.y, lesser(b.y, c.y)) - margin};
    scree_vec2 high = {greater(a.x, greater(b.x, c.x)) + margin, greater(a.y, greater(b.y, c.y)) + margin};
    double last_x = state->sorted ? high.x : INFINITY;
    const blocker *end = state->blockers + state->blocker_count;

    for (const blocker *other = first_blocker_from(state, low.x); other < end && other->at.x <= last_x;
         other++) {
        scree_vec2 p = other->at;

        if ((p.x < low.x) | (p.x > high.x) | (p.y < low.y) | (p.y > high.y))
            continue;

        if (turn(c, a, p) >= -slack && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
            other->source->is_blocker && !same_place(p, a) && !same_place(p, b) && !same_place(p, c))
            return true;
    }

    return false;
}

/* Returns the corner after next. Going on from there clips small ears all round before it makes large ones.
 */
static corner *clip(clipper *state, corner *ear)
{
    corner *prior = ear->prior, *next = ear->next;
    uint32_t *triangle = state->out->items + state->out->count;

    triangle[0] = prior->edge;
    triangle[1] = ear->edge;
    triangle[2] = next->edge;
    state->out->count += 3;

    link_corners(prior, next);
    ear->is_blocker = false;
    prior->is_blocker = prior->is_blocker && !is_convex(prior, state->margin);
    next->is_blocker = next->is_blocker && !is_convex(next, state->margin);
    return next->next;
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

/* Rounding decides on which side of each other the two edges of a spike lie, so they go first. */
static corner *clip_spikes(clipper *state, corner *at, uint32_t *size)
{
    for (uint32_t passed = 0; passed<*size && * size> 3;) {
        if (is_spike(at, state->margin)) {
            corner *prior = at->prior;

            clip(state, at);
            at = prior;
            passed = passed > 2 ? passed - 2 : 0;
            (*size)--;
        } else {
            at = at->next;
            passed++;
        }
    }

    return at;
}

static bool is_ear(const clipper *state, const corner *at)
{
    return is_convex(at, state->margin) && !is_blocked(state, at);
}

static scree_status clip_loop(loop outline, double thinnest, arena *scratch, index_list *out)
{
    clipper state = {.margin = thinnest, .out = out};
    corner *at = outline.rightmost;
    uint32_t size = outline.size, misses = 0, forced_count = 0;

    TRY(LIST_RESERVE(scratch, out, 3 * (uint64_t)size));
    TRY_MEMORY(state.blockers = ARENA_ARRAY(scratch, blocker, size));

    at = clip_spikes(&state, at, &size);
    TRY(find_blockers(&state, at, size, scratch));

    while (size > 3) {
        if (forced_count > MOST_FORCED_CLIPS || is_ear(&state, at)) {
            at = clip(&state, at);
            size--;
            misses = 0;
        } else if (++misses < size) {
            at = at->next;
        } else {
            if (state.margin > 0) {
                at = clip_spikes(&state, at, &size);
            } else {
                at = clip(&state, flattest_corner(at));
                size--;
                forced_count++;
            }

            state.margin = 0;
            misses = 0;
            TRY(find_blockers(&state, at, size, scratch));
        }
    }

    clip(&state, at);
    return SCREE_OK;
}

scree_status clip_ears(const loop_edge *edges, uint32_t count, double thinnest, arena *scratch,
                       index_list *corners)
{
    loop_list outlines = {0}, holes = {0};

    TRY(find_loops(edges, count, scratch, &outlines, &holes));
    TRY(sort_holes(holes.items, holes.count, scratch));

    for (uint32_t i = 0; i < holes.count; i++)
        TRY(bridge_hole(&outlines, holes.items[i], scratch));

    for (uint32_t i = 0; i < outlines.count; i++)
        TRY(clip_loop(outlines.items[i], thinnest, scratch, corners));

    return SCREE_OK;
}

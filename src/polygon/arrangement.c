/* Snap rounding (Hobby 1999; Guibas and Marimont 1998).

   The pixel of every end and of every crossing is hot, and each segment is led through the centres of all
   the hot pixels that it meets. Segments may then coincide, but they never cross, and no vertex lands on the
   inside of an edge. It takes one pass, whatever the input. Where every crossing falls on the grid there is
   nothing to round, and nothing moves. */

#include "polygon/arrangement.h"

/* A segment with more hot pixels than this between its ends' columns searches the slabs instead. */
enum {
    LONGEST_SCAN = 96
};

typedef LIST_OF(grid_point) point_list;
typedef LIST_OF(arc) arc_list;

/* A hot pixel, under a key to sort it by. */
typedef struct keyed_pixel {
    int64_t key;
    uint32_t index;
} keyed_pixel;

typedef struct router {
    arena *scratch;
    rounding mode;
    const grid_point *hot;
    uint32_t hot_count;

    /* The hot pixels again, in slabs of about the square root of their number, each sorted by y.
       Built for the first segment that needs them. */
    keyed_pixel *slabs;
    uint32_t slab_size;

    keyed_pixel *stops; /* of the current segment */
    uint32_t stop_count;
    arc_list arcs;
} router;

static bool segment_precedes(const segment *a, const segment *b)
{
    if (same_point(a->line.from, b->line.from))
        return point_precedes(&a->line.to, &b->line.to);

    return point_precedes(&a->line.from, &b->line.from);
}

static bool arc_precedes(const arc *a, const arc *b)
{
    return a->first == b->first ? orientation(a->line.from, a->line.to, b->line.to) > 0 : a->first < b->first;
}

static bool key_precedes(const keyed_pixel *a, const keyed_pixel *b)
{
    return a->key < b->key;
}

DEFINE_SORT(sort_segments, segment, segment_precedes)
DEFINE_SORT(sort_arcs, arc, arc_precedes)
DEFINE_SORT(sort_points, grid_point, point_precedes)
DEFINE_SORT(sort_pixels, keyed_pixel, key_precedes)

scree_status add_region_segments(segment_list *segments, region area, arena *scratch)
{
    TRY(LIST_RESERVE(scratch, segments, area.count));

    for (uint32_t i = 0; i < area.count; i++)
        segments->items[segments->count++] = (segment){.line = area.edges[i], .settled = true};

    return SCREE_OK;
}

scree_status add_winding_segment(segment_list *segments, grid_point from, grid_point to, arena *scratch)
{
    segment side = {.line = edge_between(from, to, 0, 0), .winding = point_precedes(&from, &to) ? 1 : -1};
    return same_point(from, to) ? SCREE_OK : LIST_PUSH(scratch, segments, side);
}

/* If both have the same ends, adds the second's change of label to the first. */
static bool absorb(edge *line, const edge *other)
{
    if (!same_point(line->from, other->from) || !same_point(line->to, other->to))
        return false;

    line->left ^= other->left;
    line->right ^= other->right;
    return true;
}

/* Repeats would otherwise multiply every crossing. */
static void merge_repeated_segments(segment_list *segments)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < segments->count; i++) {
        const segment *next = &segments->items[i];

        if (kept > 0 && absorb(&segments->items[kept - 1].line, &next->line)) {
            segments->items[kept - 1].winding += next->winding;
            segments->items[kept - 1].settled |= next->settled;
        } else {
            segments->items[kept++] = *next;
        }
    }

    segments->count = kept;
}

static void merge_repeated_arcs(arc_list *arcs)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < arcs->count; i++) {
        if (kept > 0 && absorb(&arcs->items[kept - 1].line, &arcs->items[i].line))
            arcs->items[kept - 1].winding += arcs->items[i].winding;
        else
            arcs->items[kept++] = arcs->items[i];
    }

    arcs->count = kept;
}

/* For each segment, the index of the next one that is not settled, or else their count. */
static uint32_t *link_unsettled(const segment_list *segments, arena *scratch)
{
    uint32_t *links = ARENA_ARRAY(scratch, uint32_t, segments->count);

    for (uint32_t i = segments->count, next = i; links && i-- > 0;) {
        links[i] = next;
        next = segments->items[i].settled ? next : i;
    }

    return links;
}

/* Tests each segment against the later ones that start before it ends. A settled one steps over the other
   settled ones, so that a bundle of long edges does not cost its square. Sets `needed` to MAY_ROUND if a
   crossing falls between grid points. */
static scree_status add_crossings(const segment_list *segments, arena *scratch, point_list *hot,
                                  rounding *needed)
{
    const segment *items = segments->items;
    const uint32_t *next_unsettled = link_unsettled(segments, scratch);
    TRY_MEMORY(next_unsettled);

    for (uint32_t i = 0; i < segments->count; i++) {
        grid_point a = items[i].line.from, b = items[i].line.to;
        grid_box around = box_around(a, b);

        for (uint32_t j = i;;) {
            j = items[i].settled ? next_unsettled[j] : j + 1;

            if (j == segments->count || items[j].line.from.x >= b.x)
                break;

            grid_point p = items[j].line.from, q = items[j].line.to;
            bool apart = (max_int(p.y, q.y) <= around.min.y) | (min_int(p.y, q.y) >= around.max.y);

            if (apart || !segments_cross(a, b, p, q))
                continue;

            grid_point pixel = crossing_pixel(a, b, orientation(p, q, a), orientation(p, q, b));
            TRY(LIST_PUSH(scratch, hot, pixel));

            if (orientation(a, b, pixel) != 0 || orientation(p, q, pixel) != 0)
                *needed = MAY_ROUND;
        }
    }

    return SCREE_OK;
}

static scree_status find_hot_pixels(const segment_list *segments, rounding mode, arena *scratch,
                                    arrangement *plane, rounding *needed)
{
    uint32_t count = segments->count;
    point_list unsorted = {0};

    TRY(LIST_RESERVE(scratch, &unsorted, 2 * (uint64_t)count));

    for (uint32_t i = 0; i < count; i++) {
        unsorted.items[i] = segments->items[i].line.from;
        unsorted.items[count + i] = segments->items[i].line.to;
    }

    unsorted.count = 2 * count;

    if (mode == MAY_ROUND)
        TRY(add_crossings(segments, scratch, &unsorted, needed));

    grid_point *hot = ARENA_ARRAY(scratch, grid_point, unsorted.count);
    TRY_MEMORY(hot);

    /* The first points are in order already. */
    TRY(sort_points(unsorted.items + count, unsorted.count - count, scratch));
    sort_points_merge(unsorted.items, count, unsorted.items + count, unsorted.count - count, hot);

    uint32_t kept = unsorted.count > 0;

    for (uint32_t i = 1; i < unsorted.count; i++) {
        hot[kept] = hot[i];
        kept += !same_point(hot[kept], hot[kept - 1]);
    }

    plane->points = hot;
    plane->point_count = kept;
    return SCREE_OK;
}

/* Notes a hot pixel if the segment has to stop there, keyed by its place along the segment. */
static void consider_stop(router *routes, const edge *line, uint32_t index)
{
    grid_point pixel = routes->hot[index];

    if (!segment_meets_pixel(line->from, line->to, pixel))
        return;

    if (routes->mode == KEEP_EXACT && orientation(line->from, line->to, pixel) != 0)
        return;

    if (line->to.y < line->from.y)
        pixel.y = -pixel.y;

    routes->stops[routes->stop_count++] = (keyed_pixel){point_key(pixel), index};
}

static uint32_t slab_end(const router *routes, uint32_t start)
{
    return routes->hot_count - start < routes->slab_size ? routes->hot_count : start + routes->slab_size;
}

static scree_status build_slabs(router *routes)
{
    routes->slab_size = (uint32_t)2 << (highest_bit(routes->hot_count) / 2);
    routes->slabs = ARENA_ARRAY(routes->scratch, keyed_pixel, routes->hot_count);
    TRY_MEMORY(routes->slabs);

    for (uint32_t i = 0; i < routes->hot_count; i++)
        routes->slabs[i] = (keyed_pixel){routes->hot[i].y, i};

    for (uint32_t start = 0; start < routes->hot_count; start += routes->slab_size)
        TRY(sort_pixels(routes->slabs + start, slab_end(routes, start) - start, routes->scratch));

    return SCREE_OK;
}

/* The segment's height at x, to well within a step, held between its ends. */
static int64_t height_near(const edge *line, int32_t x)
{
    if (x < line->from.x)
        return line->from.y;

    if (x >= line->to.x)
        return line->to.y;

    double along = ((double)x - line->from.x) / ((double)line->to.x - line->from.x);
    return (int64_t)(line->from.y + along * ((double)line->to.y - line->from.y));
}

static void search_slab(router *routes, const edge *line, uint32_t start)
{
    enum {
        MARGIN = 2
    };

    uint32_t end = slab_end(routes, start);
    int64_t entry = height_near(line, routes->hot[start].x - 1);
    int64_t leaving = height_near(line, routes->hot[end - 1].x + 1);
    int64_t lowest = (entry < leaving ? entry : leaving) - MARGIN;
    int64_t highest = (entry < leaving ? leaving : entry) + MARGIN;

    for (uint32_t beyond = end; start < beyond;) {
        uint32_t middle = start + (beyond - start) / 2;

        if (routes->slabs[middle].key < lowest)
            start = middle + 1;
        else
            beyond = middle;
    }

    for (; start < end && routes->slabs[start].key <= highest; start++)
        consider_stop(routes, line, routes->slabs[start].index);
}

/* `first` is the first hot pixel in the column where the segment starts. */
static scree_status find_stops(router *routes, const edge *line, uint32_t first)
{
    const grid_point *hot = routes->hot;
    routes->stop_count = 0;

    if (routes->hot_count - first <= LONGEST_SCAN || hot[first + LONGEST_SCAN].x > line->to.x) {
        for (uint32_t i = first; i < routes->hot_count && hot[i].x <= line->to.x; i++)
            consider_stop(routes, line, i);
    } else {
        if (!routes->slabs)
            TRY(build_slabs(routes));

        uint32_t start = first & ~(routes->slab_size - 1);

        for (; start < routes->hot_count && hot[start].x <= line->to.x; start += routes->slab_size)
            search_slab(routes, line, start);
    }

    return sort_pixels(routes->stops, routes->stop_count, routes->scratch);
}

static scree_status add_arcs_between_stops(router *routes, const segment *source)
{
    TRY(LIST_RESERVE(routes->scratch, &routes->arcs, routes->stop_count));

    for (uint32_t i = 1; i < routes->stop_count; i++) {
        uint32_t a = routes->stops[i - 1].index, b = routes->stops[i].index;

        routes->arcs.items[routes->arcs.count++] = (arc){
            .line = edge_between(routes->hot[a], routes->hot[b], source->line.left, source->line.right),
            .winding = a < b ? source->winding : -source->winding,
            .first = a < b ? a : b,
            .last = a < b ? b : a,
        };
    }

    return SCREE_OK;
}

scree_status arrange(segment_list *segments, rounding mode, arena *scratch, arrangement *result)
{
    router routes = {.scratch = scratch, .mode = KEEP_EXACT};

    TRY(sort_segments(segments->items, segments->count, scratch));
    merge_repeated_segments(segments);
    TRY(find_hot_pixels(segments, mode, scratch, result, &routes.mode));

    routes.hot = result->points;
    routes.hot_count = result->point_count;

    TRY_MEMORY(routes.stops = ARENA_ARRAY(scratch, keyed_pixel, routes.hot_count));
    TRY(LIST_RESERVE(scratch, &routes.arcs, (uint64_t)segments->count + routes.hot_count / 2));

    for (uint32_t i = 0, first = 0; i < segments->count; i++) {
        const segment *source = &segments->items[i];

        while (routes.hot[first].x < source->line.from.x)
            first++;

        TRY(find_stops(&routes, &source->line, first));
        TRY(add_arcs_between_stops(&routes, source));
    }

    TRY(sort_arcs(routes.arcs.items, routes.arcs.count, scratch));
    merge_repeated_arcs(&routes.arcs);

    result->arcs = routes.arcs.items;
    result->arc_count = routes.arcs.count;
    return SCREE_OK;
}

/* Every operation here takes the same road: arrange all the segments, label the faces in one sweep,
   and keep the arcs that still part two labels. */

#include "polygon/overlay.h"

#include "polygon/bend.h"

/* In steps. A shorter edge has too little direction to tell whether a side retraces it or just passes by. */
enum {
    SHORTEST_RETRACED_EDGE = 32
};

/* A vertex at which a side of the shape has to stop, and how far along the side that is. */
typedef struct stop {
    int64_t progress;
    grid_point point;
} stop;

typedef struct shape_layer {
    arena *scratch;
    segment_list *segments;
    grid_box box;
    edge_list cut_edges; /* the region's inner edges that end on its frame */
    LIST_OF(stop) stops;
} shape_layer;

static bool stop_precedes(const stop *a, const stop *b)
{
    return a->progress < b->progress;
}

DEFINE_SORT(sort_stops, stop, stop_precedes)

static scree_status add_stop(shape_layer *layer, grid_point from, grid_point to, grid_point point)
{
    bool is_steep = magnitude((int64_t)to.y - from.y) > magnitude((int64_t)to.x - from.x);
    int64_t start = is_steep ? from.y : from.x, end = is_steep ? to.y : to.x,
            at = is_steep ? point.y : point.x;

    if (box_surrounds(layer->box, point) || (at - start) * (end - at) <= 0)
        return SCREE_OK;

    return LIST_PUSH(layer->scratch, &layer->stops, (stop){magnitude(at - start), point});
}

static bool could_end_stretch(const shape_layer *layer, grid_point from, grid_point to, grid_point point)
{
    return !box_surrounds(layer->box, point) || same_point(point, from) || same_point(point, to);
}

/* A side that retraces an edge which splits have cut goes through the same points of the frame, or else a
   shape that was added and taken away again would leave hairlines. Splits never move a level, an upright or
   an exactly diagonal edge. */
static scree_status add_side(shape_layer *layer, grid_point from, grid_point to)
{
    int64_t run = magnitude((int64_t)to.x - from.x), rise = magnitude((int64_t)to.y - from.y);
    uint32_t candidate_count = run == 0 || rise == 0 || run == rise ? 0 : layer->cut_edges.count;

    layer->stops.count = 0;

    for (uint32_t i = 0; i < candidate_count; i++) {
        const edge *line = &layer->cut_edges.items[i];

        if (within_drift(orientation(from, to, line->from), orientation(from, to, line->to), run + rise) &&
            could_end_stretch(layer, from, to, line->from) && could_end_stretch(layer, from, to, line->to)) {
            TRY(add_stop(layer, from, to, line->from));
            TRY(add_stop(layer, from, to, line->to));
        }
    }

    TRY(sort_stops(layer->stops.items, layer->stops.count, layer->scratch));

    for (uint32_t i = 0; i < layer->stops.count; i++) {
        TRY(add_winding_segment(layer->segments, from, layer->stops.items[i].point, layer->scratch));
        from = layer->stops.items[i].point;
    }

    return add_winding_segment(layer->segments, from, to, layer->scratch);
}

static scree_status add_shape_segments(segment_list *segments, const shape *figure, region area,
                                       arena *scratch)
{
    shape_layer layer = {scratch, segments, .box = {area.edges[0].from, area.edges[area.count - 1].to}};
    const grid_point *ring = figure->points;

    for (const edge *line = area.edges; line < area.edges + area.count; line++) {
        bool is_cut = !box_surrounds(layer.box, line->from) || !box_surrounds(layer.box, line->to);

        if (is_cut && !is_on_frame(line) && taxicab_length(line->from, line->to) >= SHORTEST_RETRACED_EDGE)
            TRY(LIST_PUSH(scratch, &layer.cut_edges, *line));
    }

    for (uint32_t r = 0; r < figure->ring_count; r++) {
        uint32_t size = figure->ring_sizes[r];

        for (uint32_t i = 0, before = size - 1; i < size; before = i++)
            TRY(add_side(&layer, ring[before], ring[i]));

        ring += size;
    }

    return SCREE_OK;
}

static label apply_rule(label_rule rule, const shape *figure, int32_t winding, label face)
{
    return winding_is_inside(figure->fill_rule, winding) ? rule.inside[face] : rule.outside[face];
}

scree_status region_overlay(region area, const shape *figure, label_rule rule, arena *scratch, tally *changes,
                            region *result)
{
    segment_list segments = {0};
    arrangement plane;
    uint32_t *right_faces;

    TRY(LIST_RESERVE(scratch, &segments, (uint64_t)area.count + figure->point_count));
    TRY(add_region_segments(&segments, area, scratch));
    TRY(add_shape_segments(&segments, figure, area, scratch));
    TRY(arrange_and_label(&segments, MAY_ROUND, scratch, &plane, &right_faces));

    for (uint32_t i = 0; i < plane.arc_count; i++) {
        arc *current = &plane.arcs[i];
        int32_t right_winding = resolve_winding(&plane, right_faces, i);

        relabel_edge(&current->line, apply_rule(rule, figure, current->winding, current->line.left),
                     apply_rule(rule, figure, right_winding, current->line.right), changes);
    }

    return box_is_empty(changes->bounds) ? SCREE_OK : straighten(&plane, MAY_ROUND, scratch, result);
}

scree_status region_relabel(region area, const label *table, arena *scratch, tally *changes, region *result)
{
    edge *edges = ARENA_ARRAY(scratch, edge, area.count);
    uint32_t count = 0;
    bool inner_edge_remains = false;
    TRY_MEMORY(edges);

    for (uint32_t i = 0; i < area.count; i++) {
        edge *line = &edges[count];

        *line = area.edges[i];
        relabel_edge(line, table[line->left], table[line->right], changes);
        count += line->left != line->right;
        inner_edge_remains |= line->left != line->right && !is_on_frame(line);
    }

    *result = (region){edges, count};

    if (count == area.count)
        return SCREE_OK;

    if (!inner_edge_remains)
        return join_frame_edges(edges, count, scratch, result);

    /* Edges have gone and others remain, which may leave bends to straighten. */
    for (uint32_t i = 0; i < area.count; i++) {
        edges[i] = area.edges[i];
        edges[i].left = table[edges[i].left];
        edges[i].right = table[edges[i].right];
    }

    return region_join(&(region){edges, area.count}, 1, MAY_ROUND, scratch, result);
}

scree_status region_join(const region *parts, uint32_t count, rounding mode, arena *scratch, region *result)
{
    segment_list segments = {0};
    arrangement plane;
    uint32_t *right_faces;
    uint64_t total = 0;

    for (uint32_t i = 0; i < count; i++)
        total += parts[i].count;

    TRY(LIST_RESERVE(scratch, &segments, total));

    for (uint32_t i = 0; i < count; i++)
        TRY(add_region_segments(&segments, parts[i], scratch));

    TRY(arrange_and_label(&segments, KEEP_EXACT, scratch, &plane, &right_faces));
    return straighten(&plane, mode, scratch, result);
}

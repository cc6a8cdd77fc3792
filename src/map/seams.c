/* Laying a chunk's spans against those of its neighbours. */

#include "map/seams.h"

typedef LIST_OF(span) span_list;

static bool side_has_solid(const map_chunk *chunk, cell_side side)
{
    const span *spans = chunk_spans(chunk, side);
    uint32_t labels = 0;

    for (uint32_t i = 0; i < chunk_span_count(chunk, side); i++)
        labels |= spans[i].inside;

    return is_solid((label)labels);
}

/* The spans that one of the leaves across a side shows to it. Empty leaves in a row make one span. */
static inline uint32_t far_spans(const node_list *neighbours, uint32_t index, cell_side side, span *storage,
                                 const span **spans)
{
    const map_node *neighbour = neighbours->items[index];
    cell_side facing = (cell_side)(side ^ 1);

    if (neighbour->chunk) {
        *spans = chunk_spans(neighbour->chunk, facing);
        return chunk_span_count(neighbour->chunk, facing);
    }

    *storage = (span){along_side(side, neighbour->corner), LABEL_EMPTY};
    *spans = storage;
    return index > 0 && neighbours->items[index - 1]->chunk;
}

/* All the spans across a side, between one that starts before the grid and one that starts beyond it. */
static scree_status gather_far_spans(const map_node *leaf, cell_side side, arena *scratch, span_list *far)
{
    node_list neighbours = {0};

    TRY(tree_neighbours(leaf, side, PUBLISHED, scratch, &neighbours));
    TRY(LIST_PUSH(scratch, far, (span){INT32_MIN, LABEL_EMPTY}));

    for (uint32_t i = 0; i < neighbours.count; i++) {
        span storage;
        const span *spans;
        uint32_t count = far_spans(&neighbours, i, side, &storage, &spans);

        for (uint32_t j = 0; j < count; j++)
            TRY(LIST_PUSH(scratch, far, spans[j]));
    }

    return LIST_PUSH(scratch, far, (span){INT32_MAX, LABEL_EMPTY});
}

static edge edge_on_side(grid_box cell, cell_side side, int32_t start, int32_t end, label inside,
                         label beyond)
{
    switch (side) {
    case SIDE_LEFT:
        return (edge){{cell.min.x, start}, {cell.min.x, end}, beyond, inside};
    case SIDE_RIGHT:
        return (edge){{cell.max.x, start}, {cell.max.x, end}, inside, beyond};
    case SIDE_BOTTOM:
        return (edge){{start, cell.min.y}, {end, cell.min.y}, inside, beyond};
    default:
        return (edge){{start, cell.max.y}, {end, cell.max.y}, beyond, inside};
    }
}

scree_status add_seam_edges(const map_node *leaf, cell_side side, arena *scratch, edge_list *edges)
{
    if (!side_has_solid(leaf->chunk, side))
        return SCREE_OK;

    const span *own = chunk_spans(leaf->chunk, side);
    uint32_t own_count = chunk_span_count(leaf->chunk, side);
    grid_box cell = node_cell(leaf);
    span_list far = {0};

    TRY(gather_far_spans(leaf, side, scratch, &far));
    TRY(LIST_RESERVE(scratch, edges, (uint64_t)own_count + far.count));

    const span *beyond = far.items;

    for (uint32_t i = 0; i < own_count; i++) {
        int32_t end = i + 1 < own_count ? own[i + 1].start : along_side(side, cell.max);

        for (int32_t start = own[i].start; is_solid((label)own[i].inside) && start < end;) {
            while (beyond[1].start <= start)
                beyond++;

            int32_t stop = min_int(end, beyond[1].start);

            edges->items[edges->count++] =
                edge_on_side(cell, side, start, stop, (label)own[i].inside, (label)beyond->inside);
            start = stop;
        }
    }

    return SCREE_OK;
}

/* Cuts a solid span at a vertex inside it, given the last such vertex on this side. */
static scree_status add_stitch(const map_node *leaf, cell_side side, const span *own, int32_t vertex,
                               int32_t last_vertex, arena *scratch, edge_list *pieces)
{
    grid_box cell = node_cell(leaf);
    bool is_last = own + 1 == chunk_spans(leaf->chunk, side) + chunk_span_count(leaf->chunk, side);
    int32_t start = max_int(own->start, last_vertex);
    int32_t end = is_last ? along_side(side, cell.max) : own[1].start;

    TRY(LIST_RESERVE(scratch, pieces, 2));

    pieces->count -= start > own->start;
    pieces->items[pieces->count++] =
        edge_on_side(cell, side, start, vertex, (label)own->inside, LABEL_OUTSIDE);
    pieces->items[pieces->count++] = edge_on_side(cell, side, vertex, end, (label)own->inside, LABEL_OUTSIDE);
    return SCREE_OK;
}

/* Appends the pieces of those solid spans of one side that have a neighbour's vertex inside them. */
static scree_status stitch_side(const map_node *leaf, cell_side side, tree_view view, arena *scratch,
                                edge_list *pieces)
{
    if (!side_has_solid(leaf->chunk, side))
        return SCREE_OK;

    const span *own = chunk_spans(leaf->chunk, side), *last = own + chunk_span_count(leaf->chunk, side) - 1;
    int32_t end = along_side(side, node_cell(leaf).max), last_vertex = INT32_MIN;
    map_node *storage[USUAL_NEIGHBOUR_COUNT];
    node_list neighbours = LIST_IN(storage);

    TRY(tree_neighbours(leaf, side, view, scratch, &neighbours));

    for (uint32_t i = 0; i < neighbours.count; i++) {
        span empty;
        const span *far;

        for (uint32_t left = far_spans(&neighbours, i, side, &empty, &far); left > 0; left--, far++) {
            while (own < last && own[1].start <= far->start)
                own++;

            if ((own->start < far->start) & (far->start < end) & is_solid((label)own->inside)) {
                TRY(add_stitch(leaf, side, own, far->start, last_vertex, scratch, pieces));
                last_vertex = far->start;
            }
        }
    }

    return SCREE_OK;
}

/* Copies the edges that border solid, with the sorted pieces in place of those that they were cut from. */
static edge *copy_outline(region area, region pieces, edge *outline)
{
    const edge *line = area.edges, *end = area.edges + area.count;

    for (const edge *piece = pieces.edges; piece < pieces.edges + pieces.count; piece++) {
        for (; line < end && edge_precedes(line, piece); line++) {
            *outline = *line;
            outline += borders_solid(line);
        }

        /* An edge sorts level with the first of its pieces. */
        line += line < end && !edge_precedes(piece, line);
        *outline++ = *piece;
    }

    for (; line < end; line++) {
        *outline = *line;
        outline += borders_solid(line);
    }

    return outline;
}

scree_status stitched_region(const map_node *leaf, arena *scratch, region *result)
{
    region area = chunk_region(leaf->chunk);
    edge storage[USUAL_NEIGHBOUR_COUNT];
    edge_list pieces = LIST_IN(storage);

    for (int side = 0; side < SIDE_COUNT; side++)
        TRY(stitch_side(leaf, (cell_side)side, STAGED, scratch, &pieces));

    TRY(sort_edges(pieces.items, pieces.count, scratch));

    edge *outline = ARENA_ARRAY(scratch, edge, (uint64_t)area.count + pieces.count);
    TRY_MEMORY(outline);

    edge *end = copy_outline(area, region_of_list(&pieces), outline);
    *result = (region){outline, (uint32_t)(end - outline)};
    return SCREE_OK;
}

scree_status seam_has_changed(const map_node *leaf, cell_side side, arena *scratch, bool *changed)
{
    edge_list before = {0}, after = {0};

    TRY(stitch_side(leaf, side, PUBLISHED, scratch, &before));
    TRY(stitch_side(leaf, side, STAGED, scratch, &after));

    *changed = before.count != after.count ||
               (after.count > 0 && memcmp(before.items, after.items, after.count * sizeof(edge)) != 0);
    return SCREE_OK;
}

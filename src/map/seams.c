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

/* The spans across a side, from the start of the first neighbour. A last one starts beyond the grid. */
static scree_status gather_far_spans(const map_node *leaf, cell_side side, tree_view view, arena *scratch,
                                     span_list *far)
{
    cell_side facing = (cell_side)(side ^ 1);
    node_list neighbours = {0};
    bool after_chunk = false;

    TRY(tree_neighbours(leaf, side, view, scratch, &neighbours));
    TRY(LIST_PUSH(scratch, far, (span){INT32_MIN, LABEL_EMPTY}));

    for (uint32_t i = 0; i < neighbours.count; i++) {
        const map_chunk *chunk = neighbours.items[i]->chunk;

        if (chunk) {
            const span *spans = chunk_spans(chunk, facing);
            uint32_t count = chunk_span_count(chunk, facing);

            TRY(LIST_RESERVE(scratch, far, count));

            for (uint32_t j = 0; j < count; j++)
                far->items[far->count++] = spans[j];
        } else if (after_chunk) {
            TRY(LIST_PUSH(scratch, far, (span){along_side(side, neighbours.items[i]->corner), LABEL_EMPTY}));
        }

        after_chunk = chunk != NULL;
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

scree_status add_seam_edges(const map_node *leaf, cell_side side, tree_view view, seam_labels labels,
                            arena *scratch, edge_list *edges)
{
    if (!side_has_solid(leaf->chunk, side))
        return SCREE_OK;

    const span *own = chunk_spans(leaf->chunk, side);
    uint32_t own_count = chunk_span_count(leaf->chunk, side);
    grid_box cell = node_cell(leaf);
    span_list far = {0};

    TRY(gather_far_spans(leaf, side, view, scratch, &far));
    TRY(LIST_RESERVE(scratch, edges, (uint64_t)own_count + far.count));

    const span *beyond = far.items;

    for (uint32_t i = 0; i < own_count; i++) {
        int32_t end = i + 1 < own_count ? own[i + 1].start : along_side(side, cell.max);

        for (int32_t start = own[i].start; is_solid((label)own[i].inside) && start < end;) {
            while (beyond[1].start <= start)
                beyond++;

            int32_t stop = min_int(end, beyond[1].start);
            label far_label = labels == LABEL_AS_NEIGHBOUR ? (label)beyond->inside : LABEL_OUTSIDE;

            edges->items[edges->count++] =
                edge_on_side(cell, side, start, stop, (label)own[i].inside, far_label);
            start = stop;
        }
    }

    return SCREE_OK;
}

scree_status stitched_region(const map_node *leaf, arena *scratch, region *result)
{
    region area = chunk_region(leaf->chunk);
    edge_list seams = {0};

    TRY(LIST_RESERVE(scratch, &seams, area.count));

    for (int side = 0; side < SIDE_COUNT; side++)
        TRY(add_seam_edges(leaf, (cell_side)side, STAGED, LABEL_AS_OUTSIDE, scratch, &seams));

    TRY(sort_edges(seams.items, seams.count, scratch));

    uint32_t count = chunk_inner_edge_count(leaf->chunk) + seams.count;
    uint32_t *frame = ARENA_ARRAY(scratch, uint32_t, (uint64_t)area.count + 1);
    edge *edges = ARENA_ARRAY(scratch, edge, count);
    TRY_MEMORY(frame);
    TRY_MEMORY(edges);

    frame[find_frame_edges(area, frame)] = NO_INDEX;
    replace_edges(area, frame, region_of_list(&seams), edges);
    *result = (region){edges, count};
    return SCREE_OK;
}

scree_status seam_has_changed(const map_node *leaf, cell_side side, arena *scratch, bool *changed)
{
    edge_list before = {0}, after = {0};

    TRY(add_seam_edges(leaf, side, PUBLISHED, LABEL_AS_OUTSIDE, scratch, &before));
    TRY(add_seam_edges(leaf, side, STAGED, LABEL_AS_OUTSIDE, scratch, &after));

    *changed = before.count != after.count ||
               (after.count > 0 && memcmp(before.items, after.items, after.count * sizeof(edge)) != 0);
    return SCREE_OK;
}

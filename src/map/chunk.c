/* Packing a region into a chunk, with an index of its frame. */

#include "map/chunk.h"

scree_status chunk_create(heap *memory, region area, grid_box cell, map_chunk **result)
{
    uint32_t span_counts[SIDE_COUNT] = {0};
    uint32_t inner_ends = 0, span_count = 0;
    label all_labels = 0;

    for (const edge *line = area.edges; line < area.edges + area.count; line++) {
        all_labels |= line->left | line->right;
        inner_ends += (uint32_t)box_surrounds(cell, line->from) + box_surrounds(cell, line->to);

        if (is_on_frame(line)) {
            span_counts[side_of_frame_edge(line)]++;
            span_count++;
        }
    }

    *result = NULL;

    if (!is_solid(all_labels))
        return SCREE_OK;

    map_chunk *chunk = heap_allocate(memory, 1,
                                     sizeof(map_chunk) + (uint64_t)area.count * sizeof(edge) +
                                         (uint64_t)span_count * sizeof(span));
    TRY_MEMORY(chunk);

    shared_store(&chunk->references, 1);
    chunk->edge_count = area.count;
    chunk->inner_vertex_count = inner_ends / 2;
    chunk->first_spans[0] = 0;
    memcpy(chunk->edges, area.edges, area.count * sizeof(edge));

    span *next_spans[SIDE_COUNT];

    for (int side = 0; side < SIDE_COUNT; side++) {
        next_spans[side] = (span *)(void *)(chunk->edges + area.count) + chunk->first_spans[side];
        chunk->first_spans[side + 1] = chunk->first_spans[side] + span_counts[side];
    }

    for (const edge *line = area.edges; line < area.edges + area.count; line++) {
        if (is_on_frame(line)) {
            cell_side side = side_of_frame_edge(line);
            *next_spans[side]++ = (span){along_side(side, line->from), line->left | line->right};
        }
    }

    *result = chunk;
    return SCREE_OK;
}

bool chunks_share_side(const map_chunk *a, const map_chunk *b, cell_side side)
{
    if (!a || !b)
        return a == b;

    uint32_t count = chunk_span_count(a, side);

    return count == chunk_span_count(b, side) &&
           memcmp(chunk_spans(a, side), chunk_spans(b, side), count * sizeof(span)) == 0;
}

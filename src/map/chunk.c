/* Packing a region into a chunk, with an index of its frame. */

#include "map/chunk.h"

static void index_frame(map_chunk *chunk, const edge *edges, const uint32_t *frame, uint32_t frame_count)
{
    uint32_t next_spans[SIDE_COUNT] = {0};

    for (uint32_t i = 0; i < frame_count; i++)
        next_spans[side_of_frame_edge(&edges[frame[i]])]++;

    chunk->first_spans[0] = 0;

    for (int side = 0; side < SIDE_COUNT; side++) {
        chunk->first_spans[side + 1] = chunk->first_spans[side] + next_spans[side];
        next_spans[side] = chunk->first_spans[side];
    }

    for (uint32_t i = 0; i < frame_count; i++) {
        const edge *line = &edges[frame[i]];
        cell_side side = side_of_frame_edge(line);

        chunk->spans[next_spans[side]++] = (span){along_side(side, line->from), line->left | line->right};
    }
}

scree_status chunk_create(region area, arena *scratch, map_chunk **result)
{
    uint32_t *frame = ARENA_ARRAY(scratch, uint32_t, area.count);
    TRY_MEMORY(frame);

    uint32_t frame_count = find_frame_edges(area, frame);
    *result = NULL;

    if (frame_count == area.count && !borders_solid(&area.edges[0]))
        return SCREE_OK;

    uint64_t size =
        sizeof(map_chunk) + (uint64_t)frame_count * sizeof(span) + (uint64_t)area.count * sizeof(edge);
    map_chunk *chunk = heap_allocate(scratch->memory, 1, size);
    TRY_MEMORY(chunk);

    shared_store(&chunk->references, 1);
    chunk->edge_count = area.count;
    index_frame(chunk, area.edges, frame, frame_count);
    memcpy(chunk->spans + frame_count, area.edges, area.count * sizeof(edge));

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

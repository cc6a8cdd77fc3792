/* A changed chunk gets new ranges, away from its neighbours', and each gap costs a draw. So the triangles of
   a batch at rest are copied together again. The GPU does that, and since the vertices stay where they are
   the indices still hold, and nothing is uploaded. */

#include "render/batch/upkeep.h"

#include "gpu/barriers.h"
#include "render/batch/state.h"

/* In one frame, give or take a batch or a chunk. */
enum {
    COPIED_BYTES = 1 << 20,
    MOVED_BYTES = 1 << 19,
};

typedef struct upkeep {
    geometry_pool *geometry;
    VkCommandBuffer commands;
    uint64_t copied_bytes, moved_bytes;
} upkeep;

/* The ranges that a batch has in one layer and page. */
typedef struct range_row {
    pool_page *page;
    taken_range *ranges[BATCH_CHUNKS];
    uint32_t count;
} range_row;

static bool has_gaps(const range_row *row)
{
    for (uint32_t i = 1; i < row->count; i++)
        if (row->ranges[i]->offset != row->ranges[i - 1]->offset + row->ranges[i - 1]->size)
            return true;

    return false;
}

/* Without room in the page it does nothing, and the row is drawn as it lies. */
static void close_gaps(upkeep *work, const range_row *row)
{
    VkBufferCopy copies[BATCH_CHUNKS];
    uint32_t total = 0, count = 0;

    for (uint32_t i = 0; i < row->count; i++)
        total += (uint32_t)row->ranges[i]->size;

    taken_range rest = geometry_pool_take_triangles(work->geometry, row->page, total);

    for (; count < row->count && rest.size > 0; count++) {
        taken_range *old = row->ranges[count];
        taken_range next =
            geometry_pool_split_triangles(work->geometry, row->page, &rest, (uint32_t)old->size);

        if (next.size == 0)
            break;

        copies[count] = (VkBufferCopy){.srcOffset = old->offset * TRIANGLE_SIZE,
                                       .dstOffset = next.offset * TRIANGLE_SIZE,
                                       .size = next.size * TRIANGLE_SIZE};
        work->copied_bytes += copies[count].size;

        geometry_pool_retire(work->geometry, row->page, STORE_TRIANGLES, old);
        *old = next;
    }

    geometry_pool_retire(work->geometry, row->page, STORE_TRIANGLES, &rest);

    VkBuffer buffer = row->page->buffers[STORE_TRIANGLES].handle;

    if (count > 0)
        vkCmdCopyBuffer(work->commands, buffer, buffer, count, copies);
}

static void tidy_layer(upkeep *work, chunk_grouping *grouping, const chunk_batch *batch, triangle_layer layer)
{
    bool is_done[BATCH_CHUNKS] = {0};

    for (uint32_t first = 0; first < batch->count; first++) {
        if (is_done[first])
            continue;

        range_row row = {.page = grouping->chunks[batch->members[first]].resident.page};

        for (uint32_t i = first; i < batch->count; i++) {
            resident_mesh *resident = &grouping->chunks[batch->members[i]].resident;

            if (resident->page == row.page && resident->triangles[layer].size > 0) {
                row.ranges[row.count++] = &resident->triangles[layer];
                is_done[i] = true;
            }
        }

        if (has_gaps(&row))
            close_gaps(work, &row);
    }
}

static void tidy_batches(upkeep *work, chunk_grouping *grouping)
{
    for (uint32_t i = 0; i < grouping->batch_count; i++) {
        chunk_batch *batch = grouping->batches[i];

        if (batch->has_changed) {
            batch->has_changed = false;
            batch->frames_left = FRAMES_TO_REST;
        } else if (batch->frames_left > 1) {
            batch->frames_left--;
        } else if (batch->frames_left == 1 && work->copied_bytes < COPIED_BYTES) {
            batch->frames_left = 0;
            tidy_layer(work, grouping, batch, LAYER_OPAQUE);
            tidy_layer(work, grouping, batch, LAYER_TRANSLUCENT);
        }
    }
}

/* Their indices change with the page, so they are packed again. */
static scree_status move_chunks_out(upkeep *work, world_batches *batches, scree_error *error)
{
    for (uint32_t i = 0; i < batches->grouping.chunk_capacity && work->moved_bytes < MOVED_BYTES; i++) {
        const batched_chunk *chunk = &batches->grouping.chunks[i];

        if (chunk->resident.page == work->geometry->draining && !chunk->is_waiting) {
            work->moved_bytes += resident_bytes(&chunk->resident);
            TRY(upload_chunk(batches, i, error));
        }
    }

    return SCREE_OK;
}

scree_status keep_up_worlds(draw_list *draws, scree_error *error)
{
    const gpu_use read_as_indices = {.stages = VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT |
                                               VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                     .access = VK_ACCESS_2_INDEX_READ_BIT | VK_ACCESS_2_TRANSFER_READ_BIT};
    upkeep work = {.geometry = &draws->geometry};

    TRY(gpu_commands(draws->frame->queue, &work.commands, error));

    for (world_batches *batches = draws->first_world; batches && draws->geometry.draining;
         batches = batches->next)
        TRY(move_chunks_out(&work, batches, error));

    for (world_batches *batches = draws->first_world; batches; batches = batches->next)
        tidy_batches(&work, &batches->grouping);

    if (work.copied_bytes > 0)
        gpu_memory_barrier(work.commands, GPU_TRANSFER_WRITE, read_as_indices);

    return SCREE_OK;
}

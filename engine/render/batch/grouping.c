/* Points are compared along the curve without interleaving their bits (Chan 2002), so each axis has all 64.
 */

#include "render/batch/grouping.h"

#include <float.h>

/* The curve's step, as a share of the first cell: fine enough for the smallest cells, with room for any
 * world. */
static const double step_per_cell = 1.0 / (1 << 24);

void grouping_destroy(chunk_grouping *grouping)
{
    for (uint32_t i = 0; i < grouping->batch_count; i++)
        heap_free(grouping->batches[i]);

    heap_free(grouping->spare);
    heap_free((void *)grouping->batches);
    heap_free(grouping->chunks);
}

curve_point grouping_place(chunk_grouping *grouping, scree_box cell)
{
    const double reach = (double)((uint64_t)1 << 62);
    curve_point place;

    if (grouping->curve_step == 0)
        grouping->curve_step = greater(largest_magnitude(box_size(cell)) * step_per_cell, DBL_MIN);

    for (int axis = 0; axis < 3; axis++) {
        double steps = component(box_center(cell), axis) / grouping->curve_step;

        place.steps[axis] = (uint64_t)(int64_t)lesser(greater(steps, -reach), reach) + ((uint64_t)1 << 63);
    }

    return place;
}

static bool has_lower_top_bit(uint64_t a, uint64_t b)
{
    return a < b && a < (a ^ b);
}

bool curve_precedes(const curve_point *a, const curve_point *b)
{
    int deciding = 0;

    for (int axis = 1; axis < 3; axis++)
        if (has_lower_top_bit(a->steps[deciding] ^ b->steps[deciding], a->steps[axis] ^ b->steps[axis]))
            deciding = axis;

    return a->steps[deciding] < b->steps[deciding];
}

static batched_chunk *member_of(const chunk_grouping *grouping, const chunk_batch *batch, uint32_t rank)
{
    return &grouping->chunks[batch->members[rank]];
}

/* The last batch that does not start after the place, or else the first. There is at least one. */
static uint32_t batch_at(const chunk_grouping *grouping, const curve_point *place)
{
    uint32_t low = 0, high = grouping->batch_count;

    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;

        if (curve_precedes(place, &member_of(grouping, grouping->batches[middle], 0)->place))
            high = middle;
        else
            low = middle;
    }

    return low;
}

/* How many of its chunks do not come after the place. */
static uint32_t rank_in(const chunk_grouping *grouping, const chunk_batch *batch, const curve_point *place)
{
    uint32_t low = 0, high = batch->count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;

        if (curve_precedes(place, &member_of(grouping, batch, middle)->place))
            high = middle;
        else
            low = middle + 1;
    }

    return low;
}

pool_page *grouping_page_near(const chunk_grouping *grouping, const curve_point *place)
{
    if (grouping->batch_count == 0)
        return NULL;

    const chunk_batch *batch = grouping->batches[batch_at(grouping, place)];
    uint32_t rank = rank_in(grouping, batch, place);

    return member_of(grouping, batch, rank > 0 ? rank - 1 : 0)->resident.page;
}

static uint64_t triangles_of(const chunk_batch *batch)
{
    return batch->triangle_counts[LAYER_OPAQUE] + batch->triangle_counts[LAYER_TRANSLUCENT];
}

static void sum_up(chunk_grouping *grouping, chunk_batch *batch)
{
    scree_box bounds = EMPTY_BOX;

    memset(batch->triangle_counts, 0, sizeof batch->triangle_counts);

    for (uint32_t i = 0; i < batch->count; i++) {
        batched_chunk *chunk = member_of(grouping, batch, i);

        chunk->batch = batch;
        bounds =
            box_with_point(box_with_point(bounds, chunk->resident.bounds.min), chunk->resident.bounds.max);

        for (int layer = 0; layer < LAYER_COUNT; layer++)
            batch->triangle_counts[layer] += chunk->resident.triangles[layer].size;
    }

    batch->bounds = bounds;
    batch->has_changed = true;
}

scree_status grouping_reserve(chunk_grouping *grouping)
{
    if (!grouping->spare)
        TRY_MEMORY(grouping->spare = HEAP_NEW(grouping->memory, chunk_batch));

    if (grouping->batch_count < grouping->batch_capacity)
        return SCREE_OK;

    uint32_t capacity = 2 * grouping->batch_capacity + 16;
    void *batches = heap_enlarge(grouping->memory, (void *)grouping->batches, grouping->batch_count, capacity,
                                 sizeof(chunk_batch *));
    TRY_MEMORY(batches);

    grouping->batches = (chunk_batch **)batches;
    grouping->batch_capacity = capacity;
    return SCREE_OK;
}

static chunk_batch *open_batch(chunk_grouping *grouping, uint32_t position)
{
    chunk_batch *batch = grouping->spare;

    for (uint32_t i = grouping->batch_count++; i > position; i--)
        grouping->batches[i] = grouping->batches[i - 1];

    grouping->spare = NULL;
    grouping->batches[position] = batch;
    batch->number = ++grouping->last_number;
    return batch;
}

static void close_batch(chunk_grouping *grouping, uint32_t position)
{
    heap_free(grouping->batches[position]);
    grouping->batch_count--;

    for (uint32_t i = position; i < grouping->batch_count; i++)
        grouping->batches[i] = grouping->batches[i + 1];
}

/* Where, about its middle, the curve makes its longest jump. Both sides are then compact. */
static uint32_t best_cut(const chunk_grouping *grouping, const chunk_batch *batch)
{
    uint32_t least = (batch->count + 3) / 4, cut = batch->count / 2;
    uint64_t longest = 0;

    for (uint32_t rank = least; rank <= batch->count - least; rank++) {
        const uint64_t *a = member_of(grouping, batch, rank - 1)->place.steps;
        const uint64_t *b = member_of(grouping, batch, rank)->place.steps;
        uint64_t jump = (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]);

        if (has_lower_top_bit(longest, jump)) {
            longest = jump;
            cut = rank;
        }
    }

    return cut;
}

/* Chunks can share a place, so the search only tells where to start looking. */
static uint32_t position_of(const chunk_grouping *grouping, const chunk_batch *batch)
{
    uint32_t position = batch_at(grouping, &member_of(grouping, batch, 0)->place);

    while (grouping->batches[position] != batch)
        position--;

    return position;
}

static void split_batch(chunk_grouping *grouping, chunk_batch *batch)
{
    uint32_t cut = best_cut(grouping, batch);
    chunk_batch *second = open_batch(grouping, position_of(grouping, batch) + 1);

    second->count = batch->count - cut;
    batch->count = cut;
    memcpy(second->members, batch->members + cut, second->count * sizeof(uint32_t));

    sum_up(grouping, batch);
    sum_up(grouping, second);
}

/* With the next one. Only into a batch that is half full, or it would split and merge in turn. */
static bool merge_if_small(chunk_grouping *grouping, uint32_t position)
{
    if (position + 1 >= grouping->batch_count)
        return false;

    chunk_batch *first = grouping->batches[position], *second = grouping->batches[position + 1];

    if (first->count + second->count > BATCH_CHUNKS / 2 ||
        triangles_of(first) + triangles_of(second) > BATCH_TRIANGLES / 2)
        return false;

    memcpy(first->members + first->count, second->members, second->count * sizeof(uint32_t));
    first->count += second->count;

    close_batch(grouping, position + 1);
    sum_up(grouping, first);
    return true;
}

void grouping_remove(chunk_grouping *grouping, uint32_t index)
{
    chunk_batch *batch = grouping->chunks[index].batch;
    if (!batch)
        return;

    uint32_t position = position_of(grouping, batch), rank = 0;

    while (batch->members[rank] != index)
        rank++;

    grouping->chunks[index].batch = NULL;
    batch->count--;

    if (batch->count == 0) {
        close_batch(grouping, position);
        return;
    }

    memmove(batch->members + rank, batch->members + rank + 1, (batch->count - rank) * sizeof(uint32_t));
    sum_up(grouping, batch);

    if (!merge_if_small(grouping, position) && position > 0)
        merge_if_small(grouping, position - 1);
}

static chunk_batch *insert_chunk(chunk_grouping *grouping, uint32_t index, const curve_point *place)
{
    chunk_batch *batch =
        grouping->batch_count > 0 ? grouping->batches[batch_at(grouping, place)] : open_batch(grouping, 0);
    uint32_t rank = rank_in(grouping, batch, place);

    memmove(batch->members + rank + 1, batch->members + rank, (batch->count - rank) * sizeof(uint32_t));
    batch->members[rank] = index;
    batch->count++;

    grouping->chunks[index].place = *place;
    return batch;
}

void grouping_put(chunk_grouping *grouping, uint32_t index, const curve_point *place)
{
    batched_chunk *chunk = &grouping->chunks[index];

    if (memcmp(&chunk->place, place, sizeof *place) != 0)
        grouping_remove(grouping, index);

    chunk_batch *batch = chunk->batch ? chunk->batch : insert_chunk(grouping, index, place);

    sum_up(grouping, batch);

    if (batch->count > BATCH_CHUNKS || (batch->count > 1 && triangles_of(batch) > BATCH_TRIANGLES))
        split_batch(grouping, batch);
}

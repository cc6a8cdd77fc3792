/* The first page with room is found in O(log n) by walking down a tournament, and a range within the page in
   constant time. Taking the first keeps the later pages empty, so that they can go. */

#include "render/batch/pool/geometry_pool.h"

#include "render/batch/pool/layout.h"

#include <string.h>

/* As shares of a page. A mesh above the first gets a page of its own, which bounds what a shared one wastes.
   With less than the second left in all, the next page is made. */
static const double largest_shared = 0.25, least_spare = 0.125;

/* A page is drained if the others would then be no fuller than this. */
static const double fullest_after_draining = 0.625;

static const uint32_t item_sizes[STORE_COUNT] = {sizeof(packed_vertex), TRIANGLE_SIZE};

static bool is_open(const geometry_pool *geometry, const pool_page *page)
{
    return page && !page->is_private && page != geometry->draining;
}

/* The share of a page that these take, in vertices. */
static uint32_t need_of(uint64_t vertices, uint64_t triangles)
{
    uint64_t for_triangles = (triangles + TRIANGLES_PER_VERTEX - 1) / TRIANGLES_PER_VERTEX;

    return (uint32_t)(vertices > for_triangles ? vertices : for_triangles);
}

static uint32_t load_of(const pool_page *page)
{
    return need_of(ranges_used(page->ranges[STORE_VERTICES]), ranges_used(page->ranges[STORE_TRIANGLES]));
}

static void set_room(geometry_pool *geometry, uint32_t place, uint32_t room)
{
    size_t node = POOL_MAX_PAGES + (size_t)place;

    geometry->room[node] = room;

    for (node /= 2; node > 0; node /= 2) {
        uint32_t left = geometry->room[2 * node], right = geometry->room[2 * node + 1];

        geometry->room[node] = left > right ? left : right;
    }
}

static void measure_room(geometry_pool *geometry, const pool_page *page)
{
    set_room(geometry, page->place, is_open(geometry, page) ? geometry->page_vertices - load_of(page) : 0);
}

static pool_page *first_with_room(const geometry_pool *geometry, uint32_t need)
{
    size_t node = 1;

    if (geometry->room[node] < need)
        return NULL;

    while (node < POOL_MAX_PAGES)
        node = 2 * node + (geometry->room[2 * node] < need);

    return geometry->pages[node - POOL_MAX_PAGES];
}

static void remove_page(geometry_pool *geometry, pool_page *page)
{
    for (int store = 0; store < STORE_COUNT; store++) {
        gpu_retire_buffer(geometry->queue, &page->buffers[store]);
        ranges_destroy(page->ranges[store]);
    }

    if (geometry->draining == page)
        geometry->draining = NULL;

    geometry->pages[page->place] = NULL;
    set_room(geometry, page->place, 0);
    heap_free(page);
}

static scree_status make_stores(gpu_device *device, const uint32_t capacities[STORE_COUNT], pool_page *page,
                                scree_error *error)
{
    static const VkBufferUsageFlags usages[STORE_COUNT] = {VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                                           VK_BUFFER_USAGE_INDEX_BUFFER_BIT};

    for (int store = 0; store < STORE_COUNT; store++) {
        gpu_buffer_desc desc = {.size = (uint64_t)capacities[store] * item_sizes[store],
                                .usage = usages[store]};

        TRY_MEMORY(page->ranges[store] = ranges_create(device->memory, capacities[store]));
        TRY(gpu_buffer_create(device, &desc, &page->buffers[store], error));
    }

    return SCREE_OK;
}

/* `private_counts` is NULL for a page to share. */
static scree_status add_page(geometry_pool *geometry, const uint32_t *private_counts, pool_page **added,
                             scree_error *error)
{
    const uint32_t usual[STORE_COUNT] = {geometry->page_vertices,
                                         geometry->page_vertices * TRIANGLES_PER_VERTEX};
    gpu_device *device = gpu_queue_device(geometry->queue);
    uint32_t place = 0;

    while (place < POOL_MAX_PAGES && geometry->pages[place])
        place++;

    if (place == POOL_MAX_PAGES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "there is more to draw than fits in %d buffers",
                    POOL_MAX_PAGES);

    pool_page *page = HEAP_NEW(device->memory, pool_page);
    TRY_MEMORY(page);

    *page = (pool_page){.place = place, .is_private = private_counts != NULL};
    scree_status status = make_stores(device, private_counts ? private_counts : usual, page, error);

    if (status != SCREE_OK) {
        remove_page(geometry, page);
        return status;
    }

    geometry->pages[place] = *added = page;
    geometry->frames_oversized = 0;
    measure_room(geometry, page);
    return SCREE_OK;
}

scree_status geometry_pool_open(geometry_pool *geometry, gpu_queue *queue, uint32_t page_vertices,
                                scree_error *error)
{
    pool_page *first;

    *geometry = (geometry_pool){.queue = queue, .page_vertices = page_vertices};
    return add_page(geometry, NULL, &first, error);
}

void geometry_pool_close(geometry_pool *geometry)
{
    for (uint32_t i = 0; i < POOL_MAX_PAGES; i++)
        if (geometry->pages[i])
            remove_page(geometry, geometry->pages[i]);

    heap_free(geometry->retired);
}

static void take_back_finished(geometry_pool *geometry)
{
    if (geometry->retired_count == 0 ||
        geometry->retired[0].submission == gpu_open_submission(geometry->queue))
        return;

    uint64_t finished = gpu_finished_submission(geometry->queue);
    uint32_t count = 0;

    for (; count < geometry->retired_count && geometry->retired[count].submission <= finished; count++) {
        const retired_range *retired = &geometry->retired[count];

        ranges_give_back(retired->page->ranges[retired->store], retired->range);
        measure_room(geometry, retired->page);
    }

    geometry->ranges_out -= count;
    geometry->retired_count -= count;
    memmove(geometry->retired, geometry->retired + count, geometry->retired_count * sizeof(retired_range));
}

static scree_status reserve_retirements(geometry_pool *geometry, uint32_t extra)
{
    if (geometry->ranges_out + extra <= geometry->retired_capacity)
        return SCREE_OK;

    uint32_t capacity = 2 * (geometry->ranges_out + extra);
    retired_range *retired = heap_enlarge(gpu_queue_device(geometry->queue)->memory, geometry->retired,
                                          geometry->retired_count, capacity, sizeof(retired_range));
    TRY_MEMORY(retired);

    geometry->retired = retired;
    geometry->retired_capacity = capacity;
    return SCREE_OK;
}

static bool take_from(geometry_pool *geometry, pool_page *page, const uint32_t counts[STORE_COUNT],
                      pool_room *room)
{
    taken_range vertices = ranges_take(page->ranges[STORE_VERTICES], counts[STORE_VERTICES], 1);
    if (vertices.size == 0)
        return false;

    taken_range triangles = ranges_take(page->ranges[STORE_TRIANGLES], counts[STORE_TRIANGLES], 1);

    if (triangles.size == 0) {
        ranges_give_back(page->ranges[STORE_VERTICES], vertices);
        return false;
    }

    *room = (pool_room){page, {vertices, triangles}};
    geometry->ranges_out += STORE_COUNT;
    measure_room(geometry, page);
    return true;
}

static bool take_from_any(geometry_pool *geometry, const uint32_t counts[STORE_COUNT], pool_room *room)
{
    uint32_t need = need_of(counts[STORE_VERTICES], counts[STORE_TRIANGLES]);

    for (pool_page *page; (page = first_with_room(geometry, need)) != NULL;) {
        if (take_from(geometry, page, counts, room))
            return true;

        /* Its room is in pieces, which stays so until it changes. */
        set_room(geometry, page->place, need - 1);
    }

    return false;
}

scree_status geometry_pool_take(geometry_pool *geometry, const uint32_t counts[STORE_COUNT],
                                pool_page *preferred, pool_room *room, scree_error *error)
{
    uint32_t highest_index = gpu_queue_device(geometry->queue)->properties.limits.maxDrawIndexedIndexValue;
    bool is_large =
        need_of(counts[STORE_VERTICES], counts[STORE_TRIANGLES]) > largest_shared * geometry->page_vertices;

    if (counts[STORE_VERTICES] - 1 > highest_index)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a mesh of %u vertices is more than this GPU can index",
                    counts[STORE_VERTICES]);

    take_back_finished(geometry);
    TRY(reserve_retirements(geometry, STORE_COUNT));

    if (!is_large && is_open(geometry, preferred) && take_from(geometry, preferred, counts, room))
        return SCREE_OK;

    if (!is_large && take_from_any(geometry, counts, room))
        return SCREE_OK;

    pool_page *added;

    TRY(add_page(geometry, is_large ? counts : NULL, &added, error));
    return take_from(geometry, added, counts, room) ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

taken_range geometry_pool_take_triangles(geometry_pool *geometry, pool_page *page, uint32_t count)
{
    if (!is_open(geometry, page) || reserve_retirements(geometry, 1) != SCREE_OK)
        return (taken_range){0};

    taken_range range = ranges_take(page->ranges[STORE_TRIANGLES], count, 1);

    geometry->ranges_out += range.size > 0;
    measure_room(geometry, page);
    return range;
}

taken_range geometry_pool_split_triangles(geometry_pool *geometry, pool_page *page, taken_range *range,
                                          uint32_t count)
{
    if (reserve_retirements(geometry, 1) != SCREE_OK)
        return (taken_range){0};

    taken_range first = ranges_split(page->ranges[STORE_TRIANGLES], range, count);

    geometry->ranges_out += first.size > 0 && range->size > 0;
    return first;
}

void geometry_pool_retire(geometry_pool *geometry, pool_page *page, page_store store, taken_range *range)
{
    if (range->size > 0)
        geometry->retired[geometry->retired_count++] =
            (retired_range){page, store, *range, gpu_open_submission(geometry->queue)};

    *range = (taken_range){0};
}

typedef struct pool_census {
    uint32_t open_count;
    double load; /* of all shared pages, in pages */
    pool_page *emptiest;
} pool_census;

static pool_census take_census(const geometry_pool *geometry)
{
    pool_census census = {0};

    for (uint32_t i = 0; i < POOL_MAX_PAGES; i++) {
        pool_page *page = geometry->pages[i];

        if (!page || page->is_private)
            continue;

        census.load += (double)load_of(page) / geometry->page_vertices;
        census.open_count += is_open(geometry, page);

        if (!census.emptiest || load_of(page) <= load_of(census.emptiest))
            census.emptiest = page;
    }

    return census;
}

void geometry_pool_tend(geometry_pool *geometry)
{
    take_back_finished(geometry);

    for (uint32_t i = 0; i < POOL_MAX_PAGES; i++)
        if (geometry->pages[i] && !is_open(geometry, geometry->pages[i]) && load_of(geometry->pages[i]) == 0)
            remove_page(geometry, geometry->pages[i]);

    pool_census census = take_census(geometry);
    bool is_short = census.load > census.open_count - least_spare;
    bool is_oversized =
        census.open_count > 1 && census.load <= (census.open_count - 1) * fullest_after_draining;
    pool_page *added;

    geometry->frames_oversized = is_oversized ? geometry->frames_oversized + 1 : 0;

    if (geometry->draining)
        return;

    /* A failure to make a page ahead is no error yet. */
    if (is_short) {
        (void)add_page(geometry, NULL, &added, NULL);
    } else if (geometry->frames_oversized >= POOL_PATIENCE) {
        geometry->draining = census.emptiest;
        measure_room(geometry, geometry->draining);
    }
}

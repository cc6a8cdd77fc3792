/* A feed remembers which chunk its consumer has in each slot, and queues the slots that may differ.
   The change is worked out when it is read, so any number of updates coalesce, and a feed that is never
   read takes no more memory than one that is. */

#include "world/feed.h"

#include "mesh/mesh.h"
#include "world/world.h"

typedef struct feed_entry {
    uint32_t known_generation; /* 0 where the consumer has nothing */
    uint32_t next_queued;
    bool queued;
    bool stale; /* the chunk has changed since the consumer got it */
} feed_entry;

struct scree_feed {
    scree_world *world;
    scree_feed *next_feed;
    bool for_collision;
    box_table regions;

    feed_entry *entries;
    uint32_t capacity;
    uint32_t first_queued, last_queued;
};

static void enqueue_slot(void *user, uint32_t slot)
{
    scree_feed *feed = user;
    feed_entry *entry = &feed->entries[slot];

    if (entry->queued)
        return;

    entry->queued = true;
    entry->next_queued = NO_INDEX;

    if (feed->first_queued == NO_INDEX)
        feed->first_queued = slot;
    else
        feed->entries[feed->last_queued].next_queued = slot;

    feed->last_queued = slot;
}

void feeds_notify(chunk_table *table, uint32_t slot, audience feeds)
{
    for (scree_feed *feed = table->first_feed; feed; feed = feed->next_feed) {
        if (feeds == ALL_FEEDS || feed->for_collision) {
            feed->entries[slot].stale = true;
            enqueue_slot(feed, slot);
        }
    }
}

static scree_status reserve_entries(scree_feed *feed, heap *memory, uint32_t capacity)
{
    if (feed->entries && capacity <= feed->capacity)
        return SCREE_OK;

    feed_entry *entries = heap_enlarge(memory, feed->entries, feed->capacity, capacity, sizeof(feed_entry));
    TRY_MEMORY(entries);

    feed->entries = entries;
    feed->capacity = capacity;
    return SCREE_OK;
}

scree_status feeds_reserve(chunk_table *table, heap *memory, uint32_t capacity)
{
    for (scree_feed *feed = table->first_feed; feed; feed = feed->next_feed)
        TRY(reserve_entries(feed, memory, capacity));

    return SCREE_OK;
}

static scree_feed *create_feed(scree_world *world, bool for_collision, scree_error *error)
{
    if (REQUIRE(error, world) != SCREE_OK)
        return NULL;

    chunk_table *table = &world->chunks;
    scree_feed *feed = HEAP_NEW(world->memory, scree_feed);

    if (!feed || reserve_entries(feed, world->memory, table->capacity) != SCREE_OK) {
        heap_free(feed);
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    feed->world = world;
    feed->for_collision = for_collision;
    feed->first_queued = NO_INDEX;
    feed->next_feed = table->first_feed;
    table->first_feed = feed;
    table->collision_feed_count += for_collision;

    for (uint32_t slot = 0; !for_collision && slot < table->used_count; slot++)
        enqueue_slot(feed, slot);

    return feed;
}

scree_feed *scree_feed_create(scree_world *world, scree_error *error)
{
    return create_feed(world, false, error);
}

scree_feed *scree_feed_create_collision(scree_world *world, scree_error *error)
{
    return create_feed(world, true, error);
}

void scree_feed_destroy(scree_feed *feed)
{
    if (!feed)
        return;

    chunk_table *table = &feed->world->chunks;
    scree_feed **link = &table->first_feed;

    while (*link != feed)
        link = &(*link)->next_feed;

    *link = feed->next_feed;
    table->collision_feed_count -= feed->for_collision;
    table->region_changes += feed->regions.count > 0;

    box_table_free(&feed->regions);
    heap_free(feed->entries);
    heap_free(feed);
}

scree_status scree_feed_set_region(scree_feed *feed, uint32_t index, const scree_box *box, scree_error *error)
{
    TRY(REQUIRE(error, feed));

    if (!feed->for_collision)
        return FAIL(error, SCREE_UNSUPPORTED, "only a collision feed has regions");

    const scree_world *world = feed->world;
    box_entry before = index < feed->regions.count ? feed->regions.entries[index] : (box_entry){0};

    if (box && world->kind->check_region)
        TRY(world->kind->check_region(world, box, error));

    TRY(box_table_set(&feed->regions, world->memory, index, SCREE_MAX_FEED_REGIONS, box, error));
    feed->world->chunks.region_changes++;

    if (before.used)
        world->kind->visit_chunks(world, &before.box, enqueue_slot, feed);

    if (box)
        world->kind->visit_chunks(world, box, enqueue_slot, feed);

    return SCREE_OK;
}

scree_status feeds_list_regions(const chunk_table *table, arena *scratch, region_list *regions)
{
    for (const scree_feed *feed = table->first_feed; feed; feed = feed->next_feed)
        for (uint32_t i = 0; i < feed->regions.count; i++)
            if (feed->regions.entries[i].used)
                TRY(LIST_PUSH(scratch, regions, feed->regions.entries[i].box));

    return SCREE_OK;
}

static bool is_wanted(const scree_feed *feed, const chunk_slot *chunk)
{
    if (!feed->for_collision)
        return is_drawn(chunk) && chunk->mesh->triangle_count > 0;

    if (!chunk->mesh || chunk->use == FOR_DRAWING)
        return false;

    const scree_box *cell = &chunk->bounds;

    for (uint32_t i = 0; i < feed->regions.count; i++) {
        const scree_box *box = &feed->regions.entries[i].box;

        if (feed->regions.entries[i].used && box->min.x <= cell->max.x && cell->min.x <= box->max.x &&
            box->min.y <= cell->max.y && cell->min.y <= box->max.y &&
            (feed->world->kind->is_flat || (box->min.z <= cell->max.z && cell->min.z <= box->max.z)))
            return true;
    }

    return false;
}

bool scree_feed_next(scree_feed *feed, scree_change *change)
{
    while (feed && change && feed->first_queued != NO_INDEX) {
        uint32_t slot = feed->first_queued;
        feed_entry *entry = &feed->entries[slot];
        const chunk_slot *chunk = &feed->world->chunks.slots[slot];
        uint32_t known = entry->known_generation;
        uint32_t wanted = is_wanted(feed, chunk) ? chunk->generation : 0;

        /* The slot stays queued, since another chunk may have taken it. */
        if (known != 0 && known != wanted) {
            *change = (scree_change){.kind = SCREE_CHUNK_REMOVED, .chunk = chunk_id(slot, known)};
            entry->known_generation = 0;
            return true;
        }

        bool is_news = wanted != 0 && (known == 0 || entry->stale);

        feed->first_queued = entry->next_queued;
        *entry = (feed_entry){.known_generation = wanted};

        if (is_news) {
            *change = (scree_change){known ? SCREE_CHUNK_CHANGED : SCREE_CHUNK_ADDED, chunk_id(slot, wanted),
                                     chunk->mesh, chunk->bounds};
            return true;
        }
    }

    return false;
}

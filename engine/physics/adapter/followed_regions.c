/* Space is divided into tiles, and the boxes in one tile share a region. It grows, with room to spare, when a
   box comes near its side, and never shrinks. So most boxes cost one look-up, and the feed is left alone.

   When the feed has too few regions the tiles double, and when many are free again they halve. A feed works
   out its changes when it is read, so the chunks that both sets of regions hold are not disturbed. */

#include "physics/adapter/followed_regions.h"

#include "core/random.h"
#include "core/vector.h"

/* In tiles. The margin is for a body that is struck within a step. */
static const double region_margin = 0.125, region_slack = 0.25;

enum {
    ROOM_TO_REFINE = 16 /* halving the tiles makes at most 8 regions of one */
};

static uint32_t most_regions(const followed_regions *regions)
{
    return SCREE_MAX_FEED_REGIONS - regions->first_index;
}

scree_status followed_regions_start(followed_regions *regions, heap *memory, scree_feed *feed,
                                    uint32_t first_index, double tile)
{
    *regions = (followed_regions){.feed = feed,
                                  .first_index = first_index,
                                  .finest_tile = tile,
                                  .tile = tile,
                                  .memory = {.memory = memory}};

    return table_create(&regions->by_tile, most_regions(regions), &regions->memory);
}

void followed_regions_free(followed_regions *regions)
{
    arena_destroy(&regions->memory);
}

static uint32_t *slot_of_tile(const followed_regions *regions, const int64_t tile[3])
{
    uint64_t hash = scramble(scramble((uint64_t)tile[0]) + (uint64_t)tile[1]) + (uint64_t)tile[2];
    uint32_t *slot = table_first(&regions->by_tile, hash);

    while (*slot != NO_INDEX && memcmp(regions->list.items[*slot].tile, tile, 3 * sizeof(int64_t)) != 0)
        slot = table_next(&regions->by_tile, slot);

    return slot;
}

static bool box_is_within(const scree_box *inner, const scree_box *outer)
{
    return outer->min.x <= inner->min.x && inner->max.x <= outer->max.x && outer->min.y <= inner->min.y &&
           inner->max.y <= outer->max.y && outer->min.z <= inner->min.z && inner->max.z <= outer->max.z;
}

static scree_status tell_feed(const followed_regions *regions, uint32_t index, const scree_box *box,
                              scree_error *error)
{
    return scree_feed_set_region(regions->feed, regions->first_index + index, box, error);
}

scree_status followed_regions_cover(followed_regions *regions, scree_box box, scree_error *error)
{
    followed_region wanted = {.box = box_widened(box, region_margin * regions->tile),
                              .last_round = regions->round};

    for (int axis = 0; axis < 3; axis++)
        wanted.tile[axis] = (int64_t)floor(component(box_center(box), axis) / regions->tile);

    uint32_t *slot = slot_of_tile(regions, wanted.tile);
    followed_region *known = *slot == NO_INDEX ? NULL : &regions->list.items[*slot];

    if (known && box_is_within(&wanted.box, &known->box)) {
        known->last_round = regions->round;
        return SCREE_OK;
    }

    wanted.box = box_widened(wanted.box, region_slack * regions->tile);

    if (known) {
        wanted.box = box_with_point(box_with_point(wanted.box, known->box.min), known->box.max);
        TRY(tell_feed(regions, *slot, &wanted.box, error));
        *known = wanted;
    } else if (regions->list.count < most_regions(regions)) {
        TRY(error_explain(error, LIST_RESERVE(&regions->memory, &regions->list, 1)));
        TRY(tell_feed(regions, regions->list.count, &wanted.box, error));
        *slot = regions->list.count;
        regions->list.items[regions->list.count++] = wanted;
    } else {
        regions->overflowed = true;
    }

    return SCREE_OK;
}

/* The last region fills each gap. The feed has room for it and has accepted its box, so that cannot fail. */
static void drop_regions_idle_for(followed_regions *regions, uint32_t rounds)
{
    followed_region *list = regions->list.items;
    uint32_t count_before = regions->list.count;

    for (uint32_t i = count_before; i-- > 0;) {
        if (regions->round - list[i].last_round < rounds)
            continue;

        list[i] = list[--regions->list.count];

        if (i < regions->list.count)
            tell_feed(regions, i, &list[i].box, NULL);

        tell_feed(regions, regions->list.count, NULL, NULL);
    }

    if (regions->list.count == count_before)
        return;

    memset(regions->by_tile.slots, 0xFF, sizeof(uint32_t) << regions->by_tile.bits);

    for (uint32_t i = 0; i < regions->list.count; i++)
        *slot_of_tile(regions, list[i].tile) = i;
}

static void change_tiles(followed_regions *regions, double factor)
{
    drop_regions_idle_for(regions, 0);
    regions->tile *= factor;
}

scree_status followed_regions_update(followed_regions *regions, box_lister *list_boxes, void *user,
                                     scree_error *error)
{
    regions->round++;

    if (regions->tile > regions->finest_tile && regions->list.count < most_regions(regions) / ROOM_TO_REFINE)
        change_tiles(regions, 0.5);

    /* The first overflow may be the fault of regions that only linger. */
    for (uint32_t overflows = 0;; overflows++) {
        regions->overflowed = false;
        TRY(list_boxes(user, regions, error));

        if (!regions->overflowed)
            break;

        change_tiles(regions, overflows == 0 ? 1 : 2);
    }

    drop_regions_idle_for(regions, REGION_LINGER);
    return SCREE_OK;
}

/* Links sides in linear time, whatever the points' degrees: they are chained by their lower point, and then
   matched by their higher one. */

#include "mesh/repair/links.h"

#include "core/error.h"
#include "core/index_table.h"

/* The last side seen that has this point as its higher one. */
typedef struct sighting {
    uint32_t lower, side;
} sighting;

static void link_chain(side_links *links, uint32_t lower, uint32_t first, sighting *seen)
{
    for (uint32_t side = first, next; side != NO_INDEX; side = next) {
        sighting *last = &seen[links->starts[side] ^ side_end(links, side) ^ lower];

        next = links->rings[side];

        if (last->lower == lower) {
            links->rings[side] = links->rings[last->side];
            links->rings[last->side] = side;
        } else {
            links->rings[side] = side;
            *last = (sighting){lower, side};
        }
    }
}

static scree_status make_rings(side_links *links, uint32_t point_count, arena *scratch)
{
    arena_mark mark = arena_save(scratch);
    uint32_t *chains = ARENA_ARRAY(scratch, uint32_t, point_count);
    sighting *seen = ARENA_ARRAY(scratch, sighting, point_count);
    TRY_MEMORY(chains);
    TRY_MEMORY(seen);

    memset(chains, 0xFF, point_count * sizeof *chains);
    memset(seen, 0xFF, point_count * sizeof *seen);

    for (uint32_t side = 0; side < links->count; side++) {
        uint32_t from = links->starts[side], to = side_end(links, side);
        uint32_t lower = from < to ? from : to;

        links->rings[side] = chains[lower];
        chains[lower] = side;
    }

    for (uint32_t point = 0; point < point_count; point++)
        link_chain(links, point, chains[point], seen);

    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status link_sides(const surface *skin, arena *scratch, side_links *links)
{
    *links = (side_links){.count = 3 * skin->triangles.count, .is_closed = true};

    TRY_MEMORY(links->starts = ARENA_ARRAY(scratch, uint32_t, links->count));
    TRY_MEMORY(links->rings = ARENA_ARRAY(scratch, uint32_t, links->count));
    TRY_MEMORY(links->twins = ARENA_ARRAY(scratch, uint32_t, links->count));

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        for (int i = 0; i < 3; i++)
            links->starts[3 * t + (uint32_t)i] = corner_point(skin, &skin->triangles.items[t], i);

    TRY(make_rings(links, skin->points.count, scratch));

    for (uint32_t side = 0; side < links->count; side++) {
        uint32_t other = links->rings[side];
        bool is_pair = links->rings[other] == side && links->starts[other] != links->starts[side];

        links->twins[side] = is_pair ? other : NO_INDEX;
        links->is_closed &= is_pair;
    }

    return SCREE_OK;
}

static bool have_same_points(const side_links *links, uint32_t a, uint32_t b)
{
    const uint32_t *points = links->starts + 3 * a;

    for (uint32_t side = 3 * b; side < 3 * b + 3; side++)
        if (links->starts[side] != points[0] && links->starts[side] != points[1] &&
            links->starts[side] != points[2])
            return false;

    return true;
}

scree_status find_stacks(const side_links *links, arena *scratch, uint32_t *firsts)
{
    index_table table;

    TRY(table_create(&table, links->count / 3, scratch));

    for (uint32_t t = 0; t < links->count / 3; t++) {
        uint64_t hash = 0;

        for (uint32_t i = 0; i < 3; i++)
            hash += hash_with(hash_with(0, links->starts[3 * t + i]), 0);

        uint32_t *slot = table_first(&table, hash);

        while (*slot != NO_INDEX && !have_same_points(links, *slot, t))
            slot = table_next(&table, slot);

        if (*slot == NO_INDEX)
            *slot = t;

        firsts[t] = *slot;
    }

    return SCREE_OK;
}

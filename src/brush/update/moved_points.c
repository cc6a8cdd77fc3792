/* Comparing a brush's old patches with its new ones. A point that cannot be shown to be the same counts as
   moved, which costs some stitching and does no harm. */

#include "brush/update/rebuild.h"

#include "brush/state/staging.h"

typedef LIST_OF(vec3f) position_list;

/* Appends the points of `source` that `other`, which may be NULL, does not plainly have. */
static scree_status add_missing_points(const patch *source, const patch *other, arena *scratch,
                                       position_list *missing)
{
    index_table table;

    TRY(LIST_RESERVE(scratch, missing, source->point_count));
    TRY(table_create(&table, other ? other->point_count : 0, scratch));

    for (uint32_t i = 0; other && i < other->point_count; i++) {
        uint32_t *slot = table_first(&table, hash_of_position(other->positions[i]));

        while (*slot != NO_INDEX)
            slot = table_next(&table, slot);

        *slot = i;
    }

    for (uint32_t i = 0; i < source->point_count; i++) {
        uint32_t *slot = table_first(&table, hash_of_position(source->positions[i]));

        while (other && *slot != NO_INDEX &&
               !(same_position(other->positions[*slot], source->positions[i]) &&
                 same_source(&other->sources[*slot], &source->sources[i])))
            slot = table_next(&table, slot);

        missing->items[missing->count] = source->positions[i];
        missing->count += *slot == NO_INDEX;
    }

    return SCREE_OK;
}

static scree_status add_missing_of_tiles(const built_brush *source, const built_brush *other, arena *scratch,
                                         position_list *missing)
{
    uint32_t hint = 0;

    for (uint32_t i = 0; i < source->tile_count; i++) {
        const tile *own = &source->tiles[i];
        scree_box cell = cell_box(own->patch);
        const tile *twin = find_tile(other, &cell, &hint);

        if (!twin || twin->mesh != own->mesh)
            TRY(add_missing_points(own->patch, twin ? twin->patch : NULL, scratch, missing));
    }

    return SCREE_OK;
}

scree_status find_moved_points(revision *revised, arena *scratch)
{
    position_list moved = {0};

    TRY(add_missing_of_tiles(&revised->entry->built, &revised->built, scratch, &moved));
    TRY(add_missing_of_tiles(&revised->built, &revised->entry->built, scratch, &moved));

    if (moved.count > 0) {
        TRY_MEMORY(revised->moved_points = heap_allocate(scratch->memory, moved.count, sizeof(vec3f)));
        memcpy(revised->moved_points, moved.items, moved.count * sizeof(vec3f));
        revised->moved_count = moved.count;
    }

    return SCREE_OK;
}

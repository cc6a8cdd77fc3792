/* Most points come several times over, from each brush that has a corner there. */

#include "brush/surface/spots.h"

scree_status collect_points(const patch *source, const aabb *bounds, arena *scratch, nearby_points *points)
{
    if (!aabbs_meet(&source->bounds, bounds))
        return SCREE_OK;

    TRY(LIST_RESERVE(scratch, points, source->point_count));

    nearby_point *next = points->items + points->count;
    aabb box = *bounds;

    for (uint32_t i = 0; i < source->point_count; i++) {
        *next = (nearby_point){source, i, NO_INDEX};
        next += aabb_holds(&box, source->positions[i]);
    }

    points->count = (uint32_t)(next - points->items);
    return SCREE_OK;
}

scree_status find_spots(const patch *source, nearby_points *points, arena *scratch, spot_set *spots)
{
    index_table table;

    *spots = (spot_set){.points = points->items};
    TRY_MEMORY(spots->positions = ARENA_ARRAY(scratch, vec3f, points->count));
    TRY_MEMORY(spots->first_points = ARENA_ARRAY(scratch, uint32_t, points->count));
    TRY_MEMORY(spots->own = ARENA_ARRAY(scratch, uint32_t, source->point_count));
    TRY(table_create(&table, 2 * (uint64_t)points->count, scratch));

    for (uint32_t i = 0; i < points->count; i++) {
        nearby_point *point = &points->items[i];
        vec3f position = point->owner->positions[point->point];
        uint32_t *slot = table_first(&table, hash_of_position(position));

        while (*slot != NO_INDEX && !same_position(spots->positions[*slot], position))
            slot = table_next(&table, slot);

        if (*slot == NO_INDEX) {
            *slot = spots->count++;
            spots->positions[*slot] = position;
        } else {
            point->next = spots->first_points[*slot];
        }

        spots->first_points[*slot] = i;

        if (i < source->point_count)
            spots->own[i] = *slot;
    }

    return SCREE_OK;
}

bool spot_is_on_line(const spot_set *spots, uint32_t spot, const exact_plane *first,
                     const exact_plane *second)
{
    for (uint32_t i = spots->first_points[spot]; i != NO_INDEX; i = spots->points[i].next) {
        const nearby_point *candidate = &spots->points[i];
        const point_planes *source = &candidate->owner->sources[candidate->point];
        exact_vertex vertex;

        if (is_made_of(source, first) && is_made_of(source, second))
            return true;

        patch_get_vertex(candidate->owner, candidate->point, &vertex);

        if (vertex_side(&vertex, second) == 0 && vertex_side(&vertex, first) == 0)
            return true;
    }

    return false;
}

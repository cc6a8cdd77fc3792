/* Linking borders into rings, and grouping edges into connected areas. */

#include "polygon/boundary.h"

#include "core/disjoint_sets.h"
#include "polygon/arrangement.h"

static bool border_precedes(const border *a, const border *b)
{
    return a->owner != b->owner ? a->owner < b->owner : point_precedes(&a->from, &b->from);
}

DEFINE_SORT(sort_borders, border, border_precedes)

/* The first border that does not precede the one sought. */
static uint32_t find_first(const border_list *borders, const border *sought)
{
    uint32_t first = 0;

    for (uint32_t count = borders->count; count > 0; count /= 2)
        first += border_precedes(&borders->items[first + count / 2], sought) ? count - count / 2 : 0;

    return first;
}

static int sign_of(int64_t value)
{
    return (value > 0) - (value < 0);
}

/* Whether going on to a turns further left than going on to b. */
static bool turns_further_left(const border *arriving, grid_point a, grid_point b)
{
    int a_side = sign_of(orientation(arriving->from, arriving->to, a));
    int b_side = sign_of(orientation(arriving->from, arriving->to, b));

    return a_side != b_side ? a_side > b_side : orientation(arriving->to, b, a) > 0;
}

scree_status link_borders(border_list *borders, turning choice, arena *scratch)
{
    border *items = borders->items;

    TRY(sort_borders(items, borders->count, scratch));

    for (uint32_t i = 0; i < borders->count; i++) {
        border sought = {.from = items[i].to, .owner = items[i].owner};
        uint32_t best = NO_INDEX;

        for (uint32_t j = find_first(borders, &sought);
             j < borders->count && !border_precedes(&sought, &items[j]); j++)
            if (best == NO_INDEX ||
                turns_further_left(&items[i], items[j].to, items[best].to) == (choice == TURN_LEFT))
                best = j;

        items[i].next = best;
    }

    return SCREE_OK;
}

/* Numbers the sets of faces as they first appear. */
static uint32_t number_area(region_areas *areas, uint32_t *numbers, uint32_t root)
{
    if (numbers[root] == NO_INDEX)
        numbers[root] = areas->count++;

    return numbers[root];
}

scree_status find_areas(region source, connection rule, arena *scratch, region_areas *areas)
{
    segment_list segments = {0};
    arrangement plane;
    uint32_t *right_faces, *same_faces;

    /* The arrangement of a region has the region's edges for its arcs, in the same order. */
    TRY(add_region_segments(&segments, source, scratch));
    TRY(arrange(&segments, KEEP_EXACT, scratch, &plane));
    TRY(find_faces(&plane, scratch, &right_faces, &same_faces));

    for (uint32_t i = 0; rule == ALL_SOLID && i < source.count; i++)
        if (is_solid(source.edges[i].left) && is_solid(source.edges[i].right))
            sets_unite(same_faces, i + 1, right_faces[i]);

    uint32_t *numbers = ARENA_ARRAY(scratch, uint32_t, source.count + 1);
    TRY_MEMORY(numbers);
    memset(numbers, 0xFF, (source.count + 1) * sizeof *numbers);

    areas->count = 0;
    TRY_MEMORY(areas->left = ARENA_ARRAY(scratch, uint32_t, source.count));
    TRY_MEMORY(areas->right = ARENA_ARRAY(scratch, uint32_t, source.count));

    for (uint32_t i = 0; i < source.count; i++) {
        areas->left[i] = areas->right[i] = NO_INDEX;

        if (is_solid(source.edges[i].right))
            areas->right[i] = number_area(areas, numbers, sets_find(same_faces, right_faces[i]));

        if (is_solid(source.edges[i].left))
            areas->left[i] = number_area(areas, numbers, sets_find(same_faces, i + 1));
    }

    return SCREE_OK;
}

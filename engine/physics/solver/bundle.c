/* Greedy colouring of the contact graph. Bodies that cannot be pushed take no colours. */

#include "physics/solver/bundle.h"

#include "core/error.h"
#include "core/groups.h"

enum {
    MASK_COLORS = 64
};

typedef struct palette {
    uint64_t used;
    uint32_t beyond; /* a body that has used all those goes on counting */
} palette;

static uint32_t take_color(palette *a, palette *b)
{
    uint64_t unused = ~(a->used | b->used);

    if (unused) {
        uint32_t color = lowest_bit(unused);

        a->used |= (uint64_t)1 << color;
        b->used |= (uint64_t)1 << color;
        return color;
    }

    uint32_t beyond = a->beyond > b->beyond ? a->beyond : b->beyond;

    a->beyond = b->beyond = beyond + 1;
    return MASK_COLORS + beyond;
}

/* A key orders by colour, and then puts the contacts with the most points first. */
static scree_status find_keys(const solver_problem *problem, arena *scratch, uint32_t *keys,
                              uint32_t *color_count)
{
    palette *palettes = ARENA_ZEROED(scratch, palette, problem->free_count);
    TRY_MEMORY(palettes);

    for (uint32_t i = 0; i < problem->contact_count; i++) {
        const solver_contact *touch = &problem->contacts[i];
        uint32_t a = touch->a < problem->free_count ? touch->a : touch->b;
        uint32_t b = touch->b < problem->free_count ? touch->b : touch->a;
        uint32_t color = take_color(&palettes[a], &palettes[b]);

        keys[i] = color * MOST_MANIFOLD_POINTS + MOST_MANIFOLD_POINTS - touch->point_count;

        if (color >= *color_count)
            *color_count = color + 1;
    }

    return SCREE_OK;
}

static size_t size_of_bundle(const bundle_header *header)
{
    return sizeof(bundle) + header->point_count * sizeof(bundled_point);
}

static scree_status give_room(bundling *result, arena *scratch)
{
    uint64_t total = 0;

    for (uint32_t i = 0; i < result->bundle_count; i++)
        total += size_of_bundle(&result->bundles[i]);

    char *room = arena_take_lines(scratch, total, 1);
    TRY_MEMORY(room);

    for (uint32_t i = 0; i < result->bundle_count; i++) {
        result->bundles[i].data = (bundle *)(void *)room;
        room += size_of_bundle(&result->bundles[i]);
    }

    return SCREE_OK;
}

scree_status bundle_contacts(const solver_problem *problem, arena *scratch, bundling *result)
{
    uint32_t *keys = ARENA_ARRAY(scratch, uint32_t, problem->contact_count);
    groups sorted;

    *result = (bundling){0};
    TRY_MEMORY(keys);
    TRY(find_keys(problem, scratch, keys, &result->color_count));
    TRY(group_by_key(keys, problem->contact_count, result->color_count * MOST_MANIFOLD_POINTS, scratch,
                     &sorted));

    uint32_t most_bundles = problem->contact_count / BUNDLE_WIDTH + result->color_count;

    TRY_MEMORY(result->bundles = ARENA_ARRAY(scratch, bundle_header, most_bundles));
    TRY_MEMORY(result->color_starts = ARENA_ZEROED(scratch, uint32_t, result->color_count + 1));

    for (uint32_t color = 0; color < result->color_count; color++) {
        uint32_t first_key = color * MOST_MANIFOLD_POINTS;
        uint32_t end = sorted.starts[first_key + MOST_MANIFOLD_POINTS];

        for (uint32_t first = sorted.starts[first_key]; first < end; first += BUNDLE_WIDTH)
            result->bundles[result->bundle_count++] = (bundle_header){
                .members = sorted.members + first,
                .count = end - first < BUNDLE_WIDTH ? end - first : BUNDLE_WIDTH,
                .point_count = problem->contacts[sorted.members[first]].point_count,
            };

        result->color_starts[color + 1] = result->bundle_count;
    }

    return give_room(result, scratch);
}

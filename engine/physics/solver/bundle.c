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

/* A key orders by colour, then by region, and then puts the contacts with the most points first. */
static uint32_t first_key_of(const solver_problem *problem, uint32_t color, uint32_t region)
{
    return (color * (problem->region_count + 1) + region) * MOST_MANIFOLD_POINTS;
}

static scree_status find_keys(const solver_problem *problem, arena *scratch, uint32_t *keys,
                              uint32_t *color_count)
{
    palette *inner = ARENA_ZEROED(scratch, palette, problem->free_count);
    palette *border = ARENA_ZEROED(scratch, palette, problem->free_count);
    uint8_t *regions = ARENA_ARRAY(scratch, uint8_t, problem->free_count);

    if (!inner || !border || !regions)
        return SCREE_OUT_OF_MEMORY;

    for (uint32_t i = 0; i < problem->region_count; i++)
        memset(regions + problem->region_starts[i], (int)i,
               problem->region_starts[i + 1] - problem->region_starts[i]);

    for (uint32_t i = 0; i < problem->contact_count; i++) {
        const solver_contact *touch = &problem->contacts[i];
        uint32_t a = touch->a < problem->free_count ? touch->a : touch->b;
        uint32_t b = touch->b < problem->free_count ? touch->b : touch->a;
        bool is_inner = regions[a] == regions[b];
        palette *palettes = is_inner ? inner : border;
        uint32_t color = take_color(&palettes[a], &palettes[b]);

        keys[i] = first_key_of(problem, color, is_inner ? regions[a] : problem->region_count) +
                  MOST_MANIFOLD_POINTS - touch->point_count;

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

static void add_bundles(const solver_problem *problem, const groups *sorted, uint32_t first_key,
                        bundling *result)
{
    uint32_t end = sorted->starts[first_key + MOST_MANIFOLD_POINTS];

    for (uint32_t first = sorted->starts[first_key]; first < end; first += BUNDLE_WIDTH)
        result->bundles[result->bundle_count++] = (bundle_header){
            .members = sorted->members + first,
            .count = end - first < BUNDLE_WIDTH ? end - first : BUNDLE_WIDTH,
            .point_count = problem->contacts[sorted->members[first]].point_count,
        };
}

scree_status bundle_contacts(const solver_problem *problem, arena *scratch, bundling *result)
{
    uint32_t *keys = ARENA_ARRAY(scratch, uint32_t, problem->contact_count);
    groups sorted;

    *result = (bundling){0};
    TRY_MEMORY(keys);
    TRY(find_keys(problem, scratch, keys, &result->color_count));

    uint32_t key_count = first_key_of(problem, result->color_count, 0);
    uint32_t most_bundles = problem->contact_count / BUNDLE_WIDTH + key_count / MOST_MANIFOLD_POINTS;

    TRY(group_by_key(keys, problem->contact_count, key_count, scratch, &sorted));
    TRY_MEMORY(result->bundles = ARENA_ARRAY(scratch, bundle_header, most_bundles));
    TRY_MEMORY(result->color_starts = ARENA_ARRAY(scratch, uint32_t, result->color_count + 1));

    for (uint32_t region = 0; region < problem->region_count; region++) {
        for (uint32_t color = 0; color < result->color_count; color++)
            add_bundles(problem, &sorted, first_key_of(problem, color, region), result);

        result->region_starts[region + 1] = result->bundle_count;
    }

    result->color_starts[0] = result->bundle_count;

    for (uint32_t color = 0; color < result->color_count; color++) {
        add_bundles(problem, &sorted, first_key_of(problem, color, problem->region_count), result);
        result->color_starts[color + 1] = result->bundle_count;
    }

    return give_room(result, scratch);
}

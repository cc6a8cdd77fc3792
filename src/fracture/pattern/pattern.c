/* A pattern's life: checking its recipe, and turning sites into a diagram. */

#include "fracture/pattern/pattern.h"

#include "core/index_table.h"
#include "core/random.h"
#include "core/space.h"
#include "core/spatial/morton.h"
#include "fracture/pattern/envelope.h"

/* Beyond this, squares of coordinates could overflow. */
static const double largest_coordinate = 1e100;

/* Sites are inserted in rounds that count down to 0. The first has few of even MOST_SITES. */
enum {
    FIRST_ROUND = 9,
    THINNING = 4
};

scree_pattern *pattern_allocate(heap *memory)
{
    scree_pattern *pattern = HEAP_NEW(memory, scree_pattern);

    if (pattern) {
        shared_store(&pattern->references, 1);
        pattern->storage.memory = memory;
        pattern->recipe.axis_weight = 1;
    }

    return pattern;
}

void scree_pattern_destroy(scree_pattern *pattern)
{
    if (!pattern || !shared_drop(&pattern->references))
        return;

    arena_destroy(&pattern->storage);
    heap_free(pattern);
}

static uint64_t hash_of_site(vec3 site)
{
    const double coordinates[] = {site.x + 0.0, site.y + 0.0, site.z + 0.0};
    uint32_t words[6];
    uint64_t hash = 0;

    memcpy(words, coordinates, sizeof words);

    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = hash_with(hash, words[i]);

    return hash;
}

static scree_status check_sites(const pattern_recipe *recipe, arena *scratch, scree_error *error)
{
    const vec3 *sites = recipe->sites.items;
    index_table seen;

    if (recipe->sites.count == 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the pattern has no sites");

    TRY(table_create(&seen, recipe->sites.count, scratch));

    for (uint32_t i = 0; i < recipe->sites.count; i++) {
        if (!vec3_is_finite(sites[i]))
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i, "site %u is not finite", i);

        if (largest_magnitude(sites[i]) > largest_coordinate)
            return FAIL_AT(error, SCREE_OUT_OF_RANGE, i, "site %u is beyond %g", i, largest_coordinate);

        uint32_t *slot = table_first(&seen, hash_of_site(sites[i]));

        while (*slot != NO_INDEX && taxicab_norm(minus(sites[*slot], sites[i])) > 0)
            slot = table_next(&seen, slot);

        if (*slot != NO_INDEX)
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i, "site %u is a duplicate of site %u", i, *slot);

        *slot = i;
    }

    return SCREE_OK;
}

/* Half of the squared distance to a site, less the square of the point, which is the same for all sites. */
static affine distance_function(const pattern_recipe *recipe, vec3 site)
{
    vec3 weighted = plus(site, scaled(recipe->axis, (recipe->axis_weight - 1) * dot(recipe->axis, site)));
    return (affine){scaled(weighted, -1), dot(weighted, site) / 2};
}

/* Each round has about a quarter of the sites of the one below it. They are drawn at random: every fourth
   site of a long grid would be one row, and adding a row beside it takes quadratic time. */
static uint32_t round_of_site(uint32_t site)
{
    random_stream random = {site};
    uint32_t round = 0;

    while (round < FIRST_ROUND && random_below(&random, THINNING) == 0)
        round++;

    return round;
}

/* A sparse sample first and then ever denser ones, each along Morton's curve: a new cell is then small, and
   near the last (Amenta, Choi and Rote 2003). */
static scree_status insert_sites(envelope *builder, const uint32_t *order, uint32_t count)
{
    for (uint32_t round = FIRST_ROUND + 1; round-- > 0;)
        for (uint32_t i = 0; i < count; i++)
            if (round_of_site(i) == round)
                TRY(envelope_insert(builder, order[i], NO_INDEX));

    return SCREE_OK;
}

static scree_status build_site_diagram(scree_pattern *pattern, arena *scratch)
{
    const vec3 *sites = pattern->recipe.sites.items;
    uint32_t count = pattern->recipe.sites.count, *order;
    scree_box bounds = EMPTY_BOX;
    envelope builder;

    for (uint32_t i = 0; i < count; i++)
        bounds = box_with_point(bounds, sites[i]);

    pattern->center = box_center(bounds);
    pattern->radius = count > 1 ? greater(length_of(box_size(bounds)) / 2, 1 / largest_coordinate) : 1;

    TRY(envelope_begin(&builder, SITE_DIAGRAM_REACH, scratch));

    for (uint32_t i = 0; i < count; i++) {
        vec3 site = scaled(minus(sites[i], pattern->center), 1 / pattern->radius);
        TRY(envelope_add_function(&builder, distance_function(&pattern->recipe, site)));
    }

    TRY(morton_order(sites, count, bounds, scratch, &order));
    TRY(insert_sites(&builder, order, count));
    return envelope_finish(&builder, &pattern->storage, &pattern->cells);
}

static scree_status check_planes(const pattern_recipe *recipe, scree_error *error)
{
    if (recipe->planes.count == 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the pattern has no planes");

    for (uint32_t i = 0; i < recipe->planes.count; i++) {
        const scree_plane *plane = &recipe->planes.items[i];

        if (!(fabs(length_of(plane->normal) - 1) < 1e-9 && fabs(plane->offset) <= largest_coordinate))
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i, "plane %u has no direction, or is not finite",
                           i);
    }

    if (recipe->kind == SCREE_PATTERN_PLANES && recipe->planes.count > SCREE_MAX_PLANES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u planes are more than the limit of %d",
                    recipe->planes.count, SCREE_MAX_PLANES);

    return SCREE_OK;
}

static scree_status check_cells(const pattern_recipe *recipe, scree_error *error)
{
    uint64_t total = 0;

    for (uint32_t i = 0; i < recipe->cell_sizes.count; i++) {
        uint32_t size = recipe->cell_sizes.items[i];

        if (size > SCREE_MAX_PLANES)
            return FAIL_AT(error, SCREE_OUT_OF_RANGE, i, "cell %u has %u planes, more than the limit of %d",
                           i, size, SCREE_MAX_PLANES);

        total += size;
    }

    if (total != recipe->planes.count)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the cells have %llu planes, but the pattern has %u",
                    (unsigned long long)total, recipe->planes.count);

    return SCREE_OK;
}

scree_status pattern_complete(scree_pattern *pattern, arena *scratch, scree_error *error)
{
    const pattern_recipe *recipe = &pattern->recipe;

    if (recipe->kind == SCREE_PATTERN_SITES) {
        TRY(check_sites(recipe, scratch, error));
        return build_site_diagram(pattern, scratch);
    }

    TRY(check_planes(recipe, error));
    return recipe->kind == SCREE_PATTERN_CELLS ? check_cells(recipe, error) : SCREE_OK;
}

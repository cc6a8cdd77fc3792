/* A terrain's save holds a generator's seed and not its ground. These hold every later generator to the
   ground that the saves were made with, far and wide: mountains, snow, tunnels and ore. */

#include "kept.h"

#include "core/random.h"
#include "support/terrain/terrains.h"

#include <inttypes.h>

enum {
    SHAFT_COUNT = 2000,
    SHAFT_DEPTH = 80, /* cells, to below the deepest tunnel */
    FLAT_HEIGHT = 1024,
};

#define CELL_SIZE 0.5

/* Upwards from `base`, in cells. `up` has length 1. */
typedef struct shaft {
    vec3 base, up;
    int32_t height;
} shaft;

static scree_context *context;

/* Only the generator decides what is at a corner of the cells. 0 for air, or else the material plus one. */
static uint32_t matter_at(const scree_world *terrain, const shaft *line, int32_t height)
{
    vec3 at = plus(line->base, scaled(line->up, height));
    vec3 corner = {floor(at.x), floor(at.y), floor(at.z)};
    scree_sample sample = sample_at(terrain, scaled(corner, CELL_SIZE));

    return sample.is_solid ? sample.material + 1 : 0;
}

/* Finds a surface by halving, and folds its height and what lies under it into the hash. */
static uint64_t sink_shaft(const scree_world *terrain, const shaft *line, uint64_t hash)
{
    int32_t solid = 0, air = line->height;

    while (air - solid > 1) {
        int32_t middle = (solid + air) / 2;

        if (matter_at(terrain, line, middle))
            solid = middle;
        else
            air = middle;
    }

    hash = scramble(hash + (uint64_t)solid);

    for (int32_t depth = 0; depth < SHAFT_DEPTH; depth += 1 + depth / 8)
        hash = scramble(hash + matter_at(terrain, line, solid - depth));

    return hash;
}

/* From the centre of a round terrain, or anywhere within `reach` of the origin on a flat one. */
static shaft draw_shaft(random_stream *random, int32_t reach, bool is_round)
{
    vec3 point;

    point.x = random_between(random, -reach, reach);
    point.y = random_between(random, -reach, reach);
    point.z = random_between(random, -reach, reach);

    if (is_round)
        return (shaft){.up = unit(point), .height = reach};

    return (shaft){{point.x, -FLAT_HEIGHT, point.z}, {0, 1, 0}, 2 * FLAT_HEIGHT};
}

static void check_ground(const char *name, int32_t reach, bool is_round, uint64_t expected)
{
    kept_save save = read_kept(name, SCREE_KIND_TERRAIN);
    scree_world *terrain = scree_terrain_load(context, save.bytes, save.size, NULL, NULL);
    random_stream random = {0};
    uint64_t hash = 0;

    assert_loaded_whole(save, hash_of(terrain));

    for (int i = 0; i < SHAFT_COUNT; i++) {
        shaft line = draw_shaft(&random, reach, is_round);

        hash = sink_shaft(terrain, &line, hash);
    }

    scree_world_destroy(terrain);

    if (hash != expected)
        fail_with("the ground of %s has the hash 0x%016" PRIX64, name, hash);
}

TEST(endless_ground_stays_as_it_was_saved)
{
    check_ground("version-1/hills.scree", 1000000, false, 0xF94D80BADA920D0FU);
    check_ground("version-1/plain.scree", 1000000, false, 0x054132B86390AD90U);
}

TEST(round_ground_stays_as_it_was_saved)
{
    check_ground("version-1/large_planet.scree", 4000, true, 0x9AA427D023648A55U);
    check_ground("version-1/large_asteroid.scree", 1000, true, 0x43B6A8E2CC3ED213U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endless_ground_stays_as_it_was_saved),
        cmocka_unit_test(round_ground_stays_as_it_was_saved),
    };

    context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

    int status = RUN_TESTS(tests);

    scree_context_destroy(context);
    return status;
}

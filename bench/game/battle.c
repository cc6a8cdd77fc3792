/* Whenever the bots fall behind the quota of carves or shatters, a strike on the asteroid nearest to one of
   them makes it up, inside the timed tick. What counts is read from the field's list of blows afterwards. */

#include "game/battle.h"

#include "core/random.h"
#include "rules/play/skirmish.h"

#include <stdlib.h>

typedef struct quarry {
    thing_id id;
    uint32_t revision;
} quarry;

struct battle {
    scree_context *context;
    shipyard *yard;
    skirmish *bout;
    field *rocks;
    const match_state *state;
    random_stream dice;

    quarry quarries[MOST_LUMPS]; /* the asteroids of enough cells, before the tick */
    uint32_t quarry_count;
    uint32_t carves, shatters; /* in this stretch */
};

battle *battle_open(uint64_t seed)
{
    skirmish_desc desc = {.seed = seed, .bot_count = 8, .skill = DIFFICULTY_NORMAL, .is_endless = true};
    battle *fight = bench_allocate(1, sizeof *fight);
    scree_error error = {0};

    fight->context = bench_context(1);
    fight->yard = shipyard_create(fight->context, &error);
    bench_check(&error);
    fight->bout = skirmish_create(fight->context, &desc, fight->yard, &error);
    bench_check(&error);

    fight->rocks = skirmish_field(fight->bout);
    fight->state = match_get_state(skirmish_match(fight->bout));
    fight->dice.state = seed;
    return fight;
}

void battle_close(battle *fight)
{
    skirmish_destroy(fight->bout);
    shipyard_destroy(fight->yard);
    scree_context_destroy(fight->context);
    free(fight);
}

static void list_quarries(battle *fight)
{
    uint32_t asteroid_count = 0;

    fight->quarry_count = 0;

    for (uint32_t i = 0; i < fight->state->thing_count; i++) {
        const thing_state *thing = &fight->state->things[i];
        body_info body;

        if (thing->kind != THING_ASTEROID || !body_get_info(fight->state->physics, thing->body, &body))
            continue;

        double length = largest_magnitude(box_size(box_of_aabb(body.shape->bounds)));

        asteroid_count++;

        if (length >= LEAST_CELLS_ACROSS * matter_find(field_matter(fight->rocks), thing->id)->cell_size)
            fight->quarries[fight->quarry_count++] = (quarry){thing->id, thing->revision};
    }

    if (asteroid_count < LEAST_ASTEROIDS || fight->quarry_count == 0)
        bench_fail("the field has too few asteroids");
}

static void count_blows(battle *fight)
{
    uint32_t count;
    const blow *blows = field_last_blows(fight->rocks, &count);

    for (const quarry *prey = fight->quarries; prey < fight->quarries + fight->quarry_count; prey++) {
        const thing_state *thing = field_find(fight->rocks, prey->id);

        fight->carves += thing ? thing->revision - prey->revision : 0;

        for (uint32_t i = 0; i < count; i++)
            fight->shatters += blows[i].kind == BLOW_SHATTER && blows[i].target == prey->id;
    }
}

static const thing_state *quarry_near(const battle *fight, vec3 place)
{
    const thing_state *nearest = NULL;
    double least = INFINITY;

    for (uint32_t i = 0; i < fight->quarry_count; i++) {
        const thing_state *thing = field_find(fight->rocks, fight->quarries[i].id);
        double gap = length_of(minus(thing->center, place)) - thing->radius;

        if (gap < least) {
            least = gap;
            nearest = thing;
        }
    }

    return nearest;
}

/* A bolt from one of the ships. Its target is 0 if it misses. */
static strike aim_bolt(battle *fight)
{
    int32_t ship = (int32_t)random_below(&fight->dice, 8);
    vec3 from = fight->state->ships[ship].at.position, stray;
    const thing_state *thing = quarry_near(fight, from);
    collision_filter rocks_only = {.ignored_layers = ~(1U << LAYER_ROCKS)};
    body_hit hit;

    stray.x = random_between(&fight->dice, -0.4, 0.4);
    stray.y = random_between(&fight->dice, -0.4, 0.4);
    stray.z = random_between(&fight->dice, -0.4, 0.4);

    vec3 way = unit(minus(plus(thing->center, scaled(stray, thing->radius)), from));
    vec3 path = scaled(way, length_of(minus(thing->center, from)) + thing->radius);

    if (!simulation_cast_ray(fight->state->physics, from, path, &rocks_only, &hit, NULL) ||
        hit.body != thing->body)
        return (strike){0};

    return (strike){thing->id,          hit.point,         hit.normal,  way,
                    BOLT_CRATER_RADIUS, BOLT_CRATER_DEPTH, .ship = ship};
}

/* The quota runs a little ahead, so that it is met at the end even if the last strikes miss. */
static strike strike_for_quota(battle *fight, uint32_t tick)
{
    double seconds = (tick + TICKS_PER_SECOND) * TICK_SECONDS;
    bool lacks_shatter = fight->shatters < seconds / MOST_SECONDS_PER_SHATTER;

    if (!lacks_shatter && fight->carves >= lesser(seconds, 2 * tick * TICK_SECONDS) * LEAST_CARVES_PER_SECOND)
        return (strike){0};

    strike hit = aim_bolt(fight);

    hit.damage = lacks_shatter ? INFINITY : 0;
    return hit;
}

static double timed_tick(battle *fight, uint32_t tick)
{
    scree_error error = {0};

    list_quarries(fight);

    strike extra = strike_for_quota(fight, tick);
    double start = bench_now();

    field_strike(fight->rocks, &extra, NULL, &error);
    skirmish_step(fight->bout, NULL, &error);

    double time = bench_now() - start;

    bench_check(&error);
    count_blows(fight);
    return time;
}

battle_figures battle_play(battle *fight, uint32_t seconds)
{
    uint32_t tick_count = seconds * TICKS_PER_SECOND;
    double *times = bench_allocate(tick_count, sizeof *times), megabytes = 0;
    uint64_t kills = fight->state->counts.kills;

    fight->carves = fight->shatters = 0;

    for (uint32_t tick = 0; tick < tick_count; tick++) {
        scree_context_info usage = {0};

        times[tick] = timed_tick(fight, tick);
        scree_context_get_info(fight->context, &usage, NULL);
        megabytes += 1e-6 * (double)usage.bytes / tick_count;
    }

    if (fight->carves < LEAST_CARVES_PER_SECOND * seconds ||
        fight->shatters * MOST_SECONDS_PER_SHATTER < seconds)
        bench_fail("too little was carved or shattered");

    if (fight->state->counts.kills == kills)
        bench_fail("the bots did not fight");

    battle_figures figures = {.median = bench_median(times, tick_count),
                              .p99 = bench_percentile(times, tick_count, 0.99),
                              .p999 = bench_percentile(times, tick_count, 0.999),
                              .carves_per_second = (double)fight->carves / seconds,
                              .seconds_per_shatter = (double)seconds / fight->shatters,
                              .megabytes = megabytes};

    free(times);
    return figures;
}

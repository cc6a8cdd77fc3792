/* The list of blows is all that another machine needs, and the field is the same on any thread count. */

#include "space.h"

#include "core/random.h"
#include "support/allocator.h"

enum {
    BRAWL_TICKS = 90
};

static void follow_blows(const space *sky, matter *copy)
{
    uint32_t count;
    const blow *blows = field_last_blows(sky->rocks, &count);
    blow_outcome outcome;

    for (uint32_t i = 0; i < count; i++)
        assert_ok(matter_take(copy, &blows[i], &outcome, NULL));

    assert_int_equal(matter_hash(copy), matter_hash(field_matter(sky->rocks)));
}

static void assert_things_match_lumps(const space *sky)
{
    for (uint32_t i = 0; i < sky->state.thing_count; i++) {
        const thing_state *thing = &sky->state.things[i];
        const lump *geometry = matter_at(field_matter(sky->rocks), i);

        assert_that(geometry && geometry->id == thing->id && geometry->mesh == thing->mesh);
        assert_int_equal(info_of(sky, thing->body).tag, thing->id);

        if (thing->kind != THING_STATION)
            assert_vector_near(placed_point(&thing->at, narrow(geometry->center)), thing->center, 0.01);
    }

    assert_null(matter_at(field_matter(sky->rocks), sky->state.thing_count));
}

static void brawl_for_a_tick(space *sky, uint32_t tick)
{
    random_stream dice = {tick};
    thing_state thing = sky->state.things[random_below(&dice, 6)];

    if (tick % 30 == 10)
        smash(sky, sky->state.things[1].id);
    else if (tick % 30 == 20)
        field_wreck(sky->rocks, &(ship_state){.at = {{0, 400, 0}, NO_ROTATION}}, (vec3){0, 401, 0},
                    &sky->error);
    else if (tick % 3 == 0)
        bore(sky, thing.id, plus(thing.center, (vec3){thing.radius / 2, 0, -thing.radius}),
             (vec3){0, 0, 2 * thing.radius}, 5);

    pass_ticks(sky, 1);
}

TEST(the_listed_blows_alone_give_the_same_geometry)
{
    space *sky = open_space((field_desc){5, 6, true});
    matter *copy = matter_create(sky->context, stage_shipyard(), &sky->error);
    uint32_t count;

    follow_blows(sky, copy);

    for (uint32_t tick = 0; tick < BRAWL_TICKS + 20 * TICKS_PER_SECOND; tick++) {
        if (tick < BRAWL_TICKS)
            brawl_for_a_tick(sky, tick);
        else
            pass_ticks(sky, 1);

        follow_blows(sky, copy);
        assert_things_match_lumps(sky);
    }

    assert_that(sky->state.counts.carves > 10 && sky->state.counts.fractures >= 6);
    pass_seconds(sky, 1);
    field_last_blows(sky->rocks, &count);
    assert_that(count < 3);
    matter_destroy(copy);
    close_space(sky);
}

static uint64_t hash_of_brawl(uint64_t seed, uint32_t threads)
{
    space *sky = open_space_with((field_desc){seed, 6, true}, threads);

    for (uint32_t tick = 0; tick < BRAWL_TICKS; tick++)
        brawl_for_a_tick(sky, tick);

    uint64_t hash = field_hash(sky->rocks);

    close_space(sky);
    return hash;
}

TEST(the_hash_depends_on_the_seed_and_not_on_the_threads)
{
    uint64_t hash = hash_of_brawl(1, 1);

    assert_int_equal(hash_of_brawl(1, 3), hash);
    assert_int_not_equal(hash_of_brawl(2, 1), hash);
}

static scree_status live_briefly(scree_context *context, const shipyard *yard, match_state *scene,
                                 scree_error *error)
{
    simulation *physics = simulation_create(context, NULL, error);
    field *rocks =
        physics ? field_create(context, &(field_desc){.asteroid_count = 1}, yard, physics, scene, error)
                : NULL;

    if (rocks &&
        field_strike(rocks, &(strike){1, scene->things[0].center, .radius = 3}, NULL, error) == SCREE_OK &&
        field_strike(rocks, &(strike){1, scene->things[0].center, .damage = 1e6}, NULL, error) == SCREE_OK)
        field_update(rocks, error);

    field_destroy(rocks);
    simulation_destroy(physics);
    return error->code;
}

TEST(want_of_memory_is_an_error_and_leaks_nothing)
{
    space *sky = open_space((field_desc){0});
    match_state *scene = test_allocate(1, sizeof *scene);
    uint32_t failures = 0;

    for (uint64_t allowed = 0;; allowed += 1 + allowed / 8) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, allowed);

        if (live_briefly(context, stage_shipyard(), scene, &error) != SCREE_OK) {
            assert_error(&error, SCREE_OUT_OF_MEMORY);
            failures++;
        }

        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);

        if (allocator.refusals == 0)
            break;
    }

    assert_that(failures > 10);
    free(scene);
    close_space(sky);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_listed_blows_alone_give_the_same_geometry),
        cmocka_unit_test(the_hash_depends_on_the_seed_and_not_on_the_threads),
        cmocka_unit_test(want_of_memory_is_an_error_and_leaks_nothing),
    };

    return RUN_TESTS(tests);
}

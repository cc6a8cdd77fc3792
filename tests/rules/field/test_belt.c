/* How the field is filled, and kept full. */

#include "space.h"

#include "rules/craft/station.h"

static void assert_nothing_touches(const space *sky)
{
    for (uint32_t i = 0; i < sky->state.thing_count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            const thing_state *a = &sky->state.things[i], *b = &sky->state.things[k];

            if (a->kind != THING_BOULDER && b->kind != THING_BOULDER)
                assert_that(length_of(minus(a->center, b->center)) > a->radius + b->radius);
        }
    }
}

TEST(the_full_field_has_its_station_and_150_drifting_spinning_asteroids_apart_from_each_other)
{
    space *sky = open_space((field_desc){1, ASTEROID_COUNT, true});
    uint32_t slingable = 0, large = 0;

    assert_that(count_things(sky, THING_ASTEROID) >= 150);
    assert_int_equal(count_things(sky, THING_STATION), 1);
    assert_nothing_touches(sky);
    pass_ticks(sky, 1);

    for (uint32_t i = 0; i < sky->state.thing_count; i++) {
        const thing_state *thing = &sky->state.things[i];
        double moved = length_of(minus(thing->at.position, thing->before.position));

        if (thing->kind == THING_STATION) {
            assert_that(thing->mass == 0 && moved == 0);
            continue;
        }

        assert_that(length_of(thing->center) < FIELD_RADIUS && length_of(thing->center) > STATION_RADIUS);
        assert_that(moved > 0 && length_of(thing->velocity) > LEAST_DRIFT / 2);
        assert_that(length_of(thing->spin) * thing->radius > LEAST_TUMBLE / 2);
        slingable += thing->mass < 5 * faction_traits_of(FACTION_REAVER)->mass;
        large += thing->radius > 30;
    }

    assert_that(slingable >= 50 && large >= 15);
    close_space(sky);
}

TEST(what_shatters_is_replaced_from_the_rim_and_far_from_ships)
{
    space *sky = open_space((field_desc){.seed = 2, .asteroid_count = 8});

    for (int i = 0; i < 6; i++) {
        scree_vec2 bearing = unit_vector(i / 6.0);
        vec3 place = {FIELD_RADIUS * bearing.x, 0, FIELD_RADIUS * bearing.y};

        sky->state.ships[i] = (ship_state){.is_alive = true, .at.position = place};
    }

    for (thing_id id = 1; id <= 8; id++) {
        smash(sky, id);
        pass_ticks(sky, 3);
        assert_int_equal(count_things(sky, THING_ASTEROID), 8);

        thing_state fresh = sky->state.things[sky->state.thing_count - 1];

        assert_that(fresh.kind == THING_ASTEROID && fresh.fade > 0.9);
        assert_that(length_of(fresh.center) > FIELD_RADIUS && dot(fresh.center, fresh.velocity) < 0);

        for (int i = 0; i < 6; i++)
            assert_that(length_of(minus(fresh.center, sky->state.ships[i].at.position)) > BIRTH_GAP_TO_SHIPS);
    }

    assert_nothing_touches(sky);
    pass_seconds(sky, 20);

    for (uint32_t i = 0; i < sky->state.thing_count; i++)
        if (sky->state.things[i].kind == THING_ASTEROID)
            assert_that(sky->state.things[i].fade == 0 &&
                        length_of(sky->state.things[i].center) < FIELD_RADIUS);

    close_space(sky);
}

TEST(a_shatter_in_every_tick_never_leaves_the_field_much_short)
{
    space *sky = open_space((field_desc){.seed = 3, .asteroid_count = 12});

    for (thing_id id = 1; id <= 12; id++) {
        smash(sky, id);
        pass_ticks(sky, 1);
        assert_that(count_things(sky, THING_ASTEROID) + (ASTEROID_COUNT - 150) / 2 >= 12);
    }

    close_space(sky);
}

TEST(a_stray_is_turned_back)
{
    static const vec3 headings[] = {{90, 0, 0}, {0, -90, 0}, {3, 3, 3}};

    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        space *sky = open_space((field_desc){0});
        thing_id id = add_asteroid(
            sky, 1, 10,
            (body_state){.at.position = scaled(unit(headings[i]), FIELD_RADIUS), .velocity = headings[i]});

        for (int second = 0; second < 90; second++) {
            pass_seconds(sky, 1);
            assert_that(length_of(thing_of(sky, id).center) < 1.5 * FIELD_RADIUS);
        }

        assert_that(length_of(thing_of(sky, id).center) < FIELD_RADIUS);
        assert_that(length_of(thing_of(sky, id).velocity) > LEAST_DRIFT);
        close_space(sky);
    }
}

TEST(a_slung_rock_keeps_its_speed_within_the_field)
{
    space *sky = open_space((field_desc){0});
    thing_id level = add_asteroid(sky, 1, 8, (body_state){.velocity = {80, 0, 0}});
    thing_id high = add_asteroid(
        sky, 1, 8, (body_state){.at.position = {0, 0.8 * FIELD_RADIUS, 0}, .velocity = {80, 0, 0}});

    pass_seconds(sky, 2);
    assert_near(thing_of(sky, level).velocity.x, 80, 1e-4);
    assert_near(thing_of(sky, high).velocity.x, 80, 2 * BELT_PULL);
    close_space(sky);
}

TEST(an_asteroid_that_makes_no_sense_is_refused)
{
    space *sky = open_space((field_desc){0});
    const body_state wild[] = {
        {.velocity = {NAN, 0, 0}}, {.velocity = {1e9, 0, 0}}, {.at.position = {1e12, 0, 0}}};

    assert_int_equal(field_add_asteroid(sky->rocks, 1, -1, &(body_state){0}, &sky->error), 0);
    assert_error(&sky->error, SCREE_OUT_OF_RANGE);

    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        assert_int_equal(field_add_asteroid(sky->rocks, 1, 10, &wild[i], &sky->error), 0);
        assert_that(sky->error.code != SCREE_OK);
        sky->error = (scree_error){0};
    }

    assert_int_equal(sky->state.thing_count, 0);
    assert_null(matter_at(field_matter(sky->rocks), 0));
    close_space(sky);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_full_field_has_its_station_and_150_drifting_spinning_asteroids_apart_from_each_other),
        cmocka_unit_test(what_shatters_is_replaced_from_the_rim_and_far_from_ships),
        cmocka_unit_test(a_shatter_in_every_tick_never_leaves_the_field_much_short),
        cmocka_unit_test(a_stray_is_turned_back),
        cmocka_unit_test(a_slung_rock_keeps_its_speed_within_the_field),
        cmocka_unit_test(an_asteroid_that_makes_no_sense_is_refused),
    };

    return RUN_TESTS(tests);
}

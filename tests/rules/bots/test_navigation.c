/* How bots get about: around rock, through it, and out of the way. */

#include "rules/support/sortie.h"

#include "rules/bots/probes.h"
#include "support/allocator.h"

static const vec3 home = {0, 0, 100}, far_away = {0, 0, -330};

/* A bot that has a long way to its foe, who sits still. It keeps its guns quiet, so that they dig nothing. */
static int32_t send_bot(sortie *flight, vec3 from)
{
    add_ship(&flight->scene, FACTION_REAVER, far_away);
    return add_bot(flight, FACTION_BASTION, DIFFICULTY_HARD, from);
}

static void fly_unarmed(sortie *flight, int32_t ship)
{
    assert_ok(bots_fly(flight->crew, flight->scene.state, flight->scene.controls, NULL));
    flight->scene.controls[ship].buttons = 0;
    run_ticks(&flight->scene, 1);
}

/* Flies on until it has come down to this z, unharmed. Gives where. */
static vec3 fly_past(sortie *flight, int32_t ship, double z)
{
    const ship_state *own = &flight->scene.ships[ship];

    for (uint32_t tick = 0; own->at.position.z > z; tick++) {
        assert_that(tick < 12 * TICKS_PER_SECOND);
        fly_unarmed(flight, ship);
    }

    assert_int_equal(flight->scene.event_counts[EVENT_CRASH], 0);
    return own->at.position;
}

/* Along Z, through a rock at the origin. */
static void dig_tunnel(sortie *flight, thing_id rock, double x, double radius)
{
    strike bore = {.target = rock,
                   .normal = {0, 0, 1},
                   .direction = {0, 0, -1},
                   .radius = radius,
                   .depth = 20,
                   .ship = NO_SHIP};

    for (int z = 60; z > -60; z -= 20) {
        bore.at = (vec3){x, 0, z};
        assert_ok(field_strike(match_field(flight->scene.game), &bore, NULL, NULL));
    }
}

static double distance_from_axis(vec3 place, double x)
{
    return length_of((vec3){place.x - x, place.y, 0});
}

TEST(a_bot_flies_around_an_asteroid)
{
    sortie flight = sortie_open(NULL);
    int32_t ship = send_bot(&flight, home);

    add_rock(&flight.scene, 45, (vec3){0}, (vec3){0});
    assert_that(distance_from_axis(fly_past(&flight, ship, 0), 0) > 30);
    fly_past(&flight, ship, -100);
    sortie_close(&flight);
}

/* The tunnel lies off the straight way, so that only a route finds it, and is dug once the bot has set out.
 */
TEST(a_bot_flies_through_a_tunnel_that_was_just_dug)
{
    for (int x = -15; x <= 15; x += 10) {
        sortie flight = sortie_open(NULL);
        int32_t ship = send_bot(&flight, (vec3){0, 0, 130});
        thing_id rock = add_rock(&flight.scene, 45, (vec3){0}, (vec3){0});

        fly_past(&flight, ship, 128);
        dig_tunnel(&flight, rock, x, 9);
        assert_false(is_way_clear(flight.scene.state, home, far_away, flight.scene.ships[ship].radius));
        assert_that(distance_from_axis(fly_past(&flight, ship, 0), x) < 9);
        fly_past(&flight, ship, -80);
        sortie_close(&flight);
    }
}

TEST(a_bot_plans_again_when_its_tunnel_is_blocked)
{
    sortie flight = sortie_open(NULL);
    int32_t ship = send_bot(&flight, (vec3){0, 0, 150});

    dig_tunnel(&flight, add_rock(&flight.scene, 45, (vec3){0}, (vec3){0}), 10, 9);
    fly_past(&flight, ship, 120);
    add_rock(&flight.scene, 14, (vec3){10, 0, 58}, (vec3){0});
    fly_past(&flight, ship, -80);
    sortie_close(&flight);
}

TEST(a_bot_avoids_rock_that_would_cross_its_way)
{
    static const double radii[] = {8, 15, 30}, speeds[] = {10, 25, 50};

    for (int i = 0; i < 18; i++) {
        sortie flight = sortie_open(NULL);
        int32_t ship = send_bot(&flight, home);
        vec3 velocity = scaled(i < 9 ? (vec3){1, 0, 0} : (vec3){0, 0, 1}, speeds[i % 3]);

        /* At its top speed, the ship would be at the meeting place in three seconds. */
        put_ship(&flight.scene, ship, home, (vec3){0, 0, -TOP_SPEED});
        add_rock(&flight.scene, radii[i / 3 % 3],
                 minus((vec3){0, 0, home.z - 3 * TOP_SPEED}, scaled(velocity, 3)), velocity);
        fly_past(&flight, ship, -160);
        sortie_close(&flight);
    }
}

TEST(a_bot_avoids_a_ship_that_comes_head_on)
{
    sortie flight = sortie_open(NULL);
    int32_t ship = send_bot(&flight, home), other = add_ship(&flight.scene, FACTION_VEIL, (vec3){0});

    put_ship(&flight.scene, other, (vec3){0, 0, -100}, (vec3){0, 0, 50});

    while (flight.scene.ships[other].at.position.z < home.z) {
        fly_unarmed(&flight, ship);
        assert_that(ship_distance(&flight, ship, flight.scene.ships[other].at.position) >
                    flight.scene.ships[ship].radius + flight.scene.ships[other].radius);
    }

    fly_past(&flight, ship, -100);
    sortie_close(&flight);
}

TEST(bots_report_each_failed_allocation_and_leak_nothing)
{
    sortie flight = sortie_open(NULL);
    int32_t ship = send_bot(&flight, home);
    test_allocator allocator = {0};
    uint64_t allowed = 0;

    add_rock(&flight.scene, 30, (vec3){0}, (vec3){0});

    for (bool has_failed = true; has_failed; allowed++) {
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, allowed);

        bots *crew = bots_create(context, 1, &error);

        has_failed = !crew;

        if (crew) {
            bots_take_ship(crew, ship, DIFFICULTY_NORMAL);
            has_failed = bots_fly(crew, flight.scene.state, flight.scene.controls, &error) != SCREE_OK;
        }

        assert_error(&error, has_failed ? SCREE_OUT_OF_MEMORY : SCREE_OK);
        test_allocator_stop_refusing(&allocator);
        bots_destroy(crew);
        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);
    }

    assert_that(allowed > 3);
    sortie_close(&flight);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_flies_around_an_asteroid),
        cmocka_unit_test(a_bot_flies_through_a_tunnel_that_was_just_dug),
        cmocka_unit_test(a_bot_plans_again_when_its_tunnel_is_blocked),
        cmocka_unit_test(a_bot_avoids_rock_that_would_cross_its_way),
        cmocka_unit_test(a_bot_avoids_a_ship_that_comes_head_on),
        cmocka_unit_test(bots_report_each_failed_allocation_and_leak_nothing),
    };

    return RUN_TESTS(tests);
}

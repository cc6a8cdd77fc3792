/* A client's own ship answers at once, and all ships move smoothly, on a good network and a foul one. */

#include "rules/support/lobby.h"

static const match_desc empty_space = {0};

typedef struct tally {
    double sum, most;
    uint32_t count;
} tally;

static void count(tally *all, double value)
{
    all->sum += value;
    all->most = greater(all->most, value);
    all->count++;
}

static double mean_of(const tally *all, const char *name)
{
    print_message("%s: %.3f m on average, and %.3f m at most\n", name, all->sum / all->count, all->most);
    return all->sum / all->count;
}

static const ship_state *own_ship(const match_source *client)
{
    return &client->state->ships[client->ship];
}

static ship_controls weaving(uint32_t tick)
{
    return (ship_controls){.thrust = FULL_AXIS,
                           .yaw = tick / 40 % 2 ? 700 : -400,
                           .pitch = tick / 25 % 3 ? 300 : -500,
                           .buttons = BUTTON_FIRE};
}

static uint32_t count_events(const match_state *state, event_kind kind)
{
    uint32_t found = 0;

    for (uint32_t i = 0; i < state->events.count; i++)
        found += state->events.items[i].kind == kind;

    return found;
}

TEST(the_own_ship_moves_and_fires_in_the_tick_of_the_press)
{
    lobby *room = lobby_open((server_desc){.round = &empty_space}, NULL);
    match_source *client = lobby_join(room, (client_desc){0});
    const match_state *shown = client->state;
    const ship_state *ship = own_ship(client);

    lobby_run(room, 20);
    room->controls[0] = (ship_controls){.strafe = INT16_MAX, .buttons = 1 << 7};
    lobby_run(room, 1);
    assert_near(length_of(ship->velocity), faction_traits_of(ship->faction)->acceleration * TICK_SECONDS,
                0.01);

    lobby_run(room, 2 * TICKS_PER_SECOND);
    room->controls[0].buttons = BUTTON_FIRE;
    lobby_run(room, 1);
    assert_int_equal(shown->shot_count, 1);
    assert_int_equal(count_events(shown, EVENT_FIRED), 1);
    assert_that(length_of(minus(shown->shots[0].before, ship->before.position)) < ship->radius);

    /* The server's bolt flies the same way, and is not shown again. */
    shot_state bolt = shown->shots[0];

    room->controls[0].buttons = 0;
    LOBBY_RUN_UNTIL(room, lobby_truth(room)->shot_count == 1);
    assert_near(length_of(minus(lobby_truth(room)->shots[0].at, bolt.at)), 0, 0.2);

    for (int i = 0; i < TICKS_PER_SECOND; i++, lobby_run(room, 1))
        assert_that(shown->shot_count == 1 && count_events(shown, EVENT_FIRED) == 0);

    lobby_close(room);
}

TEST(the_own_ship_is_stopped_by_what_it_flies_into)
{
    lobby *room = lobby_open((server_desc){.round = &(match_desc){.has_station = true}}, NULL);
    match_source *client = lobby_join(room, (client_desc){0});
    tally misses = {0};

    /* A new ship faces the station. */
    room->controls[0].thrust = FULL_AXIS / 4;

    for (; count_events(client->state, EVENT_CRASH) == 0; lobby_run(room, 1)) {
        assert_that(lobby_truth(room)->tick < 30 * TICKS_PER_SECOND);
        count(&misses, client_get_stats(client).prediction_miss);
    }

    mean_of(&misses, "miss, up to a crash");
    assert_that(misses.most < 0.3);
    lobby_close(room);
}

TEST(others_are_shown_as_they_were_with_their_shots_and_names)
{
    lobby *room = lobby_open((server_desc){.bot_count = 3, .round = &empty_space}, NULL);
    int32_t other = lobby_join(room, (client_desc){.name = "Ash", .faction = FACTION_DELVER})->ship;
    match_source *client = lobby_join(room, (client_desc){.name = "Elm"});
    const ship_state *ship = &client->state->ships[other];
    uint32_t firings = 0, shots = 0, bots = 0;

    lobby_run(room, 20);

    for (uint32_t i = 0; i < 2 * TICKS_PER_SECOND; i++) {
        room->controls[0] = weaving(i);
        lobby_run(room, 1);

        double tick = client_get_stats(client).shown_tick;
        vec3 truth = mix(lobby_record(room, (uint32_t)tick)->places[other],
                         lobby_record(room, (uint32_t)tick + 1)->places[other], tick - floor(tick));

        assert_near(length_of(minus(ship->at.position, truth)), 0, 0.1);
        firings += count_events(client->state, EVENT_FIRED);
        shots += client->state->shot_count;
    }

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        bots += client->state->ships[i].is_bot;

    assert_that(firings > 5 && shots > 100);
    assert_string_equal(ship->name, "Ash");
    assert_int_equal(ship->faction, FACTION_DELVER);
    assert_int_equal(bots, 1);

    assert_ok(client_choose_faction(client, FACTION_REAVER, NULL));
    LOBBY_RUN_UNTIL(room, own_ship(client)->next_faction == FACTION_REAVER);
    lobby_close(room);
}

TEST(a_pilot_who_is_shot_down_flies_again)
{
    lobby *room =
        lobby_open((server_desc){.bot_count = 2, .skill = DIFFICULTY_HARD, .round = &empty_space}, NULL);
    match_source *client = lobby_join(room, (client_desc){0});
    const ship_state *ship = own_ship(client), *truth = &lobby_truth(room)->ships[client->ship];
    vec3 last_seen = {0};

    for (; ship->is_alive; lobby_run(room, 1)) {
        assert_that(lobby_truth(room)->tick < 120 * TICKS_PER_SECOND);
        last_seen = ship->at.position;
    }

    assert_int_equal(count_events(client->state, EVENT_SHIP_DESTROYED), 1);
    assert_that(client->state->thing_count > 0);
    assert_near(length_of(minus(client->state->things[0].center, last_seen)), 0, ship->radius + 2);

    LOBBY_RUN_UNTIL(room, ship->is_alive);
    assert_near(length_of(minus(ship->before.position, truth->at.position)), 0, 0.1);
    assert_near(length_of(minus(ship->at.position, truth->at.position)), 0, 0.1);
    lobby_close(room);
}

/* By how much a ship's step differs from the one before. Its engines alone make that about 0.01 m. */
static double jerk_of(const ship_state *ship, vec3 *last_step)
{
    vec3 step = minus(ship->at.position, ship->before.position), change = minus(step, *last_step);

    *last_step = step;
    return length_of(change);
}

TEST(flight_is_smooth_on_a_foul_network)
{
    lobby *room = lobby_open((server_desc){.round = &empty_space}, &FOUL_WEATHER);
    match_source *other = lobby_call(room, (client_desc){0}), *client = lobby_join(room, (client_desc){0});
    tally misses = {0}, own_jerks = {0}, other_jerks = {0};
    vec3 own_step = {0}, other_step = {0};

    LOBBY_RUN_UNTIL(room, other->ship != NO_SHIP && client->state->ships[other->ship].is_alive);
    lobby_run(room, TICKS_PER_SECOND);

    for (uint32_t i = 0; i < 6 * TICKS_PER_SECOND; i++) {
        room->controls[0] = weaving(i + 17);
        room->controls[1] = weaving(i);
        lobby_run(room, 1);

        count(&misses, client_get_stats(client).prediction_miss);
        count(&own_jerks, jerk_of(own_ship(client), &own_step));
        count(&other_jerks, jerk_of(&client->state->ships[other->ship], &other_step));
    }

    print_message("the own ship leads by %.3f s\n", client_get_stats(client).lead_seconds);
    assert_that(length_of(own_ship(client)->velocity) > 20);
    assert_that(mean_of(&misses, "miss") < 0.25);
    assert_that(mean_of(&own_jerks, "own jerk") < 0.03);
    assert_that(mean_of(&other_jerks, "other's jerk") < 0.03);
    lobby_close(room);
}

TEST(a_client_that_comes_back_is_shown_its_wait_and_then_flies)
{
    lobby *room = lobby_open((server_desc){.round = &(match_desc){0}}, NULL);
    match_source *client = lobby_join(room, (client_desc){0});

    client->close(client);
    room->client_count = 0;
    LOBBY_RUN_UNTIL(room, server_get_stats(room->host).player_count == 0);

    client = lobby_join(room, (client_desc){0});

    const ship_state *own = &client->state->ships[client->ship];

    assert_that(!own->is_alive && own->respawn_wait > 0);
    room->controls[0].thrust = FULL_AXIS;
    LOBBY_RUN_UNTIL(room, own->is_alive && length_of(own->velocity) > 10);
    lobby_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_own_ship_moves_and_fires_in_the_tick_of_the_press),
        cmocka_unit_test(the_own_ship_is_stopped_by_what_it_flies_into),
        cmocka_unit_test(others_are_shown_as_they_were_with_their_shots_and_names),
        cmocka_unit_test(a_pilot_who_is_shot_down_flies_again),
        cmocka_unit_test(flight_is_smooth_on_a_foul_network),
        cmocka_unit_test(a_client_that_comes_back_is_shown_its_wait_and_then_flies),
    };

    return RUN_TESTS(tests);
}

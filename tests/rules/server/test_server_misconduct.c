/* Whatever a client does wrong, it alone pays for. */

#include "rules/server/venue.h"

#include "core/random.h"

typedef struct trial {
    venue *place;
    caller *good;
} trial;

static trial open_trial(void)
{
    venue *place = venue_open((server_desc){0});

    return (trial){place, join_server(place, "Good", FACTION_VEIL)};
}

static caller *join_culprit(const trial *test)
{
    return join_server(test->place, "Bad", FACTION_REAVER);
}

static void assert_alone_is_dropped(const trial *test, const caller *culprit, uint32_t reason)
{
    assert_dropped(test->place, culprit, reason);
    assert_plays_on(test->place, test->good);
    assert_int_equal(server_get_stats(test->place->host).player_count, 1);
    assert_false(served_state(test->place)->ships[1].is_present);
}

TEST(a_client_that_vanishes_loses_its_place)
{
    venue *place = venue_open((server_desc){.silence_seconds = 1.5});
    caller *good = join_server(place, "Good", FACTION_VEIL), *gone = join_server(place, "Gone", FACTION_VEIL);

    gone->is_frozen = true;
    STEP_UNTIL(place, server_get_stats(place->host).player_count < 2);
    assert_plays_on(place, good);
    assert_logged(place, "has vanished");
    await_roster(place, good);
    assert_false(good->pilots[gone->ship].is_present);
    gone->is_frozen = false;
    venue_close(place);
}

TEST(a_client_that_leaves_cannot_choose_what_is_logged)
{
    trial test = open_trial();
    caller *bad = join_culprit(&test);

    endpoint_drop(bad->end, bad->host, REFUSAL_PASSWORD);
    STEP_UNTIL(test.place, server_get_stats(test.place->host).player_count == 1);
    assert_logged(test.place, "has left");
    assert_int_equal(server_get_stats(test.place->host).dropped, 0);
    venue_close(test.place);
}

TEST(short_and_long_packets_drop_their_sender)
{
    trial test = open_trial();
    uint8_t fetch[16] = {0}, inputs[LARGEST_INPUT_PACKET] = {0};
    size_t fetch_size = message_write(&(message){.kind = MESSAGE_FETCH}, fetch, sizeof fetch);
    size_t inputs_size = inputs_write(&(input_packet){.round = 1, .last_input = 1, .count = 1}, inputs);
    const size_t sizes[2][4] = {[DELIVER_SURELY] = {0, 1, fetch_size - 1, fetch_size + 1},
                                [DELIVER_LATEST] = {0, 1, inputs_size - 1, inputs_size + 1}};

    for (delivery way = DELIVER_SURELY; way <= DELIVER_LATEST; way++) {
        for (size_t i = 0; i < COUNT_OF(sizes[way]); i++) {
            caller *bad = join_culprit(&test);

            send_bytes(bad, way, way == DELIVER_SURELY ? fetch : inputs, sizes[way][i]);
            assert_alone_is_dropped(&test, bad, REFUSAL_NONSENSE);
        }
    }

    venue_close(test.place);
}

TEST(oversized_packets_drop_their_sender)
{
    const size_t sizes[] = {LARGEST_CLIENT_MESSAGE + 1, 100000};
    trial test = open_trial();
    uint8_t *bytes = test_allocate(sizes[1], 1);

    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        caller *bad = join_culprit(&test);

        send_bytes(bad, DELIVER_SURELY, bytes, sizes[i]);
        assert_alone_is_dropped(&test, bad, PARTING_OVERSIZED);
    }

    free(bytes);
    venue_close(test.place);
}

TEST(noise_drops_its_sender_before_and_after_a_hello)
{
    trial test = open_trial();
    random_stream random = {1};

    for (int i = 0; i < 24; i++) {
        caller *bad = i % 4 < 2 ? call_server(test.place) : join_culprit(&test);
        uint8_t noise[LARGEST_CLIENT_MESSAGE];

        for (size_t j = 0; j < sizeof noise; j++)
            noise[j] = (uint8_t)random_bits(&random);

        send_bytes(bad, (delivery)(i % 2), noise, 8 + random_below(&random, sizeof noise - 8));
        assert_alone_is_dropped(&test, bad, REFUSAL_NONSENSE);
    }

    venue_close(test.place);
}

TEST(speaking_out_of_turn_drops_the_speaker)
{
    const message_kind not_for_players[] = {MESSAGE_HELLO, MESSAGE_BLOWS, MESSAGE_ROSTER, MESSAGE_FAREWELL};
    trial test = open_trial();
    caller *bad = call_server(test.place);

    say(bad, &(message){.kind = MESSAGE_FETCH});
    assert_alone_is_dropped(&test, bad, REFUSAL_NONSENSE);
    assert_logged(test.place, "spoke before its hello");

    bad = call_server(test.place);
    send_inputs(bad, next_inputs(bad));
    assert_alone_is_dropped(&test, bad, REFUSAL_NONSENSE);
    assert_logged(test.place, "flew before its hello");

    for (size_t i = 0; i < COUNT_OF(not_for_players); i++) {
        bad = join_culprit(&test);
        say(bad, &(message){.kind = not_for_players[i], .version = PROTOCOL_VERSION});
        assert_alone_is_dropped(&test, bad, REFUSAL_NONSENSE);
    }

    assert_logged(test.place, "out of turn");
    venue_close(test.place);
}

TEST(impossible_inputs_drop_their_sender)
{
    const struct {
        input_packet packet;
        const char *logged;
    } cases[] = {
        {{.round = 1, .last_input = 9, .count = 1, .controls = {{.thrust = FULL_AXIS + 1}}}, "axis"},
        {{.round = 1, .last_input = 9, .count = 1, .controls = {{.buttons = UINT8_MAX}}}, "button"},
        {{.round = 2, .last_input = 9, .count = 1}, "has not begun"},
        {{.round = 1, .last_input = 100000, .count = 1}, "race ahead"},
        {{.round = 1, .last_input = UINT32_MAX, .count = 1}, "race ahead"},
        {{.round = 1, .last_input = 9, .count = 1, .last_snapshot = 100000}, "never sent"},
    };
    trial test = open_trial();

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        caller *bad = join_culprit(&test);

        test.place->log[0] = 0;
        send_inputs(bad, cases[i].packet);
        assert_alone_is_dropped(&test, bad, REFUSAL_NONSENSE);
        assert_logged(test.place, cases[i].logged);
    }

    venue_close(test.place);
}

TEST(a_flood_drops_its_sender)
{
    trial test = open_trial();
    caller *bad = join_culprit(&test);

    for (int i = 0; i < 1000 && !bad->has_parted; i++) {
        for (int j = 0; j < 200; j++)
            assert_ok(inputs_send(bad->end, bad->host,
                                  &(input_packet){.round = 1, .last_input = 1, .count = 1}, NULL));

        venue_step(test.place);
    }

    assert_alone_is_dropped(&test, bad, PARTING_FLOOD);
    venue_close(test.place);
}

TEST(a_client_that_catches_up_after_a_stall_is_no_flood)
{
    trial test = open_trial();

    for (int i = 0; i < 10 * TICKS_PER_SECOND; i++) {
        input_packet packet = next_inputs(test.good);

        assert_ok(inputs_send(test.good->end, test.good->host, &packet, NULL));
    }

    assert_plays_on(test.place, test.good);
    venue_close(test.place);
}

TEST(more_inputs_give_no_more_speed_and_no_more_shots)
{
    trial test = open_trial();
    caller *hasty = join_server(test.place, "Hasty", FACTION_VEIL);
    const match_state *now = served_state(test.place);
    uint32_t shots[2] = {0};

    test.good->controls = hasty->controls = (ship_controls){.thrust = FULL_AXIS, .buttons = BUTTON_FIRE};
    venue_run(test.place, 1);

    for (int i = 0; i < TICKS_PER_SECOND; i++) {
        send_inputs(hasty, next_inputs(hasty));
        send_inputs(hasty, next_inputs(hasty));
        venue_step(test.place);

        for (uint32_t j = 0; j < now->events.count; j++)
            if (now->events.items[j].kind == EVENT_FIRED)
                shots[now->events.items[j].ship]++;
    }

    double speed = length_of(now->ships[test.good->ship].velocity);

    assert_that(speed > 20 && shots[0] > 3 && !hasty->has_parted);
    assert_near(length_of(now->ships[hasty->ship].velocity), speed, 0.03 * speed);
    assert_that(shots[1] <= shots[0] + 1);
    venue_close(test.place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_vanishes_loses_its_place),
        cmocka_unit_test(a_client_that_leaves_cannot_choose_what_is_logged),
        cmocka_unit_test(short_and_long_packets_drop_their_sender),
        cmocka_unit_test(oversized_packets_drop_their_sender),
        cmocka_unit_test(noise_drops_its_sender_before_and_after_a_hello),
        cmocka_unit_test(speaking_out_of_turn_drops_the_speaker),
        cmocka_unit_test(impossible_inputs_drop_their_sender),
        cmocka_unit_test(a_flood_drops_its_sender),
        cmocka_unit_test(a_client_that_catches_up_after_a_stall_is_no_flood),
        cmocka_unit_test(more_inputs_give_no_more_speed_and_no_more_shots),
    };

    return RUN_TESTS(tests);
}

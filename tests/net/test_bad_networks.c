/* Endpoints through the relay, with delay, jitter, loss and reordering. */

#include "net/support/gathering.h"

#include "core/thread.h"

static const endpoint_limits usual = {
    .peer_count = 16, .message_size = 256, .messages_per_second = 200, .silence_seconds = 30};

/* Connects in fair weather, which is quicker for many. */
static gathering gather_before_the_storm(uint32_t count)
{
    gathering party = gathering_open(usual, &(relay_weather){0});

    while (party.guest_count < count)
        (void)gathering_admit(&party);

    relay_set_weather(party.between, FOUL_WEATHER);
    return party;
}

TEST(a_save_gets_through_and_does_not_hold_up_the_latest)
{
    gathering party = gathering_open(usual, &FOUL_WEATHER);
    guest *one = gathering_admit(&party);
    size_t size = 1 << 20;
    double began = clock_seconds();

    send_numbered(party.host, &one->at_host, DELIVER_SURELY, size);

    while (one->of_host.taken[DELIVER_SURELY] == 0) {
        send_numbered(party.host, &one->at_host, DELIVER_LATEST, 1100);
        gathering_wait(&party, 0.05);
        assert_that(clock_seconds() - began < PATIENCE_SECONDS);
    }

    uint32_t sent = one->at_host.sent[DELIVER_LATEST], taken = one->of_host.taken[DELIVER_LATEST];
    double cost =
        (double)(endpoint_traffic(party.host, one->at_host.peer).sent_bytes - 1100 * (uint64_t)sent);

    print_message("%.1f s, %.2f times the size, %u of %u of the latest\n", clock_seconds() - began,
                  cost / (double)size, taken, sent);
    assert_that(taken > 0.6 * one->of_host.newest_latest && one->of_host.newest_latest > sent / 2);
    assert_that(cost < 2 * (double)size);
    assert_that(endpoint_traffic(party.host, one->at_host.peer).round_trip_seconds > 0.29);
    gathering_close(&party);
}

TEST(jitter_makes_the_sender_throw_nothing_away)
{
    gathering party = gather_before_the_storm(1);
    guest *one = &party.guests[0];

    /* The round trip grows suddenly, which is what ENet would throttle for. */
    for (int i = 0; i < 2; i++) {
        relay_set_weather(party.between, (relay_weather){.delay = i * 0.15});

        for (int k = 0; k < 50; k++) {
            send_numbered(party.host, &one->at_host, DELIVER_SURELY, 20);
            send_numbered(party.host, &one->at_host, DELIVER_LATEST, 20);
            gathering_wait(&party, 0.016);
        }
    }

    STEP_UNTIL(&party, one->of_host.taken[DELIVER_SURELY] == 100);
    gathering_wait(&party, 0.1);
    assert_int_equal(one->of_host.taken[DELIVER_LATEST], 100);
    gathering_close(&party);
}

static bool have_all_parted(const gathering *party)
{
    for (uint32_t i = 0; i < party->guest_count; i++)
        if (!party->guests[i].of_host.has_parted)
            return false;

    return true;
}

TEST(sure_messages_and_reasons_all_survive)
{
    gathering party = gather_before_the_storm(16);

    for (int tick = 0; tick < 60; tick++) {
        for (guest *one = party.guests; one < party.guests + 16; one++) {
            send_numbered(party.host, &one->at_host, DELIVER_SURELY, 70);
            send_numbered(one->end, &one->of_host, DELIVER_LATEST, 70);
        }

        gathering_wait(&party, 0.016);
    }

    for (uint32_t i = 0; i < 16; i++)
        endpoint_drop(party.host, party.guests[i].at_host.peer, FIRST_OWN_PARTING + i);

    STEP_UNTIL(&party, have_all_parted(&party));

    for (uint32_t i = 0; i < 16; i++) {
        assert_int_equal(party.guests[i].of_host.taken[DELIVER_SURELY], 60);
        assert_int_equal(party.guests[i].of_host.reason, FIRST_OWN_PARTING + i);
    }

    assert_that(relay_get_counts(party.between).lost > 50 && relay_get_counts(party.between).reordered > 50);
    gathering_close(&party);
}

static void close_host(void *host)
{
    endpoint_close(host);
}

TEST(a_closing_host_waits_until_its_last_words_are_through)
{
    gathering party = gather_before_the_storm(16);
    thread closer = {.main = close_host, .argument = party.host};

    gathering_wait(&party, 1.5);

    for (uint32_t i = 0; i < 16; i++)
        send_numbered(party.host, &party.guests[i].at_host, DELIVER_SURELY, 3000);

    party.host = NULL;
    assert_true(thread_start(&closer));
    STEP_UNTIL(&party, have_all_parted(&party));
    thread_join(&closer);

    for (uint32_t i = 0; i < 16; i++) {
        assert_int_equal(party.guests[i].of_host.taken[DELIVER_SURELY], 1);
        assert_int_equal(party.guests[i].of_host.reason, PARTING_GOODBYE);
    }

    gathering_close(&party);
}

TEST(a_connection_outlasts_a_cut_line)
{
    gathering party = gather_before_the_storm(1);
    guest *one = &party.guests[0];

    relay_set_weather(party.between, (relay_weather){.loss = 1});
    send_numbered(party.host, &one->at_host, DELIVER_SURELY, 5000);
    gathering_wait(&party, 1.5);
    assert_int_equal(one->of_host.taken[DELIVER_SURELY], 0);

    relay_set_weather(party.between, FOUL_WEATHER);
    STEP_UNTIL(&party, one->of_host.taken[DELIVER_SURELY] == 1);
    gathering_close(&party);
}

TEST(traffic_is_counted_to_the_byte)
{
    gathering party = gathering_open(usual, &(relay_weather){.delay = 0.01, .loss = 0.1});
    guest *first = gathering_admit(&party), *second = gathering_admit(&party);

    send_numbered(party.host, &first->at_host, DELIVER_SURELY, 100000);
    send_numbered(party.host, &second->at_host, DELIVER_SURELY, 10000);
    STEP_UNTIL(&party, first->of_host.taken[DELIVER_SURELY] && second->of_host.taken[DELIVER_SURELY]);

    uint64_t to_first = endpoint_traffic(party.host, first->at_host.peer).sent_bytes;
    uint64_t to_second = endpoint_traffic(party.host, second->at_host.peer).sent_bytes;
    uint64_t received = endpoint_traffic(first->end, first->of_host.peer).received_bytes;

    relay_pump(party.between, 0.05);
    assert_int_equal(to_first + to_second, relay_get_counts(party.between).bytes_from_server);
    assert_in_range(to_second, 10000, to_first / 2);
    assert_in_range(received, 100000, to_first - 1);
    assert_string_equal(endpoint_traffic(first->end, first->of_host.peer).address,
                        relay_address(party.between));
    gathering_close(&party);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_gets_through_and_does_not_hold_up_the_latest),
        cmocka_unit_test(jitter_makes_the_sender_throw_nothing_away),
        cmocka_unit_test(sure_messages_and_reasons_all_survive),
        cmocka_unit_test(a_closing_host_waits_until_its_last_words_are_through),
        cmocka_unit_test(a_connection_outlasts_a_cut_line),
        cmocka_unit_test(traffic_is_counted_to_the_byte),
    };

    return RUN_TESTS(tests);
}

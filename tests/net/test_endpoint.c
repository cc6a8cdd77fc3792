/* Endpoints on a perfect network: addresses, messages, partings, and peers that go beyond the limits. */

#include "net/support/gathering.h"

#include "core/random.h"

#include <stdlib.h>
#include <string.h>

static const endpoint_limits roomy = {.peer_count = 4, .message_size = 1 << 22, .silence_seconds = 30};
static const endpoint_limits strict = {
    .peer_count = 4, .message_size = 256, .messages_per_second = 100, .silence_seconds = 30};

static void expect_to_be_served(gathering *party, guest *one)
{
    send_numbered(one->end, &one->of_host, DELIVER_SURELY, 100);
    send_numbered(party->host, &one->at_host, DELIVER_SURELY, 100);
    STEP_UNTIL(party, one->at_host.taken[DELIVER_SURELY] == one->of_host.sent[DELIVER_SURELY] &&
                          one->of_host.taken[DELIVER_SURELY] == one->at_host.sent[DELIVER_SURELY]);
    assert_false(one->at_host.has_parted || one->of_host.has_parted);
}

static void expect_both_to_learn(gathering *party, const guest *one, uint32_t reason)
{
    STEP_UNTIL(party, one->at_host.has_parted && one->of_host.has_parted);
    assert_int_equal(one->at_host.reason, reason);
    assert_int_equal(one->of_host.reason, reason);
}

static void expect_refusal(const endpoint *end, scree_error *error, scree_status code, const char *words)
{
    assert_null(end);

    if (!strstr(error->message, words))
        fail_with("\"%s\" lacks \"%s\"", error->message, words);

    assert_error(error, code);
}

TEST(bad_addresses_are_named_as_such)
{
    static const char *const cases[][2] = {
        {"", "HOST:PORT"},
        {"127.0.0.1", "HOST:PORT"},
        {":80", "HOST:PORT"},
        {"127.0.0.1:", "port"},
        {"127.0.0.1:65536", "65536"},
        {"127.0.0.1:-1", "port"},
        {"127.0.0.1:8x", "8x"},
        {"127.0.0.1:4294967296", "port"},
        {"127.0.0.256:0", "127.0.0.256"},
        {"127.0.0.1.1:0", "IPv4"},
        {"[::1]:0", "IPv4"},
        {"two words:0", "two words"},
    };
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(endpoint_listen(cases[i][0], &roomy, &error), &error, SCREE_INVALID_ARGUMENT,
                       cases[i][1]);
        expect_refusal(endpoint_connect(cases[i][0], &roomy, &error), &error, SCREE_INVALID_ARGUMENT,
                       cases[i][1]);
    }

    expect_refusal(endpoint_connect("127.0.0.1:0", &roomy, &error), &error, SCREE_INVALID_ARGUMENT,
                   "listening");
    expect_refusal(endpoint_listen(NULL, &roomy, &error), &error, SCREE_INVALID_ARGUMENT, "address");
    expect_refusal(endpoint_listen("127.0.0.1:0", &(endpoint_limits){0}, &error), &error, SCREE_OUT_OF_RANGE,
                   "silence");
}

TEST(a_busy_port_is_named_as_such)
{
    scree_error error = {0};
    endpoint *first = endpoint_listen("localhost:0", &roomy, &error);

    assert_no_error(&error);
    expect_refusal(endpoint_listen(loopback_address(endpoint_port(first)).text, &roomy, &error), &error,
                   SCREE_FILE_ERROR, "already in use");
    endpoint_close(first);
}

TEST(messages_of_any_size_come_whole_and_in_order)
{
    static const size_t sizes[] = {0, 1, 1300, 1400, 32767, 32768, 32769, 65536, 0, 1 << 22, 7};
    gathering party = gathering_open(roomy, NULL);
    guest *one = gathering_admit(&party);

    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        send_numbered(one->end, &one->of_host, DELIVER_SURELY, sizes[i]);
        STEP_UNTIL(&party, one->at_host.taken[DELIVER_SURELY] == i + 1);
        assert_int_equal(one->at_host.last_size, sizes[i]);
    }

    send_numbered(one->end, &one->of_host, DELIVER_LATEST, 32768);
    STEP_UNTIL(&party, one->at_host.last_size == 32768);
    gathering_close(&party);
}

TEST(the_latest_go_on_when_their_numbers_wrap)
{
    gathering party = gathering_open(roomy, NULL);
    guest *one = gathering_admit(&party);

    while (one->of_host.sent[DELIVER_LATEST] < 70000) {
        for (int i = 0; i < 1000; i++)
            send_numbered(one->end, &one->of_host, DELIVER_LATEST, 4);

        STEP_UNTIL(&party, one->at_host.taken[DELIVER_LATEST] == one->of_host.sent[DELIVER_LATEST]);
    }

    gathering_close(&party);
}

TEST(sending_too_early_or_too_much_is_an_error)
{
    gathering party = gathering_open(roomy, NULL);
    guest *one = gathering_call(&party);
    uint8_t *bytes = test_allocate(32769, 1);
    scree_error error = {0};

    (void)endpoint_send(one->end, 1, DELIVER_SURELY, bytes, 1, &error);
    assert_error(&error, SCREE_BAD_STATE);

    STEP_UNTIL(&party, one->at_host.has_arrived);
    (void)endpoint_send(one->end, 1, DELIVER_LATEST, bytes, 32769, &error);
    assert_error(&error, SCREE_OUT_OF_RANGE);

    expect_to_be_served(&party, one);
    free(bytes);
    gathering_close(&party);
}

TEST(a_dropped_peer_gets_all_that_was_sent_and_then_the_reason)
{
    gathering party = gathering_open(roomy, NULL);
    guest *one = gathering_admit(&party);

    send_numbered(party.host, &one->at_host, DELIVER_SURELY, 200000);
    send_numbered(party.host, &one->at_host, DELIVER_SURELY, 10);
    send_numbered(one->end, &one->of_host, DELIVER_SURELY, 10);
    endpoint_drop(party.host, one->at_host.peer, FIRST_OWN_PARTING + 3);
    send_numbered(party.host, &one->at_host, DELIVER_SURELY, 10);
    assert_int_equal(endpoint_traffic(party.host, one->at_host.peer).sent_bytes, 0);

    STEP_UNTIL(&party, one->of_host.has_parted);
    gathering_wait(&party, 0.1);

    assert_int_equal(one->of_host.reason, FIRST_OWN_PARTING + 3);
    assert_int_equal(one->of_host.taken[DELIVER_SURELY], 2);
    assert_int_equal(one->at_host.taken[DELIVER_SURELY], 0);
    assert_false(one->at_host.has_parted);
    gathering_close(&party);
}

TEST(last_words_are_read_even_after_their_sender_has_closed)
{
    gathering party = gathering_open(roomy, NULL);
    guest *one = gathering_admit(&party);

    send_numbered(party.host, &one->at_host, DELIVER_SURELY, 10);
    endpoint_close(party.host);
    party.host = NULL;

    STEP_UNTIL(&party, one->of_host.has_parted);
    assert_int_equal(one->of_host.taken[DELIVER_SURELY], 1);
    assert_int_equal(one->of_host.reason, PARTING_GOODBYE);
    gathering_close(&party);
}

TEST(a_full_host_says_so_and_its_places_are_used_again)
{
    gathering party = gathering_open((endpoint_limits){1, 256, 0, 30}, NULL);
    guest *one = gathering_admit(&party), *late = gathering_call(&party);

    STEP_UNTIL(&party, late->of_host.has_parted);
    assert_int_equal(late->of_host.reason, PARTING_NO_ROOM);
    assert_false(late->at_host.has_arrived);

    while (party.guest_count < MOST_GUESTS) {
        peer_id earlier = one->at_host.peer;

        endpoint_drop(one->end, one->of_host.peer, PARTING_GOODBYE);
        STEP_UNTIL(&party, one->at_host.has_parted);

        one = gathering_admit(&party);
        assert_that(one->at_host.peer > earlier);
        expect_to_be_served(&party, one);
    }

    gathering_close(&party);
}

TEST(an_oversized_message_drops_only_its_sender)
{
    static const size_t sizes[][2] = {{257, 257}, {5000, 5000}, {1 << 24, 32768}};
    gathering party = gathering_open(strict, NULL);
    guest *bystander = gathering_admit(&party);

    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (delivery way = DELIVER_SURELY; way <= DELIVER_LATEST; way++) {
            guest *one = gathering_admit(&party);

            send_numbered(one->end, &one->of_host, way, 256);
            STEP_UNTIL(&party, one->at_host.taken[way] == 1);

            send_numbered(one->end, &one->of_host, way, sizes[i][way]);
            expect_both_to_learn(&party, one, PARTING_OVERSIZED);
            assert_int_equal(one->at_host.taken[way], 1);
        }
    }

    expect_to_be_served(&party, bystander);
    gathering_close(&party);
}

TEST(a_flood_drops_only_its_sender_and_a_burst_does_not)
{
    gathering party = gathering_open(strict, NULL);
    guest *bystander = gathering_admit(&party);

    for (int i = 0; i < 400; i++)
        send_numbered(bystander->end, &bystander->of_host, DELIVER_SURELY, 8);

    for (delivery way = DELIVER_SURELY; way <= DELIVER_LATEST; way++) {
        guest *one = gathering_admit(&party);

        for (int i = 0; i < 3000; i++)
            send_numbered(one->end, &one->of_host, way, 8);

        expect_both_to_learn(&party, one, PARTING_FLOOD);
        assert_in_range(one->at_host.taken[way], 500, 2999);
    }

    expect_to_be_served(&party, bystander);
    gathering_close(&party);
}

TEST(receipts_for_a_long_message_are_no_flood)
{
    gathering party = gathering_open((endpoint_limits){1, 256, 2, 30}, NULL);
    guest *one = gathering_admit(&party);

    send_numbered(party.host, &one->at_host, DELIVER_SURELY, 1 << 22);
    expect_to_be_served(&party, one);
    gathering_close(&party);
}

TEST(a_loop_over_polls_ends_though_messages_never_do)
{
    gathering party = gathering_open(roomy, NULL);
    guest *one = gathering_admit(&party);
    uint32_t count = 0;
    arrival next;

    do {
        send_numbered(one->end, &one->of_host, DELIVER_LATEST, 8);
        endpoint_flush(one->end);
        assert_that(++count < 1000);
        (void)loopback_wait(-1, 0.001);
    } while (endpoint_poll(party.host, 0, &next));

    gathering_close(&party);
}

TEST(junk_from_a_stranger_harms_nobody)
{
    gathering party = gathering_open(strict, NULL);
    guest *one = gathering_admit(&party);
    int stranger = loopback_open();
    random_stream random = {1};
    uint8_t bytes[9000];

    for (uint32_t i = 0; i < 3000; i++) {
        size_t size = random_below(&random, i % 50 ? 64 : sizeof bytes);

        for (size_t k = 0; k < size; k++)
            bytes[k] = (uint8_t)random_bits(&random);

        loopback_send(stranger, endpoint_port(party.host), bytes, size);

        if (i % 100 == 0)
            expect_to_be_served(&party, one);
    }

    expect_to_be_served(&party, gathering_admit(&party));
    loopback_close(stranger);
    gathering_close(&party);
}

TEST(a_peer_that_takes_nothing_is_dropped_before_memory_fills)
{
    gathering party = gathering_open(roomy, NULL);
    guest *one = gathering_admit(&party);
    uint8_t *bytes = test_allocate(1 << 20, 1);

    for (int i = 0; i < 50; i++)
        assert_ok(endpoint_send(party.host, one->at_host.peer, DELIVER_SURELY, bytes, 1 << 20, NULL));

    expect_both_to_learn(&party, one, PARTING_BACKLOG);
    free(bytes);
    gathering_close(&party);
}

TEST(silence_ends_a_connection_but_idleness_and_a_pause_do_not)
{
    gathering party = gathering_open((endpoint_limits){2, 256, 0, 1.5}, NULL);
    guest *idle = gathering_admit(&party), *vanishing = gathering_admit(&party);

    (void)loopback_wait(-1, 1.7);
    expect_to_be_served(&party, vanishing);

    vanishing->is_asleep = true;
    STEP_UNTIL(&party, vanishing->at_host.has_parted);
    assert_int_equal(vanishing->at_host.reason, PARTING_SILENCE);

    gathering_wait(&party, 0.3);
    assert_that(endpoint_traffic(party.host, idle->at_host.peer).seconds > 3);
    expect_to_be_served(&party, idle);
    gathering_close(&party);
}

TEST(one_who_steps_away_is_not_silent_and_misses_nothing)
{
    endpoint_limits limits = roomy;

    limits.silence_seconds = 2;

    gathering party = gathering_open(limits, NULL);
    guest *busy = gathering_admit(&party), *frozen = gathering_admit(&party);

    endpoint_step_away(busy->end);
    busy->is_asleep = frozen->is_asleep = true;
    STEP_UNTIL(&party, frozen->at_host.has_parted);
    gathering_wait(&party, 1);
    assert_false(busy->at_host.has_parted);

    /* More than can be under way without receipts. */
    send_numbered(party.host, &busy->at_host, DELIVER_SURELY, 200000);

    uint64_t sent = endpoint_traffic(party.host, busy->at_host.peer).sent_bytes;

    STEP_UNTIL(&party, endpoint_traffic(party.host, busy->at_host.peer).sent_bytes > sent + 200000);

    endpoint_come_back(busy->end);
    busy->is_asleep = false;
    expect_to_be_served(&party, busy);
    gathering_close(&party);
}

TEST(a_call_that_nobody_answers_has_only_a_parting)
{
    int deaf = loopback_open();
    endpoint *end = endpoint_connect(loopback_address(loopback_port(deaf)).text,
                                     &(endpoint_limits){1, 256, 0, 0.5}, NULL);
    arrival next;

    assert_true(endpoint_poll(end, PATIENCE_SECONDS, &next));
    assert_int_equal(next.kind, ARRIVAL_PARTING);
    assert_int_equal(next.reason, PARTING_SILENCE);
    assert_false(endpoint_poll(end, 0.02, &next));

    endpoint_close(end);
    loopback_close(deaf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_addresses_are_named_as_such),
        cmocka_unit_test(a_busy_port_is_named_as_such),
        cmocka_unit_test(messages_of_any_size_come_whole_and_in_order),
        cmocka_unit_test(the_latest_go_on_when_their_numbers_wrap),
        cmocka_unit_test(sending_too_early_or_too_much_is_an_error),
        cmocka_unit_test(a_dropped_peer_gets_all_that_was_sent_and_then_the_reason),
        cmocka_unit_test(last_words_are_read_even_after_their_sender_has_closed),
        cmocka_unit_test(a_full_host_says_so_and_its_places_are_used_again),
        cmocka_unit_test(an_oversized_message_drops_only_its_sender),
        cmocka_unit_test(a_flood_drops_only_its_sender_and_a_burst_does_not),
        cmocka_unit_test(receipts_for_a_long_message_are_no_flood),
        cmocka_unit_test(a_loop_over_polls_ends_though_messages_never_do),
        cmocka_unit_test(junk_from_a_stranger_harms_nobody),
        cmocka_unit_test(a_peer_that_takes_nothing_is_dropped_before_memory_fills),
        cmocka_unit_test(silence_ends_a_connection_but_idleness_and_a_pause_do_not),
        cmocka_unit_test(one_who_steps_away_is_not_silent_and_misses_nothing),
        cmocka_unit_test(a_call_that_nobody_answers_has_only_a_parting),
    };

    return RUN_TESTS(tests);
}

/* The relay does what other tests count on, as seen from bare sockets on both sides. */

#include "net/support/relay.h"

#include "core/vector.h"
#include "support/test.h"

#include <string.h>

enum {
    PROBE_COUNT = 400, /* which all fit a socket's buffer */
    BATCH = 10,
};

#define PATIENCE 60.0

typedef struct probe {
    uint32_t number;
    double sent_at;
} probe;

typedef struct findings {
    uint32_t count, overtaken, newest;
    bool has_come[PROBE_COUNT];
    double least_delay;
} findings;

static void collect(int server, findings *found)
{
    for (datagram received; loopback_receive(server, &received);) {
        probe item;

        assert_int_equal(received.size, sizeof item);
        memcpy(&item, received.bytes, sizeof item);
        assert_that(item.number < PROBE_COUNT && !found->has_come[item.number]);

        found->has_come[item.number] = true;
        found->count++;
        found->overtaken += item.number < found->newest;
        found->newest = item.number > found->newest ? item.number : found->newest;
        found->least_delay = lesser(found->least_delay, clock_seconds() - item.sent_at);
    }
}

static findings survey(relay_weather weather, uint64_t seed)
{
    int client = loopback_open(), server = loopback_open();
    relay *between = relay_open(loopback_port(server), weather, seed);
    findings found = {.least_delay = PATIENCE};
    double began = clock_seconds();
    uint32_t sent = 0;

    while (found.count + relay_get_counts(between).lost < PROBE_COUNT) {
        for (uint32_t i = 0; i < BATCH && sent < PROBE_COUNT; i++) {
            probe item;

            memset(&item, 0, sizeof item);
            item.number = sent++;
            item.sent_at = clock_seconds();
            loopback_send(client, relay_port(between), &item, sizeof item);
        }

        relay_pump(between, 0.01);
        collect(server, &found);
        assert_that(clock_seconds() - began < PATIENCE);
    }

    relay_counts counts = relay_get_counts(between);

    assert_int_equal(counts.taken, PROBE_COUNT);
    assert_int_equal(counts.passed, found.count);
    assert_int_equal(counts.reordered, found.overtaken);
    assert_int_equal(counts.bytes_from_clients, PROBE_COUNT * (28 + sizeof(probe)));
    assert_that(counts.least_delay >= weather.delay);

    relay_close(between);
    loopback_close(client);
    loopback_close(server);
    return found;
}

TEST(fair_weather_passes_all_in_order)
{
    findings found = survey((relay_weather){0}, 1);

    assert_int_equal(found.count, PROBE_COUNT);
    assert_int_equal(found.overtaken, 0);
}

TEST(foul_weather_delays_loses_and_reorders)
{
    findings found = survey(FOUL_WEATHER, 1);

    assert_that(found.least_delay >= 0.15);
    assert_in_range(found.count, 340, 380);
    assert_that(found.overtaken > 10);
}

TEST(jitter_and_holding_back_each_reorder)
{
    assert_that(survey((relay_weather){.jitter = 0.03}, 1).overtaken > 10);
    assert_that(survey((relay_weather){.reordering = 0.1}, 1).overtaken > 10);
}

TEST(the_seed_decides_what_is_lost)
{
    relay_weather lossy = {.loss = 0.1};
    findings first = survey(lossy, 1), again = survey(lossy, 1), other = survey(lossy, 2);

    assert_memory_equal(first.has_come, again.has_come, sizeof first.has_come);
    assert_memory_not_equal(first.has_come, other.has_come, sizeof first.has_come);
}

TEST(on_its_own_thread_it_brings_each_client_its_own_answer)
{
    int server = loopback_open(), clients[20];
    relay *between = relay_open(loopback_port(server), (relay_weather){.delay = 0.05}, 1);
    double began = clock_seconds();
    datagram received;

    relay_start_thread(between);

    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = loopback_open();
        loopback_send(clients[i], relay_port(between), &i, sizeof i);
    }

    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        assert_that(loopback_wait(server, PATIENCE) && loopback_receive(server, &received));
        loopback_send(server, received.port, received.bytes, received.size);
    }

    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        assert_that(loopback_wait(clients[i], PATIENCE) && loopback_receive(clients[i], &received));
        assert_memory_equal(received.bytes, &i, sizeof i);
        assert_that(clock_seconds() - began >= 0.1);
        loopback_close(clients[i]);
    }

    assert_int_equal(relay_get_counts(between).clients, COUNT_OF(clients));
    relay_close(between);
    loopback_close(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fair_weather_passes_all_in_order),
        cmocka_unit_test(foul_weather_delays_loses_and_reorders),
        cmocka_unit_test(jitter_and_holding_back_each_reorder),
        cmocka_unit_test(the_seed_decides_what_is_lost),
        cmocka_unit_test(on_its_own_thread_it_brings_each_client_its_own_answer),
    };

    return RUN_TESTS(tests);
}

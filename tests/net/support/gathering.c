/* A message's bytes follow from its number, which it begins with if it has room. */

#include "net/support/gathering.h"

#include "core/random.h"

#include <stdlib.h>
#include <string.h>

#define STEP_SECONDS 0.003

static uint8_t *make_numbered(uint32_t number, size_t size)
{
    uint8_t *bytes = test_allocate(size + sizeof number, 1);
    random_stream random = {number};

    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)random_bits(&random);

    memcpy(bytes, &number, sizeof number);
    return bytes;
}

void send_numbered(endpoint *end, tally *line, delivery way, size_t size)
{
    uint8_t *bytes = make_numbered(++line->sent[way], size);

    assert_ok(endpoint_send(end, line->peer, way, bytes, size, NULL));
    free(bytes);
}

static void note_message(tally *line, const arrival *next)
{
    uint32_t number = ++line->taken[next->way];

    if (next->way == DELIVER_LATEST) {
        assert_that(next->size >= sizeof number);
        memcpy(&number, next->bytes, sizeof number);
        assert_that(number > line->newest_latest);
        line->newest_latest = number;
    }

    uint8_t *expected = make_numbered(number, next->size);

    assert_that(memcmp(next->bytes, expected, next->size) == 0);
    line->last_size = next->size;
    free(expected);
}

static void note_arrival(tally *line, const arrival *next)
{
    assert_that(!line->has_parted);

    if (next->kind == ARRIVAL_PARTING) {
        line->has_parted = true;
        line->reason = next->reason;
    } else if (next->kind == ARRIVAL_PEER) {
        assert_that(!line->has_arrived);
        line->has_arrived = true;
        line->peer = next->peer;
    } else {
        assert_that(line->has_arrived);
        note_message(line, next);
    }
}

/* Guests call one at a time, so a new peer is the last of them. */
static tally *tally_at_host(gathering *party, const arrival *next)
{
    for (uint32_t i = 0; i < party->guest_count; i++)
        if (party->guests[i].at_host.peer == next->peer)
            return &party->guests[i].at_host;

    assert_that(next->kind == ARRIVAL_PEER && party->guest_count > 0);
    return &party->guests[party->guest_count - 1].at_host;
}

void gathering_step(gathering *party)
{
    arrival next;

    while (party->host && !party->is_host_asleep && endpoint_poll(party->host, 0, &next))
        note_arrival(tally_at_host(party, &next), &next);

    for (guest *one = party->guests; one < party->guests + party->guest_count; one++)
        while (one->end && !one->is_asleep && endpoint_poll(one->end, 0, &next))
            note_arrival(&one->of_host, &next);

    if (party->between)
        relay_pump(party->between, STEP_SECONDS);
    else
        (void)loopback_wait(-1, STEP_SECONDS);
}

void gathering_wait(gathering *party, double seconds)
{
    double began = clock_seconds();

    STEP_UNTIL(party, clock_seconds() - began > seconds);
}

gathering gathering_open(endpoint_limits limits, const relay_weather *weather)
{
    gathering party = {
        .host = endpoint_listen("127.0.0.1:0", &limits, NULL),
        .guest_limits = {.message_size = 1 << 25, .silence_seconds = limits.silence_seconds},
    };

    assert_that(party.host);

    if (weather)
        party.between = relay_open(endpoint_port(party.host), *weather, 1);

    party.port = weather ? relay_port(party.between) : endpoint_port(party.host);
    return party;
}

void gathering_close(gathering *party)
{
    /* Goodbyes that are heard make for a quick close. */
    if (party->between)
        relay_set_weather(party->between, (relay_weather){0});

    party->is_host_asleep = false;

    for (guest *one = party->guests; one < party->guests + party->guest_count; one++) {
        one->is_asleep = false;

        if (one->end)
            endpoint_drop(one->end, one->of_host.peer, PARTING_GOODBYE);
    }

    gathering_wait(party, 0.05);

    for (uint32_t i = 0; i < party->guest_count; i++)
        endpoint_close(party->guests[i].end);

    endpoint_close(party->host);
    relay_close(party->between);
}

guest *gathering_call(gathering *party)
{
    assert_that(party->guest_count < MOST_GUESTS);

    guest *one = &party->guests[party->guest_count++];

    one->end = endpoint_connect(loopback_address(party->port).text, &party->guest_limits, NULL);
    assert_that(one->end);
    return one;
}

guest *gathering_admit(gathering *party)
{
    guest *one = gathering_call(party);

    STEP_UNTIL(party, one->of_host.has_arrived && one->at_host.has_arrived);
    return one;
}

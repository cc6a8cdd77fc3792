/* A server on loopback, and bare endpoints that call it and may say anything. All go in lock step. */

#ifndef RULES_SERVER_VENUE_H
#define RULES_SERVER_VENUE_H

#include "rules/protocol/messages.h"
#include "rules/protocol/partings.h"
#include "rules/protocol/snapshots.h"
#include "rules/server/server.h"
#include "rules/support/stage.h"
#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CALLERS = 80,
    MESSAGE_KIND_COUNT = MESSAGE_FAREWELL + 1,
    MOST_WAITING_STEPS = 30000, /* of a millisecond or more */
};

typedef struct caller {
    endpoint *end;
    peer_id host; /* 0 until it is connected */
    bool is_frozen, is_hands_off, has_parted;
    uint32_t reason;

    ship_controls controls; /* that it sends in each step, once it is welcomed */
    uint32_t last_input;

    uint32_t round, told_tick, counts[MESSAGE_KIND_COUNT];
    int32_t ship;
    uint64_t seed, farewell_hash;
    pilot_entry pilots[MOST_SHIPS];
    snapshot_reader *reader;
    uint32_t snapshot_count, flown_input;

    matter *stuff;
    uint32_t blow_count, check_count, miss_count;
    thing_id last_missed, last_fetched;
    size_t fetched_size;
} caller;

typedef struct venue {
    test_allocator allocator; /* the server's */
    scree_context *context, *callers_context;
    server *host;
    char log[1 << 15];

    caller callers[MOST_CALLERS];
    uint32_t caller_count;
} venue;

static inline void keep_line(void *user, const char *line)
{
    venue *place = user;
    size_t length = strlen(place->log);

    for (const char *letter = line; *letter; letter++)
        assert_that((unsigned char)*letter >= ' ');

    (void)snprintf(place->log + length, sizeof place->log - length, "%s\n", line);
}

#define assert_logged(place, words) \
    (strstr((place)->log, words) ? (void)0 : fail_with("\"%s\" is not in the log:\n%s", words, (place)->log))

/* Without a round it is empty space, with no end. */
static inline venue *venue_open(server_desc desc)
{
    static const match_desc empty_space = {0};
    venue *place = test_allocate(1, sizeof *place);
    scree_context_desc counted = test_allocator_desc(&place->allocator, 1);
    scree_error error = {0};

    place->context = scree_context_create(SCREE_API_VERSION, &counted, NULL);
    place->callers_context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

    desc.address = "127.0.0.1:0";
    desc.round = desc.round ? desc.round : &empty_space;
    desc.log = keep_line;
    desc.user = place;
    place->host = server_create(place->context, &desc, stage_shipyard(), &error);
    assert_no_error(&error);
    return place;
}

static inline const match_state *served_state(const venue *place)
{
    return match_get_state(server_match(place->host));
}

static inline void take_round(venue *place, caller *who, const message *said)
{
    who->round = said->round;
    who->ship = said->ship;
    who->seed = said->seed;
    who->told_tick = said->tick;

    if (!who->stuff)
        who->stuff = matter_create(place->callers_context, stage_shipyard(), NULL);

    snapshot_reader_destroy(who->reader);
    who->reader = snapshot_reader_create(place->callers_context, said->round, said->ship, NULL);
    assert_ok(matter_load(who->stuff, said->save, said->save_size, NULL));
}

static inline void take_blows(caller *who, const message *said)
{
    blow_outcome outcome;

    assert_that(said->tick >= who->told_tick);
    who->told_tick = said->tick;
    who->blow_count += said->blow_count;
    who->check_count += said->check_count;

    for (uint32_t i = 0; i < said->blow_count; i++)
        assert_ok(matter_take(who->stuff, &said->blows[i], &outcome, NULL));

    for (const hash_check *check = said->checks; check < said->checks + said->check_count; check++) {
        bool is_of_all = check->thing == EVERY_THING;

        if (check->hash != (is_of_all ? matter_hash(who->stuff) : matter_hash_of(who->stuff, check->thing))) {
            who->miss_count++;
            who->last_missed = is_of_all ? who->last_missed : check->thing;
        }
    }
}

static inline void take_message(venue *place, caller *who, const arrival *heard)
{
    message said;

    assert_ok(message_read(heard->bytes, heard->size, &said, NULL));
    assert_that(who->round > 0 || said.kind == MESSAGE_ROUND);
    who->counts[said.kind]++;

    if (said.kind == MESSAGE_ROUND) {
        take_round(place, who, &said);
    } else if (said.kind == MESSAGE_BLOWS) {
        take_blows(who, &said);
    } else if (said.kind == MESSAGE_ROSTER) {
        memcpy(who->pilots, said.pilots, sizeof who->pilots);
    } else if (said.kind == MESSAGE_SAVE) {
        who->last_fetched = said.thing;
        who->fetched_size = said.save_size;
        assert_that(said.save_size == 0 ||
                    matter_load(who->stuff, said.save, said.save_size, NULL) == SCREE_OK);
    } else {
        assert_that(said.kind == MESSAGE_FAREWELL && said.check_count == 1);
        who->farewell_hash = said.checks[0].hash;
    }
}

static inline void take_snapshot(caller *who, const arrival *heard)
{
    const snapshot *read = NULL;

    if (who->reader)
        assert_ok(snapshot_read(who->reader, heard->bytes, heard->size, &read, NULL));

    if (read) {
        who->snapshot_count++;
        who->flown_input = read->last_input;
    }
}

static inline void listen_to_server(venue *place, caller *who, double seconds)
{
    for (arrival heard; !who->is_frozen && endpoint_poll(who->end, seconds, &heard);) {
        seconds = 0;

        if (heard.kind == ARRIVAL_PEER) {
            who->host = heard.peer;
        } else if (heard.kind == ARRIVAL_PARTING) {
            who->has_parted = true;
            who->reason = heard.reason;
        } else if (heard.way == DELIVER_SURELY) {
            take_message(place, who, &heard);
        } else {
            take_snapshot(who, &heard);
        }
    }
}

static inline void send_bytes(caller *who, delivery way, const void *bytes, size_t size)
{
    assert_ok(endpoint_send(who->end, who->host, way, bytes, size, NULL));
    endpoint_flush(who->end);
}

static inline void say(caller *who, const message *said)
{
    assert_ok(message_send(who->end, who->host, said, NULL));
    endpoint_flush(who->end);
}

static inline input_packet next_inputs(caller *who)
{
    input_packet packet = {
        .round = who->round, .last_input = ++who->last_input, .controls = {who->controls}, .count = 1};

    if (who->reader)
        snapshot_reader_give_receipts(who->reader, &packet);

    return packet;
}

static inline void send_inputs(caller *who, input_packet packet)
{
    assert_ok(inputs_send(who->end, who->host, &packet, NULL));
    endpoint_flush(who->end);
}

static inline void venue_step(venue *place)
{
    scree_error error = {0};

    for (caller *each = place->callers; each < place->callers + place->caller_count; each++)
        if (each->round > 0 && !each->is_frozen && !each->is_hands_off && !each->has_parted)
            send_inputs(each, next_inputs(each));

    if (place->host)
        server_step(place->host, &error);

    assert_no_error(&error);

    for (uint32_t i = 0; i < place->caller_count; i++)
        listen_to_server(place, &place->callers[i], 0);
}

static inline void venue_run(venue *place, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++)
        venue_step(place);
}

/* The first caller must not be frozen. */
#define STEP_UNTIL(place, condition)                          \
    for (int steps = 0; !(condition); steps++) {              \
        if (steps == MOST_WAITING_STEPS)                      \
            fail_with("%s never came to hold", #condition);   \
        venue_step(place);                                    \
        listen_to_server(place, &(place)->callers[0], 0.001); \
    }

/* It is connected, and has said nothing. */
static inline caller *call_server(venue *place)
{
    endpoint_limits limits = {.message_size = LARGEST_SERVER_MESSAGE, .silence_seconds = 60};
    char address[32];

    assert_that(place->caller_count < MOST_CALLERS);

    caller *who = &place->callers[place->caller_count++];

    (void)snprintf(address, sizeof address, "127.0.0.1:%d", server_get_stats(place->host).port);
    who->end = endpoint_connect(address, &limits, NULL);
    assert_that(who->end);
    STEP_UNTIL(place, who->host != 0);
    return who;
}

static inline message hello_of(const char *name, faction which, const char *password)
{
    message hello = {.kind = MESSAGE_HELLO, .version = PROTOCOL_VERSION, .faction = which};

    (void)snprintf(hello.name, sizeof hello.name, "%s", name);
    (void)snprintf(hello.password, sizeof hello.password, "%s", password);
    return hello;
}

/* It has been welcomed or refused. */
static inline caller *greet_server(venue *place, message hello)
{
    caller *who = call_server(place);

    say(who, &hello);
    STEP_UNTIL(place, who->counts[MESSAGE_ROSTER] > 0 || who->has_parted);
    return who;
}

static inline caller *join_server(venue *place, const char *name, faction which)
{
    caller *who = greet_server(place, hello_of(name, which, ""));

    assert_that(!who->has_parted);
    return who;
}

static inline void await_roster(venue *place, const caller *who)
{
    uint32_t count = who->counts[MESSAGE_ROSTER];

    STEP_UNTIL(place, who->counts[MESSAGE_ROSTER] > count);
}

static inline void leave_server(venue *place, caller *who)
{
    uint32_t count = server_get_stats(place->host).player_count;

    endpoint_drop(who->end, who->host, PARTING_GOODBYE);
    who->has_parted = true;
    STEP_UNTIL(place, server_get_stats(place->host).player_count == count - 1);
    await_roster(place, &place->callers[0]);
}

static inline void assert_dropped(venue *place, const caller *who, uint32_t reason)
{
    STEP_UNTIL(place, who->has_parted);
    assert_int_equal(who->reason, reason);
    assert_logged(place, parting_for_log(reason));
}

/* Its controls still reach its ship, and it is told so. */
static inline void assert_plays_on(venue *place, caller *who)
{
    uint32_t input = who->last_input;

    who->controls.roll++;
    STEP_UNTIL(place, who->flown_input > input || who->has_parted);
    assert_that(!who->has_parted && who->miss_count == 0);
    assert_int_equal(served_state(place)->ships[who->ship].controls.roll, who->controls.roll);
}

static inline void end_server(venue *place)
{
    server_destroy(place->host);
    place->host = NULL;

    for (uint32_t i = 0; i < place->caller_count; i++)
        listen_to_server(place, &place->callers[i], 0);
}

static inline void venue_close(venue *place)
{
    end_server(place);

    for (caller *each = place->callers; each < place->callers + place->caller_count; each++) {
        endpoint_close(each->end);
        snapshot_reader_destroy(each->reader);
        matter_destroy(each->stuff);
    }

    scree_context_destroy(place->callers_context);
    scree_context_destroy(place->context);
    assert_nothing_leaked(&place->allocator);
    free(place);
}

#endif

/* Without a relay, what one end sends is there when the other next looks, so a test need not wait. */

#include "rules/support/lobby.h"

#include "rules/support/stage.h"

#include <stdio.h>
#include <stdlib.h>

#define PATIENCE_SECONDS 120.0

lobby *lobby_open(server_desc desc, const relay_weather *weather)
{
    lobby *room = test_allocate(1, sizeof *room);
    scree_context_desc memory = test_allocator_desc(&room->allocator, 1);
    scree_error error = {0};

    desc.address = "127.0.0.1:0";
    desc.hello_seconds = desc.silence_seconds = PATIENCE_SECONDS;
    room->context = scree_context_create(SCREE_API_VERSION, &memory, &error);
    room->host = server_create(room->context, &desc, stage_shipyard(), &error);
    assert_no_error(&error);

    uint16_t port = server_get_stats(room->host).port;

    if (weather) {
        room->between = relay_open(port, *weather, desc.seed);
        port = relay_port(room->between);
    }

    (void)snprintf(room->address, sizeof room->address, "127.0.0.1:%u", port);
    return room;
}

void lobby_close(lobby *room)
{
    for (uint32_t i = 0; i < room->client_count; i++) {
        room->clients[i]->close(room->clients[i]);

        if (room->host)
            lobby_step_server(room);
    }

    server_destroy(room->host);
    relay_close(room->between);
    scree_context_destroy(room->context);
    assert_nothing_leaked(&room->allocator);
    free(room);
}

match_source *lobby_call(lobby *room, client_desc desc)
{
    scree_error error = {0};

    desc.address = room->address;
    desc.silence_seconds = PATIENCE_SECONDS;

    match_source *client = open_client(room->context, &desc, stage_shipyard(), &error);

    assert_no_error(&error);
    assert_that(room->client_count < MOST_LOBBY_CLIENTS);
    return room->clients[room->client_count++] = client;
}

match_source *lobby_join(lobby *room, client_desc desc)
{
    match_source *client = lobby_call(room, desc);

    LOBBY_RUN_UNTIL(room, client->ship != NO_SHIP);
    return client;
}

static void expect_success(scree_status status, const scree_error *error)
{
    if (status != SCREE_OK)
        fail_with("a step has failed: %s", error->message);
}

void lobby_step_server(lobby *room)
{
    scree_error error = {0};

    expect_success(server_step(room->host, &error), &error);

    const match_state *truth = lobby_truth(room);
    tick_record *record = &room->records[truth->tick % RECORDED_TICKS];

    record->geometry_hash = server_get_stats(room->host).geometry_hash;

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        record->places[i] = truth->ships[i].at.position;
        record->is_alive[i] = truth->ships[i].is_alive;
    }
}

void lobby_step_clients(lobby *room)
{
    scree_error error = {0};

    for (uint32_t i = 0; i < room->client_count; i++)
        expect_success(room->clients[i]->step(room->clients[i], &room->controls[i], &error), &error);
}

void lobby_run(lobby *room, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++) {
        double end = clock_seconds() + TICK_SECONDS;

        lobby_step_server(room);
        lobby_step_clients(room);

        for (bool goes_on = room->between; goes_on; goes_on = clock_seconds() < end)
            relay_pump(room->between, greater(end - clock_seconds(), 0));
    }
}

const match_state *lobby_truth(const lobby *room)
{
    return match_get_state(server_match(room->host));
}

const tick_record *lobby_record(const lobby *room, uint32_t tick)
{
    assert_that(lobby_truth(room)->tick - tick < RECORDED_TICKS);
    return &room->records[tick % RECORDED_TICKS];
}

bool lobby_agrees(const lobby *room, const match_source *client)
{
    uint32_t shown = (uint32_t)client_get_stats(client).shown_tick;

    return client->hash(client) == lobby_record(room, shown)->geometry_hash;
}

void lobby_part(lobby *room)
{
    uint64_t hash = server_get_stats(room->host).geometry_hash;

    server_destroy(room->host);
    room->host = NULL;

    for (uint32_t i = 0; i < room->client_count; i++) {
        const match_source *client = room->clients[i];

        for (double start = clock_seconds(); !client->has_run_out; lobby_step_clients(room))
            assert_that(clock_seconds() - start < PATIENCE_SECONDS);

        assert_int_equal(client->hash(client), hash);
    }
}

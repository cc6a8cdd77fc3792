/* Whatever a server does wrong, or refuses, the player is told in words. The test plays the server's part. */

#include "core/random.h"
#include "rules/protocol/messages.h"
#include "rules/protocol/partings.h"
#include "rules/support/lobby.h"
#include "rules/support/stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE_SECONDS 120.0

typedef struct impostor {
    test_allocator allocator;
    scree_context *context;
    endpoint *end;
    peer_id peer;
    match_source *client;
} impostor;

/* Returns once the client has said hello. */
static impostor *impostor_open(double silence_seconds)
{
    static const endpoint_limits limits = {1, LARGEST_CLIENT_MESSAGE, 0, PATIENCE_SECONDS};

    impostor *fake = test_allocate(1, sizeof *fake);
    scree_context_desc memory = test_allocator_desc(&fake->allocator, 1);
    char address[32];
    arrival next;

    fake->context = scree_context_create(SCREE_API_VERSION, &memory, NULL);
    fake->end = endpoint_listen("127.0.0.1:0", &limits, NULL);
    (void)snprintf(address, sizeof address, "127.0.0.1:%u", endpoint_port(fake->end));
    fake->client =
        open_client(fake->context, &(client_desc){.address = address, .silence_seconds = silence_seconds},
                    stage_shipyard(), NULL);
    assert_non_null(fake->client);

    while (!endpoint_poll(fake->end, 0.001, &next) || next.kind != ARRIVAL_MESSAGE)
        assert_ok(fake->client->step(fake->client, NULL, NULL));

    fake->peer = next.peer;
    return fake;
}

static void say(impostor *fake, message said)
{
    assert_ok(message_send(fake->end, fake->peer, &said, NULL));
}

static void welcome(impostor *fake)
{
    matter *nothing = matter_create(fake->context, stage_shipyard(), NULL);
    uint8_t save[256];
    size_t size = matter_save(nothing, EVERY_THING, save, sizeof save, NULL);

    say(fake, (message){.kind = MESSAGE_ROUND, .round = 1, .save = save, .save_size = size});
    matter_destroy(nothing);
}

/* The client fails with these words, and again at the next step. That ends the impostor. */
static void expect_words(impostor *fake, bool keeps_answering, const char *words)
{
    scree_error error = {0}, again = {0};
    int idle = loopback_open(); /* to sleep on */
    arrival next;

    for (double start = clock_seconds(); fake->client->step(fake->client, NULL, &error) == SCREE_OK;) {
        assert_that(clock_seconds() - start < PATIENCE_SECONDS);

        if (keeps_answering)
            endpoint_poll(fake->end, 0.001, &next);
        else
            loopback_wait(idle, TICK_SECONDS);
    }

    loopback_close(idle);

    if (!strstr(error.message, words))
        fail_with("\"%s\" lacks \"%s\"", error.message, words);

    assert_int_equal(fake->client->step(fake->client, NULL, &again), error.code);
    assert_string_equal(again.message, error.message);

    fake->client->close(fake->client);
    endpoint_close(fake->end);
    scree_context_destroy(fake->context);
    assert_nothing_leaked(&fake->allocator);
    free(fake);
}

TEST(each_refusal_has_its_words)
{
    static const struct {
        uint32_t reason;
        const char *words;
    } cases[] = {
        {REFUSAL_VERSION, "another version"}, {REFUSAL_PASSWORD, "password"}, {REFUSAL_FULL, "is full"},
        {REFUSAL_NONSENSE, "no sense"},       {REFUSAL_NO_HELLO, "greeting"}, {PARTING_GOODBYE, "has closed"},
        {12345, "ended the connection"}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        impostor *fake = impostor_open(PATIENCE_SECONDS);

        endpoint_drop(fake->end, fake->peer, cases[i].reason);
        expect_words(fake, true, cases[i].words);
    }
}

TEST(a_real_server_takes_only_its_password)
{
    lobby *room = lobby_open((server_desc){.password = "basalt", .round = &(match_desc){0}}, NULL);
    scree_error error = {0};

    lobby_join(room, (client_desc){.password = "basalt"});

    match_source *stranger =
        open_client(room->context, &(client_desc){.address = room->address, .password = "gneiss"},
                    stage_shipyard(), NULL);

    LOBBY_RUN_UNTIL(room, stranger->step(stranger, NULL, &error) != SCREE_OK);
    assert_string_equal(error.message, parting_for_player(REFUSAL_PASSWORD));
    assert_int_equal(stranger->ship, NO_SHIP);
    assert_null(client_matter(stranger));
    stranger->close(stranger);
    lobby_close(room);
}

TEST(a_server_that_vanishes_is_missed)
{
    impostor *fake = impostor_open(1);

    welcome(fake);
    endpoint_flush(fake->end);
    expect_words(fake, false, "does not answer");
}

TEST(a_server_that_welcomes_and_then_only_answers_is_given_up)
{
    impostor *fake = impostor_open(1);

    welcome(fake);
    expect_words(fake, true, "sends no match");
}

TEST(messages_out_of_turn_or_of_no_sense_are_errors)
{
    const message senseless[] = {
        {.kind = MESSAGE_BLOWS},
        {.kind = MESSAGE_SAVE, .thing = 1},
        {.kind = MESSAGE_FETCH},
        {.kind = MESSAGE_ROUND, .round = 1, .save = "no save!", .save_size = 8},
        {.kind = MESSAGE_ROUND, .round = 1, .ship = MOST_SHIPS, .save = "no save!", .save_size = 8},
    };

    for (size_t i = 0; i < COUNT_OF(senseless); i++) {
        impostor *fake = impostor_open(PATIENCE_SECONDS);

        say(fake, senseless[i]);
        expect_words(fake, true, "the server sent what makes no sense: ");
    }
}

TEST(noise_is_an_error)
{
    random_stream dice = {1};

    for (delivery way = DELIVER_SURELY; way <= DELIVER_LATEST; way++) {
        impostor *fake = impostor_open(PATIENCE_SECONDS);

        welcome(fake);
        endpoint_flush(fake->end);

        for (size_t size = 1; size < 64; size++) {
            uint8_t bytes[64];

            for (size_t i = 0; i < size; i++)
                bytes[i] = (uint8_t)random_bits(&dice);

            assert_ok(endpoint_send(fake->end, fake->peer, way, bytes, size, NULL));
        }

        expect_words(fake, true, "the server sent what makes no sense: ");
    }
}

/* Runs a client until it shows a thing. Gives whether it was refused any memory. */
static bool join_with_allowance(lobby *room, uint64_t requests)
{
    test_allocator allocator = {0};
    scree_context_desc memory = test_allocator_desc(&allocator, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &memory, NULL);
    client_desc desc = {.address = room->address, .is_bot = true, .silence_seconds = PATIENCE_SECONDS};
    scree_error error = {0};

    test_allocator_refuse_after(&allocator, requests);

    match_source *client = open_client(context, &desc, stage_shipyard(), &error);

    if (client) {
        LOBBY_RUN_UNTIL(room,
                        client->step(client, NULL, &error) != SCREE_OK || client->state->thing_count > 0);
        client->close(client);
    }

    if (error.code != SCREE_OK)
        assert_error(&error, SCREE_OUT_OF_MEMORY);

    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
    return allocator.refusals > 0;
}

TEST(want_of_memory_is_an_error_and_leaks_nothing)
{
    lobby *room = lobby_open((server_desc){.round = &(match_desc){.asteroid_count = 1}}, NULL);
    uint64_t requests = 0;

    while (join_with_allowance(room, requests))
        requests += 1 + requests / 4;

    assert_that(requests > 10);
    lobby_close(room);
}

TEST(a_description_is_checked)
{
    char long_password[PASSWORD_SIZE + 1] = {0};
    const client_desc wrong[] = {
        {0},
        {.address = "127.0.0.1:many"},
        {.address = "127.0.0.1:0", .faction = FACTION_COUNT},
        {.address = "127.0.0.1:0", .skill = DIFFICULTY_COUNT},
        {.address = "127.0.0.1:0", .password = long_password},
    };
    const char *words[] = {"address", "port", "faction", "difficulty", "password"};
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

    memset(long_password, 'x', PASSWORD_SIZE);

    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        scree_error error = {0};

        assert_null(open_client(context, &wrong[i], stage_shipyard(), &error));
        assert_non_null(strstr(error.message, words[i]));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_has_its_words),
        cmocka_unit_test(a_real_server_takes_only_its_password),
        cmocka_unit_test(a_server_that_vanishes_is_missed),
        cmocka_unit_test(a_server_that_welcomes_and_then_only_answers_is_given_up),
        cmocka_unit_test(messages_out_of_turn_or_of_no_sense_are_errors),
        cmocka_unit_test(noise_is_an_error),
        cmocka_unit_test(want_of_memory_is_an_error_and_leaks_nothing),
        cmocka_unit_test(a_description_is_checked),
    };

    return RUN_TESTS(tests);
}

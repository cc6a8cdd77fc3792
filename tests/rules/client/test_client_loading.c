/* A client on a machine so slow that loading outlasts the server's patience with silence. */

#include "net/support/loopback.h"
#include "rules/client/client.h"
#include "rules/server/server.h"
#include "rules/support/stage.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#define SILENCE_SECONDS 2.0
#define PATIENCE_SECONDS 120.0

/* Two of the client's requests for memory take long, and the server goes on meanwhile: one as it loads the
   field, and one as it builds the shapes for its first look at it. */
typedef struct slow_machine {
    server *host;
    const match_source *client;
    uint32_t stall_count;
    bool ends_server; /* within the first stall */
    uint64_t last_hash;
} slow_machine;

static void serve_through_stall(slow_machine *slow)
{
    int idle = loopback_open(); /* to sleep on */

    for (double start = clock_seconds(); clock_seconds() - start < 1.5 * SILENCE_SECONDS;) {
        assert_ok(server_step(slow->host, NULL));
        loopback_wait(idle, TICK_SECONDS);
    }

    loopback_close(idle);
    assert_int_equal(server_get_stats(slow->host).dropped, 0);

    if (slow->ends_server) {
        slow->last_hash = server_get_stats(slow->host).geometry_hash;
        server_destroy(slow->host);
        slow->host = NULL;
    }
}

static void *allocate_slowly(void *user, size_t size)
{
    slow_machine *slow = user;

    if (slow->host && slow->client && slow->stall_count == (slow->client->state->physics ? 1 : 0)) {
        slow->stall_count++;
        serve_through_stall(slow);
    }

    return malloc(size);
}

static void release(void *user, void *memory, size_t size)
{
    (void)user, (void)size;
    free(memory);
}

static void step_both(const slow_machine *slow, match_source *client, double start)
{
    scree_error error = {0};

    if (slow->host)
        server_step(slow->host, &error);

    client->step(client, NULL, &error);
    assert_no_error(&error);
    assert_that(clock_seconds() - start < PATIENCE_SECONDS);
}

static void join_slowly(bool ends_server)
{
    slow_machine slow = {.ends_server = ends_server};
    const scree_context_desc quick_memory = {.threads = 1};
    const scree_context_desc slow_memory = {
        .threads = 1, .allocate = allocate_slowly, .release = release, .user = &slow};
    const server_desc desc = {.address = "127.0.0.1:0",
                              .round = &(match_desc){.asteroid_count = 2},
                              .silence_seconds = SILENCE_SECONDS};
    scree_context *servers = scree_context_create(SCREE_API_VERSION, &quick_memory, NULL);
    scree_context *clients = scree_context_create(SCREE_API_VERSION, &slow_memory, NULL);
    char address[32];

    slow.host = server_create(servers, &desc, stage_shipyard(), NULL);
    assert_non_null(slow.host);
    (void)snprintf(address, sizeof address, "127.0.0.1:%u", server_get_stats(slow.host).port);

    match_source *client = open_client(clients, &(client_desc){.address = address}, stage_shipyard(), NULL);
    double start = clock_seconds();

    assert_non_null(client);
    slow.client = client;

    while (ends_server ? !client->has_run_out : server_get_stats(slow.host).flying_count == 0)
        step_both(&slow, client, start);

    assert_int_equal(slow.stall_count, ends_server ? 1 : 2);
    assert_int_equal(client->hash(client),
                     ends_server ? slow.last_hash : server_get_stats(slow.host).geometry_hash);

    slow.client = NULL;
    client->close(client);
    server_destroy(slow.host);
    scree_context_destroy(clients);
    scree_context_destroy(servers);
}

TEST(a_client_that_loads_for_long_is_not_taken_for_silent)
{
    join_slowly(false);
}

TEST(a_client_hears_a_farewell_that_came_while_it_loaded)
{
    join_slowly(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_loads_for_long_is_not_taken_for_silent),
        cmocka_unit_test(a_client_hears_a_farewell_that_came_while_it_loaded),
    };

    return RUN_TESTS(tests);
}

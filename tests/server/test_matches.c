/* Real processes play through a bad network. The test goes by what the server logs and never by the clock, so
   it holds on a machine that is too slow for real time. */

#include "net/support/relay.h"
#include "program/metronome.h"
#include "rules/client/client.h"
#include "rules/support/stage.h"
#include "server/support/joining.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_WAITING_TICKS = 300 * TICKS_PER_SECOND
};

#define FOUL_MATCH PATIENTLY "--asteroids 40 --bots 8 --difficulty hard --seed 3 --round-kills 0 "

static relay *between;

static uint16_t open_foul_way_to(process *host)
{
    between = relay_open(await_port(host), FOUL_WEATHER, 1);
    relay_start_thread(between);
    return relay_port(between);
}

static int end_match(void **state)
{
    end_processes(state);
    relay_close(between);
    between = NULL;
    return 0;
}

static void assert_weather_was_foul(uint32_t client_count)
{
    relay_counts counts = relay_get_counts(between);

    assert_int_equal(counts.clients, client_count);
    assert_near((double)counts.lost / (double)counts.taken, 0.1, 0.04);
    assert_that(counts.reordered > 0);
    assert_that(counts.least_delay >= 0.15 && counts.most_delay > 0.17);
}

TEST(all_end_with_the_servers_geometry_and_a_late_joiner_too)
{
    process *host = start_server(FOUL_MATCH);
    uint16_t port = open_foul_way_to(host);
    process *clients[3] = {start_client(port, "--faction delver"), start_client(port, "--faction bastion")};

    await_players(host, 2);
    await_more_carves(host, 10);
    await_status(host, ", fractures ", 1);

    clients[2] = start_client(port, "--faction reaver");
    await_players(host, 3);
    await_more_carves(host, 10);
    stop_server(host);

    for (size_t i = 0; i < COUNT_OF(clients); i++)
        assert_ends_in_step(clients[i], host);

    assert_that(figure_of(host, "carves") >= 20 && figure_of(host, "fractures") > 0);
    assert_near(figure_of(host, "rounds"), 1, 0);
    assert_near(figure_of(host, "dropped"), 0, 0);
    assert_near(figure_of(host, "fetches"), 0, 0);
    assert_near(figure_of(host, "failures"), 0, 0);
    assert_weather_was_foul(COUNT_OF(clients));
}

TEST(a_client_follows_the_server_into_the_next_round)
{
    process *host = start_server(SMALL_MATCH "--round-seconds 1");
    process *client = start_client(open_foul_way_to(host), "");

    await_players(host, 1);
    await_status(host, "status: round ", await_status(host, "status: round ", 0) + 1);
    stop_server(host);
    assert_ends_in_step(client, host);
    assert_that(figure_of(host, "rounds") >= 2);
    assert_near(figure_of(host, "joined"), 1, 0);
}

static void step_client(match_source *client, metronome *beat)
{
    scree_error error = {0};

    client->step(client, NULL, &error);
    assert_no_error(&error);
    metronome_wait(beat);
}

#define PLAY_UNTIL(client, beat, condition)                 \
    for (int ticks = 0; !(condition); ticks++) {            \
        if (ticks == MOST_WAITING_TICKS)                    \
            fail_with("%s never came to hold", #condition); \
        step_client(client, beat);                          \
    }

static blow hole_in_an_asteroid(const matter *stuff)
{
    const lump *rock = matter_at(stuff, 0);

    for (uint32_t i = 1; rock->kind != THING_ASTEROID; i++)
        rock = matter_at(stuff, i);

    return (blow){.kind = BLOW_CARVE,
                  .target = rock->id,
                  .at = rock->center,
                  .to = plus(rock->center, (vec3){0, 60, 0}),
                  .radius = 2};
}

/* Nobody shoots, so the server's geometry stays as it is. */
static void assert_recovers_from(blow fault, match_source *client, metronome *beat)
{
    uint64_t hash = client->hash(client), desyncs = client_get_stats(client).desyncs;

    assert_ok(matter_take(client_matter(client), &fault, &(blow_outcome){0}, NULL));
    assert_that(client->hash(client) != hash);
    PLAY_UNTIL(client, beat, client->hash(client) == hash);
    assert_that(client_get_stats(client).desyncs > desyncs);
}

/* This process is the client, since scree-game has no way to spoil its own state. */
TEST(a_client_whose_state_is_altered_recovers)
{
    const shipyard *yard = stage_shipyard();
    process *host = start_server(PATIENTLY "--asteroids 3 --bots 0");
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    address_text address = loopback_address(open_foul_way_to(host));
    match_source *client = open_client(context, &(client_desc){.address = address.text}, yard, NULL);
    metronome beat = metronome_start(TICKS_PER_SECOND);
    char hash[32];

    assert_that(client != NULL);
    PLAY_UNTIL(client, &beat, client->ship != NO_SHIP);
    assert_recovers_from(hole_in_an_asteroid(client_matter(client)), client, &beat);
    assert_recovers_from((blow){.kind = BLOW_GROW, .seed = 5, .radius = 8}, client, &beat);

    signal_process(host, SIGTERM);
    PLAY_UNTIL(client, &beat, client->has_run_out);
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, client->hash(client));
    client->close(client);
    scree_context_destroy(context);

    finish_process(host, 0);
    assert_string_equal(hash, printed_hash(host));
    assert_that(figure_of(host, "fetches") >= 2);
    assert_near(figure_of(host, "joined"), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(all_end_with_the_servers_geometry_and_a_late_joiner_too, end_match),
        cmocka_unit_test_teardown(a_client_follows_the_server_into_the_next_round, end_match),
        cmocka_unit_test_teardown(a_client_whose_state_is_altered_recovers, end_match),
    };

    return RUN_TESTS(tests);
}

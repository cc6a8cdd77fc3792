/* Real processes play through a bad network. The test goes by what the server logs and never by the clock, so
   it holds on a machine that is too slow for real time. */

#include "net/support/relay.h"
#include "server/support/joining.h"

#define FOUL_MATCH "--asteroids 40 --bots 8 --difficulty hard --seed 3 --round-kills 0 "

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
    process *host = start_server("--asteroids 3 --bots 2 --round-seconds 1");
    process *client = start_client(open_foul_way_to(host), "");

    await_players(host, 1);
    await_status(host, "status: round ", await_status(host, "status: round ", 0) + 1);
    stop_server(host);
    assert_ends_in_step(client, host);
    assert_that(figure_of(host, "rounds") >= 2);
    assert_near(figure_of(host, "joined"), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(all_end_with_the_servers_geometry_and_a_late_joiner_too, end_match),
        cmocka_unit_test_teardown(a_client_follows_the_server_into_the_next_round, end_match),
    };

    return RUN_TESTS(tests);
}

/* Real processes that are refused, leave or vanish. One that vanishes is only stopped, so that it keeps its
   port and nothing is ever sent to another's. */

#include "server/support/joining.h"

TEST(a_wrong_password_is_told_to_both_ends_and_the_match_goes_on)
{
    static const char *const attempts[] = {"--password open", "--password open-sesame!", ""};

    process *host = start_server(SMALL_MATCH "--password open-sesame");
    uint16_t port = await_port(host);
    process *welcome = start_client(port, "--password open-sesame");
    size_t place = 0;

    await_players(host, 1);

    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        process *refused = start_client(port, attempts[i]);

        finish_process(refused, 1);
        assert_contains(refused->log, "the server wants a password");
        place = await_log(host, place, "the password is wrong");
    }

    await_players(host, 1);
    stop_server(host);
    assert_ends_in_step(welcome, host);
    assert_near(figure_of(host, "joined"), 1, 0);
    assert_null(strstr(host->log, "open"));
}

static void await_parting(process *host, const char *name, const char *words)
{
    size_t start = await_log(host, 0, words);

    while (start > 0 && host->log[start - 1] != '\n')
        start--;

    assert_memory_equal(host->log + start + strlen("scree-server: "), name, strlen(name));
}

TEST(a_client_that_leaves_or_vanishes_is_named_and_the_match_goes_on)
{
    process *host = start_server("--asteroids 0 --bots 2");
    uint16_t port = await_port(host);
    process *steady = start_client(port, "--name Steady"), *ghost = start_client(port, "--name Ghost");

    await_players(host, 2);
    signal_process(ghost, SIGSTOP);
    finish_process(start_client(port, "--name Brief --ticks 60"), 0);
    await_parting(host, "Brief", "has left");
    await_parting(host, "Ghost", "has vanished");

    await_players(host, 1);
    stop_server(host);
    assert_ends_in_step(steady, host);
    assert_near(figure_of(host, "players"), 1, 0);
}

TEST(a_client_that_is_interrupted_says_goodbye_and_reports)
{
    process *host = start_server(SMALL_MATCH);
    uint16_t port = await_port(host);
    process *client = start_client(port, "--name Weary");

    /* By the time that a later one has flown and left, it flies too. */
    await_players(host, 1);
    finish_process(start_client(port, "--ticks 240"), 0);

    signal_process(client, SIGINT);
    finish_process(client, 0);
    assert_that(figure_of(client, "hash_checks") > 0);
    await_log(host, await_log(host, 0, "has left"), "has left");
}

TEST(a_client_says_that_its_server_has_vanished)
{
    process *host = start_server(SMALL_MATCH);
    uint16_t port = await_port(host);
    process *playing = start_client(port, "");

    await_players(host, 1);
    signal_process(host, SIGSTOP);

    process *clients[] = {playing, start_client(port, "")};

    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        finish_process(clients[i], 1);
        assert_contains(clients[i]->log, "the server does not answer");
    }
}

TEST(a_name_is_logged_as_plain_text)
{
    process *host = start_server(SMALL_MATCH);
    process *client = start_client(await_port(host), "--name Eve%s%n\x1b[2J\n\r\a\xc2\x9b\xff");

    await_players(host, 1);
    stop_server(host);
    assert_ends_in_step(client, host);
    assert_contains(host->log, "Eve%s%n");

    for (const char *line = host->log; *line; line = strchr(line, '\n') + 1) {
        assert_that(strstr(line, "scree-server: ") == line);
        assert_int_equal(line[strcspn(line, "\n\r\a\x1b\x9b\xff")], '\n');
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROCESS_TEST(a_wrong_password_is_told_to_both_ends_and_the_match_goes_on),
        PROCESS_TEST(a_client_that_leaves_or_vanishes_is_named_and_the_match_goes_on),
        PROCESS_TEST(a_client_that_is_interrupted_says_goodbye_and_reports),
        PROCESS_TEST(a_client_says_that_its_server_has_vanished),
        PROCESS_TEST(a_name_is_logged_as_plain_text),
    };

    return RUN_TESTS(tests);
}

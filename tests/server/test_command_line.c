/* scree-server as a user runs it, with no players. */

#include "server/support/serving.h"

#include <signal.h>
#include <stdio.h>

static process *run_server(const char *options)
{
    process *host = start_server(options);

    finish_process(host, 0);
    return host;
}

TEST(the_help_names_every_option_and_the_version_is_told)
{
    static const char *const options[] = {"--listen ADDRESS:PORT",
                                          "(default 127.0.0.1:",
                                          "--password P",
                                          "--bots N",
                                          "--difficulty",
                                          "--seed N",
                                          "--asteroids N",
                                          "--round-kills N",
                                          "--ticks N",
                                          "--timeout SECONDS",
                                          "--threads N",
                                          "--status SECONDS",
                                          "--json",
                                          "--round-seconds N",
                                          "--version"};
    process *help = run_server("--help");

    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_contains(help->printed, options[i]);

    assert_contains(run_server("--version")->printed, "scree-server ");
}

TEST(wrong_usage_exits_with_2)
{
    static const char *const cases[][2] = {
        {"--speed 3", "no option --speed"},
        {"--speed 3", "see `scree-server --help`"},
        {"127.0.0.1:0", "needs --listen"},
        {"--listen 127.0.0.1:0", "--listen is given too many times"},
        {"--bots 17", "from 0 to 16"},
        {"--ticks -1", "--ticks takes a whole number"},
        {"--seed 18446744073709551616", "--seed takes a whole number"},
        {"--difficulty brutal", "easy|normal|hard"},
        {"--asteroids 161", "from 0 to 160"},
        {"--password", "needs a value"},
        {"--password=", "--password takes P"},
        {"--password 0123456789012345678901234567890123456789012345678901234567890123", "at most 63 bytes"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        process *host = start_server(cases[i][0]);

        finish_process(host, 2);
        assert_contains(host->log, cases[i][1]);
        assert_string_equal(host->printed, "");
    }
}

TEST(an_address_that_is_senseless_or_taken_is_named)
{
    char taken[32];

    (void)snprintf(taken, sizeof taken, "127.0.0.1:%u", await_port(start_server("--bots 0 --asteroids 0")));

    const char *const addresses[] = {taken, "127.0.0.1:65536", "127.0.0.1:port"};

    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        process *host = start_process(SERVER_PROGRAM, "--listen %s --asteroids 0 --ticks 0", addresses[i]);

        finish_process(host, 1);
        assert_contains(host->log, strchr(addresses[i], ':') + 1);
        assert_string_equal(host->printed, "");
    }
}

TEST(a_seed_gives_its_own_field_on_any_number_of_threads)
{
    process *first = run_server("--asteroids 4 --ticks 30 --seed 5");

    assert_string_equal(printed_hash(first),
                        printed_hash(run_server("--asteroids 4 --ticks 30 --seed 5 --threads 2")));
    assert_string_not_equal(printed_hash(first),
                            printed_hash(run_server("--asteroids 4 --ticks 30 --seed 6")));
}

TEST(it_plays_its_ticks_no_faster_than_real_time)
{
    process *host = run_server("--bots 0 --asteroids 0 --ticks 60");
    const cJSON *tick_times = cJSON_GetObjectItem(host->result, "tick_ms");

    assert_near(figure_of(host, "ticks"), 60, 0);
    assert_near(figure_of(host, "port"), await_port(host), 0);
    assert_that(figure_of(host, "seconds") >= 0.99);
    assert_that(figure_of(host, "cpu_share") > 0);
    assert_that(cJSON_GetNumberValue(cJSON_GetObjectItem(tick_times, "median")) > 0);
}

TEST(an_interrupt_ends_it_with_its_report)
{
    static const int signals[] = {SIGINT, SIGTERM};

    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        process *host = start_process(SERVER_PROGRAM, "--listen 127.0.0.1:0 --asteroids 0");

        await_port(host);
        signal_process(host, signals[i]);
        finish_process(host, 0);
        assert_contains(host->printed, "fractures; hash ");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROCESS_TEST(the_help_names_every_option_and_the_version_is_told),
        PROCESS_TEST(wrong_usage_exits_with_2),
        PROCESS_TEST(an_address_that_is_senseless_or_taken_is_named),
        PROCESS_TEST(a_seed_gives_its_own_field_on_any_number_of_threads),
        PROCESS_TEST(it_plays_its_ticks_no_faster_than_real_time),
        PROCESS_TEST(an_interrupt_ends_it_with_its_report),
    };

    return RUN_TESTS(tests);
}

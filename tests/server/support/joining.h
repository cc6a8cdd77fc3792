/* scree-game as a server's client, flown by a bot. */

#ifndef SERVER_SUPPORT_JOINING_H
#define SERVER_SUPPORT_JOINING_H

#include "server/support/serving.h"

#include <signal.h>

/* A busy machine can hold up a whole process for long. */
#define PATIENTLY "--timeout 300 "
#define SMALL_MATCH PATIENTLY "--asteroids 3 --bots 2 "

static inline process *start_client(uint16_t port, const char *options)
{
    return start_process(GAME_PROGRAM, "--headless --connect 127.0.0.1:%u --threads 1 --json %s", port,
                         options);
}

/* Waits for a new line of status in which a figure is at least so high, and gives the figure. */
static inline uint32_t await_status(process *host, const char *words, uint32_t least)
{
    enum {
        MOST_LINES = 300
    };

    await_port(host);

    size_t place = strlen(host->log);

    for (int line = 0; line < MOST_LINES; line++) {
        uint32_t figure = await_number(host, &place, words);

        if (figure >= least)
            return figure;
    }

    fail_with("`%s` never came to %u in:\n%s", words, least, host->log);
}

/* Until so many have loaded the field and fly. */
static inline void await_players(process *host, uint32_t count)
{
    await_status(host, ", flying ", count);
}

static inline void await_more_carves(process *host, uint32_t count)
{
    await_status(host, ", carves ", await_status(host, ", carves ", 0) + count);
}

static inline void stop_server(process *host)
{
    signal_process(host, SIGTERM);
    finish_process(host, 0);
}

static inline void assert_ends_in_step(process *client, const process *host)
{
    finish_process(client, 0);
    assert_string_equal(printed_hash(client), printed_hash(host));
    assert_that(figure_of(client, "hash_checks") > 0);
    assert_near(figure_of(client, "desyncs"), 0, 0);
    assert_that(figure_of(client, "bytes_per_second") > 0);
}

#endif

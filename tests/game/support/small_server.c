/* It is patient, since a program that draws on a busy machine may be silent for long. */

#include "game/support/small_server.h"

#include "game/shell/hosting.h"
#include "support/test.h"

#include <stdio.h>

#define PATIENCE 300.0 /* seconds */

static hosting *host;

void start_small_server(void)
{
    server_desc desc = {.address = "127.0.0.1:0",
                        .password = "sesame",
                        .bot_count = 2,
                        .round = &(match_desc){.asteroid_count = 6},
                        .hello_seconds = PATIENCE,
                        .silence_seconds = PATIENCE};

    host = hosting_start(&desc, 1, NULL);
    assert_that(host != NULL);
}

const char *with_small_server(const char *options)
{
    static char line[256];

    (void)snprintf(line, sizeof line, "%s --connect 127.0.0.1:%u", options, hosting_port(host));
    return line;
}

int stop_small_server(void **state)
{
    (void)state;
    hosting_stop(host);
    host = NULL;
    return 0;
}

/* Once the thread runs, the server is the thread's alone. */

#include "game/shell/hosting.h"

#include "core/error.h"
#include "program/metronome.h"
#include "program/terminal.h"

#include <stdlib.h>

struct hosting {
    scree_context *context;
    shipyard *yard;
    server *served;
    uint16_t port;

    thread worker;
    shared_count is_stopping;
};

/* A server that fails says farewell too, which is how its host comes to know. */
static void serve(void *argument)
{
    hosting *host = argument;
    metronome beat = metronome_start(TICKS_PER_SECOND);
    scree_error fault = {0};

    while (!shared_load(&host->is_stopping) &&
           error_explain(&fault, server_step(host->served, &fault)) == SCREE_OK)
        metronome_wait(&beat);

    if (fault.code != SCREE_OK)
        say("the server has failed: %s", fault.message);

    server_destroy(host->served);
    host->served = NULL;
}

static scree_status open_server(hosting *host, const server_desc *desc, uint32_t threads, scree_error *error)
{
    TRY_MEMORY(host->context =
                   scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, error));
    TRY_MEMORY(host->yard = shipyard_create(host->context, error));
    TRY_MEMORY(host->served = server_create(host->context, desc, host->yard, error));

    host->port = server_get_stats(host->served).port;
    host->worker = (thread){.main = serve, .argument = host};
    return thread_start(&host->worker)
               ? SCREE_OK
               : FAIL(error, SCREE_OUT_OF_MEMORY, "could not start a thread for the server");
}

static void close_server(hosting *host)
{
    server_destroy(host->served);
    shipyard_destroy(host->yard);
    scree_context_destroy(host->context);
    free(host);
}

hosting *hosting_start(const server_desc *desc, uint32_t threads, scree_error *error)
{
    hosting *host = calloc(1, sizeof *host);

    if (!host) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
    } else if (error_explain(error, open_server(host, desc, threads, error)) != SCREE_OK) {
        close_server(host);
        return NULL;
    }

    return host;
}

void hosting_stop(hosting *host)
{
    if (!host)
        return;

    shared_store(&host->is_stopping, true);
    thread_join(&host->worker);
    close_server(host);
}

uint16_t hosting_port(const hosting *host)
{
    return host->port;
}

/* Connecting, greeting, and the ways in which a connection ends. */

#include "rules/client/link.h"

#include "core/error.h"
#include "rules/protocol/names.h"
#include "rules/protocol/partings.h"

#include <string.h>

#define USUAL_SILENCE_SECONDS 10.0
#define SILENCES_PER_STALL 6.0 /* for which it may answer, and send no match: a save can take long */
#define LONGEST_STEP 0.25      /* more than this between polls is this program's pause */

static scree_status write_hello(const client_desc *desc, message *hello, scree_error *error)
{
    const char *password = desc->password ? desc->password : "";

    if (strlen(password) >= PASSWORD_SIZE)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a password has at most %d bytes", PASSWORD_SIZE - 1);

    *hello = (message){.kind = MESSAGE_HELLO, .version = PROTOCOL_VERSION, .faction = desc->faction};
    make_plain_name(desc->name ? desc->name : "", hello->name);
    memcpy(hello->password, password, strlen(password) + 1);
    return SCREE_OK;
}

scree_status link_open(server_link *link, const client_desc *desc, scree_error *error)
{
    endpoint_limits limits = {.peer_count = 1,
                              .message_size = LARGEST_SERVER_MESSAGE,
                              .silence_seconds =
                                  desc->silence_seconds > 0 ? desc->silence_seconds : USUAL_SILENCE_SECONDS};

    scree_error fault = {0};

    TRY(write_hello(desc, &link->hello, error));
    link->longest_stall = SILENCES_PER_STALL * limits.silence_seconds;
    link->end = endpoint_connect(desc->address, &limits, &fault);
    return link->end ? SCREE_OK : FAIL(error, fault.code, "%s", fault.message);
}

void link_close(server_link *link)
{
    endpoint_close(link->end);
    link->end = NULL;
    link->server = 0;
}

scree_status link_receive(server_link *link, arrival *next, bool *has_come, scree_error *error)
{
    *has_come = false;

    while (!*has_come && endpoint_poll(link->end, 0, next)) {
        if (next->kind == ARRIVAL_PARTING)
            return FAIL(error, SCREE_FILE_ERROR, "%s", parting_for_player(next->reason));

        if (next->kind == ARRIVAL_PEER) {
            link->server = next->peer;
            TRY(link_say(link, &link->hello, error));
        }

        *has_come = next->kind == ARRIVAL_MESSAGE;
    }

    peer_traffic traffic = endpoint_traffic(link->end, link->server);

    if (traffic.received_bytes > 0) {
        link->stall += lesser(traffic.seconds - link->traffic.seconds, LONGEST_STEP);
        link->traffic = traffic;
    }

    return SCREE_OK;
}

scree_status link_check_patience(const server_link *link, scree_error *error)
{
    if (link->stall > link->longest_stall)
        return FAIL(error, SCREE_FILE_ERROR, "the server answers, but sends no match");

    return SCREE_OK;
}

scree_status link_say(server_link *link, const message *said, scree_error *error)
{
    return link->server ? message_send(link->end, link->server, said, error) : SCREE_OK;
}

scree_status blame_server(const scree_error *fault, scree_error *error)
{
    if (fault->code == SCREE_OUT_OF_MEMORY)
        return error_explain(error, fault->code);

    return FAIL(error, SCREE_BAD_DATA, "the server sent what makes no sense: %s", fault->message);
}

/* The connection to a server. All that goes wrong with it comes out as words for the player. */

#ifndef RULES_CLIENT_LINK_H
#define RULES_CLIENT_LINK_H

#include "rules/client/client.h"
#include "rules/protocol/inputs.h"
#include "rules/protocol/messages.h"

typedef struct server_link {
    endpoint *end;
    peer_id server; /* 0 until it answers */
    message hello;
    peer_traffic traffic; /* the last that was known */

    /* Seconds since the last snapshot. Whoever hears one sets it back. */
    double stall, longest_stall;
} server_link;

scree_status link_open(server_link *link, const client_desc *desc, scree_error *error);

/* Says goodbye. It may be closed already. */
void link_close(server_link *link);

/* Gives the server's next message, if one has come. */
scree_status link_receive(server_link *link, arrival *next, bool *has_come, scree_error *error);

/* Fails once a server that answers has stalled for too long. */
scree_status link_check_patience(const server_link *link, scree_error *error);

/* Does nothing unless it is connected. */
scree_status link_say(server_link *link, const message *said, scree_error *error);

/* For a `fault` in what the server sent. Want of memory stays what it is. */
scree_status blame_server(const scree_error *fault, scree_error *error);

#endif

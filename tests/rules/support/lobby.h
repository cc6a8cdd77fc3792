/* A server and its clients in one process, stepped in turn, with a record of what the server had at each
   tick. Each of these fails the running test on an error. */

#ifndef RULES_SUPPORT_LOBBY_H
#define RULES_SUPPORT_LOBBY_H

#include "net/support/relay.h"
#include "rules/client/client.h"
#include "rules/server/server.h"
#include "support/allocator.h"
#include "support/test.h"

enum {
    MOST_LOBBY_CLIENTS = MOST_SHIPS + 1,
    RECORDED_TICKS = 256,
};

typedef struct tick_record {
    uint64_t geometry_hash;
    vec3 places[MOST_SHIPS];
    bool is_alive[MOST_SHIPS];
} tick_record;

typedef struct lobby {
    test_allocator allocator;
    scree_context *context;
    server *host;
    relay *between; /* with one, a tick takes no less than its real time */
    char address[32];

    match_source *clients[MOST_LOBBY_CLIENTS];
    ship_controls controls[MOST_LOBBY_CLIENTS]; /* held until they are changed */
    uint32_t client_count;

    tick_record records[RECORDED_TICKS]; /* a ring */
} lobby;

/* The address is not read. `weather` is NULL for no relay. Closing checks that nothing has leaked. */
lobby *lobby_open(server_desc desc, const relay_weather *weather);
void lobby_close(lobby *room);

/* Likewise. The second returns once the client has its ship. */
match_source *lobby_call(lobby *room, client_desc desc);
match_source *lobby_join(lobby *room, client_desc desc);

void lobby_step_server(lobby *room);
void lobby_step_clients(lobby *room);
void lobby_run(lobby *room, uint32_t ticks);

/* Runs until the condition holds, for a minute of play at most. */
#define LOBBY_RUN_UNTIL(room, condition)                                  \
    for (uint32_t waited = 0; !(condition); waited++, lobby_run(room, 1)) \
    assert_that(waited < 60 * TICKS_PER_SECOND)

const match_state *lobby_truth(const lobby *room);
const tick_record *lobby_record(const lobby *room, uint32_t tick);

/* Whether a client's geometry is what the server's was at the tick that it shows. */
bool lobby_agrees(const lobby *room, const match_source *client);

/* Ends the server, and checks that each client runs out with the server's last hash. */
void lobby_part(lobby *room);

#endif

/* A server: it plays rounds for its clients and its bots, and decides everything. Nothing that a client does
   or fails to do is an error here: that client is dropped, and the match goes on. */

#ifndef RULES_SERVER_SERVER_H
#define RULES_SERVER_SERVER_H

#include "rules/match/match.h"

typedef struct server server;

typedef struct server_desc {
    const char *address;  /* ADDRESS:PORT; NULL for the usual one, on this machine alone */
    const char *password; /* NULL for none */
    uint64_t seed;
    uint32_t bot_count; /* places that bots fill for as long as players leave them empty */
    difficulty skill;
    const match_desc *round; /* its seed is not read; NULL for the usual match */

    /* By the clock, that a connection may go without a hello, and without any sign of life; 0 for 10. */
    double hello_seconds, silence_seconds;

    /* Is given a line of plain text for each coming, going and round. May be NULL. */
    void (*log)(void *user, const char *line);
    void *user;
} server_desc;

typedef struct server_stats {
    uint16_t port;
    uint32_t round, player_count;
    uint32_t flying_count;    /* players whose controls have come, so they have loaded a field */
    uint64_t ticks;           /* of all rounds */
    uint64_t joined, dropped; /* the dropped are all that went without a goodbye, the refused too */
    uint64_t fetches;         /* that were answered */
    uint64_t failures;        /* rounds that an error has cut short */
    uint64_t geometry_hash;
    double most_bytes_per_second; /* to any one client, over all the ticks of its stay */
} server_stats;

/* The shipyard must outlive it. Returns NULL on failure. */
server *server_create(scree_context *context, const server_desc *desc, const shipyard *yard,
                      scree_error *error);

/* Bids its clients farewell. Accepts NULL. */
void server_destroy(server *host);

/* Hears the clients, plays one tick, and tells them. Call it TICKS_PER_SECOND times a second. An
   error in a round is logged, and a new round begins. Only the third in quick succession is returned. */
scree_status server_step(server *host, scree_error *error);

/* Of the round that is being played. It is valid until the next step. */
const match *server_match(const server *host);

server_stats server_get_stats(const server *host);

#endif

/* A full server and its clients, over loopback, on one thread. The clients are real ones that bots fly, and
   each keeps its own geometry. All take a tick in turn, and time is counted in ticks, so a machine that is
   too slow for seventeen programs flatters no figure. */

#ifndef BENCH_NET_PARTY_H
#define BENCH_NET_PARTY_H

#include "harness.h"

typedef struct party party;

/* Of one stretch of play. Bytes are from the server, with all headers. */
typedef struct party_figures {
    double core_share;            /* the CPU time of the server's steps, over the time that they play */
    double tick_p99;              /* milliseconds of that */
    double most_bytes_per_second; /* to the busiest client */
    double peak_bytes_per_second; /* to any client in any one second */
    double carves_per_second;

    /* To the client that came last. */
    double newest_bytes_per_second, newest_seconds_to_join;
} party_figures;

/* The clients have only just begun to connect. */
party *party_open(uint64_t seed);

/* One client leaves, and a new one begins to connect. */
void party_replace_player(party *all);

/* It ends the program if a player is missing, a hash differs, or nobody fights. */
party_figures party_play(party *all, uint32_t seconds);

/* It ends the program unless every client is left with the server's geometry. */
void party_close(party *all);

#endif

/* A bad network on loopback: it passes UDP between any clients and one server, late, out of order, or not at
   all. The server sees each client at a port of its own. */

#ifndef NET_SUPPORT_RELAY_H
#define NET_SUPPORT_RELAY_H

#include "net/support/loopback.h"

typedef struct relay relay;

/* What befalls each datagram, in each direction. Zeroed is a perfect network. */
typedef struct relay_weather {
    double delay;      /* seconds */
    double jitter;     /* up to this many more */
    double loss;       /* a share; 1 cuts the line */
    double reordering; /* the share that is held back by another 60 ms, for later ones to pass */
} relay_weather;

/* A round trip takes over 300 ms. */
#define FOUL_WEATHER ((relay_weather){.delay = 0.15, .jitter = 0.03, .loss = 0.1, .reordering = 0.05})

typedef struct relay_counts {
    uint32_t clients;
    uint64_t taken, lost, passed;   /* datagrams */
    uint64_t reordered;             /* passed after a later one of the same client and direction */
    uint64_t bytes_from_server;     /* with UDP's and IP's headers, the lost too */
    uint64_t bytes_from_clients;    /* likewise */
    double least_delay, most_delay; /* of those that were passed */
} relay_counts;

/* Fails the running test if it cannot. Closing accepts NULL. */
relay *relay_open(uint16_t server_port, relay_weather weather, uint64_t seed);
void relay_close(relay *between);

/* Where clients connect. */
uint16_t relay_port(const relay *between);
const char *relay_address(const relay *between);

/* Takes and passes on what it can, after waiting up to that many seconds for something to do. */
void relay_pump(relay *between, double seconds);

/* From now on it pumps itself. The calls below may be used meanwhile. */
void relay_start_thread(relay *between);

void relay_set_weather(relay *between, relay_weather weather);
relay_counts relay_get_counts(relay *between);

#endif

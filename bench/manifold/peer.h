/* The peer in three dimensions: npm's manifold-3d, in a node process that waits between its runs. */

#ifndef BENCH_MANIFOLD_PEER_H
#define BENCH_MANIFOLD_PEER_H

#include <stdio.h>
#include <sys/types.h>

#define MANIFOLD_NAME "manifold-3d 3.5.4 (WebAssembly)"

typedef struct manifold_peer {
    pid_t process;
    FILE *requests, *answers;
    double volume, area; /* of the last run's result */
} manifold_peer;

/* Starts one of this folder's scripts, which says what to send it before the first run. */
manifold_peer manifold_start(const char *script);
void manifold_send(manifold_peer *peer, const void *items, size_t item_size, size_t count);

/* Returns the milliseconds that the peer measured. A bench_side's function. */
double manifold_run(void *work);

void manifold_stop(manifold_peer *peer);

#endif

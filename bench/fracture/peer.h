/* The fracture's peer: npm's manifold-3d, in a node process that waits between its runs. */

#ifndef BENCH_FRACTURE_PEER_H
#define BENCH_FRACTURE_PEER_H

#include "fracture/model.h"

#include <stdio.h>
#include <sys/types.h>

#define MANIFOLD_NAME "manifold-3d 3.5.4 (WebAssembly)"

typedef struct manifold_peer {
    pid_t process;
    FILE *requests, *answers;
    double volume, area; /* of the last run's pieces */
} manifold_peer;

manifold_peer manifold_start(const fracture_model *model);

/* Returns the milliseconds that the peer measured. */
double manifold_run(manifold_peer *peer);

void manifold_stop(manifold_peer *peer);

#endif

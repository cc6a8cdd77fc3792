/* The peer in three dimensions: npm's manifold-3d, under node. */

#ifndef BENCH_MANIFOLD_PEER_H
#define BENCH_MANIFOLD_PEER_H

#include "peer_process.h"

#define MANIFOLD_NAME "manifold-3d 3.5.4 (WebAssembly)"

/* Starts one of this folder's scripts. */
static inline peer_process manifold_start(const char *script)
{
    return peer_start("node", BENCH_FOLDER "/manifold", script);
}

#endif

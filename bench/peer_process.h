/* A peer in a process of its own, which waits between its runs. It reads its workload from a pipe. After
   that, each further byte asks for a run, and it answers with a line: milliseconds, a volume and an area. */

#ifndef BENCH_PEER_PROCESS_H
#define BENCH_PEER_PROCESS_H

#include <stdio.h>
#include <sys/types.h>

typedef struct peer_process {
    pid_t process;
    FILE *requests, *answers;
    double volume, area; /* of the last run's result */
} peer_process;

/* Runs the script in its folder. The script says what to send it before the first run. */
peer_process peer_start(const char *interpreter, const char *folder, const char *script);
void peer_send(peer_process *peer, const void *items, size_t item_size, size_t count);

/* Returns the milliseconds that the peer measured. A bench_side's function. */
double peer_run(void *work);

void peer_stop(peer_process *peer);

#endif

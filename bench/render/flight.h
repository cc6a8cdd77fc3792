/* Twenty seconds over endless hills, in real time at 60 frames a second: 30 cells a second, with a view of
   1,000 cells. The terrain has a budget, and a second thread runs its jobs. */

#ifndef BENCH_RENDER_FLIGHT_H
#define BENCH_RENDER_FLIGHT_H

#include "render/screening.h"

typedef struct flight_figures {
    /* The main thread's milliseconds in a frame: to prepare, commit, pack, upload and tend the pool. */
    double median, p99;

    double chunks_per_second;
    uint32_t draw_calls; /* for the view at the end */
    traffic bytes;
} flight_figures;

flight_figures fly_over_hills(void);

#endif

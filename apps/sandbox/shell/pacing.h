/* Keeps a window usable on a software driver, by drawing the scene with fewer pixels when frames are slow. */

#ifndef SANDBOX_SHELL_PACING_H
#define SANDBOX_SHELL_PACING_H

#include <scree/base.h>

typedef struct pacing {
    double mean_milliseconds;           /* of a frame, lately */
    double scene_pixels;                /* the most to draw; infinite on a GPU */
    uint32_t slow_frames, quick_frames; /* in a row */
} pacing;

pacing pacing_start(bool is_software);
void pacing_note_frame(pacing *pace, double milliseconds);

/* For view.resolution. */
double pacing_resolution(const pacing *pace, uint32_t width, uint32_t height);

#endif

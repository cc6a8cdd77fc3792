/* Keeps a window usable on a software driver, by drawing less when frames are slow. */

#ifndef PROGRAM_PACING_H
#define PROGRAM_PACING_H

#include <scree/base.h>

typedef struct pacing {
    double mean_milliseconds;           /* of a frame, lately */
    double scene_pixels;                /* the most to draw; infinite on a GPU */
    uint32_t slow_frames, quick_frames; /* in a row */
    bool is_plain; /* the fewest pixels were still slow, so shadows and occlusion are off for good */
} pacing;

pacing pacing_start(bool is_software);
void pacing_note_frame(pacing *pace, double milliseconds);

/* A view's resolution, for a picture of this size. */
double pacing_resolution(const pacing *pace, uint32_t width, uint32_t height);

#endif

/* Keeps a window usable on a software driver, by drawing less when frames are slow. */

#ifndef SANDBOX_SHELL_PACING_H
#define SANDBOX_SHELL_PACING_H

#include "render/description/view.h"

typedef struct pacing {
    double mean_milliseconds;           /* of a frame, lately */
    double scene_pixels;                /* the most to draw; infinite on a GPU */
    uint32_t slow_frames, quick_frames; /* in a row */
    bool is_plain; /* the fewest pixels were still slow, so shadows and occlusion are off for good */
} pacing;

pacing pacing_start(bool is_software);
void pacing_note_frame(pacing *pace, double milliseconds);

/* For a picture of this size. */
void pacing_limit_view(const pacing *pace, uint32_t width, uint32_t height, view *seen);

#endif

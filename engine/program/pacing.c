/* The pixels are halved or doubled only after a run of slow or quick frames, so a hitch changes nothing. Slow
   is more than twice quick, so a step never calls for its own undoing. */

#include "program/pacing.h"

#include "core/vector.h"

#define SMOOTHING_MILLISECONDS 250.0
#define UNUSABLE_MILLISECONDS 125.0
#define SLOW_MILLISECONDS 90.0
#define QUICK_MILLISECONDS 35.0
#define FIRST_PIXELS (640.0 * 360)
#define FEWEST_PIXELS (FIRST_PIXELS / 4)
#define MOST_PIXELS (FIRST_PIXELS * 16)

enum {
    SLOW_RUN = 4,
    QUICK_RUN = 30,
};

pacing pacing_start(bool is_software)
{
    return (pacing){.scene_pixels = is_software ? FIRST_PIXELS : INFINITY};
}

void pacing_note_frame(pacing *pace, double milliseconds)
{
    double weight = lesser(1, milliseconds / SMOOTHING_MILLISECONDS);

    pace->mean_milliseconds +=
        (milliseconds - pace->mean_milliseconds) * (pace->mean_milliseconds > 0 ? weight : 1);

    if (isinf(pace->scene_pixels))
        return;

    pace->slow_frames = milliseconds > SLOW_MILLISECONDS ? pace->slow_frames + 1 : 0;
    pace->quick_frames = milliseconds < QUICK_MILLISECONDS ? pace->quick_frames + 1 : 0;

    if (pace->slow_frames == SLOW_RUN) {
        pace->is_plain |= pace->scene_pixels == FEWEST_PIXELS && milliseconds > UNUSABLE_MILLISECONDS;
        pace->scene_pixels = greater(pace->scene_pixels / 2, FEWEST_PIXELS);
    }

    if (pace->quick_frames == QUICK_RUN)
        pace->scene_pixels = lesser(pace->scene_pixels * 2, MOST_PIXELS);

    pace->slow_frames %= SLOW_RUN;
    pace->quick_frames %= QUICK_RUN;
}

double pacing_resolution(const pacing *pace, uint32_t width, uint32_t height)
{
    return sqrt(lesser(1, pace->scene_pixels / greater((double)width * height, 1)));
}

/* Two loops: one averages when snapshots come, and one steers the shown time towards a delay behind that. */

#include "rules/client/playhead.h"

#include "core/vector.h"

#define LEAP 20.0 /* A gap of this size is no jitter: one end has stalled. */
#define AVERAGING_SHARE 0.06
#define DELAY_PER_JITTER 1.5
#define LONGEST_DELAY 15.0
#define STEERING_SHARE 0.02
#define MOST_CHANGE_OF_PACE 0.25

static void hear(playhead *head, uint32_t tick)
{
    double surprise = tick - head->arriving;

    head->newest = tick;

    if (surprise > LEAP) {
        head->arriving = tick;
        return;
    }

    head->arriving += AVERAGING_SHARE * surprise;
    head->jitter += AVERAGING_SHARE * (fabs(surprise) - head->jitter);
}

void playhead_advance(playhead *head, uint32_t newest)
{
    if (head->newest == 0) {
        *head = (playhead){
            .shown = greater(newest - (double)USUAL_DELAY, 0), .arriving = newest, .newest = newest};
        head->beat = (uint32_t)head->shown;
        return;
    }

    head->arriving = lesser(head->arriving + 1, head->newest + (double)LONGEST_GUESS + USUAL_DELAY);

    if (newest > head->newest)
        hear(head, newest);

    double delay = lesser(USUAL_DELAY + DELAY_PER_JITTER * head->jitter, LONGEST_DELAY);
    double gap = head->arriving - delay - (head->shown + 1);
    double haste = greater(-MOST_CHANGE_OF_PACE, lesser(STEERING_SHARE * gap, MOST_CHANGE_OF_PACE));
    double furthest = lesser(head->newest + (double)LONGEST_GUESS, UINT32_MAX);

    head->shown = lesser(head->shown + 1 + (gap > LEAP ? gap : haste), furthest);

    if (head->shown - head->beat > LEAP)
        head->beat = (uint32_t)head->shown;
    else if (head->beat - head->shown < LEAP && head->beat < UINT32_MAX)
        head->beat++;
}

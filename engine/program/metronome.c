/* Beats are counted from the start, so a sleep that is too long does not slow the rate. */

#include "program/metronome.h"

#include "program/clock.h"

#define MOST_ARREARS 500.0 /* milliseconds */

metronome metronome_start(double beats_per_second)
{
    return (metronome){1e3 / beats_per_second, milliseconds_now()};
}

void metronome_wait(metronome *beat)
{
    double now = milliseconds_now();

    beat->next_beat += beat->period;

    if (beat->next_beat < now - MOST_ARREARS)
        beat->next_beat = now - MOST_ARREARS;

    sleep_milliseconds(beat->next_beat - now);
}

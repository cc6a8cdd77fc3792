/* Beats are counted from the start, so a sleep that is too long does not slow the rate. */

#include "program/metronome.h"

#include "program/terminal.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

#define MOST_ARREARS 500.0 /* milliseconds */

void sleep_milliseconds(double milliseconds)
{
    if (milliseconds <= 0)
        return;

#ifdef _WIN32
    Sleep((DWORD)milliseconds);
#else
    time_t seconds = (time_t)(milliseconds / 1e3);

    (void)nanosleep(&(struct timespec){seconds, (long)((milliseconds - 1e3 * (double)seconds) * 1e6)}, NULL);
#endif
}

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

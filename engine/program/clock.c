/* Reading the time and sleeping, on each system. */

#include "program/clock.h"

#include <time.h>

#ifdef _WIN32
#include <windows.h>
#endif

double milliseconds_now(void)
{
    struct timespec now;

#ifdef _WIN32
    (void)timespec_get(&now, TIME_UTC);
#else
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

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

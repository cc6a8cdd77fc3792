/* The system's clock. */

#ifndef PROGRAM_CLOCK_H
#define PROGRAM_CLOCK_H

/* From an arbitrary start. */
double milliseconds_now(void);

void sleep_milliseconds(double milliseconds);

#endif

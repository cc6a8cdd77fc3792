/* Ctrl+C, or the system's request to stop, for a program that has a goodbye to say first. */

#ifndef PROGRAM_INTERRUPTION_H
#define PROGRAM_INTERRUPTION_H

#include <stdbool.h>

/* From now on neither ends the program, which must ask whether one has come. */
void catch_interruptions(void);

bool is_interrupted(void);

#endif

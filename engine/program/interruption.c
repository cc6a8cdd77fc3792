/* A signal's handler sets a flag. */

#include "program/interruption.h"

#include <signal.h>

static volatile sig_atomic_t has_come;

static void note_signal(int number)
{
    has_come = 1;
    (void)signal(number, note_signal); /* some systems forget a handler once it has run */
}

void catch_interruptions(void)
{
    (void)signal(SIGINT, note_signal);
    (void)signal(SIGTERM, note_signal);
}

bool is_interrupted(void)
{
    return has_come;
}

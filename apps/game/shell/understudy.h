/* A thread that does the main thread's work while that is held up, and never at any other time. */

#ifndef GAME_SHELL_UNDERSTUDY_H
#define GAME_SHELL_UNDERSTUDY_H

#include "core/thread.h"

/* Zeroed has no thread, and does nothing. Once started it must stay in place. */
typedef struct understudy {
    void (*act)(void *user);
    void *user;
    thread worker;
    bool is_started;

    monitor gate; /* guards all below, and is held for each act */
    bool is_on_stage, is_ending;
} understudy;

/* With no thread to be had it stays as if zeroed. */
void understudy_start(understudy *second, void (*act)(void *user), void *user);
void understudy_stop(understudy *second);

/* While it is on stage it acts every few milliseconds. Calling it off waits for an act to end. */
void understudy_call(understudy *second, bool is_on_stage);

#endif

/* It rests before each act, so a short call costs no act at all. */

#include "game/shell/understudy.h"

#include "program/clock.h"

#define REST_MILLISECONDS 4.0

static void stand_by(void *argument)
{
    understudy *second = argument;

    monitor_enter(&second->gate);

    while (!second->is_ending) {
        if (!second->is_on_stage) {
            monitor_wait(&second->gate);
            continue;
        }

        monitor_leave(&second->gate);
        sleep_milliseconds(REST_MILLISECONDS);
        monitor_enter(&second->gate);

        if (second->is_on_stage)
            second->act(second->user);
    }

    monitor_leave(&second->gate);
}

void understudy_start(understudy *second, void (*act)(void *user), void *user)
{
    *second = (understudy){.act = act, .user = user, .worker = {.main = stand_by, .argument = second}};

    if (!monitor_init(&second->gate))
        return;

    second->is_started = thread_start(&second->worker);

    if (!second->is_started)
        monitor_destroy(&second->gate);
}

static void set_flag(understudy *second, bool *flag, bool value)
{
    monitor_enter(&second->gate);
    *flag = value;
    monitor_wake_all(&second->gate);
    monitor_leave(&second->gate);
}

void understudy_stop(understudy *second)
{
    if (!second->is_started)
        return;

    set_flag(second, &second->is_ending, true);
    thread_join(&second->worker);
    monitor_destroy(&second->gate);
    second->is_started = false;
}

void understudy_call(understudy *second, bool is_on_stage)
{
    if (second->is_started)
        set_flag(second, &second->is_on_stage, is_on_stage);
}

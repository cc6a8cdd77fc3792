/* The system's threads, as far as the pool needs them. */

#ifndef CORE_THREAD_H
#define CORE_THREAD_H

#include <stdbool.h>
#include <stdint.h>

#ifndef _WIN32
#include <pthread.h>
#endif

typedef struct thread {
    void (*main)(void *argument);
    void *argument;
#ifdef _WIN32
    void *handle;
#else
    pthread_t handle;
#endif
} thread;

/* A mutex with one condition to wait for. */
typedef struct monitor {
#ifdef _WIN32
    void *mutex, *condition; /* an SRWLOCK and a CONDITION_VARIABLE, which are one pointer each */
#else
    pthread_mutex_t mutex;
    pthread_cond_t condition;
#endif
} monitor;

uint32_t thread_core_count(void);
void thread_yield(void);

/* Runs `main(argument)`. The struct must stay in place until it is joined. */
bool thread_start(thread *worker);
void thread_join(thread *worker);

bool monitor_init(monitor *gate);
void monitor_destroy(monitor *gate);
void monitor_enter(monitor *gate);
void monitor_leave(monitor *gate);
void monitor_wait(monitor *gate);
void monitor_wake_all(monitor *gate);

#endif

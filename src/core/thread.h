/* The system's threads, as far as the pool needs them. */

#ifndef CORE_THREAD_H
#define CORE_THREAD_H

#include <stdbool.h>
#include <stdint.h>

/* WebAssembly without shared memory has none. No thread ever starts, and the pool runs all jobs itself. */
#if defined(__wasm__) && !defined(__wasm_atomics__)
#define HAS_NO_THREADS
#elif !defined(_WIN32)
#define HAS_POSIX_THREADS
#include <pthread.h>
#endif

typedef struct thread {
    void (*main)(void *argument);
    void *argument;
#ifdef HAS_POSIX_THREADS
    pthread_t handle;
#else
    void *handle;
#endif
} thread;

/* A mutex with one condition to wait for. */
typedef struct monitor {
#ifdef HAS_POSIX_THREADS
    pthread_mutex_t mutex;
    pthread_cond_t condition;
#else
    void *mutex, *condition; /* Windows' SRWLOCK and CONDITION_VARIABLE are one pointer each */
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

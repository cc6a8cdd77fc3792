/* Threads on Windows, on POSIX systems, and where there are none. */

#include "core/thread.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

uint32_t thread_core_count(void)
{
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

void thread_yield(void)
{
    SwitchToThread();
}

static DWORD WINAPI enter_thread(void *argument)
{
    thread *worker = argument;
    worker->main(worker->argument);
    return 0;
}

bool thread_start(thread *worker)
{
    worker->handle = CreateThread(NULL, 0, enter_thread, worker, 0, NULL);
    return worker->handle != NULL;
}

void thread_join(thread *worker)
{
    WaitForSingleObject(worker->handle, INFINITE);
    CloseHandle(worker->handle);
}

bool monitor_init(monitor *gate)
{
    InitializeSRWLock((SRWLOCK *)&gate->mutex);
    InitializeConditionVariable((CONDITION_VARIABLE *)&gate->condition);
    return true;
}

void monitor_destroy(monitor *gate)
{
    (void)gate;
}

void monitor_enter(monitor *gate)
{
    AcquireSRWLockExclusive((SRWLOCK *)&gate->mutex);
}

void monitor_leave(monitor *gate)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&gate->mutex);
}

void monitor_wait(monitor *gate)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&gate->condition, (SRWLOCK *)&gate->mutex, INFINITE, 0);
}

void monitor_wake_all(monitor *gate)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&gate->condition);
}

#elif defined(HAS_NO_THREADS)

uint32_t thread_core_count(void)
{
    return 1;
}

void thread_yield(void)
{
}

bool thread_start(thread *worker)
{
    (void)worker;
    return false;
}

void thread_join(thread *worker)
{
    (void)worker;
}

bool monitor_init(monitor *gate)
{
    (void)gate;
    return true;
}

void monitor_destroy(monitor *gate)
{
    (void)gate;
}

void monitor_enter(monitor *gate)
{
    (void)gate;
}

void monitor_leave(monitor *gate)
{
    (void)gate;
}

void monitor_wait(monitor *gate)
{
    (void)gate;
}

void monitor_wake_all(monitor *gate)
{
    (void)gate;
}

#else

#include <sched.h>
#include <unistd.h>

uint32_t thread_core_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

void thread_yield(void)
{
    sched_yield();
}

static void *enter_thread(void *argument)
{
    thread *worker = argument;
    worker->main(worker->argument);
    return NULL;
}

bool thread_start(thread *worker)
{
    return pthread_create(&worker->handle, NULL, enter_thread, worker) == 0;
}

void thread_join(thread *worker)
{
    pthread_join(worker->handle, NULL);
}

bool monitor_init(monitor *gate)
{
    if (pthread_mutex_init(&gate->mutex, NULL) != 0)
        return false;

    if (pthread_cond_init(&gate->condition, NULL) == 0)
        return true;

    pthread_mutex_destroy(&gate->mutex);
    return false;
}

void monitor_destroy(monitor *gate)
{
    pthread_cond_destroy(&gate->condition);
    pthread_mutex_destroy(&gate->mutex);
}

void monitor_enter(monitor *gate)
{
    pthread_mutex_lock(&gate->mutex);
}

void monitor_leave(monitor *gate)
{
    pthread_mutex_unlock(&gate->mutex);
}

void monitor_wait(monitor *gate)
{
    pthread_cond_wait(&gate->condition, &gate->mutex);
}

void monitor_wake_all(monitor *gate)
{
    pthread_cond_broadcast(&gate->condition);
}

#endif

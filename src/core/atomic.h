/* Atomic counters, and a spin lock for sections that last a few instructions. */

#ifndef CORE_ATOMIC_H
#define CORE_ATOMIC_H

#include "core/thread.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct shared_count {
    _Atomic uint32_t value;
} shared_count;

static inline uint32_t shared_load(const shared_count *count)
{
    return atomic_load_explicit(&count->value, memory_order_acquire);
}

static inline void shared_store(shared_count *count, uint32_t value)
{
    atomic_store_explicit(&count->value, value, memory_order_release);
}

/* Returns the value from before. */
static inline uint32_t shared_add(shared_count *count, uint32_t amount)
{
    return atomic_fetch_add_explicit(&count->value, amount, memory_order_acq_rel);
}

/* Returns the value from before. */
static inline uint32_t shared_exchange(shared_count *count, uint32_t value)
{
    return atomic_exchange_explicit(&count->value, value, memory_order_acq_rel);
}

/* Gives up one reference, and says whether it was the last. A sole owner needs no locked instruction. */
static inline bool shared_drop(shared_count *references)
{
    return shared_load(references) == 1 || shared_add(references, UINT32_MAX) == 1;
}

/* Tells the processor that this is a busy wait. */
static inline void cpu_pause(void)
{
#if defined(__GNUC__) && defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/* One turn of a wait for another thread. After many, that thread probably needs this core. */
static inline void spin_pause(uint32_t turn)
{
    enum {
        TURNS_BEFORE_YIELDING = 256
    };

    if (turn < TURNS_BEFORE_YIELDING)
        cpu_pause();
    else
        thread_yield();
}

/* Zeroed is unlocked. */
typedef struct spin_lock {
    shared_count held;
} spin_lock;

static inline void spin_acquire(spin_lock *lock)
{
    uint32_t turn = 0;

    while (shared_exchange(&lock->held, 1))
        while (shared_load(&lock->held))
            spin_pause(turn++);
}

static inline void spin_release(spin_lock *lock)
{
    shared_store(&lock->held, 0);
}

#endif

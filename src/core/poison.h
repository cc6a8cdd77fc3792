/* Tells AddressSanitizer which bytes of a cached block or an arena are not in use, so that it still finds
   overruns and stale pointers there. Without the sanitizer these do nothing. */

#ifndef CORE_POISON_H
#define CORE_POISON_H

#include <stddef.h>

#if defined(__SANITIZE_ADDRESS__)
#define WITH_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ADDRESS_SANITIZER
#endif
#endif

#ifdef WITH_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
#endif

static inline void poison(void *memory, size_t size)
{
    ASAN_POISON_MEMORY_REGION(memory, size);
}

static inline void unpoison(void *memory, size_t size)
{
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
}

#endif

/* Grows the memory by a quarter at a time. The linker puts this in the place of wasi-libc's sbrk, which
   grows it by just what malloc asks for. Each growth is a call into the engine, which may collect garbage. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PAGE_SIZE = 65536,
    GROWTH_DIVISOR = 4,
};

void *sbrk(intptr_t increment);

static size_t page_count(void)
{
    return __builtin_wasm_memory_size(0);
}

static bool add_pages(size_t count)
{
    return __builtin_wasm_memory_grow(0, count) != SIZE_MAX;
}

/* Near the limit, only what is needed may still be had. */
static bool grow_by_at_least(size_t bytes)
{
    size_t needed = (bytes + PAGE_SIZE - 1) / PAGE_SIZE;
    size_t usual = page_count() / GROWTH_DIVISOR;

    return (usual > needed && add_pages(usual)) || add_pages(needed);
}

void *sbrk(intptr_t increment)
{
    static uintptr_t first_spare;
    uintptr_t end = page_count() * PAGE_SIZE;

    if (first_spare == 0)
        first_spare = end;

    uintptr_t given = first_spare;
    size_t wanted = (size_t)increment, spare = end - first_spare;

    if (increment >= 0 && (wanted <= spare || grow_by_at_least(wanted - spare)))
        first_spare += wanted;
    else
        given = UINTPTR_MAX;

    return (void *)given; /* NOLINT(performance-no-int-to-ptr) */
}

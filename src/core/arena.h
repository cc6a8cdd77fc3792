/* Arenas: scratch memory that is taken piece by piece and given back all at once.
   One thread uses an arena at a time. */

#ifndef CORE_ARENA_H
#define CORE_ARENA_H

#include "core/compiler.h"
#include "core/heap.h"
#include "core/poison.h"

#include <string.h>

typedef struct arena_block arena_block;

/* Start one as `(arena){.memory = heap}`. */
typedef struct arena {
    heap *memory;
    arena_block *block; /* the newest; each links to the one before */
    char *next;
    size_t room;
} arena;

/* A moment in an arena's life, to rewind to. */
typedef struct arena_mark {
    arena_block *block;
    size_t room;
} arena_mark;

enum {
    ARENA_ALIGNMENT = 16
};

/* Starts a new block with room for `size` bytes. */
bool arena_extend(arena *scratch, uint64_t size);

/* Room for `count` items, or NULL. Counts stay below 2^40, so the size cannot wrap. */
static inline void *arena_take(arena *scratch, uint64_t count, size_t item_size)
{
    uint64_t wanted = count * item_size;
    uint64_t size = (wanted + ARENA_ALIGNMENT) & ~(uint64_t)(ARENA_ALIGNMENT - 1);

    if (size > scratch->room && !arena_extend(scratch, size))
        return NULL;

    void *taken = scratch->next;
    scratch->next += size;
    scratch->room -= (size_t)size;
    unpoison(taken, (size_t)wanted);
    return taken;
}

static inline void *arena_take_zeroed(arena *scratch, uint64_t count, size_t item_size)
{
    void *taken = arena_take(scratch, count, item_size);
    if (taken)
        memset(taken, 0, (size_t)(count * item_size));

    return taken;
}

/* Room that starts on a cache line. */
static inline void *arena_take_lines(arena *scratch, uint64_t count, size_t item_size)
{
    char *taken = arena_take(scratch, count * item_size + CACHE_LINE_SIZE, 1);

    return taken ? taken + (0 - (uintptr_t)taken) % CACHE_LINE_SIZE : NULL;
}

#define ARENA_ARRAY(scratch, type, count) ((type *)arena_take(scratch, count, sizeof(type)))
#define ARENA_ZEROED(scratch, type, count) ((type *)arena_take_zeroed(scratch, count, sizeof(type)))

static inline arena_mark arena_save(const arena *scratch)
{
    return (arena_mark){scratch->block, scratch->room};
}

/* Gives back all that was taken since the mark. The first block stays for reuse, if it is of usual size. */
void arena_rewind(arena *scratch, arena_mark mark);

static inline void arena_reset(arena *scratch)
{
    arena_rewind(scratch, (arena_mark){0});
}

/* As arena_reset, but keeps one block as large as all that it had, for work that comes again. */
void arena_recycle(arena *scratch);

/* Frees every block. */
void arena_destroy(arena *scratch);

/* A list that grows in an arena. Zeroed is empty. Growing moves the items. */
#define LIST_OF(type)             \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* Initialises an empty list that takes nothing from its arena until it outgrows this array. */
#define LIST_IN(array)            \
    {                             \
        array, 0, COUNT_OF(array) \
    }

/* Used by the macros below. `items_field` is the address of the list's pointer to its items. */
bool list_grow(arena *scratch, void *items_field, uint32_t count, uint32_t *capacity, uint64_t extra,
               size_t item_size);

/* Makes room for `extra` more items. Gives a status. */
#define LIST_RESERVE(scratch, list, extra)                                                                 \
    (((list)->items && (extra) <= (list)->capacity - (list)->count) ||                                     \
             list_grow(scratch, &(list)->items, (list)->count, &(list)->capacity, extra,                   \
                       sizeof((list)->items[0])) /* NOLINT(bugprone-sizeof-expression): may be pointers */ \
         ? SCREE_OK                                                                                        \
         : SCREE_OUT_OF_MEMORY)

/* Adds an item at the end. Gives a status. The item is evaluated before the count grows. */
#define LIST_PUSH(scratch, list, ...)                                                \
    (LIST_RESERVE(scratch, list, 1) == SCREE_OK                                      \
         ? ((list)->items[(list)->count] = (__VA_ARGS__), (list)->count++, SCREE_OK) \
         : SCREE_OUT_OF_MEMORY)

typedef LIST_OF(uint32_t) index_list;

/* Just past the last item. A list that never grew has NULL for its items, to which C lets nothing be added,
   not even 0. An arena or the heap never gives NULL for an empty array. */
#define LIST_END(list) ((list)->count > 0 ? (list)->items + (list)->count : (list)->items)

/* Stands for no element wherever an index could be. */
#define NO_INDEX UINT32_MAX

#endif

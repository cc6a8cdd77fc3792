/* Stable sorting with the comparison inlined. libc's qsort is neither stable nor the same everywhere. */

#ifndef CORE_SORT_H
#define CORE_SORT_H

#include "core/arena.h"
#include "core/error.h"

/* Up to this many items are sorted by insertion, which needs no memory. */
enum {
    SORT_RUN_LENGTH = 24
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` names a type. */

/* Given `bool precedes(const type *a, const type *b)`, defines a merge sort and its two parts:

       scree_status name(type *items, uint32_t count, arena *scratch)
       void name_few(type *items, uint32_t count)
       void name_merge(const type *a, uint32_t a_count, const type *b, uint32_t b_count, type *merged) */
#define DEFINE_SORT(name, type, precedes)                                                             \
    static inline void name##_few(type *items, uint32_t count)                                        \
    {                                                                                                 \
        for (uint32_t i = 1; i < count; i++) {                                                        \
            type item = items[i];                                                                     \
            uint32_t place = i;                                                                       \
                                                                                                      \
            for (; place > 0 && precedes(&item, &items[place - 1]); place--)                          \
                items[place] = items[place - 1];                                                      \
                                                                                                      \
            items[place] = item;                                                                      \
        }                                                                                             \
    }                                                                                                 \
                                                                                                      \
    static inline void name##_merge(const type *a, uint32_t a_count, const type *b, uint32_t b_count, \
                                    type *merged)                                                     \
    {                                                                                                 \
        const type *a_end = a + a_count;                                                              \
        const type *b_end = b + b_count;                                                              \
                                                                                                      \
        while (a < a_end && b < b_end) {                                                              \
            bool take_b = precedes(b, a);                                                             \
                                                                                                      \
            *merged++ = *(take_b ? b : a);                                                            \
            a += !take_b;                                                                             \
            b += take_b;                                                                              \
        }                                                                                             \
                                                                                                      \
        while (a < a_end)                                                                             \
            *merged++ = *a++;                                                                         \
                                                                                                      \
        while (b < b_end)                                                                             \
            *merged++ = *b++;                                                                         \
    }                                                                                                 \
                                                                                                      \
    static inline scree_status name(type *items, uint32_t count, arena *scratch)                      \
    {                                                                                                 \
        if (count <= SORT_RUN_LENGTH) {                                                               \
            name##_few(items, count);                                                                 \
            return SCREE_OK;                                                                          \
        }                                                                                             \
                                                                                                      \
        uint32_t half = count / 2;                                                                    \
        TRY(name(items, half, scratch));                                                              \
        TRY(name(items + half, count - half, scratch));                                               \
                                                                                                      \
        if (!precedes(&items[half], &items[half - 1]))                                                \
            return SCREE_OK;                                                                          \
                                                                                                      \
        arena_mark mark = arena_save(scratch);                                                        \
        type *first_half = ARENA_ARRAY(scratch, type, half);                                          \
        TRY_MEMORY(first_half);                                                                       \
                                                                                                      \
        memcpy(first_half, items, half * sizeof(type));                                               \
        name##_merge(first_half, half, items + half, count - half, items);                            \
        arena_rewind(scratch, mark);                                                                  \
        return SCREE_OK;                                                                              \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

#endif

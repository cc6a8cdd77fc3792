/* The few hints and bit tricks that each compiler spells in its own way. */

#ifndef CORE_COMPILER_H
#define CORE_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#include <intrin.h>
#define PREFETCH(address) ((void)(address))
#define PRINTF_LIKE(format_at, arguments_at)
#define ALWAYS_INLINE __forceinline
#endif

/* Before a short loop that should be vectorised, which GCC would first unroll. */
#if defined(__GNUC__) && !defined(__clang__)
#define KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define KEEP_LOOP
#endif

/* Before a loop over lanes, whose arrays should end up in registers. */
#if defined(__GNUC__)
#define UNROLL_LOOP _Pragma("GCC unroll 16")
#else
#define UNROLL_LOOP
#endif

/* Data that threads write at once should lie this far apart. */
#define CACHE_LINE_SIZE 64

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The lines may reach past the end of the object, so their addresses are worked out as integers. */
static ALWAYS_INLINE void prefetch_lines(const void *start, uintptr_t count)
{
    for (uintptr_t i = 0; i < count; i++)
        PREFETCH(
            (const void *)((uintptr_t)start + i * CACHE_LINE_SIZE)); /* NOLINT(performance-no-int-to-ptr) */
}

/* The position of the lowest set bit. There must be one. */
static inline uint32_t lowest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    unsigned long position;
    _BitScanForward64(&position, bits);
    return position;
#endif
}

static inline uint32_t set_bit_count(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* The position of the highest set bit. There must be one. */
static inline uint32_t highest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return 63 - (uint32_t)__builtin_clzll(bits);
#else
    unsigned long position;
    _BitScanReverse64(&position, bits);
    return position;
#endif
}

#endif

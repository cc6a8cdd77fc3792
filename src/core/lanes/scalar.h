/* One lane in plain C, which defines what the operations mean. */

#ifndef CORE_LANES_SCALAR_H
#define CORE_LANES_SCALAR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LANES 1
#define KERNEL(name) name##_scalar

typedef float float_lanes;
typedef int32_t int_lanes;
typedef bool lane_mask;

/* Floats. */

static inline float_lanes floats_all(float value)
{
    return value;
}

static inline float_lanes floats_load(const float *from)
{
    return *from;
}

static inline void floats_store(float *to, float_lanes a)
{
    *to = a;
}

static inline float_lanes floats_add(float_lanes a, float_lanes b)
{
    return a + b;
}

static inline float_lanes floats_subtract(float_lanes a, float_lanes b)
{
    return a - b;
}

static inline float_lanes floats_multiply(float_lanes a, float_lanes b)
{
    return a * b;
}

/* This and the next are not for NaN, and may give either of two zeros. */
static inline float_lanes floats_min(float_lanes a, float_lanes b)
{
    return a < b ? a : b;
}

static inline float_lanes floats_max(float_lanes a, float_lanes b)
{
    return a > b ? a : b;
}

static inline float_lanes floats_abs(float_lanes a)
{
    return fabsf(a);
}

static inline lane_mask floats_less(float_lanes a, float_lanes b)
{
    return a < b;
}

static inline float_lanes floats_select(lane_mask mask, float_lanes chosen, float_lanes other)
{
    return mask ? chosen : other;
}

static inline float_lanes floats_from_ints(int_lanes a)
{
    return (float)a;
}

/* The table holds whole numbers that fit a signed byte. */
static inline float_lanes floats_look_up(const float from[16], int_lanes index)
{
    return from[index];
}

/* Rounded exactly, which a GPU does not promise. */
static inline float_lanes floats_divide(float_lanes a, float_lanes b)
{
    return a / b;
}

static inline int_lanes floats_to_bits(float_lanes a)
{
    int32_t bits;

    memcpy(&bits, &a, sizeof bits);
    return bits;
}

static inline float_lanes floats_from_bits(int_lanes a)
{
    float value;

    memcpy(&value, &a, sizeof value);
    return value;
}

/* x, y and z of the first lane, then of the next, and so on. */
static inline void floats_store_triples(float *to, float_lanes x, float_lanes y, float_lanes z)
{
    to[0] = x;
    to[1] = y;
    to[2] = z;
}

static inline float_lanes floats_sqrt(float_lanes a)
{
    return sqrtf(a);
}

/* Each lane has a row of eight floats of its own. Column i holds float i of every row. */
static inline void floats_load_rows(const float *const rows[LANES], float_lanes columns[8])
{
    memcpy(columns, rows[0], 8 * sizeof(float));
}

static inline void floats_store_rows(float *const rows[LANES], const float_lanes columns[8])
{
    memcpy(rows[0], columns, 8 * sizeof(float));
}

/* Integers, which wrap. */

static inline int_lanes ints_all(int32_t value)
{
    return value;
}

static inline int_lanes ints_load(const int32_t *from)
{
    return *from;
}

static inline void ints_store(int32_t *to, int_lanes a)
{
    *to = a;
}

/* Each lane's own number. */
static inline int_lanes ints_counting(void)
{
    return 0;
}

static inline int_lanes ints_add(int_lanes a, int_lanes b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static inline int_lanes ints_subtract(int_lanes a, int_lanes b)
{
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

static inline int_lanes ints_multiply(int_lanes a, int_lanes b)
{
    return (int32_t)((uint32_t)a * (uint32_t)b);
}

/* The upper half of the unsigned product. */
static inline int_lanes ints_multiply_high(int_lanes a, uint32_t b)
{
    return (int32_t)(uint32_t)(((uint64_t)(uint32_t)a * b) >> 32);
}

static inline int_lanes ints_and(int_lanes a, int_lanes b)
{
    return a & b;
}

static inline int_lanes ints_or(int_lanes a, int_lanes b)
{
    return a | b;
}

static inline int_lanes ints_xor(int_lanes a, int_lanes b)
{
    return a ^ b;
}

static inline int_lanes ints_min(int_lanes a, int_lanes b)
{
    return a < b ? a : b;
}

static inline int_lanes ints_max(int_lanes a, int_lanes b)
{
    return a > b ? a : b;
}

/* All shifts are by 0 to 31 bits. */
static inline int_lanes ints_shift_left(int_lanes a, int bits)
{
    return (int32_t)((uint32_t)a << bits);
}

/* Shifts zeros in. */
static inline int_lanes ints_shift_right(int_lanes a, int bits)
{
    return (int32_t)((uint32_t)a >> bits);
}

/* Shifts right, and keeps the sign. */
static inline int_lanes ints_shift_signed(int_lanes a, int bits)
{
    return a < 0 ? ~(~a >> bits) : a >> bits;
}

static inline lane_mask ints_less(int_lanes a, int_lanes b)
{
    return a < b;
}

static inline lane_mask ints_equal(int_lanes a, int_lanes b)
{
    return a == b;
}

static inline int_lanes ints_select(lane_mask mask, int_lanes chosen, int_lanes other)
{
    return mask ? chosen : other;
}

/* The result must fit. */
static inline int_lanes ints_floor(float_lanes a)
{
    int32_t whole = (int32_t)a;

    return whole - (a < (float)whole);
}

/* Saturates. */
static inline void ints_store_shorts(int16_t *to, int_lanes a)
{
    *to = (int16_t)ints_max(ints_min(a, INT16_MAX), INT16_MIN);
}

/* For values from 0 to 255. */
static inline void ints_store_bytes(uint8_t *to, int_lanes a)
{
    *to = (uint8_t)a;
}

/* Masks. */

static inline lane_mask mask_and(lane_mask a, lane_mask b)
{
    return a & b;
}

/* Bit i is lane i. */
static inline uint32_t mask_bits(lane_mask mask)
{
    return mask;
}

/* Operations of a fixed width, whatever the lanes. */

/* Bit i says whether `from[i]` is negative. A multiplication gathers four signs at a time. */
static inline uint32_t negative_bits_of_32(const int16_t *from)
{
    uint32_t bits = 0;

    for (int i = 0; i < 32; i += 4) {
        uint64_t four = (uint64_t)(uint16_t)from[i] | (uint64_t)(uint16_t)from[i + 1] << 16 |
                        (uint64_t)(uint16_t)from[i + 2] << 32 | (uint64_t)(uint16_t)from[i + 3] << 48;

        bits |= (uint32_t)(((four & 0x8000800080008000U) * 0x0000200040008001U) >> 60) << i;
    }

    return bits;
}

/* Sets `count` items from a table of 32, which lies in four rows of eight. It may do so for all 16 indices.
 */
static inline void look_up_16(uint32_t *to, const uint32_t *const rows[4], const uint8_t *indices,
                              uint32_t count)
{
    uint32_t table[32];

    for (int row = 0; row < 4; row++)
        memcpy(&table[8 * row], rows[row], 8 * sizeof table[0]);

    /* So many are nearly always enough for a cell's triangles, which makes the branch predictable. */
    for (int i = 0; i < 9; i++)
        to[i] = table[indices[i]];

    for (uint32_t i = 9; i < count; i++)
        to[i] = table[indices[i]];
}

#endif

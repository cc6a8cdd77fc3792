/* Four lanes, with WebAssembly's SIMD. See scalar.h for what the operations mean. */

#ifndef CORE_LANES_WASM_H
#define CORE_LANES_WASM_H

#include "core/compiler.h"

#include <wasm_simd128.h>

#define LANES 4
#define KERNEL(name) name##_wasm

typedef v128_t float_lanes;
typedef v128_t int_lanes;
typedef v128_t lane_mask;

/* Floats. */

static inline float_lanes floats_all(float value)
{
    return wasm_f32x4_splat(value);
}

static inline float_lanes floats_load(const float *from)
{
    return wasm_v128_load(from);
}

static inline void floats_store(float *to, float_lanes a)
{
    wasm_v128_store(to, a);
}

static inline float_lanes floats_add(float_lanes a, float_lanes b)
{
    return wasm_f32x4_add(a, b);
}

static inline float_lanes floats_subtract(float_lanes a, float_lanes b)
{
    return wasm_f32x4_sub(a, b);
}

static inline float_lanes floats_multiply(float_lanes a, float_lanes b)
{
    return wasm_f32x4_mul(a, b);
}

/* This and the next are one instruction on x86, where those that mind NaN take eight. */
static inline float_lanes floats_min(float_lanes a, float_lanes b)
{
    return wasm_f32x4_pmin(b, a);
}

static inline float_lanes floats_max(float_lanes a, float_lanes b)
{
    return wasm_f32x4_pmax(b, a);
}

static inline float_lanes floats_abs(float_lanes a)
{
    return wasm_f32x4_abs(a);
}

static inline lane_mask floats_less(float_lanes a, float_lanes b)
{
    return wasm_f32x4_lt(a, b);
}

static inline float_lanes floats_select(lane_mask mask, float_lanes chosen, float_lanes other)
{
    return wasm_v128_bitselect(chosen, other, mask);
}

static inline float_lanes floats_from_ints(int_lanes a)
{
    return wasm_f32x4_convert_i32x4(a);
}

/* As bytes the table fits one swizzle. Once this is inlined, the compiler converts a constant table. */
static ALWAYS_INLINE float_lanes floats_look_up(const float from[16], int_lanes index)
{
    v128_t bytes = wasm_i8x16_make((int8_t)from[0], (int8_t)from[1], (int8_t)from[2], (int8_t)from[3],
                                   (int8_t)from[4], (int8_t)from[5], (int8_t)from[6], (int8_t)from[7],
                                   (int8_t)from[8], (int8_t)from[9], (int8_t)from[10], (int8_t)from[11],
                                   (int8_t)from[12], (int8_t)from[13], (int8_t)from[14], (int8_t)from[15]);

    return floats_from_ints(wasm_i32x4_shr(wasm_i8x16_swizzle(bytes, wasm_i32x4_shl(index, 24)), 24));
}

static inline float_lanes floats_divide(float_lanes a, float_lanes b)
{
    return wasm_f32x4_div(a, b);
}

static inline int_lanes floats_to_bits(float_lanes a)
{
    return a;
}

static inline float_lanes floats_from_bits(int_lanes a)
{
    return a;
}

static inline void floats_store_triples(float *to, float_lanes x, float_lanes y, float_lanes z)
{
    floats_store(to, wasm_i32x4_shuffle(wasm_i32x4_shuffle(x, y, 0, 4, 0, 1), z, 0, 1, 4, 3));
    floats_store(to + 4, wasm_i32x4_shuffle(wasm_i32x4_shuffle(x, y, 5, 0, 2, 6), z, 0, 5, 2, 3));
    floats_store(to + 8, wasm_i32x4_shuffle(wasm_i32x4_shuffle(x, y, 0, 3, 7, 0), z, 6, 1, 2, 7));
}

static inline float_lanes floats_sqrt(float_lanes a)
{
    return wasm_f32x4_sqrt(a);
}

/* Integers, which wrap. */

static inline int_lanes ints_all(int32_t value)
{
    return wasm_i32x4_splat(value);
}

static inline int_lanes ints_load(const int32_t *from)
{
    return wasm_v128_load(from);
}

static inline void ints_store(int32_t *to, int_lanes a)
{
    wasm_v128_store(to, a);
}

static inline int_lanes ints_counting(void)
{
    return wasm_i32x4_const(0, 1, 2, 3);
}

static inline int_lanes ints_add(int_lanes a, int_lanes b)
{
    return wasm_i32x4_add(a, b);
}

static inline int_lanes ints_subtract(int_lanes a, int_lanes b)
{
    return wasm_i32x4_sub(a, b);
}

static inline int_lanes ints_multiply(int_lanes a, int_lanes b)
{
    return wasm_i32x4_mul(a, b);
}

static inline int_lanes ints_multiply_high(int_lanes a, uint32_t b)
{
    v128_t factor = ints_all((int32_t)b);

    return wasm_i32x4_shuffle(wasm_u64x2_extmul_low_u32x4(a, factor), wasm_u64x2_extmul_high_u32x4(a, factor),
                              1, 3, 5, 7);
}

static inline int_lanes ints_and(int_lanes a, int_lanes b)
{
    return wasm_v128_and(a, b);
}

static inline int_lanes ints_or(int_lanes a, int_lanes b)
{
    return wasm_v128_or(a, b);
}

static inline int_lanes ints_xor(int_lanes a, int_lanes b)
{
    return wasm_v128_xor(a, b);
}

static inline int_lanes ints_min(int_lanes a, int_lanes b)
{
    return wasm_i32x4_min(a, b);
}

static inline int_lanes ints_max(int_lanes a, int_lanes b)
{
    return wasm_i32x4_max(a, b);
}

static inline int_lanes ints_shift_left(int_lanes a, int bits)
{
    return wasm_i32x4_shl(a, (uint32_t)bits);
}

static inline int_lanes ints_shift_right(int_lanes a, int bits)
{
    return wasm_u32x4_shr(a, (uint32_t)bits);
}

static inline int_lanes ints_shift_signed(int_lanes a, int bits)
{
    return wasm_i32x4_shr(a, (uint32_t)bits);
}

static inline lane_mask ints_less(int_lanes a, int_lanes b)
{
    return wasm_i32x4_lt(a, b);
}

static inline lane_mask ints_equal(int_lanes a, int_lanes b)
{
    return wasm_i32x4_eq(a, b);
}

static inline int_lanes ints_select(lane_mask mask, int_lanes chosen, int_lanes other)
{
    return wasm_v128_bitselect(chosen, other, mask);
}

static inline int_lanes ints_floor(float_lanes a)
{
    return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_floor(a));
}

static inline void ints_store_shorts(int16_t *to, int_lanes a)
{
    wasm_v128_store64_lane(to, wasm_i16x8_narrow_i32x4(a, a), 0);
}

static inline void ints_store_bytes(uint8_t *to, int_lanes a)
{
    v128_t shorts = wasm_i16x8_narrow_i32x4(a, a);

    wasm_v128_store32_lane(to, wasm_u8x16_narrow_i16x8(shorts, shorts), 0);
}

/* Masks. */

static inline lane_mask mask_and(lane_mask a, lane_mask b)
{
    return wasm_v128_and(a, b);
}

static inline uint32_t mask_bits(lane_mask mask)
{
    return wasm_i32x4_bitmask(mask);
}

/* Operations of a fixed width, whatever the lanes. */

/* Narrowing saturates, and so keeps the signs. */
static inline uint32_t negative_bits_of_32(const int16_t *from)
{
    v128_t low = wasm_i8x16_narrow_i16x8(wasm_v128_load(from), wasm_v128_load(from + 8));
    v128_t high = wasm_i8x16_narrow_i16x8(wasm_v128_load(from + 16), wasm_v128_load(from + 24));

    return wasm_i8x16_bitmask(low) | (uint32_t)wasm_i8x16_bitmask(high) << 16;
}

/* A swizzle reaches only 16 bytes, so plain loads are quicker. */
static inline void look_up_16(uint32_t *to, const uint32_t *const rows[4], const uint8_t *indices,
                              uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        to[i] = rows[indices[i] / 8][indices[i] % 8];
}

#endif

/* Four lanes, with NEON. See scalar.h for what the operations mean. */

#ifndef CORE_LANES_NEON_H
#define CORE_LANES_NEON_H

#include <arm_neon.h>
#include <stdint.h>
#include <string.h>

#define LANES 4
#define KERNEL(name) name##_neon

typedef float32x4_t float_lanes;
typedef int32x4_t int_lanes;
typedef uint32x4_t lane_mask;

/* Floats. */

static inline float_lanes floats_all(float value)
{
    return vdupq_n_f32(value);
}

static inline float_lanes floats_load(const float *from)
{
    return vld1q_f32(from);
}

static inline void floats_store(float *to, float_lanes a)
{
    vst1q_f32(to, a);
}

static inline float_lanes floats_add(float_lanes a, float_lanes b)
{
    return vaddq_f32(a, b);
}

static inline float_lanes floats_subtract(float_lanes a, float_lanes b)
{
    return vsubq_f32(a, b);
}

static inline float_lanes floats_multiply(float_lanes a, float_lanes b)
{
    return vmulq_f32(a, b);
}

static inline float_lanes floats_min(float_lanes a, float_lanes b)
{
    return vminq_f32(a, b);
}

static inline float_lanes floats_max(float_lanes a, float_lanes b)
{
    return vmaxq_f32(a, b);
}

static inline float_lanes floats_abs(float_lanes a)
{
    return vabsq_f32(a);
}

static inline lane_mask floats_less(float_lanes a, float_lanes b)
{
    return vcltq_f32(a, b);
}

static inline float_lanes floats_select(lane_mask mask, float_lanes chosen, float_lanes other)
{
    return vbslq_f32(mask, chosen, other);
}

static inline float_lanes floats_from_ints(int_lanes a)
{
    return vcvtq_f32_s32(a);
}

static inline float_lanes floats_look_up(const float from[16], int_lanes index)
{
    uint32x4_t bytes = vmlaq_n_u32(vdupq_n_u32(0x03020100), vreinterpretq_u32_s32(index), 0x04040404);

    return vreinterpretq_f32_u8(vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)from), vreinterpretq_u8_u32(bytes)));
}

static inline float_lanes floats_divide(float_lanes a, float_lanes b)
{
    return vdivq_f32(a, b);
}

static inline int_lanes floats_to_bits(float_lanes a)
{
    return vreinterpretq_s32_f32(a);
}

static inline float_lanes floats_from_bits(int_lanes a)
{
    return vreinterpretq_f32_s32(a);
}

static inline void floats_store_triples(float *to, float_lanes x, float_lanes y, float_lanes z)
{
    float32x4x3_t triples = {{x, y, z}};

    vst3q_f32(to, triples);
}

static inline float_lanes floats_sqrt(float_lanes a)
{
    return vsqrtq_f32(a);
}

static inline void transpose_fours(const float_lanes from[4], float_lanes to[4])
{
    float_lanes low_02 = vzip1q_f32(from[0], from[2]), high_02 = vzip2q_f32(from[0], from[2]);
    float_lanes low_13 = vzip1q_f32(from[1], from[3]), high_13 = vzip2q_f32(from[1], from[3]);

    to[0] = vzip1q_f32(low_02, low_13);
    to[1] = vzip2q_f32(low_02, low_13);
    to[2] = vzip1q_f32(high_02, high_13);
    to[3] = vzip2q_f32(high_02, high_13);
}

static inline void floats_load_rows(const float *const rows[LANES], float_lanes columns[8])
{
    float_lanes fronts[4], backs[4];

    for (int i = 0; i < 4; i++) {
        fronts[i] = floats_load(rows[i]);
        backs[i] = floats_load(rows[i] + 4);
    }

    transpose_fours(fronts, columns);
    transpose_fours(backs, columns + 4);
}

static inline void floats_store_rows(float *const rows[LANES], const float_lanes columns[8])
{
    float_lanes fronts[4], backs[4];

    transpose_fours(columns, fronts);
    transpose_fours(columns + 4, backs);

    for (int i = 0; i < 4; i++) {
        floats_store(rows[i], fronts[i]);
        floats_store(rows[i] + 4, backs[i]);
    }
}

/* Integers, which wrap. */

static inline int_lanes ints_all(int32_t value)
{
    return vdupq_n_s32(value);
}

static inline int_lanes ints_load(const int32_t *from)
{
    return vld1q_s32(from);
}

static inline void ints_store(int32_t *to, int_lanes a)
{
    vst1q_s32(to, a);
}

static inline int_lanes ints_counting(void)
{
    return ints_load((const int32_t[]){0, 1, 2, 3});
}

static inline int_lanes ints_add(int_lanes a, int_lanes b)
{
    return vreinterpretq_s32_u32(vaddq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

static inline int_lanes ints_subtract(int_lanes a, int_lanes b)
{
    return vreinterpretq_s32_u32(vsubq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

static inline int_lanes ints_multiply(int_lanes a, int_lanes b)
{
    return vreinterpretq_s32_u32(vmulq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

static inline int_lanes ints_multiply_high(int_lanes a, uint32_t b)
{
    uint64x2_t low = vmull_n_u32(vget_low_u32(vreinterpretq_u32_s32(a)), b);
    uint64x2_t high = vmull_high_n_u32(vreinterpretq_u32_s32(a), b);

    return vuzp2q_s32(vreinterpretq_s32_u64(low), vreinterpretq_s32_u64(high));
}

static inline int_lanes ints_and(int_lanes a, int_lanes b)
{
    return vandq_s32(a, b);
}

static inline int_lanes ints_or(int_lanes a, int_lanes b)
{
    return vorrq_s32(a, b);
}

static inline int_lanes ints_xor(int_lanes a, int_lanes b)
{
    return veorq_s32(a, b);
}

static inline int_lanes ints_min(int_lanes a, int_lanes b)
{
    return vminq_s32(a, b);
}

static inline int_lanes ints_max(int_lanes a, int_lanes b)
{
    return vmaxq_s32(a, b);
}

static inline int_lanes ints_shift_left(int_lanes a, int bits)
{
    return vshlq_s32(a, vdupq_n_s32(bits));
}

static inline int_lanes ints_shift_right(int_lanes a, int bits)
{
    return vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(a), vdupq_n_s32(-bits)));
}

static inline int_lanes ints_shift_signed(int_lanes a, int bits)
{
    return vshlq_s32(a, vdupq_n_s32(-bits));
}

static inline lane_mask ints_less(int_lanes a, int_lanes b)
{
    return vcltq_s32(a, b);
}

static inline lane_mask ints_equal(int_lanes a, int_lanes b)
{
    return vceqq_s32(a, b);
}

static inline int_lanes ints_select(lane_mask mask, int_lanes chosen, int_lanes other)
{
    return vbslq_s32(mask, chosen, other);
}

static inline int_lanes ints_floor(float_lanes a)
{
    return vcvtmq_s32_f32(a);
}

static inline void ints_store_shorts(int16_t *to, int_lanes a)
{
    vst1_s16(to, vqmovn_s32(a));
}

static inline void ints_store_bytes(uint8_t *to, int_lanes a)
{
    int16x4_t shorts = vmovn_s32(a);
    uint32_t bytes = vget_lane_u32(vreinterpret_u32_s8(vmovn_s16(vcombine_s16(shorts, shorts))), 0);

    memcpy(to, &bytes, sizeof bytes);
}

/* Masks. */

static inline lane_mask mask_and(lane_mask a, lane_mask b)
{
    return vandq_u32(a, b);
}

static inline uint32_t mask_bits(lane_mask mask)
{
    return vaddvq_u32(vandq_u32(mask, vld1q_u32((const uint32_t[]){1, 2, 4, 8})));
}

/* Operations of a fixed width, whatever the lanes. */

static inline uint32_t negative_bits_of_32(const int16_t *from)
{
    uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
    int8x16_t low = vld2q_s8((const int8_t *)from).val[1],
              high = vld2q_s8((const int8_t *)(from + 16)).val[1];
    uint8x16_t sums = vpaddq_u8(vandq_u8(vcltzq_s8(low), weights), vandq_u8(vcltzq_s8(high), weights));

    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

/* The low and the high halves of the items make two tables of 64 bytes. */
static inline void look_up_16(uint32_t *to, const uint32_t *const rows[4], const uint8_t *indices,
                              uint32_t count)
{
    (void)count;

    uint8x16x4_t lows, highs;

    for (int row = 0; row < 4; row++) {
        uint16x8_t first = vreinterpretq_u16_u32(vld1q_u32(rows[row]));
        uint16x8_t second = vreinterpretq_u16_u32(vld1q_u32(rows[row] + 4));

        lows.val[row] = vreinterpretq_u8_u16(vuzp1q_u16(first, second));
        highs.val[row] = vreinterpretq_u8_u16(vuzp2q_u16(first, second));
    }

    for (int half = 0; half < 16; half += 8) {
        uint16x8_t pairs = vmlaq_n_u16(vdupq_n_u16(0x0100), vmovl_u8(vld1_u8(indices + half)), 0x0202);
        uint16x8_t low = vreinterpretq_u16_u8(vqtbl4q_u8(lows, vreinterpretq_u8_u16(pairs)));
        uint16x8_t high = vreinterpretq_u16_u8(vqtbl4q_u8(highs, vreinterpretq_u8_u16(pairs)));

        vst1q_u32(to + half, vreinterpretq_u32_u16(vzip1q_u16(low, high)));
        vst1q_u32(to + half + 4, vreinterpretq_u32_u16(vzip2q_u16(low, high)));
    }
}

#endif

/* Eight lanes, with AVX2. See scalar.h for what the operations mean. */

#ifndef CORE_LANES_AVX2_H
#define CORE_LANES_AVX2_H

#include <immintrin.h>
#include <stdint.h>

#define LANES 8
#define KERNEL(name) name##_avx2

typedef __m256 float_lanes;
typedef __m256i int_lanes;
typedef __m256i lane_mask;

/* Floats. */

static inline float_lanes floats_all(float value)
{
    return _mm256_set1_ps(value);
}

static inline float_lanes floats_load(const float *from)
{
    return _mm256_loadu_ps(from);
}

static inline void floats_store(float *to, float_lanes a)
{
    _mm256_storeu_ps(to, a);
}

static inline float_lanes floats_add(float_lanes a, float_lanes b)
{
    return _mm256_add_ps(a, b);
}

static inline float_lanes floats_subtract(float_lanes a, float_lanes b)
{
    return _mm256_sub_ps(a, b);
}

static inline float_lanes floats_multiply(float_lanes a, float_lanes b)
{
    return _mm256_mul_ps(a, b);
}

static inline float_lanes floats_min(float_lanes a, float_lanes b)
{
    return _mm256_min_ps(a, b);
}

static inline float_lanes floats_max(float_lanes a, float_lanes b)
{
    return _mm256_max_ps(a, b);
}

static inline float_lanes floats_abs(float_lanes a)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a);
}

static inline lane_mask floats_less(float_lanes a, float_lanes b)
{
    return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_LT_OQ));
}

static inline float_lanes floats_select(lane_mask mask, float_lanes chosen, float_lanes other)
{
    return _mm256_blendv_ps(other, chosen, _mm256_castsi256_ps(mask));
}

static inline float_lanes floats_from_ints(int_lanes a)
{
    return _mm256_cvtepi32_ps(a);
}

static inline float_lanes floats_pick(const float *from, int_lanes index)
{
    return _mm256_permutevar8x32_ps(floats_load(from), index);
}

/* Integers, which wrap. */

static inline int_lanes ints_all(int32_t value)
{
    return _mm256_set1_epi32(value);
}

static inline int_lanes ints_load(const int32_t *from)
{
    return _mm256_loadu_si256((const void *)from);
}

static inline void ints_store(int32_t *to, int_lanes a)
{
    _mm256_storeu_si256((void *)to, a);
}

static inline int_lanes ints_counting(void)
{
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

static inline int_lanes ints_add(int_lanes a, int_lanes b)
{
    return _mm256_add_epi32(a, b);
}

static inline int_lanes ints_subtract(int_lanes a, int_lanes b)
{
    return _mm256_sub_epi32(a, b);
}

static inline int_lanes ints_multiply(int_lanes a, int_lanes b)
{
    return _mm256_mullo_epi32(a, b);
}

static inline int_lanes ints_and(int_lanes a, int_lanes b)
{
    return _mm256_and_si256(a, b);
}

static inline int_lanes ints_or(int_lanes a, int_lanes b)
{
    return _mm256_or_si256(a, b);
}

static inline int_lanes ints_xor(int_lanes a, int_lanes b)
{
    return _mm256_xor_si256(a, b);
}

static inline int_lanes ints_min(int_lanes a, int_lanes b)
{
    return _mm256_min_epi32(a, b);
}

static inline int_lanes ints_max(int_lanes a, int_lanes b)
{
    return _mm256_max_epi32(a, b);
}

static inline int_lanes ints_shift_left(int_lanes a, int bits)
{
    return _mm256_slli_epi32(a, bits);
}

static inline int_lanes ints_shift_right(int_lanes a, int bits)
{
    return _mm256_srli_epi32(a, bits);
}

static inline int_lanes ints_shift_signed(int_lanes a, int bits)
{
    return _mm256_srai_epi32(a, bits);
}

static inline lane_mask ints_less(int_lanes a, int_lanes b)
{
    return _mm256_cmpgt_epi32(b, a);
}

static inline lane_mask ints_equal(int_lanes a, int_lanes b)
{
    return _mm256_cmpeq_epi32(a, b);
}

static inline int_lanes ints_select(lane_mask mask, int_lanes chosen, int_lanes other)
{
    return _mm256_blendv_epi8(other, chosen, mask);
}

static inline int_lanes ints_floor(float_lanes a)
{
    return _mm256_cvttps_epi32(_mm256_floor_ps(a));
}

static inline void ints_store_shorts(int16_t *to, int_lanes a)
{
    _mm_storeu_si128((void *)to, _mm_packs_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1)));
}

static inline void ints_store_bytes(uint8_t *to, int_lanes a)
{
    __m128i shorts = _mm_packs_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));

    _mm_storel_epi64((void *)to, _mm_packus_epi16(shorts, shorts));
}

/* Masks. */

static inline lane_mask mask_and(lane_mask a, lane_mask b)
{
    return _mm256_and_si256(a, b);
}

static inline uint32_t mask_bits(lane_mask mask)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(mask));
}

#endif

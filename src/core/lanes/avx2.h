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

static inline float_lanes floats_look_up(const float from[16], int_lanes index)
{
    __m256 low = _mm256_permutevar8x32_ps(floats_load(from), index);
    __m256 high = _mm256_permutevar8x32_ps(floats_load(from + 8), index);

    return _mm256_blendv_ps(low, high, _mm256_castsi256_ps(_mm256_slli_epi32(index, 28)));
}

static inline float_lanes floats_divide(float_lanes a, float_lanes b)
{
    return _mm256_div_ps(a, b);
}

static inline int_lanes floats_to_bits(float_lanes a)
{
    return _mm256_castps_si256(a);
}

static inline float_lanes floats_from_bits(int_lanes a)
{
    return _mm256_castsi256_ps(a);
}

static inline void floats_store_triples(float *to, float_lanes x, float_lanes y, float_lanes z)
{
    /* Each value moves to the lane that it has in its part of the output. */
    x = _mm256_permutevar8x32_ps(x, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5));
    y = _mm256_permutevar8x32_ps(y, _mm256_setr_epi32(5, 0, 3, 6, 1, 4, 7, 2));
    z = _mm256_permutevar8x32_ps(z, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7));

    floats_store(to, _mm256_blend_ps(_mm256_blend_ps(x, y, 0x92), z, 0x24));
    floats_store(to + 8, _mm256_blend_ps(_mm256_blend_ps(z, x, 0x92), y, 0x24));
    floats_store(to + 16, _mm256_blend_ps(_mm256_blend_ps(y, z, 0x92), x, 0x24));
}

static inline float_lanes floats_sqrt(float_lanes a)
{
    return _mm256_sqrt_ps(a);
}

/* Transposes the 4 by 4 floats that lie at the same place in four vectors. */
static inline void transpose_fours(const float_lanes from[4], float_lanes to[4])
{
    float_lanes low_01 = _mm256_unpacklo_ps(from[0], from[1]), high_01 = _mm256_unpackhi_ps(from[0], from[1]);
    float_lanes low_23 = _mm256_unpacklo_ps(from[2], from[3]), high_23 = _mm256_unpackhi_ps(from[2], from[3]);

    to[0] = _mm256_shuffle_ps(low_01, low_23, 0x44);
    to[1] = _mm256_shuffle_ps(low_01, low_23, 0xEE);
    to[2] = _mm256_shuffle_ps(high_01, high_23, 0x44);
    to[3] = _mm256_shuffle_ps(high_01, high_23, 0xEE);
}

static inline void floats_load_rows(const float *const rows[LANES], float_lanes columns[8])
{
    float_lanes fronts[4], backs[4];

    for (int i = 0; i < 4; i++) {
        fronts[i] = _mm256_loadu2_m128(rows[i + 4], rows[i]);
        backs[i] = _mm256_loadu2_m128(rows[i + 4] + 4, rows[i] + 4);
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
        floats_store(rows[i], _mm256_permute2f128_ps(fronts[i], backs[i], 0x20));
        floats_store(rows[i + 4], _mm256_permute2f128_ps(fronts[i], backs[i], 0x31));
    }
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

static inline int_lanes ints_multiply_high(int_lanes a, uint32_t b)
{
    __m256i even = _mm256_mul_epu32(a, ints_all((int32_t)b));
    __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(a, 32), ints_all((int32_t)b));

    return _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA);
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

/* Operations of a fixed width, whatever the lanes. */

static inline uint32_t negative_bits_of_32(const int16_t *from)
{
    __m256i low = _mm256_loadu_si256((const void *)from),
            high = _mm256_loadu_si256((const void *)(from + 16));

    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), 0xD8));
}

static inline void look_up_16(uint32_t *to, const uint32_t *const rows[4], const uint8_t *indices,
                              uint32_t count)
{
    (void)count;

    for (int half = 0; half < 16; half += 8) {
        __m256i index = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(indices + half)));
        __m256 in_odd_row = floats_from_bits(ints_shift_left(index, 28));
        __m256 in_later_rows = floats_from_bits(ints_shift_left(index, 27));
        __m256 picked[4];

        for (int row = 0; row < 4; row++)
            picked[row] = floats_from_bits(
                _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const void *)rows[row]), index));

        __m256 earlier = _mm256_blendv_ps(picked[0], picked[1], in_odd_row);
        __m256 later = _mm256_blendv_ps(picked[2], picked[3], in_odd_row);
        _mm256_storeu_si256((void *)(to + half),
                            floats_to_bits(_mm256_blendv_ps(earlier, later, in_later_rows)));
    }
}

#endif

/* Sixteen lanes, with AVX-512 F, BW, DQ and VL. See scalar.h for what the operations mean. */

#ifndef CORE_LANES_AVX512_H
#define CORE_LANES_AVX512_H

#include <immintrin.h>
#include <stdint.h>

#define LANES 16
#define KERNEL(name) name##_avx512

typedef __m512 float_lanes;
typedef __m512i int_lanes;
typedef __mmask16 lane_mask;

/* Floats. */

static inline float_lanes floats_all(float value)
{
    return _mm512_set1_ps(value);
}

static inline float_lanes floats_load(const float *from)
{
    return _mm512_loadu_ps(from);
}

static inline void floats_store(float *to, float_lanes a)
{
    _mm512_storeu_ps(to, a);
}

static inline float_lanes floats_add(float_lanes a, float_lanes b)
{
    return _mm512_add_ps(a, b);
}

static inline float_lanes floats_subtract(float_lanes a, float_lanes b)
{
    return _mm512_sub_ps(a, b);
}

static inline float_lanes floats_multiply(float_lanes a, float_lanes b)
{
    return _mm512_mul_ps(a, b);
}

static inline float_lanes floats_min(float_lanes a, float_lanes b)
{
    return _mm512_min_ps(a, b);
}

static inline float_lanes floats_max(float_lanes a, float_lanes b)
{
    return _mm512_max_ps(a, b);
}

static inline float_lanes floats_abs(float_lanes a)
{
    return _mm512_abs_ps(a);
}

static inline lane_mask floats_less(float_lanes a, float_lanes b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

static inline float_lanes floats_select(lane_mask mask, float_lanes chosen, float_lanes other)
{
    return _mm512_mask_blend_ps(mask, other, chosen);
}

static inline float_lanes floats_from_ints(int_lanes a)
{
    return _mm512_cvtepi32_ps(a);
}

static inline float_lanes floats_look_up(const float from[16], int_lanes index)
{
    return _mm512_permutexvar_ps(index, floats_load(from));
}

static inline float_lanes floats_divide(float_lanes a, float_lanes b)
{
    return _mm512_div_ps(a, b);
}

static inline int_lanes floats_to_bits(float_lanes a)
{
    return _mm512_castps_si512(a);
}

static inline float_lanes floats_from_bits(int_lanes a)
{
    return _mm512_castsi512_ps(a);
}

static inline void floats_store_triples(float *to, float_lanes x, float_lanes y, float_lanes z)
{
    /* Each value moves to the lane that it has in its part of the output. */
    x = _mm512_permutexvar_ps(_mm512_setr_epi32(0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15, 10, 5), x);
    y = _mm512_permutexvar_ps(_mm512_setr_epi32(5, 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15, 10), y);
    z = _mm512_permutexvar_ps(_mm512_setr_epi32(10, 5, 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15), z);

    floats_store(to, floats_select(0x4924, z, floats_select(0x2492, y, x)));
    floats_store(to + 16, floats_select(0x4924, x, floats_select(0x2492, z, y)));
    floats_store(to + 32, floats_select(0x4924, y, floats_select(0x2492, x, z)));
}

static inline float_lanes floats_sqrt(float_lanes a)
{
    return _mm512_sqrt_ps(a);
}

/* Transposes the 4 by 4 floats that lie at the same place in four vectors. */
static inline void transpose_fours(const float_lanes from[4], float_lanes to[4])
{
    float_lanes low_01 = _mm512_unpacklo_ps(from[0], from[1]), high_01 = _mm512_unpackhi_ps(from[0], from[1]);
    float_lanes low_23 = _mm512_unpacklo_ps(from[2], from[3]), high_23 = _mm512_unpackhi_ps(from[2], from[3]);

    to[0] = _mm512_shuffle_ps(low_01, low_23, 0x44);
    to[1] = _mm512_shuffle_ps(low_01, low_23, 0xEE);
    to[2] = _mm512_shuffle_ps(high_01, high_23, 0x44);
    to[3] = _mm512_shuffle_ps(high_01, high_23, 0xEE);
}

static inline float_lanes load_two_rows(const float *low, const float *high)
{
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(low)), _mm256_loadu_ps(high), 1);
}

static inline void store_two_rows(float *low, float *high, float_lanes both)
{
    _mm256_storeu_ps(low, _mm512_castps512_ps256(both));
    _mm256_storeu_ps(high, _mm512_extractf32x8_ps(both, 1));
}

static inline void floats_load_rows(const float *const rows[LANES], float_lanes columns[8])
{
    float_lanes fronts[4], backs[4];

    for (int i = 0; i < 4; i++) {
        float_lanes low = load_two_rows(rows[i], rows[i + 4]);
        float_lanes high = load_two_rows(rows[i + 8], rows[i + 12]);

        fronts[i] = _mm512_shuffle_f32x4(low, high, 0x88);
        backs[i] = _mm512_shuffle_f32x4(low, high, 0xDD);
    }

    transpose_fours(fronts, columns);
    transpose_fours(backs, columns + 4);
}

static inline void floats_store_rows(float *const rows[LANES], const float_lanes columns[8])
{
    const __m512i low = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    const __m512i high = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
    float_lanes fronts[4], backs[4];

    transpose_fours(columns, fronts);
    transpose_fours(columns + 4, backs);

    for (int i = 0; i < 4; i++) {
        __m512d front = _mm512_castps_pd(fronts[i]), back = _mm512_castps_pd(backs[i]);

        store_two_rows(rows[i], rows[i + 4], _mm512_castpd_ps(_mm512_permutex2var_pd(front, low, back)));
        store_two_rows(rows[i + 8], rows[i + 12],
                       _mm512_castpd_ps(_mm512_permutex2var_pd(front, high, back)));
    }
}

/* Integers, which wrap. */

static inline int_lanes ints_all(int32_t value)
{
    return _mm512_set1_epi32(value);
}

static inline int_lanes ints_load(const int32_t *from)
{
    return _mm512_loadu_si512((const void *)from);
}

static inline void ints_store(int32_t *to, int_lanes a)
{
    _mm512_storeu_si512((void *)to, a);
}

static inline int_lanes ints_counting(void)
{
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

static inline int_lanes ints_add(int_lanes a, int_lanes b)
{
    return _mm512_add_epi32(a, b);
}

static inline int_lanes ints_subtract(int_lanes a, int_lanes b)
{
    return _mm512_sub_epi32(a, b);
}

static inline int_lanes ints_multiply(int_lanes a, int_lanes b)
{
    return _mm512_mullo_epi32(a, b);
}

static inline int_lanes ints_multiply_high(int_lanes a, uint32_t b)
{
    __m512i even = _mm512_mul_epu32(a, ints_all((int32_t)b));
    __m512i odd = _mm512_mul_epu32(_mm512_srli_epi64(a, 32), ints_all((int32_t)b));

    return _mm512_mask_blend_epi32(0xAAAA, _mm512_srli_epi64(even, 32), odd);
}

static inline int_lanes ints_and(int_lanes a, int_lanes b)
{
    return _mm512_and_si512(a, b);
}

static inline int_lanes ints_or(int_lanes a, int_lanes b)
{
    return _mm512_or_si512(a, b);
}

static inline int_lanes ints_xor(int_lanes a, int_lanes b)
{
    return _mm512_xor_si512(a, b);
}

static inline int_lanes ints_min(int_lanes a, int_lanes b)
{
    return _mm512_min_epi32(a, b);
}

static inline int_lanes ints_max(int_lanes a, int_lanes b)
{
    return _mm512_max_epi32(a, b);
}

static inline int_lanes ints_shift_left(int_lanes a, int bits)
{
    return _mm512_sllv_epi32(a, ints_all(bits));
}

static inline int_lanes ints_shift_right(int_lanes a, int bits)
{
    return _mm512_srlv_epi32(a, ints_all(bits));
}

static inline int_lanes ints_shift_signed(int_lanes a, int bits)
{
    return _mm512_srav_epi32(a, ints_all(bits));
}

static inline lane_mask ints_less(int_lanes a, int_lanes b)
{
    return _mm512_cmplt_epi32_mask(a, b);
}

static inline lane_mask ints_equal(int_lanes a, int_lanes b)
{
    return _mm512_cmpeq_epi32_mask(a, b);
}

static inline int_lanes ints_select(lane_mask mask, int_lanes chosen, int_lanes other)
{
    return _mm512_mask_blend_epi32(mask, other, chosen);
}

static inline int_lanes ints_floor(float_lanes a)
{
    return _mm512_cvt_roundps_epi32(a, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

static inline void ints_store_shorts(int16_t *to, int_lanes a)
{
    _mm256_storeu_si256((void *)to, _mm512_cvtsepi32_epi16(a));
}

static inline void ints_store_bytes(uint8_t *to, int_lanes a)
{
    _mm_storeu_si128((void *)to, _mm512_cvtepi32_epi8(a));
}

/* Masks. */

static inline lane_mask mask_and(lane_mask a, lane_mask b)
{
    return _kand_mask16(a, b);
}

static inline uint32_t mask_bits(lane_mask mask)
{
    return mask;
}

/* Operations of a fixed width, whatever the lanes. */

static inline uint32_t negative_bits_of_32(const int16_t *from)
{
    return _mm512_movepi16_mask(_mm512_loadu_si512((const void *)from));
}

static inline int_lanes join_rows(const uint32_t *low, const uint32_t *high)
{
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)low)),
                              _mm256_loadu_si256((const void *)high), 1);
}

static inline void look_up_16(uint32_t *to, const uint32_t *const rows[4], const uint8_t *indices,
                              uint32_t count)
{
    (void)count;

    __m512i index = _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)indices));

    _mm512_storeu_si512((void *)to, _mm512_permutex2var_epi32(join_rows(rows[0], rows[1]), index,
                                                              join_rows(rows[2], rows[3])));
}

#endif

/* Vectors as wide as the tier being compiled, and the few operations that need intrinsics. */
#ifndef EWCVT_SIMD_H
#define EWCVT_SIMD_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif

#ifdef __SSE2__
#include <immintrin.h>
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
typedef uint16_t Pairs __attribute__((vector_size(4 * LANES)));
typedef int16_t Shorts __attribute__((vector_size(2 * LANES)));
typedef uint8_t Bytes __attribute__((vector_size(4 * LANES)));

ALWAYS_INLINE Floats splat(float value) {
  return value - (Floats){0};
}

ALWAYS_INLINE Floats load_floats(const float *source) {
  Floats v;
  memcpy(&v, source, sizeof v);
  return v;
}

ALWAYS_INLINE void store_floats(float *target, Floats v) {
  memcpy(target, &v, sizeof v);
}

ALWAYS_INLINE Ints load_ints(const void *source) {
  Ints v;
  memcpy(&v, source, sizeof v);
  return v;
}

ALWAYS_INLINE Ints load_shorts(const int16_t *source) {
  Shorts v;
  memcpy(&v, source, sizeof v);
#if LANES == 16
  return (Ints)_mm512_cvtepi16_epi32((__m256i)v);
#elif LANES == 8
  return (Ints)_mm256_cvtepi16_epi32((__m128i)v);
#elif defined(__SSE2__)
  return (Ints)_mm_unpacklo_epi16(_mm_setzero_si128(), _mm_loadl_epi64((const void *)&v)) >> 16;
#else
  return __builtin_convertvector(v, Ints);
#endif
}

ALWAYS_INLINE Floats to_floats(Ints v) {
  return __builtin_convertvector(v, Floats);
}

ALWAYS_INLINE Ints choose(Ints mask, Ints yes, Ints no) {
  return (mask & yes) | (~mask & no);
}

ALWAYS_INLINE Floats lesser(Floats a, Floats b) {
#if LANES == 16
  return _mm512_min_ps(a, b);
#elif LANES == 8
  return _mm256_min_ps(a, b);
#elif defined(__SSE2__)
  return _mm_min_ps(a, b);
#else
  return (Floats)choose(a < b, (Ints)a, (Ints)b);
#endif
}

ALWAYS_INLINE float least_lane(Floats v) {
#if LANES == 16
  return _mm512_reduce_min_ps(v);
#else
  float least = v[0];
  for (int i = 1; i < LANES; i++)
    least = v[i] < least ? v[i] : least;
  return least;
#endif
}

/* One bit for each lane of a comparison's result. */
ALWAYS_INLINE unsigned lane_bits(Ints mask) {
#if LANES == 16
  return _mm512_movepi32_mask((__m512i)mask);
#elif LANES == 8
  return (unsigned)_mm256_movemask_ps((__m256)mask);
#elif defined(__SSE2__)
  return (unsigned)_mm_movemask_ps((__m128)mask);
#else
  Ints bits = mask & (Ints){1, 2, 4, 8};
  return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

ALWAYS_INLINE unsigned less_bits(Floats a, Floats b) {
#if LANES == 16
  return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
#else
  return lane_bits(a < b);
#endif
}

/* One bit for each of the 4 * LANES bytes that differ. */
ALWAYS_INLINE uint64_t unlike_byte_bits(const uint8_t *first, const uint8_t *second) {
  Bytes a = (Bytes)load_ints(first), b = (Bytes)load_ints(second);
#if LANES == 16
  return _mm512_cmpneq_epi8_mask((__m512i)a, (__m512i)b);
#elif LANES == 8
  return (uint32_t)_mm256_movemask_epi8((__m256i)(a != b));
#elif defined(__SSE2__)
  return (uint32_t)_mm_movemask_epi8((__m128i)(a != b));
#else
  uint64_t bits = 0;
  for (int i = 0; i < 4 * LANES; i++)
    bits |= (uint64_t)(a[i] != b[i]) << i;
  return bits;
#endif
}

/* One bit for each byte that differs, of up to a vector's worth. */
ALWAYS_INLINE uint64_t byte_differences(const uint8_t *first, const uint8_t *second, int count) {
  if (count >= 4 * LANES)
    return unlike_byte_bits(first, second);
  uint64_t bits = 0;
  for (int i = 0; i < count; i++)
    bits |= (uint64_t)(first[i] != second[i]) << i;
  return bits;
}

/* Two 16-bit values to a lane. */
ALWAYS_INLINE Ints pair_up(Ints low, Ints high) {
  return (low & 0xffff) | (Ints)((Words)high << 16);
}

/* The squared distance between the pairs in each lane. Differences wrap around. */
ALWAYS_INLINE Ints pair_distances(Ints a, Ints b) {
  Ints d = (Ints)((Pairs)a - (Pairs)b);
#if LANES == 16
  return (Ints)_mm512_madd_epi16((__m512i)d, (__m512i)d);
#elif LANES == 8
  return (Ints)_mm256_madd_epi16((__m256i)d, (__m256i)d);
#elif defined(__SSE2__)
  return (Ints)_mm_madd_epi16((__m128i)d, (__m128i)d);
#else
  Ints low = (Ints)((Words)d << 16) >> 16, high = d >> 16;
  return (Ints)((Words)(low * low) + (Words)(high * high));
#endif
}

/* Of the low 16 bits. */
ALWAYS_INLINE int count_bits(unsigned bits) {
#if defined(__SSE2__) && !defined(__POPCNT__)
  bits -= bits >> 1 & 0x5555;
  bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
  bits = (bits + (bits >> 4)) & 0x0f0f;
  return (int)((bits + (bits >> 8)) & 31);
#else
  return __builtin_popcount(bits);
#endif
}

/* The rest is 128 bits wide on every tier: it holds the labels around one pixel. */

typedef int32_t Quad __attribute__((vector_size(16)));

/* Three rows of four labels. */
typedef struct {
  Quad row[3];
} Patch;

ALWAYS_INLINE Patch load_patch(const uint32_t *centre, ptrdiff_t stride) {
  Patch patch;
  for (int i = 0; i < 3; i++)
    memcpy(&patch.row[i], centre + (i - 1) * stride - 1, sizeof(Quad));
  return patch;
}

/* Twelve bits, set where the patch has this label. */
ALWAYS_INLINE unsigned patch_bits(Patch patch, uint32_t label) {
  Quad top = patch.row[0] == (int32_t)label, middle = patch.row[1] == (int32_t)label,
       bottom = patch.row[2] == (int32_t)label;
#ifdef __SSE2__
  return (unsigned)_mm_movemask_epi8(
      _mm_packs_epi16(_mm_packs_epi32((__m128i)top, (__m128i)middle),
                      _mm_packs_epi32((__m128i)bottom, _mm_setzero_si128())));
#else
  const Quad bit = {1, 2, 4, 8};
  Quad bits = (top & bit) | (middle & bit << 4) | (bottom & bit << 8);
  return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

#endif

/* Encoded RGB to features. */
#include "../mask.h"
#include "kernels.h"
#include "simd.h"

enum { CHUNK = 256 };

/* CIE's f(t). The cube root is t * r^2, with r = t^(-1/3) guessed from t's bits and refined by
 * Newton's method: no division, and no libm whose last bit could differ between machines. */
ALWAYS_INLINE float lab_curve(float t) {
  const float knee = 216.0F / 24389;
  float above = t > knee ? t : knee, root;
  int32_t bits;
  memcpy(&bits, &above, sizeof bits);
  bits = 0x54a21d2a - (int32_t)((float)bits * (1.0F / 3));
  memcpy(&root, &bits, sizeof root);
  float third = above * (1.0F / 3);
  root *= 4.0F / 3 - third * root * (root * root);
  root *= 4.0F / 3 - third * root * (root * root);
  return t > knee ? above * root * root : t * (841.0F / 108) + 4.0F / 29;
}

ALWAYS_INLINE int16_t to_feature(float value) {
  const float shift = EW_FEATURE_LIMIT;
  value = value > -shift ? value : -shift;
  value = value < shift ? value : shift;
  return (int16_t)((int32_t)(value + (shift + 0.5F)) - (int32_t)shift);
}

static void linear_to_lab(const EwMetric *metric, float linear[3][CHUNK], int count,
                          int16_t *restrict l, int16_t *restrict a, int16_t *restrict b) {
  float m[3][3];
  memcpy(m, metric->matrix, sizeof m);
  const float l_scale = metric->scale[0], a_scale = 500 * metric->scale[1],
              b_scale = 200 * metric->scale[2];
  for (int i = 0; i < count; i++) {
    float red = linear[0][i], green = linear[1][i], blue = linear[2][i];
    float x = lab_curve(m[0][0] * red + m[0][1] * green + m[0][2] * blue);
    float y = lab_curve(m[1][0] * red + m[1][1] * green + m[1][2] * blue);
    float z = lab_curve(m[2][0] * red + m[2][1] * green + m[2][2] * blue);
    l[i] = to_feature((116 * y - 16) * l_scale);
    a[i] = to_feature((x - y) * a_scale);
    b[i] = to_feature((y - z) * b_scale);
  }
}

void KERNEL(convert_pixels)(const EwMetric *metric, const uint8_t *rgb, int count,
                            int16_t *const out[3]) {
  float linear[3][CHUNK];
  for (int start = 0; start < count; start += CHUNK) {
    int length = EW_MIN(CHUNK, count - start);
    for (int i = 0; i < length; i++, rgb += 3)
      for (int c = 0; c < 3; c++)
        linear[c][i] = metric->curve[c][(size_t)rgb[c] * EW_SUBCODES];
    linear_to_lab(metric, linear, length, out[0] + start, out[1] + start, out[2] + start);
  }
}

static void add_bytes(uint16_t *restrict sums, const uint8_t *restrict bytes, int count) {
  for (int i = 0; i < count; i++)
    sums[i] = (uint16_t)(sums[i] + bytes[i]);
}

/* out[i] is the sum of `terms` values that lie `step` apart from in[i]. */
static void add_across(uint16_t *restrict out, const uint16_t *restrict in, int count, int terms,
                       int step) {
  for (int i = 0; i < count; i++)
    out[i] = (uint16_t)(in[i] + in[i + step]);
  for (int term = 2; term < terms; term++)
    for (int i = 0; i < count; i++)
      out[i] = (uint16_t)(out[i] + in[i + term * step]);
}

void KERNEL(convert_blocks)(const EwMetric *metric, const EwcvtImage *image, int factor, int y,
                            int16_t *const out[3], uint8_t *present, void *scratch) {
  const int width = image->width, blocks = (width - 1) / factor + 1;
  const size_t padded = (size_t)width + (size_t)2 * EW_MAX_FACTOR;
  uint16_t *column_sums = scratch, *column_counts = column_sums + 3 * padded;
  uint16_t *sums = column_counts + padded, *counts = sums + 3 * padded;

  memset(scratch, 0, 4 * padded * sizeof(uint16_t));
  for (int row = y * factor; row < EW_MIN((y + 1) * factor, image->height); row++)
    EW_FOR_SPANS (span, ew_row_or_null(image->mask, width, row), width) {
      add_bytes(column_sums + (size_t)3 * span.begin,
                image->rgb + 3 * ((size_t)row * width + span.begin), 3 * (span.end - span.begin));
      for (int x = span.begin; x < span.end; x++)
        column_counts[x]++;
    }
  add_across(sums, column_sums, 3 * width, factor, 3);
  add_across(counts, column_counts, width, factor, 1);

  float linear[3][CHUNK];
  uint32_t last_count = 0, reciprocal = 0;
  for (int start = 0; start < blocks; start += CHUNK) {
    int length = EW_MIN(CHUNK, blocks - start);
    for (int i = 0; i < length; i++) {
      size_t x = (size_t)(start + i) * factor;
      if (counts[x] != last_count) {
        last_count = counts[x];
        reciprocal = last_count ? (EW_SUBCODES << 20) / last_count : 0;
      }
      for (int c = 0; c < 3; c++)
        linear[c][i] = metric->curve[c][(sums[3 * x + c] * reciprocal + (1 << 19)) >> 20];
    }
    linear_to_lab(metric, linear, length, out[0] + start, out[1] + start, out[2] + start);
  }
  for (int i = 0; present && i < blocks; i++)
    present[i] = counts[(size_t)i * factor] != 0;
}

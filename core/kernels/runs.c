/* Rows of labels to runs. */
#include "kernels.h"
#include "simd.h"

int KERNEL(unlike_bytes)(const uint8_t *first, const uint8_t *second, int count, int32_t *indices) {
  int found = 0;
  for (int x = 0; x < count; x += 4 * LANES)
    for (uint64_t bits = byte_differences(first + x, second + x, count - x); bits; bits &= bits - 1)
      indices[found++] = x + __builtin_ctzll(bits);
  return found;
}

int KERNEL(runs_of_bytes)(const uint8_t *labels, int width, EwcvtRun *runs) {
  int count = 0;
  runs[count++] = (EwcvtRun){0, labels[0]};
  for (int x = 1; x < width; x += 4 * LANES)
    for (uint64_t bits = byte_differences(labels + x, labels + x - 1, width - x); bits;
         bits &= bits - 1) {
      int start = x + __builtin_ctzll(bits);
      runs[count++] = (EwcvtRun){start, labels[start]};
    }
  return count;
}

int KERNEL(runs_of_words)(const uint32_t *labels, int width, EwcvtRun *runs) {
  int count = 0;
  runs[count++] = (EwcvtRun){0, labels[0]};
  for (int x = 1; x < width; x += 64) {
    uint64_t bits = 0;
    int length = EW_MIN(64, width - x), i = 0;
    for (; i + LANES <= length; i += LANES)
      bits |= (uint64_t)lane_bits(load_ints(labels + x + i) != load_ints(labels + x + i - 1)) << i;
    for (; i < length; i++)
      bits |= (uint64_t)(labels[x + i] != labels[x + i - 1]) << i;
    for (; bits; bits &= bits - 1) {
      int start = x + __builtin_ctzll(bits);
      runs[count++] = (EwcvtRun){start, labels[start]};
    }
  }
  return count;
}

/* Differences of running sums, so that no branch depends on a run's length. The three channels
 * share one word; what overflows from one into the next cancels over a short enough stretch. */
void KERNEL(sum_runs)(const uint8_t *rgb, int width, const EwcvtRun *runs, uint32_t (*sums)[3],
                      uint64_t *scratch) {
  enum { BITS = 21, STRETCH = 1 << (BITS - 8) };
  uint64_t total = scratch[0] = 0;
  for (size_t x = 0; x < (size_t)width; x++) {
    const uint8_t *pixel = rgb + 3 * x;
    scratch[x + 1] = total +=
        pixel[0] | (uint64_t)pixel[1] << BITS | (uint64_t)pixel[2] << 2 * BITS;
  }
  for (; runs->x < width; runs++, sums++) {
    uint32_t sum[3] = {0};
    for (int x = runs->x; x < runs[1].x; x += STRETCH) {
      uint64_t packed = scratch[EW_MIN(x + STRETCH, runs[1].x)] - scratch[x];
      for (int c = 0; c < 3; c++)
        sum[c] += (uint32_t)(packed >> c * BITS) & ((1U << BITS) - 1);
    }
    memcpy(*sums, sum, sizeof sum);
  }
}

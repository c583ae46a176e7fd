/* Exact sums of clusters. */
#include "kernels.h"
#include "simd.h"

enum { BLOCK = 32 };

/* Most blocks lie within one cluster, and are summed as a whole. */
int64_t KERNEL(tally)(const EwLevel *level, size_t start, int count, const uint8_t *labels,
                      EwTally *tallies) {
  const size_t end = start + (size_t)count;
  for (size_t first = start; first < end; first += BLOCK) {
    uint8_t mixed = first + BLOCK > end;
    for (size_t i = 0; i < BLOCK && first + BLOCK <= end; i++)
      mixed |= labels[first + i] ^ labels[first];
    for (size_t i = first; mixed && i < EW_MIN(first + BLOCK, end); i++)
      ew_tally_add(&tallies[labels[i]], level, i, 1);
    if (mixed)
      continue;
    tallies[labels[first]].area += BLOCK;
    for (int c = 0; c < 3; c++) {
      Ints lanes = {0};
      int32_t sum = 0;
      for (size_t i = 0; i < BLOCK; i += LANES)
        lanes += load_shorts(level->channel[c] + first + i);
      for (int i = 0; i < LANES; i++)
        sum += lanes[i];
      tallies[labels[first]].sum[c] += sum;
    }
  }
  const int16_t *c0 = level->channel[0], *c1 = level->channel[1], *c2 = level->channel[2];
  uint64_t squares = 0;
  for (size_t i = start; i < end; i++)
    squares += (uint32_t)(c0[i] * c0[i] + c1[i] * c1[i] + c2[i] * c2[i]);
  return (int64_t)squares;
}

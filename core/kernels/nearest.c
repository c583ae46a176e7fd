/* Plain Voronoi assignment (eq. 1), one lane a pixel. */
#include "generators.h"
#include "kernels.h"

#include <math.h>

enum { CHUNK = 32, FEW_GENERATORS = 16 };

/* Lists the generators that can be nearest to some point of the box around a chunk's pixels.
 * Rounding keeps the order of these bounds. Returns their number. */
static int list_near(const EwLevel *level, size_t start, const EwGenerators *generators,
                     uint8_t *list) {
  int16_t low[3], high[3];
  for (int c = 0; c < 3; c++) {
    int16_t least = INT16_MAX, most = INT16_MIN;
    for (size_t i = start; i < start + CHUNK; i++) {
      least = EW_MIN(least, level->channel[c][i]);
      most = EW_MAX(most, level->channel[c][i]);
    }
    low[c] = least;
    high[c] = most;
  }
  Floats to_box[EWCVT_MAX_COLORS / LANES], across_box = splat(INFINITY);
  for (int first = 0; first < generators->count; first += LANES) {
    Floats near[3], far[3];
    for (int c = 0; c < 3; c++) {
      Floats w = load_floats(generators->channel[c] + first), above = w - low[c],
             below = high[c] - w;
      near[c] = lesser(lesser(above, below), splat(0));
      far[c] = lesser(-above, -below);
    }
    to_box[first / LANES] = squared_lengths(near[0], near[1], near[2]);
    across_box = lesser(across_box, squared_lengths(far[0], far[1], far[2]));
  }
  const Floats reach = splat(least_lane(across_box));
  int count = 0;
  for (int first = 0; first < generators->count; first += LANES)
    for (unsigned bits = less_bits(reach, to_box[first / LANES]) ^ ((1U << LANES) - 1); bits;
         bits &= bits - 1)
      list[count++] = (uint8_t)(first + __builtin_ctz(bits));
  return count;
}

void KERNEL(nearest)(const EwLevel *level, size_t start, int count, const EwGenerators *generators,
                     uint8_t *labels, float *distances) {
  uint8_t list[EWCVT_MAX_COLORS];
  int listed = generators->count;
  for (int k = 0; k < listed; k++)
    list[k] = (uint8_t)k;
  for (int done = 0; done < count; done += CHUNK) {
    if (generators->count > FEW_GENERATORS)
      listed = list_near(level, start + done, generators, list);
    Floats pixels[CHUNK / LANES][3], least[CHUNK / LANES];
    Ints winners[CHUNK / LANES];
    for (int v = 0; v < CHUNK / LANES; v++) {
      for (int c = 0; c < 3; c++)
        pixels[v][c] = to_floats(load_shorts(level->channel[c] + start + done + (size_t)v * LANES));
      least[v] = splat(INFINITY);
      winners[v] = (Ints){0};
    }
    for (int n = 0; n < listed; n++)
      for (int v = 0; v < CHUNK / LANES; v++) {
        Floats distance = distances_to(pixels[v], ew_generator(generators, list[n]));
        winners[v] = choose(distance < least[v], (Ints){0} + list[n], winners[v]);
        least[v] = lesser(distance, least[v]);
      }
    int32_t words[CHUNK];
    memcpy(words, winners, sizeof words);
    const int length = EW_MIN(CHUNK, count - done);
    for (int i = 0; i < length; i++)
      labels[done + i] = (uint8_t)words[i];
    if (distances)
      memcpy(distances + done, least, (size_t)length * sizeof(float));
  }
}

/* Plain Voronoi assignment (eq. 1), one lane a pixel. */
#include "kernels.h"
#include "simd.h"

enum { CHUNK = 64 };

void KERNEL(nearest)(const EwLevel *level, size_t start, int count, const EwGenerators *generators,
                     uint8_t *labels, float *distances) {
  for (int done = 0; done < count; done += CHUNK) {
    int length = EW_MIN(CHUNK, count - done);
    int32_t winners[CHUNK];
    float least[CHUNK];
    for (int i = 0; i < length; i += LANES) {
      Floats pixel[3], best = splat(__builtin_inff());
      for (int c = 0; c < 3; c++)
        pixel[c] = to_floats(load_shorts(level->channel[c] + start + done + i));
      Ints winner = {0};
      for (int k = 0; k < generators->count; k++) {
        Floats d0 = pixel[0] - generators->channel[0][k], d1 = pixel[1] - generators->channel[1][k],
               d2 = pixel[2] - generators->channel[2][k];
        Floats distance = d0 * d0 + d1 * d1 + d2 * d2;
        winner = choose(distance < best, (Ints){0} + k, winner);
        best = lesser(distance, best);
      }
      memcpy(winners + i, &winner, sizeof winner);
      memcpy(least + i, &best, sizeof best);
    }
    for (int i = 0; i < length; i++)
      labels[done + i] = (uint8_t)winners[i]; /* NOLINT(*.uninitialized.*): filled by vectors */
    if (distances)
      memcpy(distances + done, least, (size_t)length * sizeof(float));
  }
}

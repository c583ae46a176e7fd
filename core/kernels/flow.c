/* Filters that prepare a level for posterizing. Plain loops that the compiler vectorises. */
#include "kernels.h"
#include "simd.h"

enum { TAPS = 7, HALF = TAPS / 2 };

ALWAYS_INLINE float blur_taps(float a, float b, float c, float d, float e, float f, float g) {
  return (a + g) * 0.05F + (b + f) * 0.12F + (c + e) * 0.2F + d * 0.26F;
}

ALWAYS_INLINE const int16_t *clamped_row(const EwLevel *level, int c, int y) {
  return level->channel[c] + (size_t)EW_CLAMP(y, 0, level->height - 1) * level->width;
}

/* The structure tensor of row y, summed over channels. */
static void tensor_row(const EwLevel *level, int y, float *restrict xx, float *restrict xy,
                       float *restrict yy) {
  const int width = level->width;
  const int16_t *above[3], *row[3], *below[3];
  for (int c = 0; c < 3; c++) {
    above[c] = clamped_row(level, c, y - 1);
    row[c] = clamped_row(level, c, y);
    below[c] = clamped_row(level, c, y + 1);
  }
  for (int x = 1; x < width - 1; x++) {
    float sum_xx = 0, sum_xy = 0, sum_yy = 0;
    for (int c = 0; c < 3; c++) {
      float dx = (int16_t)(row[c][x + 1] - row[c][x - 1]);
      float dy = (int16_t)(below[c][x] - above[c][x]);
      sum_xx += dx * dx;
      sum_xy += dx * dy;
      sum_yy += dy * dy;
    }
    xx[x] = sum_xx;
    xy[x] = sum_xy;
    yy[x] = sum_yy;
  }
  xx[0] = xy[0] = yy[0] = xx[width - 1] = xy[width - 1] = yy[width - 1] = 0;
}

/* A pixel on a steep ramp is a mixture of its sides and says little about any colour, so mid-tone
 * rims stop paying for their outlines. A thin line has no slope on its ridge and keeps its say. */
static void density_row(const float *restrict xx, const float *restrict yy, int width, float edge,
                        uint8_t *restrict density) {
  for (int x = 0; x < width; x++)
    density[x] = (uint8_t)(int)(3.5F + (EW_DENSITY_UNIT - 3) * edge / (edge + xx[x] + yy[x]));
}

static void blur_across(const float *restrict in, int width, float *restrict out) {
  for (int x = HALF; x < width - HALF; x++)
    out[x] = blur_taps(in[x - 3], in[x - 2], in[x - 1], in[x], in[x + 1], in[x + 2], in[x + 3]);
  for (int i = 0; i < EW_MIN(HALF, width); i++) {
    out[i] = in[i];
    out[width - 1 - i] = in[width - 1 - i];
  }
}

static void blur_down(const float *const in[TAPS], int width, float *restrict out) {
  for (int x = 0; x < width; x++)
    out[x] = blur_taps(in[0][x], in[1][x], in[2][x], in[3][x], in[4][x], in[5][x], in[6][x]);
}

/* A direction conducts while the picture changes no more along it than `grain`, or than along the
 * calmest direction of a coherent structure: flat areas blur evenly, edges only lengthwise, and
 * strong spots such as eyes hardly at all. */
static void weights_row(const float *restrict xx, const float *restrict xy,
                        const float *restrict yy, int width, float grain, int16_t *restrict across,
                        int16_t *restrict down, int16_t *restrict falling,
                        int16_t *restrict rising) {
  for (int x = 0; x < width; x++) {
    float mean = 0.5F * (xx[x] + yy[x]);
    float e0 = xx[x], e1 = yy[x], e2 = mean + xy[x], e3 = mean - xy[x];
    float calm_axis = e0 < e1 ? e0 : e1, calm_diagonal = e2 < e3 ? e2 : e3;
    float skew = 0.5F * (xx[x] - yy[x]);
    float coherence = (skew * skew + xy[x] * xy[x]) / (mean * mean + 1);
    float bar =
        grain + (0.1F + 0.5F * coherence) * (calm_axis < calm_diagonal ? calm_axis : calm_diagonal);
    float w0 = bar / (bar + e0), w1 = bar / (bar + e1), w2 = bar / (bar + e2),
          w3 = bar / (bar + e3);
    w0 *= w0 * w0, w1 *= w1 * w1, w2 *= w2 * w2, w3 *= w3 * w3;
    float scale = 32767 / (0.25F + 2.5F * (w0 + w1 + w2 + w3));
    across[x] = (int16_t)(int)(w0 * scale);
    down[x] = (int16_t)(int)(w1 * scale);
    falling[x] = (int16_t)(int)(w2 * scale);
    rising[x] = (int16_t)(int)(w3 * scale);
  }
}

void KERNEL(measure_flow)(const EwLevel *level, int begin, int end, float grain, float edge,
                          const EwFlow *flow, float *scratch) {
  const int width = level->width;
  /* Per tensor component: a ring of TAPS rows blurred across, then one row to work in. */
  float *ring[3][TAPS], *work[3];
  for (int c = 0; c < 3; c++) {
    for (int i = 0; i < TAPS; i++, scratch += width)
      ring[c][i] = scratch;
    work[c] = scratch;
    scratch += width;
  }
  for (int y = begin - HALF, slot = 0; y < end + HALF; y++, slot++) {
    tensor_row(level, y, work[0], work[1], work[2]);
    if (level->density && y >= begin && y < end)
      density_row(work[0], work[2], width, edge, level->density + (size_t)y * width);
    for (int c = 0; c < 3; c++)
      blur_across(work[c], width, ring[c][slot % TAPS]);
    if (y - HALF < begin)
      continue;
    for (int c = 0; c < 3; c++) {
      const float *rows[TAPS];
      for (int i = 0; i < TAPS; i++)
        rows[i] = ring[c][(slot + 1 + i) % TAPS];
      blur_down(rows, width, work[c]);
    }
    size_t start = (size_t)(y - HALF) * width;
    weights_row(work[0], work[1], work[2], width, grain, flow->along[0] + start,
                flow->along[1] + start, flow->along[2] + start, flow->along[3] + start);
  }
}

ALWAYS_INLINE int16_t pull(int16_t weight, int16_t before, int16_t centre, int16_t after) {
  int16_t bend = (int16_t)(before + after - 2 * centre);
  return (int16_t)(((weight * bend >> 14) + 1) >> 1);
}

static void diffuse_channel(const int16_t *above, const int16_t *row, const int16_t *below,
                            const int16_t *const w[4], int width, int16_t *restrict out) {
  const int16_t *across = w[0], *down = w[1], *falling = w[2], *rising = w[3];
  for (int x = 1; x < width - 1; x++)
    out[x] = (int16_t)(row[x] + pull(across[x], row[x - 1], row[x], row[x + 1]) +
                       pull(down[x], above[x], row[x], below[x]) +
                       pull(falling[x], above[x - 1], row[x], below[x + 1]) +
                       pull(rising[x], above[x + 1], row[x], below[x - 1]));
  for (int x = 0; x < width; x += EW_MAX(width - 1, 1))
    out[x] = (int16_t)(row[x] + pull(down[x], above[x], row[x], below[x]));
}

void KERNEL(diffuse_row)(const EwLevel *level, const EwFlow *flow, int y, int16_t *const out[3]) {
  size_t start = (size_t)y * level->width;
  const int16_t *const weights[4] = {flow->along[0] + start, flow->along[1] + start,
                                     flow->along[2] + start, flow->along[3] + start};
  for (int c = 0; c < 3; c++)
    diffuse_channel(clamped_row(level, c, y - 1), clamped_row(level, c, y),
                    clamped_row(level, c, y + 1), weights, level->width, out[c] + start);
}

void KERNEL(stretch_row)(int16_t *values, int width, const float *const gain[2],
                         const float *const offset[2], float blend, float limit) {
  for (int x = 0; x < width; x++) {
    float value = (float)values[x] * (gain[0][x] + (gain[1][x] - gain[0][x]) * blend) +
                  (offset[0][x] + (offset[1][x] - offset[0][x]) * blend);
    value = value > 0 ? value : 0;
    value = value < limit ? value : limit;
    values[x] = (int16_t)(int)(value + 0.5F);
  }
}

/* The sweep of VCells as published: pixel by pixel, with immediate centroid updates. */
#include "borders.h"

#include <stdlib.h>

/* A bit for each pixel of the row that has an unlike 4-neighbour. */
static void mark_borders(const uint32_t *row, ptrdiff_t stride, int width, uint64_t *marks) {
  memset(marks, 0, (size_t)(width + 63) / 64 * sizeof *marks);
  for (int x = 0; x < width; x += LANES) {
    const uint32_t *pixel = row + x;
    Ints own = load_ints(pixel);
    Ints unlike = (own ^ load_ints(pixel - 1)) | (own ^ load_ints(pixel + 1)) |
                  (own ^ load_ints(pixel - stride)) | (own ^ load_ints(pixel + stride));
    marks[x / 64] |= (uint64_t)lane_bits((unlike != 0) & (own != -1)) << x % 64;
  }
}

/* The pixels of the disk around (x, y) that are in this cell. */
ALWAYS_INLINE int count_in_disk(const EwCells *cells, const EwPublishedSweep *sweep, uint32_t cell,
                                int x, int y) {
  const EwLevel *level = &cells->level;
  int count = 0;
  for (int dy = EW_MAX(-sweep->radius, -y); dy <= EW_MIN(sweep->radius, level->height - 1 - y);
       dy++) {
    const uint32_t *row = cells->labels + (y + dy) * ew_cell_stride(level);
    const int half = sweep->half_widths[abs(dy)], end = EW_MIN(x + half + 1, level->width);
    for (int first = EW_MAX(x - half, 0); first < end; first += LANES)
      count += count_bits(lane_bits(load_ints(row + first) == (int32_t)cell) &
                          ((1U << EW_MIN(end - first, LANES)) - 1));
  }
  return count;
}

/* The poster's eq. (2), squared, less a constant; or in stage 1 the squared distance in the plane.
 */
ALWAYS_INLINE double published_cost(const EwCells *cells, const EwPublishedSweep *sweep,
                                    uint32_t cell, int x, int y) {
  const EwLevel *level = &cells->level;
  const EwCellSum *sum = &cells->sums[cell];
  const double share = 1 / (double)sum->area;
  if (sweep->by_position) {
    double dx = x - (double)sum->x * share, dy = y - (double)sum->y * share;
    return dx * dx + dy * dy;
  }
  double cost = 0;
  for (int c = 0; c < 3; c++) {
    double step = level->channel[c][(size_t)y * level->width + x] - (double)sum->color[c] * share;
    cost += step * step;
  }
  const bool is_own = cells->labels[y * ew_cell_stride(level) + x] == cell;
  return cost - (double)cells->price * (count_in_disk(cells, sweep, cell, x, y) - is_own);
}

static bool try_published_move(const EwCells *cells, const EwCellBand *band,
                               const EwPublishedSweep *sweep, int x, int y) {
  const ptrdiff_t stride = ew_cell_stride(&cells->level);
  uint32_t *pixel = cells->labels + y * stride + x, own = *pixel, best = own;
  if (own == EWCVT_NONE || !owns(band, &cells->means[own]))
    return false;
  const Patch patch = load_patch(pixel, stride);
  unsigned own_bits = patch_bits(patch, own) & RING;
  unsigned rivals = ~(own_bits | patch_bits(patch, EWCVT_NONE)) & CROSS;
  /* If none of these cells has changed since the last sweep began, the answer stands. */
  int32_t latest = sweep->changed[own];
  for (unsigned bits = rivals; bits; bits &= bits - 1) {
    const uint32_t rival = neighbor(pixel, stride, __builtin_ctz(bits));
    if (!owns(band, &cells->means[rival]))
      return false;
    latest = EW_MAX(latest, sweep->changed[rival]);
  }
  if (latest < sweep->number - 1 || !can_leave(own_bits))
    return false;
  double least = published_cost(cells, sweep, own, x, y) - 1e-6;
  while (rivals) {
    uint32_t rival = neighbor(pixel, stride, __builtin_ctz(rivals));
    rivals &= ~patch_bits(patch, rival);
    double cost = published_cost(cells, sweep, rival, x, y);
    best = cost < least ? rival : best;
    least = EW_MIN(least, cost);
  }
  if (best == own)
    return false;
  size_t i = (size_t)y * cells->level.width + x;
  const int16_t color[3] = {cells->level.channel[0][i], cells->level.channel[1][i],
                            cells->level.channel[2][i]};
  *pixel = best;
  transfer(cells, own, best, color, x, y);
  sweep->changed[own] = sweep->changed[best] = sweep->number;
  return true;
}

void KERNEL(sweep_published)(const EwCells *cells, const EwCellBand *band,
                             const EwPublishedSweep *sweep, void *scratch) {
  const ptrdiff_t stride = ew_cell_stride(&cells->level);
  uint64_t *marks = scratch;

  for (int y = band->top; y < band->bottom; y++) {
    mark_borders(cells->labels + y * stride, stride, cells->level.width, marks);
    for (int word = 0, done = 0; word * 64 < cells->level.width; word++)
      for (uint64_t bits = marks[word]; bits; bits &= bits - 1) {
        int x = 64 * word + __builtin_ctzll(bits);
        if (x < done)
          continue;
        for (done = x; try_published_move(cells, band, sweep, done++, y);)
          continue;
      }
  }
}

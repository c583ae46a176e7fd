/* The exact sequential sweep, one lane a cluster. */
#include "../disk.h"
#include "choice.h"
#include "kernels.h"
#include "window.h"

ALWAYS_INLINE void follow_centroid(const Scan *scan, int k) {
  const EwFeature centroid = ew_centroid(&scan->band->tallies[k]);
  ew_set_generator(&scan->sweep->generators, k, centroid);
  if (scan->gaps) {
    float moved = sqrtf(ew_distance(centroid, ew_generator(&scan->gaps->measured, k)));
    scan->gaps->drift = EW_MAX(scan->gaps->drift, moved);
  }
}

/* Books the move of pixel i in the tallies, unless it would empty a cluster. */
ALWAYS_INLINE bool transfer(const Scan *scan, size_t i, int from, int to) {
  EwBand *band = scan->band;
  if (band->keep[from] && band->tallies[from].area == 1)
    return false;
  ew_tally_add(&band->tallies[from], scan->sweep->level, i, -1);
  ew_tally_add(&band->tallies[to], scan->sweep->level, i, 1);
  if (scan->sweep->immediate) {
    follow_centroid(scan, from);
    follow_centroid(scan, to);
  }
  return true;
}

/* Three channels and the density of the pixels from `start`, as floats. */
ALWAYS_INLINE void load_chunk(const EwLevel *level, size_t start, float out[4][CHUNK]) {
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < CHUNK; i += LANES)
      store_floats(out[c] + i, to_floats(load_shorts(level->channel[c] + start + i)));
  const uint8_t *restrict density = level->density;
  for (int i = 0; density && i < CHUNK; i++)
    out[3][i] = (float)density[start + i] / EW_DENSITY_UNIT;
}

typedef union {
  Ints block[MAX_BLOCKS];
  int32_t lane[EWCVT_MAX_COLORS];
} Histogram;

/* Whether a chunk of one cluster has nothing to move or count. See chunk_stays() for the bounds. */
ALWAYS_INLINE bool is_idle(const Scan *scan, float chunk[4][CHUNK], int own, int alike,
                           int unlike) {
  return scan->sweep->visit == EW_VISIT_COUNT ? unlike == 0
                                              : chunk_stays(scan, chunk, own, alike, unlike);
}

/* Slides the window past the chunk at x if that is idle. The windows of all its pixels lie within
 * the last one and the entering columns. */
ALWAYS_INLINE bool slide_past(const Scan *scan, int x, float chunk[4][CHUNK], int own, Ints *counts,
                              int blocks, size_t column_size) {
  const int radius = scan->sweep->radius, side = 2 * radius + 1;
  const int16_t *entering = scan->columns + (x + radius) * column_size,
                *leaving = entering - side * column_size;
  Histogram around;
  for (int b = 0; b < blocks; b++)
    around.block[b] = counts[b] + sum_columns(entering + (size_t)b * LANES, column_size);
  const int unlike = side * (side + CHUNK) - around.lane[own]; /* absent pixels count as such */
  if (!is_idle(scan, chunk, own, EW_MAX(side * side - 1 - unlike, 0), unlike))
    return false;
  for (int b = 0; b < blocks; b++)
    counts[b] = around.block[b] - sum_columns(leaving + (size_t)b * LANES, column_size);
  return true;
}

/* `few` is the number of blocks when that is a small constant, else 0. */
ALWAYS_INLINE void sweep_row(const Scan *scan, int y, int few, bool by_rim, size_t column_size) {
  EwSweep *sweep = scan->sweep;
  const EwLevel *level = sweep->level;
  const int width = level->width, radius = sweep->radius, blocks = few ? few : scan->blocks;
  const float price = sweep->price;
  const EwVisit visit = sweep->visit;
  const size_t row = (size_t)y * width;
  const uint8_t *mask = ew_row_or_null(level->mask, width, y);
  uint8_t *labels = sweep->labels + row;
  int16_t *columns = scan->columns;
  const ptrdiff_t ahead = radius * (ptrdiff_t)column_size, behind = -ahead - (ptrdiff_t)column_size;

  /* The window's histogram, this pixel included. */
  Ints registers[FEW_BLOCKS] = {{0}};
  Histogram memory;
  Ints *counts = few ? registers : memory.block;
  for (int b = 0; b < blocks; b++)
    counts[b] = (Ints){0};
  int window = by_rim ? 0 : (2 * radius + 1) * (2 * radius + 1); /* its size, or more */
  for (int x = -radius; x < 0; x++)
    if (by_rim)
      window += advance_rim(scan, x, y, memory.lane);
    else
      for (int b = 0; b < blocks; b++)
        counts[b] += load_shorts(columns + (x + radius) * column_size + (size_t)b * LANES);

  float chunk[4][CHUNK];
  for (int i = 0; i < CHUNK; i++)
    chunk[3][i] = 1;
  int64_t moves = 0, unlike = 0;
  for (int start = 0; start < width; start += CHUNK) {
    const int end = EW_MIN(start + CHUNK, width);
    if (visit != EW_VISIT_COUNT)
      load_chunk(level, row + start, chunk);
    const int first = labels[start];
    if (end == start + CHUNK && memcmp(labels + start, labels + start + 1, CHUNK - 1) == 0 &&
        (by_rim
             ? rim_is_steady(scan, start, y) &&
                   is_idle(scan, chunk, first, memory.lane[first] - 1, window - memory.lane[first])
             : slide_past(scan, start, chunk, first, counts, blocks, column_size)))
      continue;
    Ints others = {0};
    for (int x = start; x < end; x++) {
      int16_t *column = by_rim ? NULL : columns + x * column_size;
      if (by_rim)
        window += advance_rim(scan, x, y, memory.lane);
      else
        for (int b = 0; b < blocks; b++)
          counts[b] += load_shorts(column + ahead + (ptrdiff_t)b * LANES) -
                       load_shorts(column + behind + (ptrdiff_t)b * LANES);
      if (mask && !mask[x])
        continue;
      const int own = labels[x], i = x - start;
      if (visit == EW_VISIT_COUNT) {
        unlike += by_rim ? window - memory.lane[own] : 0;
        for (int b = 0; b < blocks && !by_rim; b++)
          others += counts[b] & ~lane_of(b, own);
        continue;
      }
      if (visit == EW_VISIT_EDGES && !is_edge_point(sweep, x, y))
        continue;
      const float u[4] = {chunk[0][i], chunk[1][i], chunk[2][i], chunk[3][i]};
      int best = few ? best_of_few(&sweep->generators, price, u, own, counts, few)
                     : best_of_many(scan, u, own, memory.lane, window);
      if (best == own)
        continue;
      if (scan->band->tallies) {
        if (!transfer(scan, row + x, own, best))
          continue;
        for (int b = 0; b < few; b++)
          memory.block[b] = counts[b];
        unlike += 2 * (int64_t)(memory.lane[own] - 1 - memory.lane[best]);
      }
      moves++;
      labels[x] = (uint8_t)best;
      if (!by_rim) {
        column[own]--;
        column[best]++;
      }
      for (int b = 0; b < few; b++)
        counts[b] += lane_of(b, own) - lane_of(b, best);
      if (!few) {
        memory.lane[own]--;
        memory.lane[best]++;
      }
    }
    for (int lane = 0; lane < LANES && visit == EW_VISIT_COUNT; lane++)
      unlike += others[lane];
  }
  scan->band->moves += moves;
  scan->band->unlike += unlike;
}

ALWAYS_INLINE void sweep_rows(Scan *scan, int few, bool by_rim, void *scratch) {
  const int radius = scan->sweep->radius, top = scan->band->top;
  const size_t column_size = (size_t)(few ? few : scan->blocks) * LANES;
  if (by_rim) {
    int *half_widths = (int *)scratch + radius;
    for (int dy = -radius; dy <= radius; dy++)
      half_widths[dy] = scan->sweep->disk ? ew_disk_half_width(radius, dy) : radius;
    scan->half_widths = half_widths;
  } else {
    size_t columns = (size_t)scan->sweep->level->width + 2 * (size_t)radius + 2;
    memset(scratch, 0, columns * column_size * sizeof(int16_t));
    scan->columns = (int16_t *)scratch + (radius + 1) * column_size;
    for (int y = top - radius; y <= top + radius; y++)
      add_row_to_columns(scan, y, 1, column_size);
  }
  /* Measuring the gaps anew costs about as much as sweeping this many pixels. */
  const int rows_between_gaps = 1 + 16384 / scan->sweep->level->width;
  for (int y = top; y < scan->band->bottom; y++) {
    if (!by_rim && y > top)
      lower_columns(scan, y, column_size);
    if (!few && (y == top || (scan->gaps->drift > 0 && y % rows_between_gaps == 0)))
      measure_gaps(scan);
    sweep_row(scan, y, few, by_rim, column_size);
  }
}

void KERNEL(sweep_band)(EwSweep *sweep, EwBand *band, void *scratch) {
  Scan scan = {.sweep = sweep, .band = band, .blocks = (sweep->generators.count - 1) / LANES + 1};
  bool by_rim = ew_sweep_by_rim(sweep);
  band->moves = band->unlike = 0;
  if (by_rim || scan.blocks > FEW_BLOCKS) {
    Gaps gaps;
    scan.gaps = &gaps;
    if (by_rim)
      sweep_rows(&scan, 0, true, scratch);
    else
      sweep_rows(&scan, 0, false, scratch);
  } else if (scan.blocks == 1) {
    sweep_rows(&scan, 1, false, scratch);
  } else if (scan.blocks == 2) {
    sweep_rows(&scan, 2, false, scratch);
  } else if (scan.blocks == 3) {
    sweep_rows(&scan, 3, false, scratch);
  } else if (scan.blocks == 4) {
    sweep_rows(&scan, 4, false, scratch);
#if LANES == 8
  } else if (scan.blocks <= 6) { /* columns have room for an even number */
    sweep_rows(&scan, 6, false, scratch);
  } else {
    sweep_rows(&scan, 8, false, scratch);
#endif
  }
}

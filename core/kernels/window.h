/* Keeping count of the labels in a window as it moves. */
#ifndef EWCVT_WINDOW_H
#define EWCVT_WINDOW_H

#include "../mask.h"
#include "scan.h"

ALWAYS_INLINE void add_row_to_columns(const Scan *scan, int y, int sign, size_t column_size) {
  const EwLevel *level = scan->sweep->level;
  if (y < 0 || y >= level->height)
    return;
  const uint8_t *labels = scan->sweep->labels + (size_t)y * level->width;
  int16_t *columns = scan->columns;
  EW_FOR_SPANS (span, ew_row_or_null(level->mask, level->width, y), level->width)
    for (int x = span.begin; x < span.end; x++) {
      int16_t *count = &columns[x * column_size + labels[x]];
      *count = (int16_t)(*count + sign);
    }
}

/* Moves the window's rows from around y - 1 to around y. Most columns gain the label they lose. */
ALWAYS_INLINE void lower_columns(const Scan *scan, int y, size_t column_size) {
  const EwLevel *level = scan->sweep->level;
  const int width = level->width, entering = y + scan->sweep->radius,
            leaving = y - scan->sweep->radius - 1;
  if (leaving < 0 || entering >= level->height) {
    add_row_to_columns(scan, entering, 1, column_size);
    add_row_to_columns(scan, leaving, -1, column_size);
    return;
  }
  const uint8_t *in = scan->sweep->labels + (size_t)entering * width,
                *out = scan->sweep->labels + (size_t)leaving * width;
  const uint8_t *in_mask = ew_row_or_null(level->mask, width, entering),
                *out_mask = ew_row_or_null(level->mask, width, leaving);
  for (int x = 0; x < width; x += 4 * LANES) {
    uint64_t bits = byte_differences(in + x, out + x, width - x);
    if (level->mask)
      bits |= byte_differences(in_mask + x, out_mask + x, width - x);
    for (; bits; bits &= bits - 1) {
      const size_t i = (size_t)x + (size_t)__builtin_ctzll(bits);
      int16_t *column = scan->columns + i * column_size;
      column[in[i]] = (int16_t)(column[in[i]] + (!in_mask || in_mask[i]));
      column[out[i]] = (int16_t)(column[out[i]] - (!out_mask || out_mask[i]));
    }
  }
}

/* One block's counts over a chunk's worth of columns. The widest window just fits in 16 bits. */
ALWAYS_INLINE Ints sum_columns(const int16_t *first, size_t column_size) {
  _Static_assert(CHUNK * EWCVT_MAX_WINDOW <= INT16_MAX, "column sums overflow");
  Shorts sum = {0}, column;
  for (size_t i = 0; i < CHUNK; i++) {
    memcpy(&column, first + i * column_size, sizeof column);
    sum += column;
  }
  return load_shorts((const int16_t *)&sum);
}

/* Moves the window from around (x - 1, y) to around (x, y). Returns the change in its size. */
ALWAYS_INLINE int advance_rim(const Scan *scan, int x, int y, int32_t *counts) {
  const EwLevel *level = scan->sweep->level;
  const int radius = scan->sweep->radius, width = level->width;
  const uint8_t *labels = scan->sweep->labels, *mask = level->mask;
  const int top = EW_MAX(-radius, -y), bottom = EW_MIN(radius, level->height - 1 - y);
  if (!mask && x > radius && x + radius < width) { /* no branch that depends on a label */
    const uint8_t *middle = labels + (size_t)(y + top) * width + x;
    for (int dy = top; dy <= bottom; dy++, middle += width) {
      counts[middle[scan->half_widths[dy]]]++;
      counts[middle[-scan->half_widths[dy] - 1]]--;
    }
    return 0;
  }
  int growth = 0;
  for (int dy = top; dy <= bottom; dy++) {
    int right = x + scan->half_widths[dy], left = x - scan->half_widths[dy] - 1;
    size_t row = (size_t)(y + dy) * width;
    bool enters = right >= 0 && right < width && (!mask || mask[row + right]);
    bool leaves = left >= 0 && (!mask || mask[row + left]);
    if (enters && leaves && labels[row + right] == labels[row + left])
      continue;
    if (enters)
      counts[labels[row + right]]++;
    if (leaves)
      counts[labels[row + left]]--;
    growth += enters - leaves;
  }
  return growth;
}

/* Whether the rim takes in just what it lets go, all along the chunk at (x, y). */
ALWAYS_INLINE bool rim_is_steady(const Scan *scan, int x, int y) {
  const EwLevel *level = scan->sweep->level;
  const int radius = scan->sweep->radius;
  const uint8_t *labels = scan->sweep->labels, *mask = level->mask;
  if (x <= radius || x + CHUNK + radius > level->width)
    return false;
  for (int dy = EW_MAX(-radius, -y); dy <= EW_MIN(radius, level->height - 1 - y); dy++) {
    const size_t middle = (size_t)(y + dy) * level->width + x,
                 right = middle + scan->half_widths[dy], left = middle - scan->half_widths[dy] - 1;
    if (memcmp(labels + right, labels + left, CHUNK) != 0 ||
        (mask && memcmp(mask + right, mask + left, CHUNK) != 0))
      return false;
  }
  return true;
}

static inline bool is_edge_point(const EwSweep *sweep, int x, int y) {
  const EwLevel *level = sweep->level;
  size_t width = (size_t)level->width, i = y * width + x;
  const size_t around[4] = {x > 0 ? i - 1 : i, x + 1 < level->width ? i + 1 : i,
                            y > 0 ? i - width : i, y + 1 < level->height ? i + width : i};
  for (int n = 0; n < 4; n++)
    if (sweep->labels[around[n]] != sweep->labels[i] && (!level->mask || level->mask[around[n]]))
      return true;
  return false;
}

#endif

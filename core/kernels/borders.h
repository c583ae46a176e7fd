/* Moving a pixel across a superpixel's border. It is offered only to the cells that touch it, and
 * never leaves if that would split its cell, so each cell stays one piece. */
#ifndef EWCVT_BORDERS_H
#define EWCVT_BORDERS_H

#include "kernels.h"
#include "simd.h"

/* The 3x3 pixels around one, as bits: four to a row. */
enum { RING = 0x757, CROSS = 0x252, VERTICAL = 0x202, HORIZONTAL = 0x050 };

/* Whether the cell's pixels in the ring hang together without the centre: its 4-neighbours, less
 * the corners that join two of them, make one arc. */
ALWAYS_INLINE int can_leave(unsigned own) {
  unsigned vertical = own & VERTICAL, horizontal = own & HORIZONTAL;
  unsigned joins = own & (vertical << 1 | vertical >> 1) & (horizontal << 4 | horizontal >> 4);
  return count_bits(own & CROSS) - count_bits(joins) == 1;
}

ALWAYS_INLINE uint32_t neighbor(const uint32_t *pixel, ptrdiff_t stride, int bit) {
  return pixel[(bit / 4 - 1) * stride + bit % 4 - 1];
}

ALWAYS_INLINE int owns(const EwCellBand *band, const EwCellMean *mean) {
  return (mean->row >= band->owned_top) & (mean->row < band->owned_bottom);
}

ALWAYS_INLINE void transfer(const EwCells *cells, uint32_t from, uint32_t to,
                            const int16_t color[3], int x, int y) {
  const int64_t change[6] = {1, color[0], color[1], color[2], x, y};
  int64_t source[6], target[6];
  memcpy(source, &cells->sums[from], sizeof source);
  memcpy(target, &cells->sums[to], sizeof target);
  for (int i = 0; i < 6; i++) {
    source[i] -= change[i];
    target[i] += change[i];
  }
  memcpy(&cells->sums[from], source, sizeof source);
  memcpy(&cells->sums[to], target, sizeof target);
}

#endif

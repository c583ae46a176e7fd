/* Walking the stretches of a mask row that take part. */
#ifndef EWCVT_MASK_H
#define EWCVT_MASK_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  int begin, end;
} EwSpan;

/* Row y of a byte plane that may be NULL. */
static inline const uint8_t *ew_row_or_null(const uint8_t *plane, int width, int y) {
  return plane ? plane + (size_t)y * (size_t)width : NULL;
}

/* Moves `span` on to the next stretch of non-zero bytes. A NULL row is one whole span. */
static inline bool ew_next_span(const uint8_t *row, int width, EwSpan *span) {
  int x = span->end;
  while (row && x + 8 <= width && memcmp(row + x, &(uint64_t){0}, 8) == 0)
    x += 8;
  while (row && x < width && !row[x])
    x++;
  if (x >= width)
    return false;
  const uint8_t *gap = row ? memchr(row + x, 0, (size_t)(width - x)) : NULL;
  *span = (EwSpan){x, gap ? (int)(gap - row) : width};
  return true;
}

#define EW_FOR_SPANS(span, row, width)                                                             \
  for (EwSpan span = {0, 0}; ew_next_span(row, width, &(span));)

static inline size_t ew_count_present(const uint8_t *mask, int width, int height) {
  size_t present = 0;
  for (int y = 0; y < height; y++)
    EW_FOR_SPANS (span, ew_row_or_null(mask, width, y), width)
      present += (size_t)(span.end - span.begin);
  return present;
}

#endif

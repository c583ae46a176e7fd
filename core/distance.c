/* An exact distance transform in two passes (Meijster, Roerdink and Hesselink, 2000). */
#include "distance.h"

#include "mask.h"

#include <stdlib.h>

enum { COLUMNS_PER_TASK = 64, NO_ROW = -2 * EWCVT_MAX_SIDE };

typedef struct {
  const uint8_t *marks;
  int width, height;
  EwPixel *nearest;
} Search;

static void search_columns(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Search search = *(const Search *)data;
  int32_t last[COLUMNS_PER_TASK];
  for (int i = 0; i < COLUMNS_PER_TASK; i++)
    last[i] = NO_ROW;
  for (int y = 0; y < search.height; y++) {
    const uint8_t *restrict marks = search.marks + (size_t)y * search.width + begin;
    EwPixel *restrict row = search.nearest + (size_t)y * search.width + begin;
    for (int i = 0; i < end - begin; i++) {
      last[i] = marks[i] ? y : last[i];
      row[i] = (EwPixel){begin + i, last[i]};
    }
  }
  for (int y = search.height - 2; y >= 0; y--) {
    EwPixel *restrict row = search.nearest + (size_t)y * search.width + begin;
    for (int i = 0; i < end - begin; i++)
      row[i].y = last[i] = abs(last[i] - y) < y - row[i].y ? last[i] : row[i].y;
  }
}

/* A column's nearest pixel, and the first x along the row for which it is the best. */
typedef struct {
  EwPixel pixel;
  int from;
} Reign;

/* Pixels [first, last] of row y, beyond which no column can offer them anything nearer. */
static void search_stretch(EwPixel *row, int y, int first, int last, Reign *reigns) {
  int count = 0;
  for (int x = first; x <= last; x++) {
    const EwPixel offer = row[x];
    int64_t from = first;
    for (; count; count--) {
      const Reign *rival = &reigns[count - 1];
      const EwPixel at = {rival->from, y};
      const int64_t lead = ew_pixel_distance(offer, at) - ew_pixel_distance(rival->pixel, at);
      if (lead >= 0) {
        from = rival->from + lead / (2 * (x - rival->pixel.x)) + 1;
        break;
      }
    }
    if (from <= last)
      reigns[count++] = (Reign){offer, (int)from};
  }
  for (int x = last; count; x--) {
    row[x] = reigns[count - 1].pixel;
    count -= x == reigns[count - 1].from;
  }
}

static void search_rows(void *data, int begin, int end, void *scratch) {
  const Search *search = data;
  for (int y = begin; y < end; y++) {
    EwPixel *row = search->nearest + (size_t)y * search->width;
    int first = 0;
    EW_FOR_SPANS (span, search->marks + (size_t)y * search->width, search->width) {
      search_stretch(row, y, first, span.begin, scratch);
      first = span.end - 1;
    }
    search_stretch(row, y, first, search->width - 1, scratch);
  }
}

EwPixel *ew_nearest_marked(EwJob *job, const uint8_t *marks, int width, int height) {
  Search search = {marks, width, height, EW_NEW(job, EwPixel, (size_t)width * height)};
  ew_parallel(job, width, COLUMNS_PER_TASK, 0, search_columns, &search);
  ew_parallel(job, height, ew_row_grain(width), (size_t)width * sizeof(Reign), search_rows,
              &search);
  return search.nearest;
}

typedef struct {
  const EwPixel *nearest;
  int width;
  char *plane;
  size_t size;
} Spread;

static void spread_rows(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Spread spread = *(const Spread *)data;
  for (size_t i = (size_t)begin * spread.width; i < (size_t)end * spread.width; i++) {
    const size_t from = ew_pixel_index(spread.nearest[i], spread.width);
    for (size_t byte = 0; from != i && byte < spread.size; byte++)
      spread.plane[i * spread.size + byte] = spread.plane[from * spread.size + byte];
  }
}

void ew_spread(EwJob *job, const EwPixel *nearest, int width, int height, void *plane,
               size_t size) {
  ew_parallel(job, height, ew_row_grain(width), 0, spread_rows,
              &(Spread){nearest, width, plane, size});
}

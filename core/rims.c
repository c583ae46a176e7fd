#include "rims.h"

#include "kernels/kernels.h"

enum { STRIP_COLUMNS = 256 };

typedef struct {
  const EwKernels *kernels;
  EwSweep *sweep;
  int max_width;
  float contrast;
} Rims;

/* Pixel `first` differs from the one a `step` before it; `room` more follow it on that line. */
static inline void try_strip(const Rims *rims, size_t first, size_t step, int room) {
  const EwLevel *level = rims->sweep->level;
  uint8_t *labels = rims->sweep->labels;
  size_t past = first + step, limit = first + step * (size_t)EW_MIN(rims->max_width, room);
  while (past <= limit && labels[past] == labels[first])
    past += step;
  if (past > limit || labels[past] == labels[first - step])
    return;
  for (size_t i = first - step; level->mask && i <= past; i += step)
    if (!level->mask[i])
      return;
  const EwGenerators *generators = &rims->sweep->generators;
  EwFeature before = ew_generator(generators, labels[first - step]),
            middle = ew_generator(generators, labels[first]),
            after = ew_generator(generators, labels[past]);
  /* Between means an obtuse angle at the middle colour. */
  float span = ew_distance(before, after);
  if (span < rims->contrast || ew_distance(before, middle) + ew_distance(middle, after) > span)
    return;
  size_t split = first;
  for (size_t i = first; i < past; i += step) {
    EwFeature pixel = ew_level_at(level, i);
    split += ew_distance(pixel, before) < ew_distance(pixel, after) ? step : 0;
  }
  for (size_t i = first; i < past; i += step) {
    labels[i] = labels[i < split ? first - step : past];
    level->density[i] = 1;
  }
}

static void across_rows(void *data, int begin, int end, void *scratch) {
  const Rims *rims = data;
  const int width = rims->sweep->level->width;
  int32_t *starts = scratch;
  for (int y = begin; y < end; y++) {
    const uint8_t *row = rims->sweep->labels + (size_t)y * width;
    int count = rims->kernels->unlike_bytes(row + 1, row, width - 1, starts);
    for (int i = 0; i < count; i++)
      if (row[starts[i] + 1] != row[starts[i]])
        try_strip(rims, (size_t)y * width + starts[i] + 1, 1, width - 2 - starts[i]);
  }
}

static void down_columns(void *data, int begin, int end, void *scratch) {
  const Rims *rims = data;
  const EwLevel *level = rims->sweep->level;
  int32_t *starts = scratch;
  for (int y = 1; y < level->height - 1; y++) {
    size_t first = (size_t)y * level->width + begin;
    const uint8_t *row = rims->sweep->labels + first;
    int count = rims->kernels->unlike_bytes(row, row - level->width, end - begin, starts);
    for (int i = 0; i < count; i++)
      try_strip(rims, first + starts[i], (size_t)level->width, level->height - 1 - y);
  }
}

void ew_remove_rims(EwJob *job, EwSweep *sweep, int max_width) {
  const EwLevel *level = sweep->level;
  const float contrast = 20 * EW_LAB_UNIT;
  Rims rims = {job->kernels, sweep, max_width, contrast * contrast};
  size_t scratch = (size_t)level->width * sizeof(int32_t);
  ew_parallel(job, level->height, ew_row_grain(level->width), scratch, across_rows, &rims);
  ew_parallel(job, level->width, STRIP_COLUMNS, scratch, down_columns, &rims);
}

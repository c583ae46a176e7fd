/* The cells' label plane, from level to level. */
#include "cells.h"

#include "kernels/kernels.h"
#include "map.h"
#include "mask.h"

/* The padding at the right of each row also frames the next at its left. */
static void frame_row(uint32_t *row, const EwLevel *level, int from) {
  memset(row + from, 0xff, (size_t)(ew_cell_stride(level) - from) * sizeof *row);
}

static uint32_t *new_plane(EwJob *job, const EwLevel *level) {
  const ptrdiff_t stride = ew_cell_stride(level);
  uint32_t *labels = EW_NEW(job, uint32_t, (size_t)(stride * (level->height + 3))) + 2 * stride;
  frame_row(labels - 2 * stride, level, 0);
  frame_row(labels - stride, level, 0);
  frame_row(labels + stride * level->height, level, 0);
  return labels;
}

static void free_plane(EwJob *job, const EwCells *cells) {
  ew_free(job, cells->labels - 2 * ew_cell_stride(&cells->level));
}

void ew_cells_start(EwJob *job, EwCells *cells, const EwcvtMap *map) {
  const EwLevel *level = &cells->level;
  cells->labels = new_plane(job, level);
  cells->sums = EW_NEW0(job, EwCellSum, cells->count);
  int16_t *scratch = EW_NEW(job, int16_t, (size_t)3 * level->width);
  for (int y = 0; y < level->height; y++) {
    uint32_t *labels = cells->labels + y * ew_cell_stride(level);
    const int16_t *channels[3];
    job->kernels->cell_row(cells, y, scratch, channels);
    for (const EwcvtRun *run = map->runs + map->rows[y]; run->x < map->width; run++) {
      int64_t length = run[1].x - run->x, color[3] = {0};
      for (int x = run->x; x < run[1].x; x++) {
        labels[x] = run->label;
        for (int c = 0; c < 3; c++)
          color[c] += channels[c][x];
      }
      if (run->label == EWCVT_NONE)
        continue;
      EwCellSum *sum = &cells->sums[run->label];
      sum->area += length;
      sum->x += length * (run->x + run[1].x - 1) / 2;
      sum->y += length * y;
      for (int c = 0; c < 3; c++)
        sum->color[c] += color[c];
    }
    frame_row(labels, level, level->width);
  }
  ew_free(job, scratch);
}

typedef struct {
  const EwKernels *kernels;
  const EwCells *cells;
  const EwLevel *finer;
  uint32_t *labels;
} Refinement;

static void refine_rows(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Refinement *refinement = data;
  const EwLevel *finer = refinement->finer;
  for (int y = begin; y < end; y++) {
    uint32_t *labels = refinement->labels + y * ew_cell_stride(finer);
    refinement->kernels->double_labels(
        refinement->cells->labels + y / 2 * ew_cell_stride(&refinement->cells->level),
        ew_row_or_null(finer->mask, finer->width, y), finer->width, labels);
    frame_row(labels, finer, finer->width);
  }
}

/* The sums count a block cut by the picture's edge or the mask as whole. That shifts a mean by
 * little, and an area only upwards, so none ever reaches zero. */
void ew_cells_refine(EwJob *job, EwCells *cells, const EwLevel *finer) {
  Refinement refinement = {job->kernels, cells, finer, new_plane(job, finer)};
  ew_parallel(job, finer->height, ew_row_grain(finer->width), 0, refine_rows, &refinement);
  free_plane(job, cells);
  ew_level_free(job, &cells->level);
  cells->labels = refinement.labels;
  cells->level = *finer;
  for (EwCellSum *sum = cells->sums; sum < cells->sums + cells->count; sum++)
    *sum = (EwCellSum){4 * sum->area,
                       {4 * sum->color[0], 4 * sum->color[1], 4 * sum->color[2]},
                       8 * sum->x + 2 * sum->area,
                       8 * sum->y + 2 * sum->area};
}

EwcvtMap ew_cells_finish(EwJob *job, EwCells *cells) {
  const EwLevel *level = &cells->level;
  EwcvtMap map = ew_map_of_words(job, level->width, level->height, cells->labels,
                                 (size_t)ew_cell_stride(level));
  free_plane(job, cells);
  return map;
}

/* Superpixel cells on one level, and the sweeps that move their borders. */
#ifndef EWCVT_CELLS_H
#define EWCVT_CELLS_H

#include "level.h"

/* Sums over a cell's pixels, in the level's coordinates. */
typedef struct {
  int64_t area, color[3], x, y;
} EwCellSum;

/* A cell's generator, as pairs of 16-bit values: L and a, b and 0, x and y. The position is scaled
 * so that distance counts as it does for colour, and wraps around, since only differences matter.
 */
typedef struct {
  uint32_t word[3];
  int32_t row; /* of its centre */
} EwCellMean;

static inline uint32_t ew_cell_word(int64_t low, int64_t high) {
  return (uint32_t)((uint64_t)low & 0xffff) | (uint32_t)((uint64_t)high << 16);
}

/* Where the honeycomb has a cell, in pixels of the level that it was laid out on. */
typedef struct {
  float x, y;
} EwSite;

typedef struct {
  EwLevel level; /* if it holds no channels, rows are converted from `image` as they are needed */
  const EwcvtImage *image;
  const EwMetric *metric;
  /* Rows lie ew_cell_stride() apart, inside a frame. That and masked pixels are EWCVT_NONE. */
  uint32_t *labels;
  uint32_t count;
  EwCellSum *sums;
  EwCellMean *means;
  float position_scale; /* feature steps per pixel */
  float price;          /* of an unlike neighbour: 2 lambda */
  float flat_error;     /* below this colour error the price falls in proportion */
  int64_t min_area;
} EwCells;

/* Rows that one thread sweeps. It may change only the cells whose centres are in the rows that it
 * owns, so bands that run at the same time never share a sum. */
typedef struct {
  int top, bottom, owned_top, owned_bottom;
  bool backward;
} EwCellBand;

/* One sweep of the published algorithm. */
typedef struct {
  bool by_position; /* stage 1: k-means on positions; otherwise EWCVT on colour */
  int radius;
  int number;       /* of this sweep, from 1 */
  int32_t *changed; /* by cell: the last sweep that moved one of its pixels */
  int half_widths[EWCVT_MAX_CELL_RADIUS + 1]; /* of the disk's rows, from the middle one */
} EwPublishedSweep;

static inline ptrdiff_t ew_cell_stride(const EwLevel *level) {
  return (ptrdiff_t)(level->width / EW_MAX_LANES + 1) * EW_MAX_LANES;
}

/* Lays out `count` cells on the level, as rows of bricks whose centres form a honeycomb. A
 * mask of more pieces than that gets more cells.
 * Returns a map of them, and their number and sites. */
EwcvtMap ew_honeycomb(EwJob *job, const EwLevel *level, uint32_t *count, EwSite **sites);

/* Makes each 4-connected piece of the map a cell, then merges the smallest until `count` are left
 * or none touch. `colors` (by the map's labels) may be NULL. Returns the number of cells. */
uint32_t ew_settle_cells(EwJob *job, EwcvtMap *map, const EwFeature *colors, uint32_t count);

/* Sets the cells' labels from a map of their level, and their sums from the labels. */
void ew_cells_start(EwJob *job, EwCells *cells, const EwcvtMap *map);
/* Moves the cells on to a level of twice the resolution. */
void ew_cells_refine(EwJob *job, EwCells *cells, const EwLevel *finer);
/* Frees their labels, and returns them as a map. */
EwcvtMap ew_cells_finish(EwJob *job, EwCells *cells);

#endif

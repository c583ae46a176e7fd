/* Stage 1 of VCells converges to hexagons, so they are laid out directly. */
#include "absorb.h"
#include "cells.h"
#include "mask.h"

#include <math.h>

typedef struct {
  int width, height, rows;
  int64_t count;
  double pitch; /* between the sites in a row */
} Lattice;

static Lattice lattice_of(const EwLevel *level, int64_t count) {
  const double row_to_pitch = 0.8660254037844386;
  double pitch = sqrt((double)ew_level_size(level) / ((double)count * row_to_pitch));
  int64_t rows = (int64_t)(level->height / (pitch * row_to_pitch) + 0.5);
  rows = EW_CLAMP(rows, (count - 1) / level->width + 1, EW_MIN(count, level->height));
  return (Lattice){level->width, level->height, (int)rows, count,
                   level->width * (double)rows / (double)count};
}

static int64_t first_cell(const Lattice *lattice, int row) {
  return lattice->count * row / lattice->rows;
}

/* Rows differ in count by one at most. All keep the same pitch and interlock; the cells at their
 * ends take up the difference. */
static double first_site(const Lattice *lattice, int row) {
  int64_t count = first_cell(lattice, row + 1) - first_cell(lattice, row);
  double offset = lattice->rows == 1 || count == 1 ? 0 : (row + count) % 2 ? 0.25 : -0.25;
  return lattice->width / 2.0 + (offset - (double)(count - 1) / 2) * lattice->pitch;
}

static int brick_row(const void *data, int y, EwcvtRun *runs) {
  const Lattice *lattice = data;
  int row = (int)((2 * (int64_t)y + 1) * lattice->rows / (2 * (int64_t)lattice->height));
  int64_t first = first_cell(lattice, row);
  int count = (int)(first_cell(lattice, row + 1) - first);
  double left = first_site(lattice, row) - lattice->pitch / 2;
  for (int i = 0; i < count; i++) {
    int x = (int)(left + i * lattice->pitch + 0.5);
    x = i ? EW_CLAMP(x, runs[i - 1].x + 1, lattice->width - (count - i)) : 0;
    runs[i] = (EwcvtRun){x, (uint32_t)(first + i)};
  }
  return count;
}

static EwSite *lattice_sites(EwJob *job, const Lattice *lattice) {
  EwSite *sites = EW_NEW(job, EwSite, (size_t)lattice->count);
  for (int row = 0; row < lattice->rows; row++) {
    int64_t first = first_cell(lattice, row), end = first_cell(lattice, row + 1);
    double left = first_site(lattice, row), y = (row + 0.5) * lattice->height / lattice->rows;
    for (int64_t i = first; i < end; i++)
      sites[i] = (EwSite){(float)(left + (double)(i - first) * lattice->pitch), (float)y};
  }
  return sites;
}

EwcvtMap ew_honeycomb(EwJob *job, const EwLevel *level, uint32_t *count, EwSite **sites) {
  /* A mask is cut out of a honeycomb that is dense enough for it. */
  int64_t size = (int64_t)ew_level_size(level);
  int64_t present = (int64_t)ew_count_present(level->mask, level->width, level->height);
  for (int64_t bricks = (*count * size - 1) / EW_MAX(present, 1) + 1;; bricks += bricks / 4 + 1) {
    Lattice lattice = lattice_of(level, EW_MIN(bricks, size));
    EwcvtMap map = ew_map_build(job, level->width, level->height, level->mask, brick_row, &lattice);
    *sites = present == size ? lattice_sites(job, &lattice) : NULL;
    uint32_t found = present == size ? *count : ew_settle_cells(job, &map, NULL, *count);
    if (found >= *count) {
      *count = found;
      return map;
    }
    ew_map_free(job, &map);
  }
}

/* The colour of each region's label, in the order of their roots. */
static EwFeature *region_colors(EwJob *job, const EwRegions *regions, const EwFeature *colors) {
  EwFeature *listed = EW_NEW(job, EwFeature, regions->count);
  uint32_t *roots = ew_region_roots(job, regions);
  for (size_t i = 0; i < regions->count; i++)
    listed[i] = colors[regions->map->runs[roots[i]].label];
  ew_free(job, roots);
  return listed;
}

uint32_t ew_settle_cells(EwJob *job, EwcvtMap *map, const EwFeature *colors, uint32_t count) {
  EwRegions regions = ew_regions_find(job, map);
  EwFeature *piece_colors = colors ? region_colors(job, &regions, colors) : NULL;
  ew_regions_number(&regions);
  if (regions.count > count) {
    EwMergeRule rule = {piece_colors, NULL, 100 * EW_LAB_UNIT * EW_LAB_UNIT, NULL};
    ew_absorb_small(job, &regions, &rule, EWCVT_MAX_PIXELS, count);
    ew_regions_number(&regions);
  }
  ew_free(job, piece_colors);
  ew_regions_close(job, &regions);
  return (uint32_t)regions.count;
}

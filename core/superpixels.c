/* VCells: a honeycomb whose borders EWCVT bends to the picture's edges. */
#include "cells.h"
#include "disk.h"
#include "enlarge.h"
#include "kernels/kernels.h"
#include "map.h"
#include "result.h"

#include <math.h>

enum { MAX_LEVELS = 20 };
/* Cell widths in a level's pixels: enough for the finest level, and the least for the coarsest. */
static const float FINE_WIDTH = 20, COARSE_WIDTH = 2.4F;
/* No level is skipped that has fewer pixels than this squared. */
static const float WORKING_EXTENT = 250;

EwcvtSuperpixels ewcvt_superpixels_defaults(void) {
  return (EwcvtSuperpixels){
      .count = 1000, .smoothness = 50, .regularity = 50, .lambda = 10, .radius = 2};
}

typedef struct {
  const EwcvtImage *image;
  const EwcvtSuperpixels *settings;
  EwcvtResult *out;
  uint32_t count;
  float width; /* of a mean cell, in the picture's pixels */

  const EwKernels *kernels;
  EwCells cells;
  EwSite *sites;
  float site_scale; /* from the sites' level to the current one */
  int band_count, parity;
  bool backward;
  int sweeps_done;
  EwPublishedSweep *published; /* NULL for the fast method */
} Run;

static void check_settings(EwJob *job, const EwcvtSuperpixels *settings) {
  if (!settings || settings->count < 1 || settings->count > EWCVT_MAX_CELLS ||
      (unsigned)settings->method > EWCVT_CELLS_PUBLISHED ||
      !(settings->smoothness >= 0 && settings->smoothness <= 100) ||
      !(settings->regularity >= 0 && settings->regularity <= 100) ||
      !(settings->lambda >= 0 && settings->lambda <= EWCVT_MAX_LAMBDA) || settings->radius < 1 ||
      settings->radius > EWCVT_MAX_CELL_RADIUS)
    ew_fail(job, EWCVT_BAD_ARGUMENT);
}

static void start_cells(EwJob *job, Run *run, const EwLevel *level) {
  run->cells.level = *level;
  run->cells.count = run->count;
  EwcvtMap map = ew_honeycomb(job, level, &run->cells.count, &run->sites);
  run->site_scale = 1;
  ew_cells_start(job, &run->cells, &map);
  ew_map_free(job, &map);
  run->cells.means = EW_NEW(job, EwCellMean, run->cells.count);
}

/* A cell's position is drawn to its site, which keeps flat areas an even honeycomb. */
static void update_means(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Run *run = data;
  const EwCells *cells = &run->cells;
  const double anchor = 0.15;
  for (int k = begin; k < end; k++) {
    const EwCellSum *sum = &cells->sums[k];
    EwCellMean *mean = &cells->means[k];
    double share = 1 / (double)sum->area, x = (double)sum->x * share, y = (double)sum->y * share;
    int64_t color[3];
    for (int c = 0; c < 3; c++)
      color[c] = (int64_t)((double)sum->color[c] * share);
    mean->word[0] = ew_cell_word(color[0], color[1]);
    mean->word[1] = ew_cell_word(color[2], 0);
    mean->row = (int32_t)y;
    if (run->sites) {
      x += anchor * (run->sites[k].x * run->site_scale - 0.5 - x);
      y += anchor * (run->sites[k].y * run->site_scale - 0.5 - y);
    }
    mean->word[2] =
        ew_cell_word((int64_t)(x * cells->position_scale), (int64_t)(y * cells->position_scale));
  }
}

static void sweep_alternate_band(void *data, int begin, int end, void *scratch) {
  (void)end;
  const Run *run = data;
  int64_t height = run->cells.level.height, band = 2 * begin + run->parity, count = run->band_count;
  EwCellBand rows = {(int)(height * band / count), (int)(height * (band + 1) / count),
                     band < 2 ? INT32_MIN : (int)(height * (2 * band - 1) / (2 * count)),
                     band + 2 >= count ? INT32_MAX : (int)(height * (2 * band + 3) / (2 * count)),
                     run->backward};
  if (run->published)
    run->kernels->sweep_published(&run->cells, &rows, run->published, scratch);
  else
    run->kernels->sweep_cells(&run->cells, &rows, scratch);
}

static void sweep_bands(EwJob *job, Run *run) {
  ew_parallel(job, (int)run->cells.count, 2048, 0, update_means, run);
  for (run->parity = 0; run->parity < 2; run->parity++)
    ew_parallel(job, (run->band_count + 1 - run->parity) / 2, 1,
                ew_cell_scratch_size(run->cells.level.width), sweep_alternate_band, run);
}

static void sweep_level(EwJob *job, Run *run, int sweeps, bool is_finest) {
  EwCells *cells = &run->cells;
  const float width = run->width / (float)cells->level.factor;
  const float smooth = (float)run->settings->smoothness / 50;
  const float regular = (float)run->settings->regularity / 50;
  /* Both terms go by the cell's width, so cells look alike at any size. A pixel's length of outline
   * crosses three pairs of neighbours. */
  cells->position_scale =
      EW_LAB_UNIT *
      (0.5F + 2.8F * regular * regular * (0.3F + 0.7F * regular * regular * regular)) / width;
  cells->price =
      EW_LAB_UNIT * EW_LAB_UNIT * 4 * smooth * smooth * (0.5F + 0.5F * smooth) * width / 3;
  if (!is_finest) /* shorter outlines on coarse levels leak less in the end */
    cells->price *= 1.33F;
  cells->flat_error = EW_LAB_UNIT * EW_LAB_UNIT * (0.5F + 45 * EW_MIN(smooth * smooth * smooth, 2));
  /* The floor sinks from level to level, so that a cell on it can still round off its blocks. */
  cells->min_area = (int64_t)(width * width / (6 + 0.4F * EW_MIN(width, 30)));
  run->band_count = ew_band_count(cells->level.height, EW_MAX(2 * width, 8));
  for (int sweep = 0; sweep < sweeps; sweep++, run->backward = !run->backward)
    sweep_bands(job, run);
}

/* Level 0 is the finest. Cheap outlines reach into fine detail, a pixel with each extra sweep. */
static int sweep_count(const Run *run, int level, int top) {
  const int roughness = (int)EW_MAX(50 - run->settings->smoothness, 0);
  const int extra = roughness * roughness / 45;
  const int usual = level == top || level > 1 ? 6 : 1 + 2 * level;
  return usual + (level > 0 ? extra / 4 : extra);
}

/* Coarse to fine, down to the level of `factor`. The picture's own level is never held whole. */
static void run_fast(EwJob *job, Run *run, int factor) {
  EwLevel levels[MAX_LEVELS];
  const EwcvtImage *image = run->image;
  const EwMetric *metric = run->cells.metric;
  int top = 0;
  levels[0] = factor > 1 ? ew_level_load(job, image, metric, factor)
                         : (EwLevel){image->width, image->height, 1, .mask = image->mask};
  for (; run->width >= 2 * COARSE_WIDTH * (float)levels[top].factor &&
         ew_level_size(&levels[top]) >= (size_t)16 * run->count;
       top++)
    levels[top + 1] = levels[top].factor == 1 ? ew_level_load(job, image, metric, 2)
                                              : ew_level_halve(job, &levels[top]);
  ew_progress(job, 0.3);
  start_cells(job, run, &levels[top]);

  for (int i = top; i >= 0; i--) {
    if (i < top) {
      ew_cells_refine(job, &run->cells, &levels[i]);
      run->site_scale *= 2;
    }
    sweep_level(job, run, sweep_count(run, i, top), i == 0);
    ew_progress(job, 0.3 + 0.4 / (i + 1));
  }
}

static void run_published_sweeps(EwJob *job, Run *run, int bands, int limit) {
  EwPublishedSweep *sweep = run->published;
  sweep->changed = EW_NEW0(job, int32_t, run->cells.count);
  run->band_count = bands;
  bool moved = true;
  for (sweep->number = 1; moved && sweep->number <= limit; sweep->number++) {
    sweep_bands(job, run);
    moved = false;
    for (uint32_t k = 0; k < run->cells.count; k++)
      moved |= sweep->changed[k] == sweep->number;
    run->sweeps_done++;
    ew_progress(job, 0.8 * run->sweeps_done / (run->sweeps_done + 80.0));
  }
  ew_free(job, sweep->changed);
}

/* Bands that run at once move pixels of different cells, so each move still updates its generators
 * at once. A cell that has crept out of its band's reach is left to the last sweeps, in one band.
 */
static void run_published(EwJob *job, Run *run) {
  /* The honeycomb is all but a fixed point of stage 1, whose last creep takes very long. */
  enum { STAGE_1_SWEEPS = 40, STAGE_2_SWEEPS = 10000 };
  EwCells *cells = &run->cells;
  EwLevel level = ew_level_load(job, run->image, cells->metric, 1);
  start_cells(job, run, &level);
  cells->price = 2 * (float)run->settings->lambda * EW_LAB_UNIT * EW_LAB_UNIT;
  EwPublishedSweep *sweep = run->published = EW_NEW(job, EwPublishedSweep, 1);
  *sweep = (EwPublishedSweep){.by_position = true, .radius = run->settings->radius};
  for (int dy = 0; dy <= sweep->radius; dy++)
    sweep->half_widths[dy] = ew_disk_half_width(sweep->radius, dy);
  const int bands = ew_band_count(level.height, 4 * run->width + 2 * (float)sweep->radius + 4);
  run_published_sweeps(job, run, bands, STAGE_1_SWEEPS);
  sweep->by_position = false;
  run_published_sweeps(job, run, bands, STAGE_2_SWEEPS);
  if (bands > 1)
    run_published_sweeps(job, run, 1, STAGE_2_SWEEPS);
}

/* Returns the number of cells in the map. */
static uint32_t find_cells(EwJob *job, Run *run, int factor, EwcvtMap *map) {
  EwCells *cells = &run->cells;
  if (run->settings->method == EWCVT_CELLS_FAST)
    run_fast(job, run, factor);
  else
    run_published(job, run);
  ew_free(job, run->sites);
  ew_free(job, cells->means);
  /* Sweeps keep each cell in one piece; only a mask or enlarging can break one. */
  bool needs_repair = factor > 1 || run->image->mask;
  EwFeature *colors = needs_repair ? EW_NEW(job, EwFeature, cells->count) : NULL;
  for (uint32_t k = 0; colors && k < cells->count; k++)
    for (int c = 0; c < 3; c++)
      colors[k].value[c] = (float)cells->sums[k].color[c] / (float)cells->sums[k].area;
  ew_free(job, cells->sums);
  if (factor == 1)
    ew_free(job, cells->level.channel[0]); /* to make room for the runs */
  *map = ew_cells_finish(job, cells);
  if (factor > 1) {
    *map = ew_enlarge(job, map, &cells->level, colors, run->image);
    ew_level_free(job, &cells->level);
  }
  uint32_t count = needs_repair ? ew_settle_cells(job, map, colors, run->count) : cells->count;
  ew_free(job, colors);
  return count;
}

static void superpixels(EwJob *job, void *data) {
  Run *run = data;
  const EwcvtImage *image = run->image;
  check_settings(job, run->settings);
  size_t present = ew_image_check(job, image);
  bool fast = run->settings->method == EWCVT_CELLS_FAST;
  run->kernels = job->kernels;
  run->count = (uint32_t)EW_MIN((size_t)run->settings->count, present);
  run->width = sqrtf((float)present / (float)run->count);
  run->cells.image = image;
  run->cells.metric = ew_metric_lab(job, image->space, 1, fast ? 2 : 1);
  /* Enlarging rounds outlines better than a window of radius 1 can, so smoother cells stop sooner.
   */
  float fine_width = FINE_WIDTH * (1 - 0.01F * (float)EW_MAX(run->settings->smoothness - 50, 0));
  float coarsest = EW_MIN(run->width / fine_width, sqrtf((float)present) / WORKING_EXTENT);
  int factor = fast ? EW_CLAMP((int)coarsest, 1, EW_MAX_FACTOR) : 1;

  EwcvtResult result = {0};
  result.label_count = find_cells(job, run, factor, &result.map);
  if (result.label_count < run->count) { /* enlarging pushed a cell out of a ragged mask */
    ew_map_free(job, &result.map);
    result.label_count = find_cells(job, run, 1, &result.map);
  }
  ew_progress(job, 0.9);
  result.regions = result.label_count;
  ew_result_measure(job, &result, image);
  ew_result_deliver(job, &result, run->out);
}

EwcvtStatus ewcvt_superpixels(const EwcvtHost *host, const EwcvtImage *image,
                              const EwcvtSuperpixels *settings, EwcvtResult *result) {
  Run run = {.image = image, .settings = settings, .out = result};
  return result ? ew_run(host, superpixels, &run) : EWCVT_BAD_ARGUMENT;
}

#include "sweep.h"

#include "kernels/kernels.h"

enum { BAND_ROWS = 24 };

void ew_generators_reset(EwGenerators *generators, int count) {
  generators->count = count;
  for (int k = 0; k < EWCVT_MAX_COLORS; k++)
    ew_set_generator(generators, k, (EwFeature){{1e15F, 0, 0}});
}

typedef struct {
  const EwKernels *kernels;
  EwSweep *sweep;
  EwBand *bands;
} Pass;

static void assign_rows(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Pass *pass = data;
  const EwLevel *level = pass->sweep->level;
  size_t start = (size_t)begin * level->width;
  pass->kernels->nearest(level, start, (end - begin) * level->width, &pass->sweep->generators,
                         pass->sweep->labels + start, NULL);
}

void ew_assign(EwJob *job, EwSweep *sweep) {
  Pass pass = {job->kernels, sweep, NULL};
  ew_parallel(job, sweep->level->height, ew_row_grain(sweep->level->width), 0, assign_rows, &pass);
}

EwBand *ew_bands(EwJob *job, const EwSweep *sweep, int *count) {
  int height = sweep->level->height;
  *count = ew_band_count(height, (float)EW_MAX(BAND_ROWS, 4 * sweep->radius));
  EwBand *bands = EW_NEW0(job, EwBand, (size_t)*count);
  for (int i = 0; i < *count; i++) {
    bands[i].top = (int)((int64_t)height * i / *count);
    bands[i].bottom = (int)((int64_t)height * (i + 1) / *count);
  }
  return bands;
}

static void sweep_alternate_band(void *data, int begin, int end, void *scratch) {
  (void)end;
  const Pass *pass = data;
  pass->kernels->sweep_band(pass->sweep, pass->bands + (size_t)2 * begin, scratch);
}

int64_t ew_sweep(EwJob *job, EwSweep *sweep, EwBand *bands, int count) {
  /* The rim needs the disk's half-widths; the histograms, empty columns beyond both ends. */
  size_t reach = 2 * (size_t)sweep->radius + 2;
  size_t scratch = ew_sweep_by_rim(sweep) ? reach * sizeof(int)
                                          : (sweep->level->width + reach) * sizeof(int16_t) *
                                                ew_sweep_column_size(sweep->generators.count);
  for (int parity = 0; parity < 2; parity++) {
    Pass pass = {job->kernels, sweep, bands + parity};
    ew_parallel(job, (count + 1 - parity) / 2, 1, scratch, sweep_alternate_band, &pass);
  }
  int64_t moves = 0;
  for (int i = 0; i < count; i++)
    moves += bands[i].moves;
  return moves;
}

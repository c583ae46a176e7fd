#include "result.h"

#include "kernels/kernels.h"
#include "map.h"

uint32_t *ew_label_areas(EwJob *job, const EwcvtMap *map, uint32_t label_count) {
  uint32_t *areas = EW_NEW0(job, uint32_t, label_count);
  for (const EwcvtRun *run = map->runs, *end = run + ew_run_count(map); run < end; run++)
    if (run->label != EWCVT_NONE)
      areas[run->label] += (uint32_t)(run[1].x - run->x);
  return areas;
}

typedef struct {
  const EwKernels *kernels;
  const EwcvtMap *map;
  const uint8_t *rgb;
  int top;
  uint32_t (*sums)[3]; /* by run, from row `top` on */
} Slab;

static void sum_rows(void *data, int begin, int end, void *scratch) {
  const Slab *slab = data;
  const EwcvtMap *map = slab->map;
  for (int y = slab->top + begin; y < slab->top + end; y++)
    slab->kernels->sum_runs(slab->rgb + (size_t)3 * y * map->width, map->width,
                            map->runs + map->rows[y],
                            slab->sums + (map->rows[y] - map->rows[slab->top]), scratch);
}

/* Threads sum the runs of a slab of rows, which are then added to their labels in turn. */
void ew_result_measure(EwJob *job, EwcvtResult *result, const EwcvtImage *image) {
  const EwcvtMap *map = &result->map;
  const size_t capacity = EW_MIN(ew_run_count(map), (size_t)map->width + 65536);
  uint64_t(*totals)[4] = ew_alloc_zeroed(job, result->label_count, sizeof *totals);
  Slab slab = {job->kernels, map, image->rgb, 0, ew_alloc(job, capacity, sizeof *slab.sums)};
  for (int bottom = 0; bottom < map->height; slab.top = bottom) {
    const size_t first = map->rows[slab.top];
    while (bottom < map->height && map->rows[bottom + 1] - first <= capacity)
      bottom++;
    ew_parallel(job, bottom - slab.top, ew_row_grain(map->width),
                ((size_t)map->width + 1) * sizeof(uint64_t), sum_rows, &slab);
    for (size_t i = first; i < map->rows[bottom]; i++) {
      if (map->runs[i].label == EWCVT_NONE)
        continue;
      uint64_t *total = totals[map->runs[i].label];
      for (int c = 0; c < 3; c++)
        total[c] += slab.sums[i - first][c];
      total[3] += (uint64_t)(map->runs[i + 1].x - map->runs[i].x);
    }
  }
  result->areas = EW_NEW(job, uint32_t, result->label_count);
  result->colors = EW_NEW(job, EwcvtColor, result->label_count);
  for (uint32_t k = 0; k < result->label_count; k++) {
    uint64_t area = totals[k][3];
    result->areas[k] = (uint32_t)area;
    for (int c = 0; c < 3; c++)
      result->colors[k].rgb[c] = (uint8_t)((totals[k][c] + area / 2) / EW_MAX(area, 1));
  }
  ew_free(job, slab.sums);
  ew_free(job, totals);
}

void ew_result_sort(EwJob *job, EwcvtResult *result, const EwMetric *metric, uint32_t kept) {
  uint32_t order[EWCVT_MAX_COLORS], areas[EWCVT_MAX_COLORS], count = 0;
  EwcvtColor colors[EWCVT_MAX_COLORS];
  double luminance[EWCVT_MAX_COLORS];
  for (uint32_t k = 0; k < result->label_count; k++) {
    colors[k] = result->colors[k];
    areas[k] = result->areas[k];
    if (!areas[k] && k >= kept)
      continue;
    luminance[k] = 0;
    for (int c = 0; c < 3; c++)
      luminance[k] +=
          (double)metric->matrix[1][c] * metric->curve[c][(size_t)colors[k].rgb[c] * EW_SUBCODES];
    uint32_t place = count++;
    for (; place && luminance[order[place - 1]] > luminance[k]; place--)
      order[place] = order[place - 1];
    order[place] = k;
  }
  uint32_t *table = EW_NEW0(job, uint32_t, result->label_count);
  for (uint32_t k = 0; k < count; k++) {
    table[order[k]] = k;
    result->colors[k] = colors[order[k]];
    result->areas[k] = areas[order[k]];
  }
  result->label_count = count;
  ew_map_relabel(&result->map, table);
  ew_free(job, table);
}

/* Steps along the grey axis, so that greys stay grey. Clipping keeps 256 steps apart. */
void ew_make_distinct(EwcvtColor *colors, int count, int fixed) {
  for (int k = fixed; k < count; k++) {
    const EwcvtColor wanted = colors[k];
    for (int attempt = 1; ew_has_color(colors, k, colors[k]); attempt++) {
      int step = attempt % 2 ? (attempt + 1) / 2 : -attempt / 2;
      for (int c = 0; c < 3; c++)
        colors[k].rgb[c] = (uint8_t)EW_CLAMP(wanted.rgb[c] + step, 0, 255);
    }
  }
}

void ew_result_deliver(EwJob *job, const EwcvtResult *result, EwcvtResult *out) {
  ew_progress(job, 1);
  ew_keep(job, result->map.rows);
  ew_keep(job, result->map.runs);
  ew_keep(job, result->colors);
  ew_keep(job, result->areas);
  ew_keep(job, result->energies);
  *out = *result;
}

void ewcvt_result_free(EwcvtResult *result) {
  ew_free_kept(result->map.rows);
  ew_free_kept(result->map.runs);
  ew_free_kept(result->colors);
  ew_free_kept(result->areas);
  ew_free_kept(result->energies);
  *result = (EwcvtResult){0};
}

#include "result.h"

#include "map.h"

#include <string.h>

uint32_t *ew_label_areas(EwJob *job, const EwcvtMap *map, uint32_t label_count) {
  uint32_t *areas = EW_NEW0(job, uint32_t, label_count);
  for (const EwcvtRun *run = map->runs, *end = run + ew_run_count(map); run < end; run++)
    if (run->label != EWCVT_NONE)
      areas[run->label] += (uint32_t)(run[1].x - run->x);
  return areas;
}

void ew_result_sort(EwJob *job, EwcvtResult *result, const EwMetric *metric) {
  uint32_t order[EWCVT_MAX_COLORS], areas[EWCVT_MAX_COLORS], count = 0;
  EwcvtColor colors[EWCVT_MAX_COLORS];
  double luminance[EWCVT_MAX_COLORS];
  for (uint32_t k = 0; k < result->label_count; k++) {
    colors[k] = result->colors[k];
    areas[k] = result->areas[k];
    if (!areas[k])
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

static bool is_taken(const EwcvtColor *colors, int count, EwcvtColor color) {
  for (int k = 0; k < count; k++)
    if (memcmp(&colors[k], &color, sizeof color) == 0)
      return true;
  return false;
}

/* Steps along the grey axis, so that greys stay grey. Clipping keeps 256 steps apart. */
void ew_make_distinct(EwcvtColor *colors, int count, int fixed) {
  for (int k = fixed; k < count; k++) {
    const EwcvtColor wanted = colors[k];
    for (int attempt = 1; is_taken(colors, k, colors[k]); attempt++) {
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

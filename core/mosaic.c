/* Painting superpixels with a small palette. */
#include "kernels/kernels.h"
#include "map.h"
#include "palette.h"
#include "result.h"

typedef struct {
  const EwcvtSpace *space;
  const EwcvtResult *cells;
  const EwcvtSuperpixels *settings;
  EwcvtResult *out;
} Mosaic;

static void make_mosaic(EwJob *job, void *data) {
  const Mosaic *mosaic = data;
  const EwcvtResult *cells = mosaic->cells;
  const int count = (int)cells->label_count;
  const EwMetric *metric = ew_metric_lab(job, mosaic->space, 1, 1);
  EwSample sample = ew_sample_new(job, count);
  sample.points.width = count;
  job->kernels->convert_pixels(metric, cells->colors->rgb, count, sample.points.channel);
  for (int k = 0; k < count; k++)
    sample.weights[k] = (float)EW_MAX(cells->areas[k], 1);
  ew_sample_favor_rare(job, &sample, 1, 100 * metric->scale[0]);

  EwGenerators palette;
  uint64_t random = (uint32_t)mosaic->settings->seed;
  ew_palette_fit(job, &sample, mosaic->settings->colors, 0, &random, &palette);
  uint8_t *nearest = EW_NEW(job, uint8_t, (size_t)count);
  job->kernels->nearest(&sample.points, 0, count, &palette, nearest, NULL);
  uint32_t *table = sample.positions;
  for (int k = 0; k < count; k++)
    table[k] = nearest[k];

  EwcvtResult result = {.map = ew_map_copy(job, &cells->map),
                        .label_count = (uint32_t)palette.count,
                        .colors = EW_NEW(job, EwcvtColor, (size_t)palette.count),
                        .regions = cells->regions};
  for (int k = 0; k < palette.count; k++)
    result.colors[k] = ew_color_of(metric, ew_generator(&palette, k));
  ew_make_distinct(result.colors, palette.count, 0);
  ew_map_relabel(&result.map, table);
  ew_map_compact(&result.map);
  result.areas = ew_label_areas(job, &result.map, result.label_count);
  ew_result_sort(job, &result, metric, 0);
  ew_result_deliver(job, &result, mosaic->out);
}

EwcvtStatus ewcvt_mosaic(const EwcvtHost *host, const EwcvtSpace *space, const EwcvtResult *cells,
                         const EwcvtSuperpixels *settings, EwcvtResult *mosaic) {
  if (!cells || !mosaic || !settings || settings->colors < 2 || settings->colors > EWCVT_MAX_COLORS)
    return EWCVT_BAD_ARGUMENT;
  return ew_run(host, make_mosaic, &(Mosaic){space, cells, settings, mosaic});
}

#include "enlarge.h"

#include "distance.h"
#include "outline.h"

/* Outlines may move into unlabelled pixels, so those take the nearest label first. */
static void extend_labels(EwJob *job, EwcvtMap *map, const EwLevel *level) {
  EwPixel *nearest = ew_nearest_marked(job, level->mask, level->width, level->height);
  uint32_t *labels = EW_NEW(job, uint32_t, ew_level_size(level));
  for (int y = 0; y < map->height; y++)
    for (const EwcvtRun *run = map->runs + map->rows[y]; run->x < map->width; run++)
      for (int x = run->x; x < run[1].x; x++)
        labels[(size_t)y * map->width + x] = run->label;
  ew_spread(job, nearest, level->width, level->height, labels, sizeof *labels);
  ew_map_free(job, map);
  *map = ew_map_of_words(job, level->width, level->height, labels, (size_t)level->width);
  ew_free(job, labels);
  ew_free(job, nearest);
}

typedef struct {
  const EwOutline *outline;
  int factor, width;
  EwcvtRun *runs;
  int count;
} Raster;

static inline void start_run(void *data, EwCrossing crossing) {
  Raster *raster = data;
  int x = (crossing.column - 1) * raster->factor +
          (int)((crossing.x + 1) * (float)raster->factor + 0.5F);
  if (x < raster->width)
    raster->count = ew_append_run(raster->runs, raster->count, x, crossing.label);
}

static int raster_row(const void *data, int y, EwcvtRun *runs) {
  Raster raster = *(const Raster *)data;
  raster.runs = runs;
  int row = (2 * y + 1 + raster.factor) / (2 * raster.factor);
  float offset = ((float)(y - row * raster.factor) + 0.5F) / (float)raster.factor;
  ew_outline_scan(raster.outline, row, offset, start_run, &raster);
  return raster.count;
}

EwcvtMap ew_enlarge(EwJob *job, EwcvtMap *coarse, const EwLevel *level, const EwFeature *colors,
                    const EwcvtImage *image) {
  if (level->mask)
    extend_labels(job, coarse, level);
  EwOutline outline = ew_outline_trace(job, coarse);
  ew_map_free(job, coarse);
  ew_outline_smooth(job, &outline, &(EwSmoothing){.colors = colors, .level = level});
  Raster raster = {&outline, level->factor, image->width, NULL, 0};
  EwcvtMap map = ew_map_build(job, image->width, image->height, image->mask, raster_row, &raster);
  ew_outline_free(job, &outline);
  return map;
}

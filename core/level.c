#include "level.h"

#include "kernels/kernels.h"
#include "mask.h"

size_t ew_image_check(EwJob *job, const EwcvtImage *image) {
  if (!image || !image->rgb || image->width < 1 || image->height < 1)
    ew_fail(job, EWCVT_BAD_ARGUMENT);
  if (image->width > EWCVT_MAX_SIDE || image->height > EWCVT_MAX_SIDE ||
      (int64_t)image->width * image->height > EWCVT_MAX_PIXELS)
    ew_fail(job, EWCVT_TOO_LARGE);
  size_t present = ew_count_present(image->mask, image->width, image->height);
  if (!present)
    ew_fail(job, EWCVT_EMPTY);
  return present;
}

typedef struct {
  const EwKernels *kernels;
  const EwcvtImage *image;
  const EwMetric *metric;
  const EwLevel *level;
  uint8_t *mask;
} Load;

static void load_rows(void *data, int begin, int end, void *scratch) {
  const Load *load = data;
  const EwLevel *level = load->level;
  for (int y = begin; y < end; y++) {
    size_t start = (size_t)y * level->width;
    int16_t *const out[3] = {level->channel[0] + start, level->channel[1] + start,
                             level->channel[2] + start};
    if (level->factor == 1)
      load->kernels->convert_pixels(load->metric, load->image->rgb + 3 * start, level->width, out);
    else
      load->kernels->convert_blocks(load->metric, load->image, level->factor, y, out,
                                    load->mask ? load->mask + start : NULL, scratch);
  }
}

EwLevel ew_level_load(EwJob *job, const EwcvtImage *image, const EwMetric *metric, int factor) {
  EwLevel level = {.width = (image->width - 1) / factor + 1,
                   .height = (image->height - 1) / factor + 1,
                   .factor = factor,
                   .mask = image->mask};
  size_t size = ew_level_size(&level);
  level.channel[0] = EW_NEW(job, int16_t, 3 * size);
  level.channel[1] = level.channel[0] + size;
  level.channel[2] = level.channel[1] + size;
  Load load = {job->kernels, image, metric, &level, NULL};
  if (image->mask && factor > 1)
    level.mask = load.mask = EW_NEW(job, uint8_t, size);
  ew_parallel(job, level.height, ew_row_grain(image->width * factor),
              ew_block_scratch_size(image->width), load_rows, &load);
  return level;
}

void ew_level_free(EwJob *job, EwLevel *level) {
  ew_free(job, level->channel[0]);
  ew_free(job, level->density);
  if (level->factor > 1)
    ew_free(job, (void *)level->mask);
  *level = (EwLevel){0};
}

/* Two raster passes of the city-block distance transform, carrying the source along. */
uint32_t *ew_nearest_present(EwJob *job, const EwLevel *level) {
  const ptrdiff_t width = level->width, height = level->height;
  uint32_t *source = EW_NEW(job, uint32_t, ew_level_size(level));
  uint32_t *distance = EW_NEW(job, uint32_t, ew_level_size(level));
  for (ptrdiff_t i = 0; i < width * height; i++) {
    source[i] = (uint32_t)i;
    distance[i] = level->mask[i] ? 0 : INT32_MAX;
  }
  for (ptrdiff_t step = 1; step >= -1; step -= 2) {
    ptrdiff_t i = step > 0 ? 0 : width * height - 1;
    for (ptrdiff_t y = 0; y < height; y++)
      for (ptrdiff_t x = 0; x < width; x++, i += step) {
        if (!distance[i])
          continue;
        ptrdiff_t beside = x ? i - step : i, across = y ? i - step * width : i;
        ptrdiff_t from = distance[beside] < distance[across] ? beside : across;
        if (distance[from] + 1 < distance[i]) {
          distance[i] = distance[from] + 1;
          source[i] = source[from];
        }
      }
  }
  ew_free(job, distance);
  return source;
}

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

EwLevel ew_level_new(EwJob *job, int width, int height, int factor) {
  size_t size = (size_t)width * height;
  int16_t *planes = EW_NEW(job, int16_t, 3 * size);
  return (EwLevel){width, height, factor, {planes, planes + size, planes + 2 * size}, NULL, NULL};
}

EwLevel ew_level_load(EwJob *job, const EwcvtImage *image, const EwMetric *metric, int factor) {
  EwLevel level =
      ew_level_new(job, (image->width - 1) / factor + 1, (image->height - 1) / factor + 1, factor);
  level.mask = image->mask;
  Load load = {job->kernels, image, metric, &level, NULL};
  if (image->mask && factor > 1)
    level.mask = load.mask = EW_NEW(job, uint8_t, ew_level_size(&level));
  ew_parallel(job, level.height, ew_row_grain(image->width * factor),
              ew_block_scratch_size(image->width), load_rows, &load);
  return level;
}

typedef struct {
  const EwLevel *fine, *coarse;
  uint8_t *mask;
} Halving;

/* The mean of the pixels of one block that exist and take part. */
static void halve_block(const Halving *halving, int x, int y) {
  const EwLevel *fine = halving->fine;
  EwTally tally = {0};
  for (int row = 2 * y; row < EW_MIN(2 * y + 2, fine->height); row++)
    for (int column = 2 * x; column < EW_MIN(2 * x + 2, fine->width); column++) {
      size_t i = (size_t)row * fine->width + column;
      if (!fine->mask || fine->mask[i])
        ew_tally_add(&tally, fine, i, 1);
    }
  size_t i = (size_t)y * halving->coarse->width + x;
  for (int c = 0; c < 3; c++)
    halving->coarse->channel[c][i] = (int16_t)((int)tally.sum[c] / EW_MAX((int)tally.area, 1));
  if (halving->mask)
    halving->mask[i] = tally.area > 0;
}

static void halve_rows(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Halving *halving = data;
  const size_t width = (size_t)halving->fine->width;
  for (int y = begin; y < end; y++) {
    size_t whole = halving->mask || 2 * y + 1 == halving->fine->height ? 0 : width / 2;
    for (int c = 0; c < 3; c++) {
      const int16_t *restrict in = halving->fine->channel[c] + 2 * width * y;
      int16_t *restrict out = halving->coarse->channel[c] + (size_t)y * halving->coarse->width;
      for (size_t x = 0; x < whole; x++)
        out[x] = (int16_t)((int16_t)(in[2 * x] + in[2 * x + 1] + in[width + 2 * x] +
                                     in[width + 2 * x + 1]) /
                           4);
    }
    for (int x = (int)whole; x < halving->coarse->width; x++)
      halve_block(halving, x, y);
  }
}

EwLevel ew_level_halve(EwJob *job, const EwLevel *level) {
  EwLevel coarse =
      ew_level_new(job, (level->width + 1) / 2, (level->height + 1) / 2, 2 * level->factor);
  Halving halving = {level, &coarse,
                     level->mask ? EW_NEW(job, uint8_t, ew_level_size(&coarse)) : NULL};
  coarse.mask = halving.mask;
  ew_parallel(job, coarse.height, ew_row_grain(4 * coarse.width), 0, halve_rows, &halving);
  return coarse;
}

void ew_level_free(EwJob *job, EwLevel *level) {
  ew_free(job, level->channel[0]);
  ew_free(job, level->density);
  if (level->factor > 1)
    ew_free(job, (void *)level->mask);
  *level = (EwLevel){0};
}

#include "start.h"

#include "palette.h"

enum { LEAST_SAMPLE = 32768, SAMPLE_PER_CLUSTER = 1024 };

/* The paper's circle, cut into rings of equal area when there are more than two clusters. */
static void start_with_circle(EwSweep *sweep) {
  const EwLevel *level = sweep->level;
  const int rings = sweep->generators.count - 1;
  const double radius = 0.4 * EW_MIN(level->width, level->height),
               scale = rings / (radius * radius);
  uint8_t *label = sweep->labels;
  for (int y = 0; y < level->height; y++)
    for (int x = 0; x < level->width; x++) {
      double dx = x + 0.5 - level->width / 2.0, dy = y + 0.5 - level->height / 2.0;
      *label++ = (uint8_t)EW_MIN((dx * dx + dy * dy) * scale, rings);
    }
}

static void start_at_random(EwGenerators *generators, const EwLevel *colors, uint64_t *random) {
  for (int k = 0; k < generators->count; k++) {
    size_t left = (size_t)(colors->width - k), drawn = ew_random(random) % left;
    ew_set_generator(generators, k, ew_level_at(colors, drawn));
    for (int c = 0; c < 3; c++)
      colors->channel[c][drawn] = colors->channel[c][left - 1];
  }
}

/* The selection is the last cluster, and the others are a CVT of the rest. */
static void start_with_selection(EwJob *job, EwSweep *sweep, EwSample *sample,
                                 const uint8_t *selection, uint64_t *random) {
  const int count = sweep->generators.count;
  for (int i = 0; i < sample->points.width; i++)
    sample->weights[i] *= selection[sample->positions[i]] >= 128 ? 1e-6F : 1;
  ew_palette_fit(job, sample, EW_MAX(count - 1, 1), 0, random, &sweep->generators);
  ew_assign(job, sweep);
  sweep->generators.count = count;
  for (size_t i = 0; i < ew_level_size(sweep->level); i++)
    sweep->labels[i] = selection[i] >= 128 ? (uint8_t)(count - 1) : sweep->labels[i];
}

void ew_start_clusters(EwJob *job, const EwcvtImage *image, const EwcvtSegment *settings,
                       EwSweep *sweep) {
  uint64_t random = (uint32_t)settings->seed;
  EwDistinct distinct;
  ew_find_distinct(image, settings->clusters, &distinct);
  EwSample sample = ew_sample_draw(job, sweep->level,
                                   EW_MAX(LEAST_SAMPLE, SAMPLE_PER_CLUSTER * settings->clusters),
                                   &distinct, image, &random);
  if (settings->start == EWCVT_START_CVT) {
    ew_palette_fit(job, &sample, settings->clusters, 0, &random, &sweep->generators);
    /* In a large picture, an iteration on the sample saves one on all pixels. */
    if (ew_level_size(sweep->level) > (size_t)8 * sample.points.width)
      ew_palette_settle(job, &sample, 0, 1e-3, &sweep->generators);
  } else {
    EwSample colors = ew_sample_pool(job, &sample, 0);
    ew_generators_reset(&sweep->generators, EW_MIN(settings->clusters, colors.points.width));
    if (settings->start == EWCVT_START_CIRCLE)
      start_with_circle(sweep);
    else if (settings->start == EWCVT_START_RANDOM)
      start_at_random(&sweep->generators, &colors.points, &random);
    else
      start_with_selection(job, sweep, &sample, settings->selection, &random);
    ew_sample_free(job, &colors);
  }
  ew_sample_free(job, &sample);
}

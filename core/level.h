/* A picture's features at one level of its pyramid. */
#ifndef EWCVT_LEVEL_H
#define EWCVT_LEVEL_H

#include "color.h"

/* Sums of a block's codes must fit in 16 bits. */
enum { EW_MAX_FACTOR = 16 };
/* Data is laid out for vectors of up to this many lanes. */
enum { EW_MAX_LANES = 16 };
/* The density of an ordinary pixel. */
enum { EW_DENSITY_UNIT = 32 };

typedef struct {
  int width, height;
  int factor; /* each pixel is the mean of this many squared */
  int16_t *channel[3];
  const uint8_t *mask; /* as in EwcvtImage */
  uint8_t *density;    /* the weight of each pixel's colour error; NULL for uniform */
} EwLevel;

/* Fails the job unless the picture is usable. Returns the number of pixels that take part. */
size_t ew_image_check(EwJob *job, const EwcvtImage *image);

EwLevel ew_level_load(EwJob *job, const EwcvtImage *image, const EwMetric *metric, int factor);
/* The next coarser level. */
EwLevel ew_level_halve(EwJob *job, const EwLevel *level);
/* A level with room for its channels and nothing in them. */
EwLevel ew_level_new(EwJob *job, int width, int height, int factor);
void ew_level_free(EwJob *job, EwLevel *level);

static inline size_t ew_level_size(const EwLevel *level) {
  return (size_t)level->width * (size_t)level->height;
}

static inline EwFeature ew_level_at(const EwLevel *level, size_t i) {
  return (EwFeature){{level->channel[0][i], level->channel[1][i], level->channel[2][i]}};
}

#endif

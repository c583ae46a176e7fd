/* Nearest marked pixels. */
#ifndef EWCVT_DISTANCE_H
#define EWCVT_DISTANCE_H

#include "job.h"

typedef struct {
  int32_t x, y;
} EwPixel;

/* For each pixel, a marked one (non-zero) that is nearest or all but so. One must be marked. */
EwPixel *ew_nearest_marked(EwJob *job, const uint8_t *marks, int width, int height);

static inline size_t ew_pixel_index(EwPixel pixel, int width) {
  return (size_t)pixel.y * (size_t)width + (size_t)pixel.x;
}

static inline int64_t ew_pixel_distance(EwPixel a, EwPixel b) {
  return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

#endif

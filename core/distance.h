/* Nearest marked pixels. */
#ifndef EWCVT_DISTANCE_H
#define EWCVT_DISTANCE_H

#include "job.h"

typedef struct {
  int32_t x, y;
} EwPixel;

/* For each pixel, a nearest marked one (non-zero). One must be marked. */
EwPixel *ew_nearest_marked(EwJob *job, const uint8_t *marks, int width, int height);

/* Gives each pixel of a plane, whose values have `size` bytes, the value of its nearest. */
void ew_spread(EwJob *job, const EwPixel *nearest, int width, int height, void *plane, size_t size);

static inline size_t ew_pixel_index(EwPixel pixel, int width) {
  return (size_t)pixel.y * (size_t)width + (size_t)pixel.x;
}

static inline int64_t ew_pixel_distance(EwPixel a, EwPixel b) {
  return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

#endif

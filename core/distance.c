#include "distance.h"

static inline void offer(EwPixel *nearest, EwPixel candidate, EwPixel pixel) {
  if (ew_pixel_distance(candidate, pixel) < ew_pixel_distance(*nearest, pixel))
    *nearest = candidate;
}

/* Danielsson's method: down and then up the picture, pixels pass on what they have found. */
EwPixel *ew_nearest_marked(EwJob *job, const uint8_t *marks, int width, int height) {
  const EwPixel nowhere = {4 * EWCVT_MAX_SIDE, 4 * EWCVT_MAX_SIDE};
  EwPixel *nearest = EW_NEW(job, EwPixel, (size_t)width * height);
  for (int step = 1; step >= -1; step -= 2)
    for (int i = 0, y = step > 0 ? 0 : height - 1; i < height; i++, y += step) {
      EwPixel *row = nearest + (size_t)y * width;
      const uint8_t *marked = marks + (size_t)y * width;
      for (int x = 0; x < width && step > 0; x++)
        row[x] = marked[x] ? (EwPixel){x, y} : nowhere;
      for (int x = 0; x < width; x++) {
        if (!marked[x] && i > 0)
          offer(&row[x], row[x - (ptrdiff_t)step * width], (EwPixel){x, y});
        if (!marked[x] && x > 0)
          offer(&row[x], row[x - 1], (EwPixel){x, y});
      }
      for (int x = width - 2; x >= 0; x--)
        if (!marked[x])
          offer(&row[x], row[x + 1], (EwPixel){x, y});
    }
  return nearest;
}

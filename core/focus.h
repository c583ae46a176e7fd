/* A part of the picture that matters more: a density in the CVT energy. The palette and the
 * outlines stay one solution for the whole picture, so no seam can form. */
#ifndef EWCVT_FOCUS_H
#define EWCVT_FOCUS_H

#include "sample.h"

/* How much more a pixel's colour counts against outline. */
static inline float ew_focus_gain(uint8_t focus) {
  return 1 + 3 * (float)focus / 255;
}

/* The picture's focus at the level's size. */
uint8_t *ew_focus_reduce(EwJob *job, const uint8_t *focus, const EwcvtImage *image,
                         const EwLevel *level);

/* Raises the level's density, and the weights of the palette's sample. */
void ew_focus_apply(EwJob *job, const uint8_t *focus, EwLevel *level, EwSample *sample);

#endif

/* Preparing a level so that its clusters make a good poster. */
#ifndef EWCVT_ENHANCE_H
#define EWCVT_ENHANCE_H

#include "level.h"

/* Stretches lightness away from its edge-aware local mean by `amount`, keeping it below `white`.
 * `extent` is the picture's typical side in the level's pixels. */
void ew_enhance_contrast(EwJob *job, EwLevel *level, float extent, float amount, float white);

/* Smooths along the picture's structure in `passes` steps, and gives the level a density that
 * discounts the mixed pixels on edges. Where `focus` (if any) is high, it smooths less. */
void ew_enhance_flow(EwJob *job, EwLevel *level, int passes, const uint8_t *focus);

#endif

#include "plan.h"

#include "level.h"

#include <math.h>

/* Sides of square pictures: one whose finest shapes are a pixel wide, and the working level. */
static const float SMALL_EXTENT = 400, WORKING_EXTENT = 1150;
static const float DEFAULT_SMOOTHNESS = 35, DEFAULT_DETAIL = 50;

EwcvtPosterize ewcvt_posterize_defaults(void) {
  return (EwcvtPosterize){.colors = 8,
                          .smoothness = DEFAULT_SMOOTHNESS,
                          .detail = DEFAULT_DETAIL,
                          .min_area = EWCVT_AUTO};
}

EwPlan ew_plan(const EwcvtImage *image, size_t present, const EwcvtPosterize *settings, bool flat) {
  const float extent = sqrtf((float)image->width * (float)image->height);
  const float smooth = (float)settings->smoothness / DEFAULT_SMOOTHNESS;
  const float detail = (float)settings->detail / DEFAULT_DETAIL;
  /* The unit of length. From the working size up it is in proportion to the picture, so the look
   * stays the same; smaller pictures run out of pixels, and it shrinks more slowly. */
  const float unit = sqrtf(sqrtf(EW_MIN(extent, WORKING_EXTENT) / SMALL_EXTENT)) *
                     EW_MAX(extent / WORKING_EXTENT, 1);
  const float price = 1.5F * unit * smooth * smooth * (0.6F + 0.4F * smooth * smooth);
  const int natural = EW_CLAMP((int)(extent / WORKING_EXTENT + 0.65F), 1, EW_MAX_FACTOR);
  /* A low price keeps shapes too fine for the natural level. */
  const int factor = flat ? 1 : EW_CLAMP((int)(price * 8), 1, natural);
  const float level_unit = unit / (float)factor;

  /* Past the default, the price takes over from the filter: it loses less colour for its effect. */
  float flow = 5 * level_unit * level_unit * EW_MIN(smooth, EW_MAX(2 - smooth, 0.3F));
  /* Specks go, but not at the cost of the colours that a tiny picture has room for. */
  float speck = EW_MIN(16 * EW_MAX(0.75F * unit * unit, 1) * EW_MIN(smooth, 1),
                       (float)present / (float)(16 * settings->colors));
  /* Enlarging can narrow a shape by up to a pixel of the level. */
  int brush =
      settings->min_width < 2 ? 0 : ((settings->min_width - 1) / factor + 1 + (factor > 1)) / 2;
  speck = EW_MAX(speck, 3 * (float)(settings->min_width * settings->min_width) *
                            (float)(brush > 0)); /* no beads */
  return (EwPlan){.brush_radius = brush,
                  .factor = factor,
                  .extent = extent / (float)factor,
                  .lightness = 1 + 0.65F * detail,
                  .contrast = flat ? 0 : 0.4F * detail,
                  .rarity = sqrtf(detail),
                  .flow_passes = flat || factor < natural ? 0 : (int)(EW_MIN(flow, 16) + 0.5F),
                  .rim_width = EW_MAX((int)(1.3F + level_unit), 2 * brush),
                  /* Sweeps choose better than the brush what becomes of thin shapes. */
                  .price = EW_MAX(price / (float)factor, 0.5F * (float)brush),
                  .min_area = settings->min_area != EWCVT_AUTO ? (uint32_t)settings->min_area
                                                               : (uint32_t)(speck + 0.5F)};
}

int ew_plan_radius(const EwPlan *plan) {
  if (plan->price > 40)
    return 16;
  if (plan->price > 6 || plan->brush_radius > 4 || (plan->price > 0.5F && plan->extent > 600))
    return 8;
  return plan->price > 2.5F ? 4 : 2;
}

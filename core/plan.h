/* What Posterize's sliders mean for one picture. The constants behind them were set by eye. */
#ifndef EWCVT_PLAN_H
#define EWCVT_PLAN_H

#include "ewcvt.h"

typedef struct {
  int factor;   /* of the working level */
  float extent; /* the square root of that level's area */

  float lightness; /* the weight of L against a and b */
  float contrast;  /* how much local contrast is added */
  float rarity;    /* how much rare colours are favoured */
  int flow_passes;
  int rim_width;

  float price; /* of a level pixel's length of outline, in mean squared errors of the palette */
  uint32_t min_area; /* in the picture's pixels */
  int brush_radius;  /* in the level's; 0 for no least width */
} EwPlan;

/* A `flat` picture has no more colours than were asked for, and is taken as it is. */
EwPlan ew_plan(const EwcvtImage *image, size_t present, const EwcvtPosterize *settings, bool flat);

/* The radius of the first and widest window. */
int ew_plan_radius(const EwPlan *plan);

#endif

/* From a picture's encoded RGB to the space in which distances are taken, and back. */
#ifndef EWCVT_COLOR_H
#define EWCVT_COLOR_H

#include "job.h"

/* Feature steps per Lab unit. */
#define EW_LAB_UNIT 32.0F
/* Features stay within this, so that second differences fit in 16 bits. */
#define EW_FEATURE_LIMIT 8000.0F
/* Means of pixels are looked up to an eighth of a code. */
enum { EW_SUBCODES = 8, EW_CURVE_SIZE = 255 * EW_SUBCODES + 1 };

typedef struct {
  float value[3];
} EwFeature;

/* CIE Lab (D65), with weights. */
typedef struct {
  float curve[3][EW_CURVE_SIZE];
  float matrix[3][3]; /* to XYZ over its white */
  float scale[3];     /* feature steps per unit of L, a and b */
} EwMetric;

EwMetric *ew_metric_lab(EwJob *job, const EwcvtSpace *space, float lightness, float chroma);

EwFeature ew_feature_of(const EwJob *job, const EwMetric *metric, EwcvtColor color);
/* The closest codes to a Lab feature, clipped to the gamut. */
EwcvtColor ew_color_of(const EwMetric *metric, EwFeature feature);

static inline float ew_distance(EwFeature a, EwFeature b) {
  float d0 = a.value[0] - b.value[0], d1 = a.value[1] - b.value[1], d2 = a.value[2] - b.value[2];
  return d0 * d0 + d1 * d1 + d2 * d2;
}

static inline uint32_t ew_pack(const uint8_t rgb[3]) {
  return (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
}

static inline bool ew_has_color(const EwcvtColor *colors, int count, EwcvtColor color) {
  for (int k = 0; k < count; k++)
    if (ew_pack(colors[k].rgb) == ew_pack(color.rgb))
      return true;
  return false;
}

#endif

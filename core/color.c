#include "color.h"

#include "kernels/kernels.h"

#include <math.h>

/* Linear sRGB to XYZ with each row divided by the white's, so that greys have no chroma. */
static const float SRGB_TO_XYZ[3][3] = {{0.433953F, 0.376219F, 0.189828F},
                                        {0.212671F, 0.715160F, 0.072169F},
                                        {0.017758F, 0.109477F, 0.872765F}};

double ewcvt_srgb_decode(double code) {
  const double value = code / 255;
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static void describe_srgb(EwcvtSpace *space) {
  *space = (EwcvtSpace){.to_srgb = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (int code = 0; code < 256; code++) {
    const double linear = ewcvt_srgb_decode(code);
    for (int c = 0; c < 3; c++)
      space->linear[c][code] = (float)linear;
  }
}

EwMetric *ew_metric_lab(EwJob *job, const EwcvtSpace *space, float lightness, float chroma) {
  EwcvtSpace srgb;
  if (!space) {
    describe_srgb(&srgb);
    space = &srgb;
  }
  EwMetric *metric = EW_NEW(job, EwMetric, 1);
  for (int c = 0; c < 3; c++) {
    const float *linear = space->linear[c];
    for (int code = 0; code < 255; code++)
      for (int i = 0; i < EW_SUBCODES; i++)
        metric->curve[c][code * EW_SUBCODES + i] =
            linear[code] + (linear[code + 1] - linear[code]) * ((float)i / EW_SUBCODES);
    metric->curve[c][EW_CURVE_SIZE - 1] = linear[255];
    metric->scale[c] = EW_LAB_UNIT * (c == 0 ? lightness : chroma);
    for (int row = 0; row < 3; row++)
      metric->matrix[row][c] = SRGB_TO_XYZ[row][0] * space->to_srgb[0][c] +
                               SRGB_TO_XYZ[row][1] * space->to_srgb[1][c] +
                               SRGB_TO_XYZ[row][2] * space->to_srgb[2][c];
  }
  return metric;
}

EwFeature ew_feature_of(const EwJob *job, const EwMetric *metric, EwcvtColor color) {
  int16_t value[3];
  job->kernels->convert_pixels(metric, color.rgb, 1,
                               (int16_t *const[]){&value[0], &value[1], &value[2]});
  return (EwFeature){{value[0], value[1], value[2]}};
}

static double undo_lab_curve(double f) {
  return f > 6.0 / 29 ? f * f * f : (f - 4.0 / 29) * (108.0 / 841);
}

static uint8_t closest_code(const float *curve, double linear) {
  int code = 0;
  for (int step = 128; step; step /= 2)
    if (curve[(code + step) * EW_SUBCODES - EW_SUBCODES / 2] < linear)
      code += step;
  return (uint8_t)code;
}

EwcvtColor ew_color_of(const EwMetric *metric, EwFeature feature) {
  double fy = (feature.value[0] / metric->scale[0] + 16) / 116.0;
  double xyz[3] = {undo_lab_curve(fy + feature.value[1] / metric->scale[1] / 500.0),
                   undo_lab_curve(fy),
                   undo_lab_curve(fy - feature.value[2] / metric->scale[2] / 200.0)};
  const float(*m)[3] = metric->matrix;
  EwcvtColor color;
  for (int c = 0; c < 3; c++) {
    /* Cramer's rule, expanding along column c. */
    int c1 = (c + 1) % 3, c2 = (c + 2) % 3;
    double determinant = 0, numerator = 0;
    for (int row = 0; row < 3; row++) {
      int r1 = (row + 1) % 3, r2 = (row + 2) % 3;
      double cofactor = (double)m[r1][c1] * m[r2][c2] - (double)m[r1][c2] * m[r2][c1];
      determinant += m[row][c] * cofactor;
      numerator += xyz[row] * cofactor;
    }
    color.rgb[c] = closest_code(metric->curve[c], numerator / determinant);
  }
  return color;
}

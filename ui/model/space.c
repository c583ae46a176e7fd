#include "space.h"

#include <math.h>
#include <string.h>

void space_ramps(gboolean gray, EwcvtColor ramps[3][256]) {
  memset(ramps, 0, 3 * sizeof *ramps);
  for (int c = 0; c < 3; c++)
    for (int code = 0; code < 256; code++)
      ramps[c][code].rgb[gray ? 0 : c] = (guint8)code;
}

gboolean space_from_ramps(gboolean gray, float light[3][256][3], EwcvtSpace *space) {
  gboolean differs = FALSE;
  for (int c = 0; c < 3; c++) {
    const float black = light[c][0][c], range = MAX(light[c][255][c] - black, 1e-6F);
    for (int code = 0; code < 256; code++) {
      float value = (light[c][code][c] - black) / range;
      space->linear[c][code] = code ? CLAMP(value, space->linear[c][code - 1], 1) : 0;
      differs |= value < ewcvt_srgb_decode(code - 0.5) || value > ewcvt_srgb_decode(code + 0.5);
    }
    for (int row = 0; row < 3; row++) {
      space->to_srgb[row][c] = gray ? (float)(row == c) : light[c][255][row] - light[c][0][row];
      differs |= fabsf(space->to_srgb[row][c] - (float)(row == c)) > 0.002F;
    }
  }
  return differs;
}

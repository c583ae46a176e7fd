#include "focus.h"

#include <string.h>

uint8_t *ew_focus_reduce(EwJob *job, const uint8_t *focus, const EwcvtImage *image,
                         const EwLevel *level) {
  uint8_t *reduced = EW_NEW(job, uint8_t, ew_level_size(level)), *out = reduced;
  for (int y = 0; y < level->height; y++) {
    size_t row = (size_t)EW_MIN(y * level->factor + level->factor / 2, image->height - 1);
    for (int x = 0; x < level->width; x++)
      *out++ = focus[row * image->width +
                     EW_MIN(x * level->factor + level->factor / 2, image->width - 1)];
  }
  return reduced;
}

void ew_focus_apply(EwJob *job, const uint8_t *focus, EwLevel *level, EwSample *sample) {
  const size_t size = ew_level_size(level);
  if (!level->density)
    level->density = memset(EW_NEW(job, uint8_t, size), EW_DENSITY_UNIT, size);
  for (size_t i = 0; i < size; i++)
    level->density[i] = (uint8_t)((float)level->density[i] * ew_focus_gain(focus[i]));

  /* However small the focus is, it gets some three votes on the palette for each one outside. */
  double total = 0, inside = 0;
  for (int i = 0; i < sample->points.width; i++) {
    total += sample->weights[i];
    inside += (double)sample->weights[i] * focus[sample->positions[i]] / 255;
  }
  float boost = (float)EW_CLAMP(3 * (total - inside) / (inside + 1e-3 * total), 8, 200);
  for (int i = 0; i < sample->points.width; i++)
    sample->weights[i] *= 1 + boost * (float)focus[sample->positions[i]] / 255;
}

#ifndef EWCVT_PRESETS_H
#define EWCVT_PRESETS_H

#include "options.h"

typedef struct {
  Tool tool;
  const char *label; /* to be translated; NULL ends a list */
  const char *words; /* with widths for a picture 1,000 pixels long */
} Preset;

const Preset *presets_of(Tool tool);
/* Scales the widths to a picture whose longer side is `length`. */
Settings preset_settings(const Preset *preset, int length);

#endif

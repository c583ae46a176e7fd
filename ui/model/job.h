/* From a picture and settings to labels and colours: what the procedures, the preview, the GEGL
 * operations and the benchmark all run. */
#ifndef EWCVT_MODEL_JOB_H
#define EWCVT_MODEL_JOB_H

#include "options.h"

typedef struct {
  EwcvtImage image; /* its mask is the result's opacity */
  gboolean gray;
  const guint8 *marks; /* the selection or channel that `focus` or `start` asks for */
} Picture;

typedef struct {
  EwcvtResult regions;     /* clusters or cells */
  EwcvtResult mosaic;      /* cells painted with a palette, if one is needed */
                           /* Planes of the picture's size, if they were asked for. */
  guint8 *blended;         /* antialiased RGB */
  guint8 *lines, *numbers; /* coverage */
  size_t unnumbered;       /* regions too small for a number */
} Outcome;

/* Whether the settings take the selection as an input, and so process the whole drawable. */
gboolean settings_read_selection(const Settings *settings);

/* Refuses combinations of options that are each valid alone. */
gboolean settings_check(const Settings *settings, GError **error);

/* A palette must be a list of colours by now, not a name. */
gboolean job_run(const EwcvtHost *host, const Picture *picture, const Settings *settings,
                 Outcome *outcome, GError **error);
void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* The result whose colours are shown. */
static inline const EwcvtResult *outcome_painted(const Outcome *outcome) {
  return outcome->mosaic.label_count ? &outcome->mosaic : &outcome->regions;
}

/* Superpixels have none unless they make a mosaic. */
static inline gboolean outcome_has_palette(const Outcome *outcome, Tool tool) {
  return tool != TOOL_SUPERPIXELS || outcome->mosaic.label_count;
}

#endif

/* A tool's dialog. It gets its pixels from the caller, and never edits the image. */
#ifndef EWCVT_DIALOG_H
#define EWCVT_DIALOG_H

#include "model/job.h"

typedef struct {
  const EwcvtHost *host; /* for the main thread */
  /* Whether prepare() would leave the last picture in place. */
  gboolean (*holds)(void *data, const Settings *settings);
  /* Makes the settings ready for job_run(), and returns their picture. On failure the last picture
   * stays. */
  const Picture *(*prepare)(void *data, Settings *settings, GError **error);
  /* From the picture's codes to sRGB. */
  void (*to_display)(void *data, EwcvtColor *colors, size_t count);
  void *data;
  GStrv channels, palettes;
  gboolean named_arguments; /* how this GIMP's scripts pass options */
} DialogSupply;

/* Returns whether the user confirmed the settings. */
gboolean dialog_run(const DialogSupply *supply, Settings *settings);

#endif

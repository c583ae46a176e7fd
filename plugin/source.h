/* Reading a drawable into a picture for the core. The drawable is never changed. */
#ifndef EWCVT_SOURCE_H
#define EWCVT_SOURCE_H

#include "encoding.h"
#include "ui/model/job.h"

/* Rows that travel between GIMP and the plug-in at a time: one row of tiles. */
enum { STRIP_ROWS = 128 };

typedef struct {
  Handle image, drawable;
  int width, height, offset_x, offset_y; /* the drawable's */
  GeglRectangle area;                    /* the part of it that the picture holds */
  Encoding encoding;
  GimpColorProfile *profile; /* NULL if the codes are sRGB's */
  EwcvtSpace space;

  Picture picture;
  guint8 *rgb, *opacity, *marks;
  float *fine_opacity; /* of a deep drawable with soft alpha */
  /* Of a deep drawable with few colours: from packed codes to their three stored floats. */
  GHashTable *exact_colors;
} Source;

/* Reads what the settings need: the pixels in the selection, or all of them and some marks. */
Source *source_read(const EwcvtHost *host, Handle image, Handle drawable, const Settings *settings,
                    GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* Whether what was read for one set of settings also serves the other. */
gboolean source_serves(const Settings *read_for, const Settings *wanted);

static inline gpointer color_key(const guint8 *rgb) {
  return GUINT_TO_POINTER((guint)rgb[0] << 16 | (guint)rgb[1] << 8 | rgb[2]); /* NOLINT */
}

#endif

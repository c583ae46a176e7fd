/* Text on a plane of coverage. */
#ifndef EWCVT_LETTERING_H
#define EWCVT_LETTERING_H

#include <pango/pangocairo.h>

typedef struct {
  int width, height;
  guint8 *coverage;
  PangoLayout *layout;
  GHashTable *stamps; /* each text is rendered once for each size */
} Lettering;

Lettering *lettering_new(int width, int height, GError **error);
void lettering_free(Lettering *lettering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lettering, lettering_free)

/* The box of the text's ink, at a font size in pixels. */
void lettering_measure(Lettering *lettering, const char *text, int size, int *width, int *height);
/* Draws it with that box's top left corner at (x, y). */
void lettering_draw(Lettering *lettering, const char *text, int size, int x, int y);

#endif

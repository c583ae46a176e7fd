/* Making new layers for an image. They are filled while they are not yet part of it, so that a
 * failure or a kill leaves no trace, and locks on their future parents do not matter. */
#ifndef EWCVT_CANVAS_H
#define EWCVT_CANVAS_H

#include "source.h"

typedef struct {
  const EwcvtHost *host;
  const Source *source;
  Handle image;
  int offset_x, offset_y; /* of a layer that covers the source */
  GimpImageBaseType type;
  /* An indexed image's colours, with those that are still to be appended. */
  EwcvtColor colormap[EWCVT_MAX_COLORS];
  int colormap_size;
  GArray *items; /* every Handle made so far */
} Canvas;

/* What goes on a layer. */
typedef struct Paint Paint;
struct Paint {
  const char *name;
  const EwcvtMap *map; /* NULL for the first colour everywhere */
  const EwcvtColor *colors;
  uint32_t color_count;
  gboolean raw_labels; /* store the label numbers themselves; colours are not used */
  const guint8 *rgb;   /* if set, a colour for each pixel, in place of the map's */
  /* If set, writes how much of each pixel of row y is covered. Called from several threads. */
  void (*cover)(const Paint *paint, int y, int width, guint8 *coverage);
  const void *data;
  const GeglRectangle *bounds; /* in the image; NULL to lie over the source, with its opacity */
};

void canvas_init(Canvas *canvas, const EwcvtHost *host, const Source *source, Handle image);
/* Deletes the items that never became part of the image, if it `failed`. */
void canvas_clear(Canvas *canvas, gboolean failed);

/* Words GIMP's last refusal as an error, and returns FALSE. */
gboolean fail_in_gimp(GError **error);
/* Notes an item that GIMP was asked to make, and fails if there is none. */
gboolean canvas_adopt(Canvas *canvas, Handle item, GError **error);
gboolean canvas_paint(Canvas *canvas, const Paint *paint, Handle *layer, GError **error);

/* A `cover` for a plane of coverage in `data`. */
void cover_from_plane(const Paint *paint, int y, int width, guint8 *coverage);

#endif

/* The regions' outlines as GIMP paths. */
#ifndef EWCVT_PATHS_H
#define EWCVT_PATHS_H

#include "canvas.h"

/* Appends paths that are not yet in the image: one for each colour, or one for all. */
gboolean paths_make(Canvas *canvas, const EwcvtResult *result, gboolean by_color, GArray *paths,
                    GError **error);

#endif

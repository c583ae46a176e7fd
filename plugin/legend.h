/* The key to a paint-by-numbers sheet. */
#ifndef EWCVT_LEGEND_H
#define EWCVT_LEGEND_H

#include "canvas.h"

/* Makes a layer that lies just below the image's canvas, and tells how tall it is. */
gboolean legend_make(Canvas *canvas, const EwcvtResult *result, const EwcvtColor *swatches,
                     EwcvtColor ink, Handle *layer, int *height, GError **error);

#endif

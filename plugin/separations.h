/* A layer for each ink. */
#ifndef EWCVT_SEPARATIONS_H
#define EWCVT_SEPARATIONS_H

#include "canvas.h"

/* Appends layers from the lightest to the darkest. Each spreads `trap` pixels beneath the darker
 * ones, or EWCVT_EVERYWHERE. */
gboolean separations_make(Canvas *canvas, const EwcvtResult *result, int trap, GArray *layers,
                          GError **error);

#endif

/* Paint by numbers: each region's colour number at its roomiest point. */
#ifndef EWCVT_NUMBERS_H
#define EWCVT_NUMBERS_H

#include "job.h"

/* Sets the outcome's `numbers` and `unnumbered`. Numbers keep `margin` pixels from any edge. */
gboolean numbers_draw(const EwcvtHost *host, Outcome *outcome, double margin, GError **error);

#endif

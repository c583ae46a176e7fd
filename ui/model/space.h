/* Describing a colour space to the core by measuring it. */
#ifndef EWCVT_SPACE_H
#define EWCVT_SPACE_H

#include "core/ewcvt.h"

#include <glib.h>

/* The colours to measure: each channel's 256 codes alone. A grey space reads only the first. */
void space_ramps(gboolean gray, EwcvtColor ramps[3][256]);

/* Takes the ramps as linear sRGB: their tops are the primaries, and the way up is the curve. That
 * is exact for matrix profiles, and close for those made of tables. Returns FALSE for sRGB itself.
 */
gboolean space_from_ramps(gboolean gray, float light[3][256][3], EwcvtSpace *space);

#endif

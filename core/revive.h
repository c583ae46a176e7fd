/* Bringing back the colours that smoothing has left without a pixel. */
#ifndef EWCVT_REVIVE_H
#define EWCVT_REVIVE_H

#include "regions.h"

/* Gives each unused label in [first, count) the region that gains most from a colour of its own,
 * and its mean as generator. No outline is added. Returns whether there were regions enough. */
bool ew_revive_colors(EwJob *job, EwRegions *regions, const EwLevel *level,
                      EwGenerators *generators, int first, int count);

#endif

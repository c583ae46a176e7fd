/* From a coarse level's labels to the picture's size. */
#ifndef EWCVT_ENLARGE_H
#define EWCVT_ENLARGE_H

#include "level.h"

/* Traces the outlines of `coarse`, a map of the level, smooths them and fills them in at the
 * picture's size, so that the cost follows the outline's length and no block shows. `colors` are
 * the labels' features. Frees `coarse`. Slivers may come loose at sharp tips and along the mask. */
EwcvtMap ew_enlarge(EwJob *job, EwcvtMap *coarse, const EwLevel *level, const EwFeature *colors,
                    const EwcvtImage *image);

#endif

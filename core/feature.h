/* What Segment compares pixels by. */
#ifndef EWCVT_FEATURES_H
#define EWCVT_FEATURES_H

#include "level.h"

/* The picture's features at full size. `*unit` is the number of feature steps from 0 to 1. */
EwLevel ew_features_load(EwJob *job, const EwcvtImage *image, const EwcvtSegment *settings,
                         const EwMetric *metric, double *unit);

#endif

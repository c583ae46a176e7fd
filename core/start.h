/* Segment's initial clusters. */
#ifndef EWCVT_START_H
#define EWCVT_START_H

#include "sweep.h"

/* Sets the sweep's labels and its number of clusters: as many as were asked for, or as the picture
 * has features. The CVT start is that of a sample, for the caller to refine. */
void ew_start_clusters(EwJob *job, const EwcvtImage *image, const EwcvtSegment *settings,
                       EwSweep *sweep);

#endif

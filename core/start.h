/* Segment's initial clusters. */
#ifndef EWCVT_START_H
#define EWCVT_START_H

#include "sweep.h"

/* Sets the sweep's number of clusters: as many as were asked for, or as the picture has features.
 * The circle and selection starts set its labels, the others its generators. The CVT start is that
 * of a sample, for the caller to refine. */
void ew_start_clusters(EwJob *job, const EwcvtImage *image, const EwcvtSegment *settings,
                       EwSweep *sweep);

#endif

/* Making every shape wide enough for a knife or brush. */
#ifndef EWCVT_WIDTH_H
#define EWCVT_WIDTH_H

#include "level.h"

/* Changes the labels so that a disk 2 * radius + 1 pixels across can reach all of each region but
 * its corners: slivers go to their neighbours, and necks are widened. */
void ew_enforce_width(EwJob *job, const EwLevel *level, uint8_t *labels, int radius);

#endif

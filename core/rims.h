/* Removing the mid-tone rims that soft edges leave between a dark and a light region. */
#ifndef EWCVT_RIMS_H
#define EWCVT_RIMS_H

#include "sweep.h"

/* Shares out each strip up to `max_width` across whose colour lies between those on its two sides.
 * Its pixels lose their density, so that a later sweep smooths the edge without bringing it back.
 */
void ew_remove_rims(EwJob *job, EwSweep *sweep, int max_width);

#endif

/* Handing a finished map to the caller. */
#ifndef EWCVT_RESULT_H
#define EWCVT_RESULT_H

#include "color.h"

/* Areas by label. The caller frees them. */
uint32_t *ew_label_areas(EwJob *job, const EwcvtMap *map, uint32_t label_count);

/* Sets the result's areas, and its colours to the mean codes under each label. */
void ew_result_measure(EwJob *job, EwcvtResult *result, const EwcvtImage *image);

/* Drops the labels from `kept` on that no pixel has, and numbers the rest from dark to light, as
 * `metric` sees them. For up to EWCVT_MAX_COLORS labels. */
void ew_result_sort(EwJob *job, EwcvtResult *result, const EwMetric *metric, uint32_t kept);

/* Moves each colour that repeats an earlier one to the nearest free codes. Equal colours would
 * merge regions, and GIMP collapses equal colormap entries. The first `fixed` never move. */
void ew_make_distinct(EwcvtColor *colors, int count, int fixed);

/* Lets the result's blocks outlive the job, and stores it in `out`. */
void ew_result_deliver(EwJob *job, const EwcvtResult *result, EwcvtResult *out);

#endif

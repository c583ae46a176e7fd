#ifndef EWCVT_REPORT_H
#define EWCVT_REPORT_H

#include "job.h"

/* The outcome's figures as one line of JSON. `saved_palette` may be NULL. */
char *report_format(const Outcome *outcome, const Settings *settings, const char *saved_palette);

/* The share of the labelled pixels that has label k. */
double result_coverage(const EwcvtResult *result, uint32_t k);

#endif

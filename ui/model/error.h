#ifndef EWCVT_ERROR_H
#define EWCVT_ERROR_H

#include "core/ewcvt.h"
#include "i18n.h"

#define PROBLEM g_quark_from_static_string("ewcvt-problem")

typedef enum {
  PROBLEM_ARGUMENT, /* the call itself is wrong */
  PROBLEM_FAILED,
  PROBLEM_CANCELLED,
} Problem;

/* Sets `error` and returns FALSE. */
gboolean fail(GError **error, Problem problem, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Returns whether the status is EWCVT_OK, and words any other as an error. */
gboolean check_status(EwcvtStatus status, GError **error);

#endif

#include "error.h"

gboolean fail(GError **error, Problem problem, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  /* Messages quote users' bytes, and GIMP drops a message that is not UTF-8. */
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  g_set_error_literal(error, PROBLEM, (int)problem, valid);
  return FALSE;
}

gboolean check_status(EwcvtStatus status, GError **error) {
  switch (status) {
  case EWCVT_OK:
    return TRUE;
  case EWCVT_ABORTED:
    return fail(error, PROBLEM_CANCELLED, _("Cancelled."));
  case EWCVT_NO_MEMORY:
    return fail(error, PROBLEM_FAILED, _("There is not enough memory for a picture of this size."));
  case EWCVT_TOO_LARGE:
    return fail(error, PROBLEM_FAILED,
                _("The picture is too large: the limit is %d megapixels, and %d pixels a side."),
                EWCVT_MAX_PIXELS / 1000000, EWCVT_MAX_SIDE);
  case EWCVT_EMPTY:
    return fail(error, PROBLEM_FAILED,
                _("There is nothing to work on: the layer is empty, or fully transparent inside "
                  "the selection."));
  default:
    return fail(error, PROBLEM_ARGUMENT, _("The settings are out of range."));
  }
}

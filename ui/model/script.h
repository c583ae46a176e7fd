#ifndef EWCVT_SCRIPT_H
#define EWCVT_SCRIPT_H

#include "options.h"

/* The Script-Fu call for these settings, on variables `image` and `drawable`: with an options
 * string for GIMP 2.10, or with named arguments for GIMP 3. */
char *script_format(const Settings *settings, gboolean named_arguments);

#endif

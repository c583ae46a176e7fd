/* Options as typed GObject values, for GIMP 3's arguments and GEGL's properties. */
#ifndef EWCVT_PROPERTIES_H
#define EWCVT_PROPERTIES_H

#include "options.h"

#include <glib-object.h>

/* The least value of a number, which is EWCVT_AUTO if it takes auto. */
static inline double option_lowest(const Option *option) {
  return option->has_auto ? EWCVT_AUTO : option->min;
}

/* The option's help, with what its type does not tell. */
char *property_help(const Option *option);

/* Takes a number, a boolean, an enum or a string, and checks it as a word would be. */
gboolean option_take_value(const Option *option, const GValue *value, Settings *settings,
                           GError **error);

#endif

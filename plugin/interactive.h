/* What the dialog needs from GIMP: pixels, names and a place for its settings. */
#ifndef EWCVT_INTERACTIVE_H
#define EWCVT_INTERACTIVE_H

#include "source.h"

/* Those that the dialog was last confirmed with, or the defaults. */
Settings last_settings(Tool tool);

/* Runs the dialog, and fails unless the user confirms it. */
gboolean ask_user(const EwcvtHost *host, Handle image, Handle drawable, Settings *settings,
                  GError **error);

#endif

/* GIMP's named palettes. */
#ifndef EWCVT_PALETTES_H
#define EWCVT_PALETTES_H

#include "ui/model/options.h"

/* Replaces a palette's name in the settings by the list of its colours. */
gboolean palette_resolve(Settings *settings, GError **error);

/* Stores a new palette, and returns its name: GIMP adds a number to one that is taken. */
char *palette_save(const char *name, const EwcvtResult *result, GError **error);

#endif

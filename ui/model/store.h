/* The dialogs' last settings on disk: a key file with a format version and a key per option. */
#ifndef EWCVT_STORE_H
#define EWCVT_STORE_H

#include "options.h"

/* A missing file changes nothing. Nor does a damaged one, which fails. */
gboolean store_load(const char *path, Settings *settings, GError **error);
gboolean store_save(const char *path, const Settings *settings, GError **error);

#endif

/* From an outcome to layers and paths in GIMP. */
#ifndef EWCVT_OUTPUTS_H
#define EWCVT_OUTPUTS_H

#include "source.h"

typedef struct {
  Handle image, layer, boundaries;
  char *report;
} Products;

/* Makes everything first, then adds it to the source's image in one undo step. */
gboolean outputs_make(const EwcvtHost *host, const Source *source, const Settings *settings,
                      const Outcome *outcome, Products *products, GError **error);

#endif

/* The result's colours with their coverage. In Posterize, a click locks or changes one. */
#ifndef EWCVT_STRIP_H
#define EWCVT_STRIP_H

#include "dialog.h"
#include "toolkit.h"

/* It edits the inks in `settings`, and then calls `changed`. */
GtkWidget *strip_new(Settings *settings, const DialogSupply *supply, void (*changed)(void *data),
                     void *data);
/* `result` may be NULL. */
void strip_show(GtkWidget *widget, const EwcvtResult *result);

#endif

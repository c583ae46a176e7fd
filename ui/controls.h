/* A widget for each option of the table. */
#ifndef EWCVT_CONTROLS_H
#define EWCVT_CONTROLS_H

#include "dialog.h"
#include "toolkit.h"

typedef struct Controls Controls;

/* Appends the controls to a vertical box, with which they are freed. They write to `settings`, and
 * then call `changed`. */
Controls *controls_new(GtkWidget *box, GtkSizeGroup *labels, Settings *settings,
                       const DialogSupply *supply, void (*changed)(void *data), void *data);

/* Shows settings that were changed from outside. */
void controls_refresh(Controls *controls);

#endif

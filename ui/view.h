/* The preview: zoom, pan, and a before/after split. */
#ifndef EWCVT_VIEW_H
#define EWCVT_VIEW_H

#include "dialog.h"
#include "toolkit.h"

typedef struct View View;

/* The view is freed with its widgets. */
View *view_new(const DialogSupply *supply);
GtkWidget *view_area(const View *view);
GtkWidget *view_buttons(const View *view);

/* Both must last until the next call; `outcome` may be NULL. `since` is when the change that led to
 * it was made, for the debug log. */
void view_show(View *view, const Picture *picture, const Outcome *outcome, EwcvtColor ink,
               gint64 since);

#endif

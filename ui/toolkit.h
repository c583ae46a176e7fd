/* The differences between GTK 2 and 3. */
#ifndef EWCVT_TOOLKIT_H
#define EWCVT_TOOLKIT_H

#include "core/ewcvt.h"

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

/* Paints a whole drawing area; the source starts as the theme's text colour. */
typedef void (*DrawFunction)(cairo_t *cairo, int width, int height, void *data);

void toolkit_init(void);
void menu_pop_up(GtkWidget *menu, const GdkEventButton *event);
GtkWidget *drawing_area_new(DrawFunction draw, void *data);
GtkWidget *box_new(GtkOrientation orientation, int spacing);
GtkWidget *slider_new(GtkAdjustment *adjustment);
GtkWidget *left_label_new(const char *mnemonic_text);
/* Wraps the child so that it scrolls vertically when there is no room. */
GtkWidget *scroller_new(GtkWidget *child);

/* Asks for a colour, starting from `color`. Returns whether one was chosen. */
gboolean choose_color(GtkWidget *parent, const char *title, EwcvtColor *color);

static inline void set_source_color(cairo_t *cairo, EwcvtColor color) {
  cairo_set_source_rgb(cairo, color.rgb[0] / 255.0, color.rgb[1] / 255.0, color.rgb[2] / 255.0);
}

static inline void pack(GtkWidget *box, GtkWidget *child, gboolean expand) {
  gtk_box_pack_start(GTK_BOX(box), child, expand, expand, 0);
}

#endif

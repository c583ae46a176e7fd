#include "toolkit.h"

typedef struct {
  DrawFunction draw;
  void *data;
} Drawing;

#if GTK_MAJOR_VERSION == 2

#define DRAW_SIGNAL "expose-event"

static gboolean on_draw(GtkWidget *area, GdkEventExpose *event, const Drawing *drawing) {
  (void)event;
  GtkAllocation size;
  gtk_widget_get_allocation(area, &size);
  cairo_t *cairo = gdk_cairo_create(gtk_widget_get_window(area));
  gdk_cairo_set_source_color(cairo, &gtk_widget_get_style(area)->fg[GTK_STATE_NORMAL]);
  drawing->draw(cairo, size.width, size.height, drawing->data);
  cairo_destroy(cairo);
  return TRUE;
}

GtkWidget *box_new(GtkOrientation orientation, int spacing) {
  return orientation == GTK_ORIENTATION_VERTICAL ? gtk_vbox_new(FALSE, spacing)
                                                 : gtk_hbox_new(FALSE, spacing);
}

#define SLIDER_TYPE GTK_TYPE_HSCALE

void toolkit_init(void) {
  gimp_ui_init("ewcvt", TRUE);
}

void menu_pop_up(GtkWidget *menu, const GdkEventButton *event) {
  gtk_menu_popup(GTK_MENU(menu), NULL, NULL, NULL, NULL, event->button, event->time);
}

gboolean choose_color(GtkWidget *parent, const char *title, EwcvtColor *color) {
  GtkWidget *dialog = gtk_color_selection_dialog_new(title);
  GtkColorSelection *selection = GTK_COLOR_SELECTION(
      gtk_color_selection_dialog_get_color_selection(GTK_COLOR_SELECTION_DIALOG(dialog)));
  GdkColor value = {0, (guint16)(color->rgb[0] * 257), (guint16)(color->rgb[1] * 257),
                    (guint16)(color->rgb[2] * 257)};
  gtk_color_selection_set_current_color(selection, &value);
  gtk_window_set_transient_for(GTK_WINDOW(dialog), GTK_WINDOW(gtk_widget_get_toplevel(parent)));
  gboolean chosen = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK;
  gtk_color_selection_get_current_color(selection, &value);
  gtk_widget_destroy(dialog);
  *color = (EwcvtColor){{(guint8)((value.red + 128) / 257), (guint8)((value.green + 128) / 257),
                         (guint8)((value.blue + 128) / 257)}};
  return chosen;
}

#else

#define DRAW_SIGNAL "draw"

static gboolean on_draw(GtkWidget *area, cairo_t *cairo, const Drawing *drawing) {
  GdkRGBA text;
  gtk_style_context_get_color(gtk_widget_get_style_context(area), gtk_widget_get_state_flags(area),
                              &text);
  gdk_cairo_set_source_rgba(cairo, &text);
  drawing->draw(cairo, gtk_widget_get_allocated_width(area), gtk_widget_get_allocated_height(area),
                drawing->data);
  return TRUE;
}

GtkWidget *box_new(GtkOrientation orientation, int spacing) {
  return gtk_box_new(orientation, spacing);
}

#define SLIDER_TYPE GTK_TYPE_SCALE

void toolkit_init(void) {
  gimp_ui_init("ewcvt");
}

void menu_pop_up(GtkWidget *menu, const GdkEventButton *event) {
  gtk_menu_popup_at_pointer(GTK_MENU(menu), (const GdkEvent *)event);
}

gboolean choose_color(GtkWidget *parent, const char *title, EwcvtColor *color) {
  GtkWidget *dialog =
      gtk_color_chooser_dialog_new(title, GTK_WINDOW(gtk_widget_get_toplevel(parent)));
  GdkRGBA value = {color->rgb[0] / 255.0, color->rgb[1] / 255.0, color->rgb[2] / 255.0, 1};
  g_object_set(dialog, "use-alpha", FALSE, "show-editor", TRUE, "rgba", &value, NULL);
  gboolean chosen = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK;
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(dialog), &value);
  gtk_widget_destroy(dialog);
  *color = (EwcvtColor){{(guint8)(value.red * 255 + 0.5), (guint8)(value.green * 255 + 0.5),
                         (guint8)(value.blue * 255 + 0.5)}};
  return chosen;
}

#endif

GtkWidget *drawing_area_new(DrawFunction draw, void *data) {
  GtkWidget *area = gtk_drawing_area_new();
  Drawing *drawing = g_memdup2(&(Drawing){draw, data}, sizeof *drawing);
  g_object_set_data_full(G_OBJECT(area), "drawing", drawing, g_free);
  g_signal_connect(area, DRAW_SIGNAL, G_CALLBACK(on_draw), drawing);
  return area;
}

GtkWidget *slider_new(GtkAdjustment *adjustment) {
  return g_object_new(SLIDER_TYPE, "adjustment", adjustment, "draw-value", FALSE, "can-focus",
                      FALSE, NULL);
}

GtkWidget *left_label_new(const char *mnemonic_text) {
  return g_object_new(GTK_TYPE_LABEL, "label", mnemonic_text, "use-underline", TRUE, "xalign", 0.0,
                      NULL);
}

GtkWidget *scroller_new(GtkWidget *child) {
  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "shadow-type", GTK_SHADOW_NONE, "child", child, NULL);
  GtkWidget *scroller = gtk_scrolled_window_new(NULL, NULL);
  gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scroller), GTK_POLICY_NEVER,
                                 GTK_POLICY_AUTOMATIC);
  gtk_container_add(GTK_CONTAINER(scroller), viewport);
  return scroller;
}

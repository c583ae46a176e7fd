#include "strip.h"

#include "model/i18n.h"
#include "model/report.h"
#include "model/words.h"

typedef struct {
  Settings *settings;
  const DialogSupply *supply;
  void (*changed)(void *data);
  void *data;
  GtkWidget *area, *menu, *lock_item;
  ColorList colors;
  EwcvtColor shown[EWCVT_MAX_COLORS];
  double coverage[EWCVT_MAX_COLORS];
  EwcvtColor clicked;
} Strip;

static ColorList locked_colors(const Strip *strip) {
  ColorList locked = {0};
  if (!*strip->settings->palette)
    color_list_parse(strip->settings->lock, &locked);
  return locked;
}

static void draw_padlock(cairo_t *cairo, double x, double y) {
  cairo_rectangle(cairo, x, y + 4, 8, 6);
  cairo_fill(cairo);
  cairo_arc(cairo, x + 4, y + 4, 2.6, G_PI, 2 * G_PI);
  cairo_set_line_width(cairo, 1.4);
  cairo_stroke(cairo);
}

static void draw(cairo_t *cairo, int width, int height, void *data) {
  const Strip *strip = data;
  const ColorList locked = locked_colors(strip);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(strip->area, NULL);
  cairo_paint_with_alpha(cairo, strip->colors.count ? 0.4 : 0);
  for (int k = 0; k < strip->colors.count; k++) {
    int left = 1 + (width - 2) * k / strip->colors.count,
        room = 1 + (width - 2) * (k + 1) / strip->colors.count - left;
    const guint8 *rgb = strip->shown[k].rgb;
    set_source_color(cairo, strip->shown[k]);
    cairo_rectangle(cairo, left, 1, room, height - 2);
    cairo_fill(cairo);
    double contrast = 3 * rgb[0] + 6 * rgb[1] + rgb[2] < 1300;
    cairo_set_source_rgb(cairo, contrast, contrast, contrast);
    g_autofree char *percent =
        g_strdup_printf(strip->coverage[k] < 0.01 ? "%.1f%%" : "%.0f%%", 100 * strip->coverage[k]);
    int text_width, text_height;
    pango_layout_set_text(layout, percent, -1);
    pango_layout_get_pixel_size(layout, &text_width, &text_height);
    cairo_move_to(cairo, left + (room - text_width) / 2.0, height - text_height - 3);
    if (room > 2 * text_height)
      pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
    if (color_list_find(&locked, strip->colors.colors[k]) >= 0)
      draw_padlock(cairo, left + room / 2.0 - 4, 3);
  }
}

static int swatch_at(const Strip *strip, double x) {
  GtkAllocation size;
  gtk_widget_get_allocation(strip->area, &size);
  return CLAMP((int)(x * strip->colors.count / size.width), 0, strip->colors.count - 1);
}

/* Replaces the clicked colour, adds it if it was not listed, or with NULL takes it out. */
static void replace_clicked(Strip *strip, const EwcvtColor *color) {
  const gboolean only = *strip->settings->palette != 0;
  ColorList list = only ? strip->colors : locked_colors(strip);
  int k = color_list_find(&list, strip->clicked);
  if (k < 0 && color && list.count < EWCVT_MAX_COLORS)
    k = list.count++;
  if (k >= 0)
    list.colors[k] = color ? *color : list.colors[--list.count];
  g_autofree char *text = color_list_format(list.colors, list.count);
  g_strlcpy(only ? strip->settings->palette : strip->settings->lock, text, TEXT_SIZE);
  strip->changed(strip->data);
}

static void toggle_lock(Strip *strip) {
  const ColorList locked = locked_colors(strip);
  replace_clicked(strip, color_list_find(&locked, strip->clicked) < 0 ? &strip->clicked : NULL);
}

static void change_color(Strip *strip) {
  EwcvtColor color = strip->clicked;
  if (choose_color(strip->area, _("Change a Color"), &color))
    replace_clicked(strip, &color);
}

static gboolean on_press(GtkWidget *area, GdkEventButton *event, Strip *strip) {
  (void)area;
  if (!strip->colors.count || event->type != GDK_BUTTON_PRESS)
    return FALSE;
  const ColorList locked = locked_colors(strip);
  strip->clicked = strip->colors.colors[swatch_at(strip, event->x)];
  gtk_menu_item_set_label(GTK_MENU_ITEM(strip->lock_item),
                          color_list_find(&locked, strip->clicked) < 0 ? _("_Lock") : _("Un_lock"));
  gtk_widget_set_sensitive(strip->lock_item, !*strip->settings->palette);
  menu_pop_up(strip->menu, event);
  return TRUE;
}

static gboolean on_tooltip(GtkWidget *area, int x, int y, gboolean keyboard, GtkTooltip *tooltip,
                           const Strip *strip) {
  (void)area, (void)y, (void)keyboard;
  if (!strip->colors.count)
    return FALSE;
  int k = swatch_at(strip, x);
  g_autofree char *name = color_name(strip->colors.colors, (uint32_t)k);
  g_autofree char *text = g_strdup_printf("%s: %.1f%%%s", name, 100 * strip->coverage[k],
                                          strip->menu ? _("\nClick to lock or change it") : "");
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static GtkWidget *add_item(Strip *strip, const char *label, void (*action)(Strip *)) {
  GtkWidget *item = gtk_menu_item_new_with_mnemonic(label);
  g_signal_connect_swapped(item, "activate", G_CALLBACK(action), strip);
  gtk_menu_shell_append(GTK_MENU_SHELL(strip->menu), item);
  gtk_widget_show(item);
  return item;
}

GtkWidget *strip_new(Settings *settings, const DialogSupply *supply, void (*changed)(void *data),
                     void *data) {
  Strip *strip = g_memdup2(&(Strip){settings, supply, changed, .data = data}, sizeof(Strip));
  strip->area = drawing_area_new(draw, strip);
  g_object_set_data_full(G_OBJECT(strip->area), "strip", strip, g_free);
  g_object_set(strip->area, "height-request", 36, "has-tooltip", TRUE, "events",
               GDK_BUTTON_PRESS_MASK, NULL);
  g_signal_connect(strip->area, "query-tooltip", G_CALLBACK(on_tooltip), strip);
  if (option_find(settings->tool, "lock")) {
    strip->menu = gtk_menu_new();
    gtk_menu_attach_to_widget(GTK_MENU(strip->menu), strip->area, NULL);
    strip->lock_item = add_item(strip, _("_Lock"), toggle_lock);
    add_item(strip, _("_Change..."), change_color);
    g_signal_connect(strip->area, "button-press-event", G_CALLBACK(on_press), strip);
  }
  return strip->area;
}

void strip_show(GtkWidget *widget, const EwcvtResult *result) {
  Strip *strip = g_object_get_data(G_OBJECT(widget), "strip");
  strip->colors.count = result ? (int)result->label_count : 0;
  for (int k = 0; k < strip->colors.count; k++) {
    strip->shown[k] = strip->colors.colors[k] = result->colors[k];
    strip->coverage[k] = result_coverage(result, (uint32_t)k);
  }
  if (result)
    strip->supply->to_display(strip->supply->data, strip->shown, result->label_count);
  gtk_widget_queue_draw(widget);
}

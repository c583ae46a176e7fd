#include "view.h"

#include "model/i18n.h"
#include "model/scene.h"

#include <math.h>

static const double MAX_ZOOM = 16, ZOOM_STEP = G_SQRT2;

struct View {
  const DialogSupply *supply;
  GtkWidget *area, *buttons, *zoom_label, *split;
  Scene scene;
  gboolean fitted;           /* the zoom follows the window */
  double center_x, center_y; /* the point of the picture in the middle */
  double divider;            /* across the view, from 0 to 1 */
  double drag_x, drag_y;
  gboolean drags_divider;
  gint64 since;
};

static gboolean is_split(const View *view) {
  return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(view->split));
}

static double clamp_center(double center, int picture, double visible) {
  return visible >= picture ? picture / 2.0 : CLAMP(center, visible / 2, picture - visible / 2);
}

/* Keeps the picture in sight, and works out where it lies. */
static void place(View *view) {
  if (!view->scene.picture)
    return;
  const EwcvtImage *image = &view->scene.picture->image;
  GtkAllocation size;
  gtk_widget_get_allocation(view->area, &size);
  double fit =
      MIN(MIN((double)size.width / image->width, (double)size.height / image->height), MAX_ZOOM);
  double zoom = view->scene.zoom =
      view->fitted ? fit : CLAMP(view->scene.zoom, MIN(fit, 1), MAX_ZOOM);
  view->center_x = clamp_center(view->center_x, image->width, size.width / zoom);
  view->center_y = clamp_center(view->center_y, image->height, size.height / zoom);
  view->scene.left = round(view->center_x * zoom - size.width / 2.0) / zoom;
  view->scene.top = round(view->center_y * zoom - size.height / 2.0) / zoom;
  g_autofree char *percent = g_strdup_printf("%.0f%%", 100 * zoom);
  if (strcmp(percent, gtk_label_get_text(GTK_LABEL(view->zoom_label))) != 0)
    gtk_label_set_text(GTK_LABEL(view->zoom_label), percent);
  gtk_widget_queue_draw(view->area);
}

/* Paints the part of the picture between two columns of the view. */
static void paint_part(const View *view, cairo_t *cairo, Scene scene, int from, int to,
                       int view_height) {
  const EwcvtImage *image = &scene.picture->image;
  int x = (int)MAX(from, round(-scene.left * scene.zoom)),
      y = (int)MAX(0, round(-scene.top * scene.zoom));
  int width = (int)MIN(to, ceil((image->width - scene.left) * scene.zoom - 0.01)) - x;
  int height = (int)MIN(view_height, ceil((image->height - scene.top) * scene.zoom - 0.01)) - y;
  if (width < 1 || height < 1)
    return;
  scene.left += x / scene.zoom;
  scene.top += y / scene.zoom;
  const size_t count = (size_t)width * (size_t)height;
  g_autofree EwcvtColor *pixels = g_new(EwcvtColor, count);
  scene_render(view->supply->host, &scene, width, height, pixels);
  view->supply->to_display(view->supply->data, pixels, count);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  guint32 *words = (guint32 *)cairo_image_surface_get_data(surface);
  for (size_t i = 0; words && i < count; i++)
    words[i] = (guint32)pixels[i].rgb[0] << 16 | (guint32)pixels[i].rgb[1] << 8 | pixels[i].rgb[2];
  cairo_surface_mark_dirty(surface);
  cairo_set_source_surface(cairo, surface, x, y);
  cairo_paint(cairo);
  cairo_surface_destroy(surface);
}

static void draw(cairo_t *cairo, int width, int height, void *data) {
  View *view = data;
  cairo_paint_with_alpha(cairo, 0.08);
  if (!view->scene.picture)
    return;
  const int divider = is_split(view) ? (int)(view->divider * width) : 0;
  Scene before = view->scene;
  before.outcome = NULL;
  paint_part(view, cairo, before, 0, divider, height);
  paint_part(view, cairo, view->scene, divider, width, height);
  for (int shade = 0; shade < 2 && is_split(view); shade++) {
    cairo_set_source_rgb(cairo, shade, shade, shade);
    cairo_rectangle(cairo, divider - 2 + shade, 0, 4 - 2 * shade, height);
    cairo_arc(cairo, divider, height / 2.0, 7 - shade, 0, 2 * G_PI);
    cairo_fill(cairo);
  }
  if (view->since && view->scene.outcome) {
    GtkAllocation at;
    gtk_widget_get_allocation(view->area, &at);
    g_debug("preview after %.1f ms, %dx%d at %d,%d",
            (double)(g_get_monotonic_time() - view->since) / 1000, width, height, at.x, at.y);
    view->since = 0;
  }
}

/* The point that is (dx, dy) from the view's middle stays where it is. */
static void zoom_to(View *view, double zoom, double dx, double dy) {
  zoom = MIN(zoom, MAX_ZOOM);
  view->center_x += dx / view->scene.zoom - dx / zoom;
  view->center_y += dy / view->scene.zoom - dy / zoom;
  view->scene.zoom = zoom;
  view->fitted = FALSE;
  place(view);
}

static void zoom_in(View *view) {
  zoom_to(view, view->scene.zoom * ZOOM_STEP, 0, 0);
}

static void zoom_out(View *view) {
  zoom_to(view, view->scene.zoom / ZOOM_STEP, 0, 0);
}

static void zoom_actual(View *view) {
  zoom_to(view, 1, 0, 0);
}

static void zoom_fit(View *view) {
  view->fitted = TRUE;
  place(view);
}

static gboolean on_pointer(GtkWidget *area, GdkEvent *event, View *view) {
  double x, y;
  GtkAllocation size;
  gdk_event_get_coords(event, &x, &y);
  gtk_widget_get_allocation(area, &size);
  if (event->type == GDK_SCROLL && event->scroll.direction <= GDK_SCROLL_DOWN) {
    zoom_to(view,
            view->scene.zoom *
                (event->scroll.direction == GDK_SCROLL_UP ? ZOOM_STEP : 1 / ZOOM_STEP),
            x - size.width / 2.0, y - size.height / 2.0);
  } else if (event->type == GDK_BUTTON_PRESS) {
    view->drags_divider = is_split(view) && fabs(x - view->divider * size.width) < 10;
  } else if (event->type == GDK_MOTION_NOTIFY && view->drags_divider) {
    view->divider = CLAMP(x / size.width, 0, 1);
  } else if (event->type == GDK_MOTION_NOTIFY) {
    view->center_x -= (x - view->drag_x) / view->scene.zoom;
    view->center_y -= (y - view->drag_y) / view->scene.zoom;
  }
  view->drag_x = x;
  view->drag_y = y;
  place(view);
  return TRUE;
}

static GtkWidget *add_button(View *view, GType type, const char *label, const char *tooltip,
                             void (*action)(View *)) {
  GtkWidget *button =
      g_object_new(type, "label", label, "use-underline", TRUE, "tooltip-text", tooltip,
                   "width-request", *label && g_utf8_strlen(label, -1) == 1 ? 30 : -1, NULL);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(action), view);
  pack(view->buttons, button, FALSE);
  return button;
}

View *view_new(const DialogSupply *supply) {
  View *view =
      g_memdup2(&(View){supply, .scene.zoom = 1, .fitted = TRUE, .divider = 0.5}, sizeof(View));
  view->area = drawing_area_new(draw, view);
  g_object_set_data_full(G_OBJECT(view->area), "view", view, g_free);
  gtk_widget_set_size_request(view->area, 320, 200);
  gtk_widget_add_events(view->area,
                        GDK_BUTTON_PRESS_MASK | GDK_BUTTON_MOTION_MASK | GDK_SCROLL_MASK);
  g_object_connect(view->area, "signal::button-press-event", on_pointer, view,
                   "signal::motion-notify-event", on_pointer, view, "signal::scroll-event",
                   on_pointer, view, "swapped-signal::size-allocate", place, view, NULL);

  view->buttons = box_new(GTK_ORIENTATION_HORIZONTAL, 2);
  view->zoom_label = g_object_new(GTK_TYPE_LABEL, "width-chars", 6, NULL);
  add_button(view, GTK_TYPE_BUTTON, "\u2212", _("Zoom out, or scroll over the preview"), zoom_out);
  pack(view->buttons, view->zoom_label, FALSE);
  add_button(view, GTK_TYPE_BUTTON, "+", _("Zoom in; drag the preview to pan"), zoom_in);
  add_button(view, GTK_TYPE_BUTTON, _("Fit"), _("Show the whole picture"), zoom_fit);
  add_button(view, GTK_TYPE_BUTTON, _("_1:1"), _("Show the actual pixels"), zoom_actual);
  view->split = add_button(view, GTK_TYPE_TOGGLE_BUTTON, _("Before _/ after"),
                           _("Show the original left of a divider that can be dragged"), place);
  return view;
}

GtkWidget *view_area(const View *view) {
  return view->area;
}

GtkWidget *view_buttons(const View *view) {
  return view->buttons;
}

void view_show(View *view, const Picture *picture, const Outcome *outcome, EwcvtColor ink,
               gint64 since) {
  view->scene.picture = picture;
  view->scene.outcome = outcome;
  view->scene.ink = ink;
  view->since = since;
  place(view);
}

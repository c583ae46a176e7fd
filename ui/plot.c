#include "plot.h"

#include "model/i18n.h"

enum { SERIES = 3, MARGIN = 6 };

static double energy_at(const EwcvtResult *result, int series, int iteration) {
  const EwcvtEnergy *energy = &result->energies[iteration];
  return (series != 2 ? energy->clustering : 0) + (series != 1 ? energy->edge : 0);
}

/* Returns the text's width. `align` is 0 to start at x, and 1 to end there. */
static int write_text(cairo_t *cairo, PangoLayout *layout, const char *text, double x, double y,
                      double align) {
  int width;
  pango_layout_set_text(layout, text, -1);
  pango_layout_get_pixel_size(layout, &width, NULL);
  cairo_move_to(cairo, x - align * width, y);
  pango_cairo_show_layout(cairo, layout);
  cairo_new_path(cairo);
  return width;
}

static void draw(cairo_t *cairo, int width, int height, void *data) {
  /* Mid-tones, which show on light and dark themes. */
  static const EwcvtColor COLORS[SERIES] = {
      {{0x2e, 0xa0, 0x6a}}, {{0x4a, 0x90, 0xe2}}, {{0xe0, 0x7b, 0x20}}};
  const char *const names[SERIES] = {_("Total"), _("Clustering"), _("Edge")};
  const EwcvtResult *result = data;
  if (!result->energies)
    return;
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cairo);
  PangoFontDescription *font = pango_font_description_from_string("Sans 8");
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
  int line;
  pango_layout_get_pixel_size(layout, NULL, &line);
  const double highest = MAX(energy_at(result, 0, 0), 1e-12), top = 1.5 * line,
               bottom = height - line - 2;
  g_autofree char *most = g_strdup_printf("%.3g", highest),
                  *last = g_strdup_printf(_("iteration %d"), result->iterations);
  const double left = write_text(cairo, layout, most, 0, line, 0) + MARGIN, right = width - MARGIN;
  write_text(cairo, layout, "0", left - MARGIN, bottom - line / 2.0, 1);
  write_text(cairo, layout, last, right, bottom + 2, 1);
  cairo_set_line_width(cairo, 1);
  cairo_move_to(cairo, left + 0.5, top);
  cairo_line_to(cairo, left + 0.5, bottom + 0.5);
  cairo_line_to(cairo, right, bottom + 0.5);
  cairo_stroke(cairo);
  cairo_set_line_width(cairo, 2);
  double key = left;
  for (int series = 0; series < SERIES; series++) {
    set_source_color(cairo, COLORS[series]);
    key += write_text(cairo, layout, names[series], key, 0, 0) + 2 * MARGIN;
    for (int i = 0; i <= result->iterations; i++)
      cairo_line_to(cairo, left + (right - left) * i / MAX(result->iterations, 1),
                    bottom - (bottom - top) * energy_at(result, series, i) / highest);
    cairo_stroke(cairo);
  }
}

GtkWidget *plot_new(const EwcvtResult *result) {
  GtkWidget *area = drawing_area_new(draw, (void *)result);
  gtk_widget_set_size_request(area, -1, 130);
  gtk_widget_set_tooltip_text(area, _("The energies after each iteration"));
  return area;
}

#include "lettering.h"

#include "memory.h"

#include <string.h>

Lettering *lettering_new(int width, int height, GError **error) {
  guint8 *coverage;
  if (!plane_new(&coverage, (size_t)width, (size_t)height, error))
    return NULL;
  Lettering *lettering = g_new(Lettering, 1);
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  *lettering = (Lettering){width, height, memset(coverage, 0, (size_t)width * (size_t)height),
                           pango_layout_new(context),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify)cairo_surface_destroy)};
  g_object_unref(context);
  return lettering;
}

void lettering_free(Lettering *lettering) {
  g_free(lettering->coverage);
  g_object_unref(lettering->layout);
  g_hash_table_unref(lettering->stamps);
  g_free(lettering);
}

static cairo_surface_t *stamp_of(Lettering *lettering, const char *text, int size) {
  g_autofree char *key = g_strdup_printf("%d %s", size, text);
  cairo_surface_t *stamp = g_hash_table_lookup(lettering->stamps, key);
  if (stamp)
    return stamp;
  PangoFontDescription *font = pango_font_description_from_string("Sans");
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
  pango_layout_set_font_description(lettering->layout, font);
  pango_font_description_free(font);
  pango_layout_set_text(lettering->layout, text, -1);
  PangoRectangle ink;
  pango_layout_get_pixel_extents(lettering->layout, &ink, NULL);
  stamp = cairo_image_surface_create(CAIRO_FORMAT_A8, ink.width, ink.height);
  cairo_t *cairo = cairo_create(stamp);
  cairo_move_to(cairo, -ink.x, -ink.y);
  pango_cairo_show_layout(cairo, lettering->layout);
  cairo_destroy(cairo);
  cairo_surface_flush(stamp);
  g_hash_table_insert(lettering->stamps, g_steal_pointer(&key), stamp);
  return stamp;
}

void lettering_measure(Lettering *lettering, const char *text, int size, int *width, int *height) {
  cairo_surface_t *stamp = stamp_of(lettering, text, size);
  *width = cairo_image_surface_get_width(stamp);
  *height = cairo_image_surface_get_height(stamp);
}

/* Copied by hand, since Cairo's surfaces end at 32,767 pixels a side. */
void lettering_draw(Lettering *lettering, const char *text, int size, int x, int y) {
  cairo_surface_t *stamp = stamp_of(lettering, text, size);
  const guint8 *ink = cairo_image_surface_get_data(stamp);
  const int stride = cairo_image_surface_get_stride(stamp);
  const int right = MIN(x + cairo_image_surface_get_width(stamp), lettering->width);
  const int bottom = MIN(y + cairo_image_surface_get_height(stamp), lettering->height);
  for (int row = MAX(y, 0); row < bottom; row++)
    for (int column = MAX(x, 0); column < right; column++) {
      guint8 *pixel = &lettering->coverage[(size_t)row * (size_t)lettering->width + (size_t)column];
      *pixel = MAX(*pixel, ink[(row - y) * stride + column - x]);
    }
}

#include "legend.h"

#include "ui/model/error.h"
#include "ui/model/lettering.h"
#include "ui/model/words.h"

/* Lengths are in units of the text's height. */
static const double ENTRY_WIDTH = 10, ENTRY_HEIGHT = 2.2, SWATCH_WIDTH = 2.4, MARGIN = 0.4;

typedef struct {
  int unit, columns, entry_width, entry_height, margin;
} Grid;

static GeglRectangle swatch_of(const Grid *grid, uint32_t k) {
  return (GeglRectangle){(int)k % grid->columns * grid->entry_width + grid->margin,
                         (int)k / grid->columns * grid->entry_height + grid->margin,
                         (int)(SWATCH_WIDTH * grid->unit), grid->entry_height - grid->margin};
}

/* Label k fills swatch k, but for its frame; the label after the last is the ink. */
static EwcvtMap map_swatches(const Grid *grid, uint32_t count, int width, int height) {
  const int frame = MAX(1, grid->unit / 12);
  EwcvtMap map = {width, height, g_new(size_t, (size_t)height + 1),
                  g_new(EwcvtRun, (size_t)height * (2 * (size_t)grid->columns + 2))};
  size_t runs = 0;
  for (int y = 0; y < height; y++) {
    map.rows[y] = runs;
    map.runs[runs++] = (EwcvtRun){0, count};
    uint32_t first = (uint32_t)(y / grid->entry_height * grid->columns);
    for (uint32_t k = first; k < MIN(first + (uint32_t)grid->columns, count); k++) {
      GeglRectangle swatch = swatch_of(grid, k);
      if (y < swatch.y + frame || y >= swatch.y + swatch.height - frame)
        continue;
      map.runs[runs++] = (EwcvtRun){swatch.x + frame, k};
      map.runs[runs++] = (EwcvtRun){swatch.x + swatch.width - frame, count};
    }
    map.runs[runs++] = (EwcvtRun){width, EWCVT_NONE};
  }
  map.rows[height] = runs;
  return map;
}

gboolean legend_make(Canvas *canvas, const EwcvtResult *result, const EwcvtColor *swatches,
                     EwcvtColor ink, Handle *layer, int *height, GError **error) {
  const uint32_t count = result->label_count;
  const int image_width = gimp_image_get_width(canvas->image), unit = MAX(10, image_width / 64);
  const int entry_width = (int)(ENTRY_WIDTH * unit), width = MAX(image_width, entry_width);
  const Grid grid = {unit, width / entry_width, entry_width, (int)(ENTRY_HEIGHT * unit),
                     (int)(MARGIN * unit)};
  *height = ((int)count + grid.columns - 1) / grid.columns * grid.entry_height + grid.margin;

  g_autoptr(Lettering) lettering = lettering_new(width, *height, error);
  if (!lettering)
    return FALSE;
  EwcvtColor colors[EWCVT_MAX_COLORS + 1];
  for (uint32_t k = 0; k < count; k++) {
    GeglRectangle swatch = swatch_of(&grid, k);
    for (int y = swatch.y; y < swatch.y + swatch.height; y++)
      memset(lettering->coverage + (size_t)y * (size_t)width + swatch.x, 255, (size_t)swatch.width);
    g_autofree char *name = color_name(result->colors, k);
    int text_width, text_height;
    lettering_measure(lettering, name, unit, &text_width, &text_height);
    lettering_draw(lettering, name, unit, swatch.x + swatch.width + grid.margin,
                   swatch.y + (swatch.height - text_height) / 2);
    colors[k] = swatches[k];
  }
  colors[count] = ink;
  EwcvtMap map = map_swatches(&grid, count, width, *height);
  GeglRectangle bounds = {0, gimp_image_get_height(canvas->image), width, *height};
  Paint paint = {_("Legend"),
                 &map,
                 colors,
                 count + 1,
                 .cover = cover_from_plane,
                 .data = lettering->coverage,
                 .bounds = &bounds};
  gboolean done = canvas_paint(canvas, &paint, layer, error);
  g_free(map.rows);
  g_free(map.runs);
  return done;
}

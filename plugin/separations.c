#include "separations.h"

#include "ui/model/words.h"

typedef struct {
  const EwcvtMap *map;
  const guint8 *opacity;
  uint32_t label;
  bool darker[EWCVT_MAX_COLORS];
  int trap;
} Ink;

/* Ink beneath a translucent pixel would show through, so it stays under the opaque ones. */
static void cover_with_ink(const Paint *paint, int y, int width, guint8 *coverage) {
  const Ink *ink = paint->data;
  ewcvt_separate_row(ink->map, y, ink->label, ink->darker, ink->trap, coverage);
  const guint8 *opacity = ink->opacity ? ink->opacity + (size_t)y * (size_t)width : NULL;
  for (int x = 0; x < width; x++)
    coverage[x] =
        coverage[x] > (opacity && opacity[x] < 255 ? EWCVT_INK_BENEATH : EWCVT_INK_NONE) ? 255 : 0;
}

static double lightness(EwcvtColor color) {
  return 0.2126 * code_to_stored(color.rgb[0], TRUE) + 0.7152 * code_to_stored(color.rgb[1], TRUE) +
         0.0722 * code_to_stored(color.rgb[2], TRUE);
}

gboolean separations_make(Canvas *canvas, const EwcvtResult *result, int trap, GArray *layers,
                          GError **error) {
  Ink ink = {&result->map, canvas->source->opacity, .trap = trap};
  double light[EWCVT_MAX_COLORS] = {0};
  for (uint32_t k = 0; k < result->label_count; k++) {
    ink.darker[k] = true;
    light[k] = lightness(result->colors[k]);
  }
  for (uint32_t made = 0; made < result->label_count; made++) {
    ink.label = EWCVT_NONE;
    for (uint32_t k = 0; k < result->label_count; k++)
      if (ink.darker[k] && (ink.label == EWCVT_NONE || light[k] >= light[ink.label]))
        ink.label = k;
    ink.darker[ink.label] = false;
    if (!result->areas[ink.label])
      continue;
    g_autofree char *name = color_name(result->colors, ink.label);
    Paint paint = {name, .colors = &result->colors[ink.label], .color_count = 1,
                   .cover = cover_with_ink, .data = &ink};
    Handle layer;
    if (!canvas_paint(canvas, &paint, &layer, error))
      return FALSE;
    g_array_append_val(layers, layer);
  }
  return TRUE;
}

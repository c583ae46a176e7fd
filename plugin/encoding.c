#include "encoding.h"

#include "ui/model/space.h"

const Babl *encoding_with_type(const Encoding *encoding, const char *type) {
  const char *name = babl_format_get_encoding(encoding->format);
  g_autofree char *renamed = g_strdup_printf("%.*s %s", (int)strcspn(name, " "), name, type);
  return babl_format_with_space(renamed, babl_format_get_space(encoding->format));
}

Encoding encoding_of(const Babl *format) {
  gboolean has_alpha = babl_format_has_alpha(format);
  if (babl_format_is_palette(format))
    format = babl_format_with_space(has_alpha ? "R'G'B'A u8" : "R'G'B' u8",
                                    babl_format_get_space(format));
  int components = babl_format_get_n_components(format),
      size = babl_format_get_bytes_per_pixel(format);
  Encoding encoding = {.format = format,
                       .channels = components - has_alpha,
                       .has_alpha = has_alpha,
                       .linear = !strpbrk(babl_format_get_encoding(format), "'~"),
                       .pixel_size = (size_t)size,
                       .sample_size = (size_t)(size / components)};
  encoding.floats = encoding_with_type(&encoding, "float");
  return encoding;
}

static double decode(double code, gboolean linear) {
  return linear ? ewcvt_srgb_decode(code) : code / 255;
}

float code_to_stored(guint8 code, gboolean linear) {
  return (float)decode(code, linear);
}

guint8 *code_table_new(gboolean linear) {
  guint8 *table = g_malloc(65536);
  for (int code = 0, value = 0; code < 256; code++)
    for (double end = MIN(decode(code + 0.5, linear) * 65535, 65536); value < end; value++)
      table[value] = (guint8)code;
  return table;
}

/* From codes to RGB floats of `target`. Returns FALSE if GIMP cannot convert between the two. */
static gboolean transform(GimpColorProfile *profile, const Encoding *encoding,
                          GimpColorProfile *target, const char *target_format,
                          const EwcvtColor *colors, float *out, size_t count) {
  const size_t components = (size_t)encoding->channels + (size_t)encoding->has_alpha;
  float stored[256];
  for (int code = 0; code < 256; code++)
    stored[code] = code_to_stored((guint8)code, encoding->linear);
  g_autofree float *in = g_new(float, count *components);
  for (size_t i = 0; i < count; i++)
    for (size_t c = 0; c < components; c++)
      in[i * components + c] = (int)c < encoding->channels ? stored[colors[i].rgb[c]] : 1;
  const Babl *format = babl_format(target_format);
  GimpColorTransform *converter = gimp_color_transform_new(
      profile, encoding->floats, target, format, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC,
      GIMP_COLOR_TRANSFORM_FLAGS_NOOPTIMIZE);
  if (!converter)
    return FALSE;
  gimp_color_transform_process_pixels(converter, encoding->floats, in, format, out, count);
  g_object_unref(converter);
  return TRUE;
}

void codes_convert(GimpColorProfile *profile, const Encoding *encoding, GimpColorProfile *target,
                   EwcvtColor *colors, size_t count) {
  target = target ? g_object_ref(target) : gimp_color_profile_new_rgb_srgb();
  g_autofree float *values = g_new(float, 3 * count);
  if (transform(profile, encoding, target, "R'G'B' float", colors, values, count))
    for (size_t i = 0; i < 3 * count; i++)
      colors[i / 3].rgb[i % 3] = (guint8)(CLAMP(values[i], 0, 1) * 255 + 0.5F);
  g_object_unref(target);
}

gboolean codes_describe(GimpColorProfile *profile, const Encoding *encoding, EwcvtSpace *space) {
  const gboolean gray = encoding->channels == 1;
  EwcvtColor ramps[3][256];
  float light[3][256][3];
  space_ramps(gray, ramps);
  GimpColorProfile *linear_srgb = gimp_color_profile_new_rgb_srgb_linear();
  gboolean converted = transform(profile, encoding, linear_srgb, "RGB float", (EwcvtColor *)ramps,
                                 (float *)light, 3 * (size_t)256);
  g_object_unref(linear_srgb);
  return converted && space_from_ramps(gray, light, space);
}

#include "source.h"

#include "ui/model/error.h"
#include "ui/model/memory.h"
#include "ui/model/threads.h"

typedef struct {
  Source *source;
  size_t first; /* the strip's first pixel in the picture */
  void *pixels; /* bytes, 16-bit integers or floats; NULL where they go straight into the picture */
  size_t sample_size;
  const guint8 *codes; /* by 16-bit value; NULL where bytes are codes already */
  guint8 *selection;   /* the strip's, if there is alpha to combine it with */
} Strip;

/* NaN counts as 0. */
static inline float clip(float value) {
  value = value > 0 ? value : 0;
  return value < 1 ? value : 1;
}

static inline float stored_at(const Strip *strip, size_t sample) {
  return strip->sample_size == 2 ? (float)((const guint16 *)strip->pixels)[sample] / 65535
                                 : clip(((const float *)strip->pixels)[sample]);
}

/* Inlined with constant layouts, so that each loop is tight. */
static inline __attribute__((always_inline)) void
encode_colors(const Strip *strip, size_t begin, size_t end, size_t channels, size_t components) {
  guint8 *restrict rgb = strip->source->rgb + 3 * strip->first;
  const guint8 *restrict codes = strip->codes, *restrict bytes = strip->pixels;
  const guint16 *restrict words = strip->pixels;
  const float *restrict floats = strip->pixels;
  const size_t step = channels == 3, sample_size = strip->sample_size;
  for (size_t i = begin; i < end && sample_size == 1; i++)
    for (size_t c = 0; c < 3; c++)
      rgb[3 * i + c] = bytes[i * components + c * step];
  for (size_t i = begin; i < end && sample_size == 2; i++)
    for (size_t c = 0; c < 3; c++)
      rgb[3 * i + c] = codes[words[i * components + c * step]];
  enum { CHUNK = 256 };
  for (size_t start = begin; start < end && sample_size == 4; start += CHUNK) {
    int quantized[4 * CHUNK];
    size_t count = MIN(CHUNK, end - start);
    for (size_t i = 0; i < count * components; i++)
      quantized[i] = (int)(clip(floats[start * components + i]) * 65535 + 0.5F);
    for (size_t i = 0; i < count; i++)
      for (size_t c = 0; c < 3; c++)
        rgb[3 * (start + i) + c] = codes[quantized[i * components + c * step]]; /* NOLINT */
  }
}

static void encode_opacity(const Strip *strip, size_t begin, size_t end) {
  const Source *source = strip->source;
  const size_t alpha = (size_t)source->encoding.channels;
  const guint8 *restrict selection = strip->selection, *restrict bytes = strip->pixels;
  guint8 *restrict opacity = source->opacity + strip->first;
  if (strip->sample_size == 1) {
    for (size_t i = begin; i < end; i++)
      opacity[i] = bytes[i * (alpha + 1) + alpha];
    for (size_t i = begin; i < end && selection; i++)
      opacity[i] = (guint8)((opacity[i] * selection[i] + 127) / 255);
  } else {
    /* Only exact 0 and 1 become 0 and 255; the rest is looked up in the fine plane. */
    for (size_t i = begin; i < end; i++) {
      float value =
          stored_at(strip, i * (alpha + 1) + alpha) * (selection ? (float)selection[i] / 255 : 1);
      int rounded = (int)(value * 255 + 0.5F);
      opacity[i] = (guint8)(value > 0 && value < 1 ? CLAMP(rounded, 1, 254) : rounded);
      if (value > 0 && value < 1)
        source->fine_opacity[strip->first + i] = value;
    }
  }
}

static void encode_range(const Strip *strip, size_t from, size_t to) {
  const Source *source = strip->source;

  if (source->encoding.channels == 1)
    encode_colors(strip, from, to, 1, 1 + (size_t)source->encoding.has_alpha);
  else if (source->encoding.has_alpha)
    encode_colors(strip, from, to, 3, 4);
  else
    encode_colors(strip, from, to, 3, 3);
  if (source->encoding.has_alpha)
    encode_opacity(strip, from, to);
}

/* Gives up once there are too many colours, or two share a code. */
static void note_exact_colors(const Strip *strip, size_t count) {
  Source *source = strip->source;
  const size_t step = source->encoding.channels == 3;
  const size_t components = (size_t)source->encoding.channels + (size_t)source->encoding.has_alpha;
  const float *known = NULL;
  for (size_t i = 0; i < count && source->exact_colors; i++) {
    if (source->opacity && !source->opacity[strip->first + i])
      continue;
    float color[3];
    for (size_t c = 0; c < 3; c++)
      color[c] = stored_at(strip, i * components + c * step);
    if (known && known[0] == color[0] && known[1] == color[1] && known[2] == color[2])
      continue;
    gpointer key = color_key(source->rgb + 3 * (strip->first + i));
    known = g_hash_table_lookup(source->exact_colors, key);
    if (known ? known[0] != color[0] || known[1] != color[1] || known[2] != color[2]
              : g_hash_table_size(source->exact_colors) == EWCVT_MAX_COLORS)
      g_clear_pointer(&source->exact_colors, g_hash_table_unref);
    else if (!known)
      g_hash_table_insert(source->exact_colors, key, g_memdup2(color, sizeof color));
  }
}

static Handle selection_of(const Source *source) {
  return gimp_image_get_selection(source->image);
}

/* `rectangle` is in the drawable's coordinates. */
static void read_channel(const Source *source, GeglBuffer *channel, GeglRectangle rectangle,
                         guint8 *out) {
  rectangle.x += source->offset_x;
  rectangle.y += source->offset_y;
  Encoding encoding = encoding_of(gegl_buffer_get_format(channel));
  gegl_buffer_get(channel, &rectangle, 1, encoding_with_type(&encoding, "u8"), out,
                  GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
}

/* Threads encode one strip while the next arrives. */
typedef struct {
  Strip ready, arriving;
  GeglRectangle rectangle; /* of the arriving strip */
  GeglBuffer *buffer, *mask;
  const Babl *format;
} Reader;

static void fetch_strip(void *data) {
  const Reader *reader = data;
  const Strip *strip = &reader->arriving;
  if (!reader->rectangle.height)
    return;
  gegl_buffer_get(reader->buffer, &reader->rectangle, 1, reader->format,
                  strip->pixels ? strip->pixels : strip->source->rgb + 3 * strip->first,
                  GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  if (reader->mask)
    read_channel(strip->source, reader->mask, reader->rectangle,
                 strip->selection ? strip->selection : strip->source->opacity + strip->first);
}

static void encode_strip(void *data, int begin, int end) {
  encode_range(&((const Reader *)data)->ready, (size_t)begin, (size_t)end);
}

static void read_strips(const EwcvtHost *host, Reader *reader) {
  const GeglRectangle *area = &reader->ready.source->area;
  for (int y = area->y, ready = 0; ready || y < area->y + area->height;) {
    const int rows = MIN(STRIP_ROWS - y % STRIP_ROWS, area->y + area->height - y);
    reader->rectangle = (GeglRectangle){area->x, y, area->width, rows};
    reader->arriving.first = (size_t)(y - area->y) * (size_t)area->width;
    host_overlap(host, reader->ready.pixels ? ready : 0, encode_strip, fetch_strip, reader);
    note_exact_colors(&reader->ready, (size_t)ready);
    if (host->progress)
      host->progress(host->context, (double)(y - area->y) / area->height);
    const Strip spare = reader->ready;
    reader->ready = reader->arriving;
    reader->arriving = spare;
    ready = area->width * rows;
    y += rows;
  }
}

static gboolean read_pixels(const EwcvtHost *host, Source *source, Handle drawable,
                            gboolean selected, GError **error) {
  const Encoding *encoding = &source->encoding;
  const GeglRectangle *area = &source->area;
  const size_t size = (size_t)area->width * (size_t)area->height;
  const size_t strip_size = (size_t)area->width * (size_t)MIN(STRIP_ROWS, area->height);
  const gboolean direct = encoding->sample_size == 1 && !encoding->linear;
  const gboolean integral =
      encoding->sample_size == 1 || encoding->format == encoding_with_type(encoding, "u16");
  const Babl *format =
      direct ? encoding->format : encoding_with_type(encoding, integral ? "u16" : "float");
  const size_t pixel_size = (size_t)babl_format_get_bytes_per_pixel(format);
  const gboolean in_place = direct && pixel_size == 3;

  g_autofree guint8 *pixels = NULL, *selection = NULL;
  g_autofree guint8 *codes = direct ? NULL : code_table_new(encoding->linear);
  if (!plane_new(&source->rgb, size, 3, error) ||
      ((encoding->has_alpha || selected) && !plane_new(&source->opacity, size, 1, error)) ||
      (encoding->has_alpha && !direct &&
       !plane_new(&source->fine_opacity, size, sizeof(float), error)) ||
      (selected && encoding->has_alpha && !plane_new(&selection, 2 * strip_size, 1, error)) ||
      (!in_place && !plane_new(&pixels, 2 * strip_size, pixel_size, error)))
    return FALSE;
  source->exact_colors = direct ? NULL : g_hash_table_new_full(NULL, NULL, NULL, g_free);

  const Strip strip = {source, 0, pixels, direct ? 1 : integral ? 2 : 4, codes, selection};
  Reader reader = {strip, strip, .buffer = gimp_drawable_get_buffer(drawable),
                   .mask = selected ? gimp_drawable_get_buffer(selection_of(source)) : NULL,
                   .format = format};
  reader.ready.pixels = pixels ? pixels + strip_size * pixel_size : NULL;
  reader.ready.selection = selection ? selection + strip_size : NULL;
  read_strips(host, &reader);
  g_object_unref(reader.buffer);
  g_clear_object(&reader.mask);

  guint8 least = 255;
  for (size_t i = 0; source->opacity && i < size; i++)
    least = MIN(least, source->opacity[i]);
  if (least == 255)
    g_clear_pointer(&source->opacity, g_free);
  return TRUE;
}

static const char *focus_channel(const Settings *settings) {
  return !*settings->focus || g_ascii_strcasecmp(settings->focus, "none") == 0 ||
                 settings_read_selection(settings)
             ? NULL
             : settings->focus;
}

gboolean source_serves(const Settings *read_for, const Settings *wanted) {
  return settings_read_selection(read_for) == settings_read_selection(wanted) &&
         g_strcmp0(focus_channel(read_for), focus_channel(wanted)) == 0;
}

static gboolean read_marks(Source *source, const Settings *settings, GError **error) {
  const char *name = focus_channel(settings),
             *option = settings->tool == TOOL_SEGMENT ? "start" : "focus";
  if (!name && !settings_read_selection(settings))
    return TRUE;
  Handle channel =
      name ? gimp_image_get_channel_by_name(source->image, name) : selection_of(source);
  if (channel == NO_HANDLE)
    return fail(error, PROBLEM_ARGUMENT,
                _("focus cannot be '%.100s': the image has no such channel. Allowed: none, "
                  "selection, or a channel's name."),
                name);
  const size_t size = (size_t)source->area.width * (size_t)source->area.height;
  if (!plane_new(&source->marks, size, 1, error))
    return FALSE;
  GeglBuffer *buffer = gimp_drawable_get_buffer(channel);
  read_channel(source, buffer, source->area, source->marks);
  g_object_unref(buffer);
  guint8 most = 0;
  for (size_t i = 0; i < size; i++)
    most = MAX(most, source->marks[i]);
  return most > 0 || (name ? fail(error, PROBLEM_FAILED,
                                  _("The focus channel '%.100s' is empty over this layer."), name)
                           : fail(error, PROBLEM_FAILED,
                                  _("%s=selection needs a selection on this layer."), option));
}

static void describe_colors(Source *source, Handle drawable) {
  source->encoding = encoding_of(gimp_drawable_get_format(drawable));
  if (!gimp_item_is_layer(drawable)) {
    source->encoding.linear = FALSE; /* a mask's values are its greys */
    return;
  }
  source->profile = gimp_image_get_color_profile(source->image);
  if (source->profile && !codes_describe(source->profile, &source->encoding, &source->space))
    g_clear_object(&source->profile);
}

Source *source_read(const EwcvtHost *host, Handle image, Handle drawable, const Settings *settings,
                    GError **error) {
  g_autoptr(Source) source = g_new0(Source, 1);
  GeglRectangle *area = &source->area;
  source->image = image;
  source->drawable = drawable;
  area->width = source->width = gimp_drawable_get_width(drawable);
  area->height = source->height = gimp_drawable_get_height(drawable);
  gimp_drawable_get_offsets(drawable, &source->offset_x, &source->offset_y);
  gboolean selected = !settings_read_selection(settings) && !gimp_selection_is_empty(image);
  if (selected &&
      !gimp_drawable_mask_intersect(drawable, &area->x, &area->y, &area->width, &area->height)) {
    fail(error, PROBLEM_FAILED,
         _("The selection misses the layer, so there is nothing to work on."));
    return NULL;
  }
  if (!check_status((gint64)area->width * area->height > EWCVT_MAX_PIXELS ? EWCVT_TOO_LARGE
                                                                          : EWCVT_OK,
                    error) ||
      !read_marks(source, settings, error))
    return NULL;

  Handle scratch, shown = compat_with_filters(drawable, &scratch);
  describe_colors(source, shown);
  gboolean done = read_pixels(host, source, shown, selected, error);
  if (scratch != NO_HANDLE)
    gimp_image_delete(scratch);
  source->picture = (Picture){{area->width, area->height, source->rgb, source->opacity,
                               source->profile ? &source->space : NULL},
                              source->encoding.channels == 1,
                              source->marks};
  return done ? g_steal_pointer(&source) : NULL;
}

void source_free(Source *source) {
  g_free(source->rgb);
  g_free(source->opacity);
  g_free(source->marks);
  g_free(source->fine_opacity);
  g_clear_pointer(&source->exact_colors, g_hash_table_unref);
  g_clear_object(&source->profile);
  g_free(source);
}

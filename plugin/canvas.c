#include "canvas.h"

#include "ui/model/error.h"
#include "ui/model/memory.h"
#include "ui/model/threads.h"

void canvas_init(Canvas *canvas, const EwcvtHost *host, const Source *source, Handle image) {
  gboolean own = image == source->image;
  *canvas = (Canvas){host,
                     source,
                     image,
                     own ? source->offset_x : 0,
                     own ? source->offset_y : 0,
                     gimp_image_get_base_type(image),
                     .items = g_array_new(FALSE, FALSE, sizeof(Handle))};
  if (own && canvas->type == GIMP_INDEXED)
    canvas->colormap_size = compat_get_colormap(image, canvas->colormap);
}

void canvas_clear(Canvas *canvas, gboolean failed) {
  for (guint i = 0; failed && canvas->items && i < canvas->items->len; i++)
    gimp_item_delete(g_array_index(canvas->items, Handle, i));
  g_clear_pointer(&canvas->items, g_array_unref);
}

gboolean fail_in_gimp(GError **error) {
  return fail(error, PROBLEM_FAILED, _("GIMP could not make the result: %s"), compat_last_error());
}

gboolean canvas_adopt(Canvas *canvas, Handle item, GError **error) {
  if (item == NO_HANDLE)
    return fail_in_gimp(error);
  g_array_append_val(canvas->items, item);
  return TRUE;
}

void cover_from_plane(const Paint *paint, int y, int width, guint8 *coverage) {
  memcpy(coverage, (const guint8 *)paint->data + (size_t)y * (size_t)width, (size_t)width);
}

/* An equal entry, else a new one while there is room, else the closest. */
static guint8 colormap_index(Canvas *canvas, EwcvtColor color) {
  static const int WEIGHTS[3] = {3, 4, 2};
  int best = 0, least = G_MAXINT;
  for (int k = 0; k < canvas->colormap_size; k++) {
    int distance = 0;
    for (int c = 0; c < 3; c++) {
      int step = color.rgb[c] - canvas->colormap[k].rgb[c];
      distance += WEIGHTS[c] * step * step;
    }
    best = distance < least ? k : best;
    least = MIN(least, distance);
  }
  if (least > 0 && canvas->colormap_size < EWCVT_MAX_COLORS)
    canvas->colormap[best = canvas->colormap_size++] = color;
  return (guint8)best;
}

static void store_color(const Canvas *canvas, const Encoding *encoding, const float stored[256],
                        EwcvtColor color, float *pixel) {
  const Source *source = canvas->source;
  const float *exact = source->exact_colors && source->encoding.linear == encoding->linear
                           ? g_hash_table_lookup(source->exact_colors, color_key(color.rgb))
                           : NULL;
  float rgb[3];
  for (int c = 0; c < 3; c++)
    rgb[c] = exact ? exact[c] : stored[color.rgb[c]];
  if (encoding->channels == 1)
    rgb[0] = rgb[1] + 0.2126F * (rgb[0] - rgb[1]) + 0.0722F * (rgb[2] - rgb[1]);
  memcpy(pixel, rgb, (size_t)encoding->channels * sizeof *pixel);
  if (encoding->has_alpha)
    pixel[encoding->channels] = 1;
}

typedef struct {
  const Paint *paint;
  const Source *source; /* if its opacity applies */
  size_t pixel_size, sample_size;
  gboolean has_alpha;
  int width, top;
  guint8 *values; /* a whole pixel for each label */
  /* Each code as a colour sample and as an alpha sample. */
  guint8 color_samples[256 * 8], alpha_samples[256 * 8];
  const Babl *alpha_fish; /* from a float */
  guint8 *pixels, *coverage;
  int drawn; /* whether the strip has anything to show */
  /* The strip before, which leaves for GIMP while threads paint this one. */
  GeglBuffer *buffer;
  GeglRectangle leaving;
  guint8 *leaving_pixels;
} Writer;

static void store_labels(const Writer *writer) {
  for (guint32 k = 0; k < writer->paint->color_count; k++) {
    guint8 *pixel = memset(writer->values + k * writer->pixel_size, 0xff, writer->pixel_size);
    guint32 label = GUINT32_TO_LE(k);
    for (size_t i = 0; i < writer->sample_size; i++)
      pixel[G_BYTE_ORDER == G_LITTLE_ENDIAN ? i : writer->sample_size - 1 - i] =
          ((guint8 *)&label)[i];
  }
}

static gboolean prepare_values(Canvas *canvas, Writer *writer, const Babl *format, GError **error) {
  const Paint *paint = writer->paint;
  const Encoding encoding = encoding_of(format);
  writer->pixel_size = (size_t)babl_format_get_bytes_per_pixel(format);
  writer->sample_size = encoding.sample_size;
  g_autofree float *floats = NULL;
  if (!plane_new(&writer->values, paint->color_count, writer->pixel_size, error) ||
      !plane_new(&floats, paint->color_count, 4 * sizeof(float), error))
    return FALSE;
  float stored[256], ramp[256];
  for (int code = 0; code < 256; code++) {
    stored[code] = code_to_stored((guint8)code, encoding.linear);
    ramp[code] = code_to_stored((guint8)code, FALSE);
  }
  g_autofree char *sample = g_strconcat("Y ", babl_get_name(babl_format_get_type(format, 0)), NULL);
  writer->alpha_fish = babl_fish(babl_format("Y float"), babl_format(sample));
  babl_process(writer->alpha_fish, stored, writer->color_samples, 256);
  babl_process(writer->alpha_fish, ramp, writer->alpha_samples, 256);

  const size_t components = (size_t)encoding.channels + (size_t)encoding.has_alpha;
  if (paint->raw_labels || canvas->type == GIMP_INDEXED)
    store_labels(writer);
  if (paint->raw_labels)
    return TRUE;
  for (size_t k = 0; k < paint->color_count; k++)
    if (canvas->type == GIMP_INDEXED)
      writer->values[k * writer->pixel_size] = colormap_index(canvas, paint->colors[k]);
    else
      store_color(canvas, &encoding, stored, paint->colors[k], floats + k * components);
  if (canvas->type != GIMP_INDEXED)
    babl_process(writer->alpha_fish, floats, writer->values,
                 (long)(paint->color_count * components));
  return TRUE;
}

static void copy_colors(const Writer *writer, const guint8 *restrict rgb, guint8 *restrict row) {
  const size_t size = writer->sample_size, step = writer->pixel_size, width = (size_t)writer->width;
  const size_t channels = step / size - (size_t)writer->has_alpha;
  const guint8 *restrict samples = writer->color_samples;
  for (size_t c = 0; c < channels; c++) {
    for (size_t x = 0; x < width && size == 1; x++)
      row[x * step + c] = samples[rgb[3 * x + c]];
    for (size_t x = 0; x < width && size > 1; x++)
      memcpy(row + x * step + c * size, samples + rgb[3 * x + c] * size, size);
  }
}

/* Returns whether any pixel shows. */
static gboolean apply_opacity(const Writer *writer, int y, guint8 *restrict coverage,
                              guint8 *restrict row) {
  const Source *source = writer->source;
  const size_t size = writer->sample_size, step = writer->pixel_size, width = (size_t)writer->width;
  const guint8 *restrict opacity =
      source && source->opacity ? source->opacity + (size_t)y * width : NULL;
  guint8 *restrict alpha = row + step - size, any = 0;
  if (writer->paint->cover) {
    writer->paint->cover(writer->paint, y, writer->width, coverage);
    for (size_t x = 0; x < width && opacity; x++)
      coverage[x] = (guint8)((coverage[x] * opacity[x] + 127) / 255);
  } else if (opacity) {
    memcpy(coverage, opacity, width);
  } else {
    return TRUE;
  }
  for (size_t x = 0; x < width; x++)
    any |= coverage[x];
  if (size == 1 && step == 4) {
    guint32 *restrict words = (guint32 *)row;
    for (size_t x = 0; x < width; x++)
      words[x] = (words[x] & GUINT32_TO_LE(0xffffff)) | GUINT32_TO_LE((guint32)coverage[x] << 24);
  } else if (size == 1) {
    for (size_t x = 0; x < width; x++)
      alpha[x * step] = coverage[x];
  } else {
    for (size_t x = 0; x < width; x++)
      if (coverage[x] == 255)
        continue;
      else if (coverage[x] && opacity && source->fine_opacity && coverage[x] == opacity[x])
        babl_process(writer->alpha_fish, source->fine_opacity + (size_t)y * width + x,
                     alpha + x * step, 1);
      else
        memcpy(alpha + x * step, writer->alpha_samples + coverage[x] * size, size);
  }
  return any != 0;
}

static void paint_rows(void *data, int begin, int end) {
  static const guint8 NOTHING[MAX_PIXEL_SIZE] = {0};
  Writer *writer = data;
  const Paint *paint = writer->paint;
  const size_t width = (size_t)writer->width;
  const EwcvtMap plain = {writer->width, 1, (size_t[]){0, 2},
                          (EwcvtRun[]){{0, 0}, {writer->width, EWCVT_NONE}}};
  for (int i = begin; i < end; i++) {
    const int y = writer->top + i;
    guint8 *row = writer->pixels + (size_t)i * width * writer->pixel_size;
    ewcvt_paint_row(paint->map ? paint->map : &plain, paint->map ? y : 0, writer->values, NOTHING,
                    writer->pixel_size, row);
    if (paint->rgb)
      copy_colors(writer, paint->rgb + 3 * width * (size_t)y, row);
    if (!writer->has_alpha || apply_opacity(writer, y, writer->coverage + (size_t)i * width, row))
      g_atomic_int_set(&writer->drawn, TRUE);
  }
}

static void send_strip(void *data) {
  const Writer *writer = data;
  if (writer->leaving.height)
    gegl_buffer_set(writer->buffer, &writer->leaving, 0, gegl_buffer_get_format(writer->buffer),
                    writer->leaving_pixels, GEGL_AUTO_ROWSTRIDE);
}

static gboolean write_strips(Canvas *canvas, Writer *writer, Handle layer, GeglRectangle area,
                             GError **error) {
  writer->buffer = gimp_drawable_get_buffer(layer);
  const size_t strip_size = (size_t)area.width * (size_t)MIN(STRIP_ROWS, area.height);
  gboolean ready = prepare_values(canvas, writer, gegl_buffer_get_format(writer->buffer), error) &&
                   plane_new(&writer->pixels, strip_size, writer->pixel_size, error) &&
                   plane_new(&writer->leaving_pixels, strip_size, writer->pixel_size, error) &&
                   plane_new(&writer->coverage, strip_size, 1, error);
  for (int y = area.y, rows; ready && y < area.y + area.height; y += rows) {
    rows = MIN(STRIP_ROWS - y % STRIP_ROWS, area.y + area.height - y);
    writer->top = y - area.y;
    writer->drawn = FALSE;
    host_overlap(canvas->host, rows, paint_rows, send_strip, writer);
    guint8 *spare = writer->leaving_pixels;
    writer->leaving_pixels = writer->pixels;
    writer->pixels = spare;
    /* A new layer is transparent already. */
    writer->leaving = (GeglRectangle){area.x, y, area.width, writer->drawn ? rows : 0};
    if (canvas->host->progress)
      canvas->host->progress(canvas->host->context, (double)writer->top / area.height);
  }
  send_strip(writer);
  g_object_unref(writer->buffer);
  g_free(writer->values);
  g_free(writer->pixels);
  g_free(writer->leaving_pixels);
  g_free(writer->coverage);
  return ready;
}

static gboolean leaves_gaps(const Source *source, const Paint *paint, gboolean binary) {
  const size_t size = (size_t)source->area.width * (size_t)source->area.height;
  if (paint->cover || source->area.width < source->width || source->area.height < source->height)
    return TRUE;
  return binary ? source->opacity && memchr(source->opacity, 0, size)
                : source->opacity || source->encoding.has_alpha;
}

gboolean canvas_paint(Canvas *canvas, const Paint *paint, Handle *layer, GError **error) {
  static const GimpImageType TYPES[3][2] = {{GIMP_RGB_IMAGE, GIMP_RGBA_IMAGE},
                                            {GIMP_GRAY_IMAGE, GIMP_GRAYA_IMAGE},
                                            {GIMP_INDEXED_IMAGE, GIMP_INDEXEDA_IMAGE}};
  const Source *source = canvas->source;
  const gboolean is_analysis = paint->raw_labels && canvas->type == GIMP_GRAY;
  GeglRectangle bounds = {canvas->offset_x, canvas->offset_y, source->width, source->height},
                area = source->area;
  if (paint->bounds) {
    bounds = *paint->bounds;
    area = (GeglRectangle){0, 0, bounds.width, bounds.height};
  }
  Writer writer = {paint, paint->bounds || is_analysis ? NULL : source,
                   .has_alpha = leaves_gaps(source, paint, is_analysis), .width = area.width};
  *layer = gimp_layer_new(canvas->image, paint->name, bounds.width, bounds.height,
                          TYPES[canvas->type][writer.has_alpha], 100, GIMP_LAYER_MODE_NORMAL);
  return canvas_adopt(canvas, *layer, error) &&
         write_strips(canvas, &writer, *layer, area, error) &&
         gimp_layer_set_offsets(*layer, bounds.x, bounds.y);
}

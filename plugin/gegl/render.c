#include "render.h"

#include "ui/model/error.h"
#include "ui/model/job.h"
#include "ui/model/memory.h"
#include "ui/model/space.h"
#include "ui/model/threads.h"

enum { STRIP_ROWS = 32 };

const Babl *render_format(const Babl *space, const char *type) {
  g_autofree char *name =
      g_strconcat(!space || space == babl_space("sRGB") ? "R'G'B'A " : "R~G~B~A ", type, NULL);
  return babl_format_with_space(name, space);
}

static gboolean describe(const Babl *space, EwcvtSpace *description) {
  EwcvtColor ramps[3][256];
  float light[3][256][3];
  space_ramps(FALSE, ramps);
  babl_process(babl_fish(babl_format_with_space("R~G~B~ u8", space), babl_format("RGB float")),
               ramps, light, 3L * 256);
  return space_from_ramps(FALSE, light, description);
}

typedef struct {
  const EwcvtHost *host;
  GeglBuffer *input;
  const GeglRectangle *area;
  const Babl *format;
  float (*strip)[4];
  size_t first; /* the strip's first pixel in the picture */
  guint8 *rgb, *mask;
  const Outcome *outcome;
} Transfer;

static void encode_rows(void *data, int begin, int end) {
  const Transfer *transfer = data;
  const size_t width = (size_t)transfer->area->width;
  const float(*restrict strip)[4] = (const float(*)[4])transfer->strip;
  guint8 *restrict rgb = transfer->rgb + 3 * transfer->first, *restrict mask =
                                                                  transfer->mask + transfer->first;
  for (size_t i = begin * width; i < end * width; i++) {
    for (size_t c = 0; c < 3; c++)
      rgb[3 * i + c] = (guint8)(int)((strip[i][c] > 0 ? MIN(strip[i][c], 1) : 0) * 255 + 0.5F);
    mask[i] = strip[i][3] > 0;
  }
}

static void recolor_rows(void *data, int begin, int end) {
  const Transfer *transfer = data;
  const EwcvtResult *result = outcome_painted(transfer->outcome);
  const size_t width = (size_t)transfer->area->width;
  for (size_t row = (size_t)begin; row < (size_t)end; row++) {
    const size_t start = transfer->first + row * width;
    guint8 *restrict rgb =
        (transfer->outcome->blended ? transfer->outcome->blended : transfer->rgb) + 3 * start;
    float(*restrict pixels)[4] = transfer->strip + row * width;
    if (!transfer->outcome->blended)
      ewcvt_paint_row(&result->map, (int)(start / width), result->colors, &(EwcvtColor){{0}}, 3,
                      rgb);
    for (size_t x = 0; x < width; x++)
      for (size_t c = 0; c < 3; c++)
        pixels[x][c] = (float)rgb[3 * x + c] / 255;
  }
}

/* Reads each strip, works on it, and writes it to `output` unless that is NULL. */
static void for_strips(Transfer *transfer, void (*work)(void *, int, int), GeglBuffer *output) {
  const GeglRectangle *area = transfer->area;
  for (int y = 0; y < area->height; y += STRIP_ROWS) {
    const GeglRectangle strip = {area->x, area->y + y, area->width,
                                 MIN(STRIP_ROWS, area->height - y)};
    transfer->first = (size_t)y * (size_t)area->width;
    gegl_buffer_get(transfer->input, &strip, 1, transfer->format, transfer->strip,
                    GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
    host_split(transfer->host, strip.height, work, transfer);
    if (output)
      gegl_buffer_set(output, &strip, 0, transfer->format, transfer->strip, GEGL_AUTO_ROWSTRIDE);
  }
}

gboolean render(const Settings *settings, const Babl *space, GeglBuffer *input, GeglBuffer *output,
                const GeglRectangle *area, GError **error) {
  const size_t size = (size_t)area->width * (size_t)area->height;
  g_autofree guint8 *planes = NULL;
  g_autofree void *strip = NULL;
  if (!check_status(!size                     ? EWCVT_EMPTY
                    : size > EWCVT_MAX_PIXELS ? EWCVT_TOO_LARGE
                                              : EWCVT_OK,
                    error) ||
      !plane_new(&planes, size, 4, error) ||
      !plane_new(&strip, (size_t)area->width * STRIP_ROWS, 4 * sizeof(float), error))
    return FALSE;
  EwcvtHost *host = host_new(0);
  g_auto(Outcome) outcome = {0};
  Transfer transfer = {host,    input, area,   render_format(space, "float"),
                       strip,   0,     planes, planes + 3 * size,
                       &outcome};
  for_strips(&transfer, encode_rows, NULL);
  EwcvtSpace description;
  const Picture picture = {.image = {area->width, area->height, transfer.rgb,
                                     memchr(transfer.mask, 0, size) ? transfer.mask : NULL,
                                     space && describe(space, &description) ? &description : NULL}};
  gboolean done = job_run(host, &picture, settings, &outcome, error);
  if (done)
    for_strips(&transfer, recolor_rows, output);
  host_free(host);
  return done;
}

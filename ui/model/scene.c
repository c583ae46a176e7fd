#include "scene.h"

#include "threads.h"

#include <string.h>

/* Zoomed out, a pixel is the mean of up to this many squared. */
enum { MAX_SAMPLES = 4, CHECK_SIZE = 8 };

typedef struct {
  const Scene *scene;
  int width, samples;
  int *columns; /* of the picture, for each sample across the view */
  EwcvtColor *pixels;
} Render;

static int sample_at(const Render *render, double origin, int index, int limit) {
  int position = (int)(origin + (index + 0.5) / (render->scene->zoom * render->samples));
  return CLAMP(position, 0, limit - 1);
}

static inline void blend(guint8 *under, const guint8 *over, int coverage) {
  for (int c = 0; c < 3 && coverage; c++)
    under[c] = (guint8)((under[c] * (255 - coverage) + over[c] * coverage + 127) / 255);
}

/* Adds one row of the picture to the sums: three colours times opacity, and opacity. */
static void add_row(const Render *render, int y, EwcvtColor *painted, guint32 (*sums)[4]) {
  const Scene *scene = render->scene;
  const EwcvtImage *image = &scene->picture->image;
  const Outcome *outcome = scene->outcome;
  const size_t start = (size_t)y * (size_t)image->width;
  const guint8 *rgb = !outcome           ? image->rgb + 3 * start
                      : outcome->blended ? outcome->blended + 3 * start
                                         : painted->rgb;
  if (rgb == painted->rgb)
    ewcvt_paint_row(&outcome_painted(outcome)->map, y, outcome_painted(outcome)->colors,
                    &(EwcvtColor){{0}}, 3, painted);
  const guint8 *lines = outcome ? outcome->lines : NULL,
               *numbers = outcome ? outcome->numbers : NULL;
  const int *column = render->columns;
  for (int x = 0; x < render->width; x++) {
    guint32 sum[4] = {0};
    for (int i = 0; i < render->samples; i++, column++) {
      const size_t at = (size_t)*column;
      guint8 color[3] = {rgb[3 * at], rgb[3 * at + 1], rgb[3 * at + 2]};
      if (lines)
        blend(color, scene->ink.rgb, lines[start + at]);
      if (numbers)
        blend(color, scene->ink.rgb, numbers[start + at]);
      guint32 opacity = image->mask ? image->mask[start + at] : 255;
      for (int c = 0; c < 3; c++)
        sum[c] += color[c] * opacity;
      sum[3] += opacity;
    }
    for (int c = 0; c < 4; c++)
      sums[x][c] += sum[c];
  }
}

static void render_rows(void *data, int begin, int end) {
  const Render *render = data;
  const EwcvtImage *image = &render->scene->picture->image;
  const guint32 full = 255 * (guint32)(render->samples * render->samples);
  const float share = 1 / (float)full;
  g_autofree EwcvtColor *painted = g_new(EwcvtColor, image->width);
  guint32(*sums)[4] = g_malloc_n((size_t)render->width, sizeof *sums);
  for (int y = begin; y < end; y++) {
    memset(sums, 0, (size_t)render->width * sizeof *sums);
    for (int i = 0; i < render->samples; i++)
      add_row(render, sample_at(render, render->scene->top, y * render->samples + i, image->height),
              painted, sums);
    EwcvtColor *row = render->pixels + (size_t)y * (size_t)render->width;
    for (int x = 0; x < render->width; x++) {
      guint32 check = ((x / CHECK_SIZE + y / CHECK_SIZE) % 2 ? 102 : 153) * (full - sums[x][3]);
      for (int c = 0; c < 3; c++)
        row[x].rgb[c] = (guint8)((float)(sums[x][c] + check) * share + 0.5F);
    }
  }
  g_free(sums);
}

void scene_render(const EwcvtHost *host, const Scene *scene, int width, int height,
                  EwcvtColor *pixels) {
  Render render = {scene, width, (int)MIN(1 / scene->zoom + 0.99, MAX_SAMPLES), NULL, pixels};
  render.columns = g_new(int, (size_t)width *(size_t)render.samples);
  for (int i = 0; i < width * render.samples; i++)
    render.columns[i] = sample_at(&render, scene->left, i, scene->picture->image.width);
  host_split(host, height, render_rows, &render);
  g_free(render.columns);
}

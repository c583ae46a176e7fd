#include "feature.h"

#include "mask.h"

enum { CODE_STEPS = 16, FULL_SCALE = 255 * CODE_STEPS, TENSOR_RADIUS = 3 };

typedef struct {
  const EwcvtImage *image;
  const EwLevel *level;
  bool single_channel;
} Loader;

/* Rec. 709 luma of the codes, in feature steps; a grey keeps its value. */
static inline int16_t intensity(const uint8_t *rgb) {
  return (int16_t)((871 * rgb[0] + 2929 * rgb[1] + 296 * rgb[2] + 128) >> 8);
}

static void load_codes(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Loader *loader = data;
  const size_t first = (size_t)begin * loader->level->width,
               stop = (size_t)end * loader->level->width;
  const uint8_t *restrict rgb = loader->image->rgb;
  int16_t *restrict c0 = loader->level->channel[0], *restrict c1 = loader->level->channel[1],
                    *restrict c2 = loader->level->channel[2];
  for (size_t i = first; i < stop && loader->single_channel; i++) {
    c0[i] = intensity(rgb + 3 * i);
    c1[i] = c2[i] = 0;
  }
  for (size_t i = first; i < stop && !loader->single_channel; i++) {
    c0[i] = (int16_t)(rgb[3 * i] * CODE_STEPS);
    c1[i] = (int16_t)(rgb[3 * i + 1] * CODE_STEPS);
    c2[i] = (int16_t)(rgb[3 * i + 2] * CODE_STEPS);
  }
}

/* The gradient's angle doubled, as a vector of the gradient's squared length; and that length. */
typedef struct {
  int64_t cosine, sine, strength;
} Tensor;

static void add_tensor(Tensor *sum, Tensor term, int sign) {
  sum->cosine += sign * term.cosine;
  sum->sine += sign * term.sine;
  sum->strength += sign * term.strength;
}

static void add_gradients(const EwcvtImage *image, int y, int sign, Tensor *columns) {
  if (y < 0 || y >= image->height)
    return;
  const size_t width = (size_t)image->width;
  EW_FOR_SPANS (span, ew_row_or_null(image->mask, image->width, y), image->width)
    for (int x = span.begin; x < span.end; x++) {
      size_t i = y * width + x, left = i - (x > span.begin), right = i + (x + 1 < span.end);
      size_t up = y > 0 && (!image->mask || image->mask[i - width]) ? i - width : i;
      size_t down =
          y + 1 < image->height && (!image->mask || image->mask[i + width]) ? i + width : i;
      int64_t dx = intensity(image->rgb + 3 * right) - intensity(image->rgb + 3 * left);
      int64_t dy = intensity(image->rgb + 3 * down) - intensity(image->rgb + 3 * up);
      add_tensor(&columns[x], (Tensor){dx * dx - dy * dy, 2 * dx * dy, dx * dx + dy * dy}, sign);
    }
}

/* Doubling the angle makes it wrap around at 180 degrees. Right angles end up 1 apart, and a pixel
 * with no direction lies midway. Gradients are pooled over 7x7 pixels, since the inside of a bar
 * has none of its own. */
static void load_orientation(void *data, int begin, int end, void *scratch) {
  const Loader *loader = data;
  const EwLevel *level = loader->level;
  const int width = level->width;
  Tensor *columns = memset(scratch, 0, (size_t)width * sizeof(Tensor));
  for (int y = begin - TENSOR_RADIUS - 1; y < begin + TENSOR_RADIUS; y++)
    add_gradients(loader->image, y, 1, columns);
  for (int y = begin; y < end; y++) {
    add_gradients(loader->image, y + TENSOR_RADIUS, 1, columns);
    add_gradients(loader->image, y - TENSOR_RADIUS - 1, -1, columns);
    Tensor sum = {0};
    for (int x = -TENSOR_RADIUS; x < width; x++) {
      if (x + TENSOR_RADIUS < width)
        add_tensor(&sum, columns[x + TENSOR_RADIUS], 1);
      if (x > TENSOR_RADIUS)
        add_tensor(&sum, columns[x - TENSOR_RADIUS - 1], -1);
      if (x < 0)
        continue;
      size_t i = (size_t)y * width + x;
      double scale = 0.5 * FULL_SCALE / (double)(sum.strength + 1);
      level->channel[0][i] = (int16_t)((double)sum.cosine * scale);
      level->channel[1][i] = (int16_t)((double)sum.sine * scale);
      level->channel[2][i] = 0;
    }
  }
}

EwLevel ew_features_load(EwJob *job, const EwcvtImage *image, const EwcvtSegment *settings,
                         const EwMetric *metric, double *unit) {
  if (settings->feature == EWCVT_FEATURE_LAB) {
    *unit = 100 * EW_LAB_UNIT;
    return ew_level_load(job, image, metric, 1);
  }
  *unit = FULL_SCALE;
  EwLevel level = ew_level_new(job, image->width, image->height, 1);
  level.mask = image->mask;
  Loader loader = {image, &level, settings->gray || settings->feature == EWCVT_FEATURE_INTENSITY};
  if (settings->feature == EWCVT_FEATURE_ORIENTATION)
    ew_parallel(job, level.height, 64, (size_t)level.width * sizeof(Tensor), load_orientation,
                &loader);
  else
    ew_parallel(job, level.height, ew_row_grain(level.width), 0, load_codes, &loader);
  return level;
}

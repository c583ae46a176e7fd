/* Pictures to test on, and ways to read results. */
#include "harness.h"

typedef struct {
  int x, y, radius;
} Disc;

static Disc random_disc(int width, int height) {
  Disc disc; /* in statements, since C leaves the order within an initialiser open */
  disc.x = random_between(0, width - 1);
  disc.y = random_between(0, height - 1);
  disc.radius = random_between(1, 2 + (width + height) / 8);
  return disc;
}

static bool in_disc(Disc disc, int64_t x, int64_t y) {
  return (x - disc.x) * (x - disc.x) + (y - disc.y) * (y - disc.y) <=
         (int64_t)disc.radius * disc.radius;
}

EwcvtImage make_photo(int width, int height, int noise) {
  enum { DISCS = 12 };
  Disc discs[DISCS];
  int colors[DISCS][3];
  for (int i = 0; i < DISCS; i++) {
    discs[i] = random_disc(width, height);
    for (int c = 0; c < 3; c++)
      colors[i][c] = random_between(0, 215);
  }
  uint8_t *rgb = test_alloc((size_t)width * height, 3), *sample = rgb;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      const int ramp[3] = {200 * x / width, 200 * y / height, 90}, *color = ramp;
      for (int i = 0; i < DISCS; i++)
        color = in_disc(discs[i], x, y) ? colors[i] : color;
      for (int c = 0; c < 3; c++) {
        int value = color[c] + 40 * y / height + random_between(-noise, noise);
        *sample++ = (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
      }
    }
  return (EwcvtImage){width, height, rgb, NULL, NULL};
}

const uint8_t *make_mask(int width, int height) {
  uint8_t *mask = test_alloc((size_t)width, (size_t)height);
  for (int i = 0; i < 9; i++) {
    Disc disc = random_disc(width, height);
    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++)
        if (in_disc(disc, x, y))
          mask[(size_t)y * width + x] = i % 3 == 2 ? 0 : (uint8_t)(255 - i);
  }
  for (int i = random_between(1, 12); i > 0; i--)
    mask[random_between(0, width * height - 1)] = 1;
  return mask;
}

uint32_t *labels_of(const EwcvtResult *result) {
  const EwcvtMap *map = &result->map;
  uint32_t *labels = test_alloc((size_t)map->width * map->height, sizeof *labels), *label = labels;
  uint32_t *areas = test_alloc(result->label_count, sizeof *areas);
  for (int y = 0; y < map->height; y++) {
    const EwcvtRun *first = map->runs + map->rows[y], *closing = map->runs + map->rows[y + 1] - 1;
    CHECK(first->x == 0 && closing->x == map->width);
    for (const EwcvtRun *run = first; run < closing; run++) {
      CHECK(run[1].x > run->x && (run == first || run[-1].label != run->label));
      CHECK(run->label == EWCVT_NONE || run->label < result->label_count);
      for (int x = run->x; x < run[1].x; x++)
        *label++ = run->label;
      if (run->label != EWCVT_NONE)
        areas[run->label] += (uint32_t)(run[1].x - run->x);
    }
  }
  for (uint32_t k = 0; k < result->label_count; k++)
    CHECK(areas[k] == result->areas[k]);
  return labels;
}

static uint64_t hash(uint64_t state, const void *data, size_t size) {
  for (size_t i = 0; i < size; i++)
    state = (state ^ ((const uint8_t *)data)[i]) * 0x100000001b3U;
  return state;
}

uint64_t fingerprint(const EwcvtResult *result) {
  uint64_t state = hash(1, result->colors, result->label_count * sizeof *result->colors);
  return hash(state, result->map.runs, result->map.rows[result->map.height] * sizeof(EwcvtRun));
}

EwcvtStatus run_recipe(Recipe recipe, const EwcvtHost *host, const EwcvtImage *image,
                       EwcvtResult *result) {
  EwcvtPosterize poster = ewcvt_posterize_defaults();
  EwcvtSuperpixels cells = ewcvt_superpixels_defaults();
  EwcvtSegment segment = ewcvt_segment_defaults();
  cells.count = 150;
  cells.colors = 7;
  cells.method = recipe == PUBLISHED ? EWCVT_CELLS_PUBLISHED : EWCVT_CELLS_FAST;
  segment.clusters = recipe == SEGMENT_A ? 40 : 5;
  segment.algorithm = recipe == SEGMENT_A ? EWCVT_EWCVT_A : EWCVT_EWCVT_B;
  if (recipe == POSTERIZE)
    return ewcvt_posterize(host, image, &poster, result);
  if (recipe >= SEGMENT_A)
    return ewcvt_segment(host, image, &segment, result);
  if (recipe != MOSAIC)
    return ewcvt_superpixels(host, image, &cells, result);
  EwcvtResult plain = {0};
  EwcvtStatus status = ewcvt_superpixels(host, image, &cells, &plain);
  status = status ? status : ewcvt_mosaic(host, NULL, &plain, &cells, result);
  ewcvt_result_free(&plain);
  return status;
}

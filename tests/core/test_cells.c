#include "core/level.h"
#include "harness.h"
#include "reference.h"

#include <math.h>

static void check_cells(const EwcvtImage *image, const EwcvtSuperpixels *settings) {
  const size_t size = (size_t)image->width * image->height;
  EwcvtHost host = test_host(2, EWCVT_ISA_BEST);
  EwcvtResult result;
  CHECK(ewcvt_superpixels(&host, image, settings, &result) == EWCVT_OK);
  const uint32_t *labels = labels_of(&result);
  uint32_t *shape = test_alloc(size, sizeof *shape);
  double(*sums)[3] = test_alloc(result.label_count, sizeof *sums);
  size_t present = 0;
  for (size_t i = 0; i < size; i++) {
    shape[i] = image->mask && !image->mask[i] ? EWCVT_NONE : 0;
    CHECK((labels[i] == EWCVT_NONE) == (shape[i] == EWCVT_NONE));
    present += shape[i] == 0;
    for (int c = 0; c < 3 && shape[i] == 0; c++)
      sums[labels[i]][c] += image->rgb[3 * i + c];
  }
  size_t expected = (size_t)settings->count < present ? (size_t)settings->count : present;
  size_t islands = count_pieces(shape, image->width, image->height).count;
  CHECK(result.label_count == (islands > expected ? islands : expected));
  CHECK(count_pieces(labels, image->width, image->height).count == result.label_count);
  for (uint32_t k = 0; k < result.label_count; k++) {
    CHECK(result.areas[k] > 0);
    for (int c = 0; c < 3; c++)
      CHECK(fabs(sums[k][c] / result.areas[k] - result.colors[k].rgb[c]) <= 0.5);
  }
  ewcvt_result_free(&result);
}

TEST(cells_have_the_count_and_cover_the_shape_in_one_piece_each) {
  for (int trial = 0; trial < 400; trial++) {
    const int limit = trial < 60 ? 6 : 120, width = trial % 11 ? random_between(1, limit) : 1;
    EwcvtImage image =
        make_photo(width, trial % 13 ? random_between(1, limit) : 1, trial % 2 ? 60 : 5);
    image.mask = trial % 3 == 0 ? make_mask(image.width, image.height) : NULL;
    EwcvtSuperpixels settings = ewcvt_superpixels_defaults();
    settings.count = random_between(1, trial % 4 ? 80 : image.width * image.height + 5);
    settings.smoothness = random_between(0, 100);
    settings.regularity = random_between(0, 100);
    settings.method = trial % 5 ? EWCVT_CELLS_FAST : EWCVT_CELLS_PUBLISHED;
    settings.radius = random_between(1, 4);
    check_cells(&image, &settings);
  }
}

TEST(enlarged_and_very_many_cells_are_whole_too) {
  static const int COUNTS[] = {1, 3, 40, 900, 70000};
  EwcvtImage image = make_photo(2105, 1611, 40);
  const uint8_t *mask = make_mask(image.width, image.height);
  for (int i = 0; i < 2 * COUNT(COUNTS); i++) {
    EwcvtSuperpixels settings = ewcvt_superpixels_defaults();
    settings.count = COUNTS[i / 2];
    image.mask = i % 2 ? mask : NULL;
    check_cells(&image, &settings);
  }
}

/* Of all tilings, hexagons keep their pixels closest to their centres: the mean squared distance is
 * 0.160 of the area, where squares and bricks have 0.167. */
TEST(flat_areas_stay_a_honeycomb) {
  enum { WIDTH = 600, HEIGHT = 520, CELLS = 400 };
  for (EwcvtCellMethod method = EWCVT_CELLS_FAST; method <= EWCVT_CELLS_PUBLISHED; method++) {
    EwcvtSuperpixels settings = ewcvt_superpixels_defaults();
    settings.count = CELLS;
    settings.method = method;
    EwcvtResult result;
    CHECK(ewcvt_superpixels(
              NULL, &(EwcvtImage){WIDTH, HEIGHT, test_alloc((size_t)WIDTH * HEIGHT, 3), NULL, NULL},
              &settings, &result) == EWCVT_OK);
    const uint32_t *labels = labels_of(&result);
    double sums[CELLS][3] = {{0}}, moment = 0;
    for (int y = 0; y < HEIGHT; y++)
      for (int x = 0; x < WIDTH; x++) {
        double *sum = sums[labels[y * WIDTH + x]];
        sum[0] += x, sum[1] += y, sum[2] += x * x + y * y;
      }
    int inner = 0;
    for (int k = 0; k < CELLS; k++) {
      double area = result.areas[k], x = sums[k][0] / area, y = sums[k][1] / area;
      if (x < 60 || y < 60 || x > WIDTH - 60 || y > HEIGHT - 60)
        continue;
      CHECK(fabs(area * CELLS / (WIDTH * HEIGHT) - 1) < 0.15);
      moment += (sums[k][2] / area - x * x - y * y) / area;
      inner++;
    }
    CHECK(moment / inner < 0.163);
    ewcvt_result_free(&result);
  }
}

enum { TALL_WIDTH = 90, TALL_HEIGHT = 400, TALL_CELLS = 300 };

typedef struct {
  const uint32_t *labels;
  EwLevel level;
  double means[TALL_CELLS][3];
} Published;

/* The poster's eq. (2), squared, for the default lambda and radius. */
static double published_distance(const Published *state, int pixel, uint32_t cell) {
  double distance = 0;
  for (int c = 0; c < 3; c++)
    distance += pow((state->level.channel[c][pixel] - state->means[cell][c]) / EW_LAB_UNIT, 2);
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++)
      if ((dx || dy) && dx * dx + dy * dy <= 4)
        distance += 2 * 10 * (state->labels[pixel + dy * TALL_WIDTH + dx] != cell);
  return distance;
}

static void check_published_fixed_point(EwJob *job, void *data) {
  enum { W = TALL_WIDTH };
  static const int RING[8] = {-W, 1 - W, 1, W + 1, W, W - 1, -1, -W - 1};
  const EwcvtImage image = *(const EwcvtImage *)data;
  EwcvtSuperpixels settings = ewcvt_superpixels_defaults();
  settings.count = TALL_CELLS;
  settings.method = EWCVT_CELLS_PUBLISHED;
  EwcvtResult result;
  CHECK(ewcvt_superpixels(&job->host, &image, &settings, &result) == EWCVT_OK);
  const uint32_t *labels = labels_of(&result);
  Published state = {labels, ew_level_load(job, &image, ew_metric_lab(job, NULL, 1, 1), 1)};
  for (int i = 0; i < W * TALL_HEIGHT; i++)
    for (int c = 0; c < 3; c++)
      state.means[labels[i]][c] += (double)state.level.channel[c][i] / result.areas[labels[i]];
  int checked = 0;
  for (int i = 2 * W; i < W * (TALL_HEIGHT - 2); i++) {
    if (i % W < 2 || i % W >= W - 2)
      continue;
    int arcs = 0; /* of its own cell around the pixel: with one, it can leave */
    for (int n = 0; n < 8; n++)
      arcs += labels[i + RING[n]] == labels[i] && labels[i + RING[(n + 1) % 8]] != labels[i];
    for (int n = 0; n < 8 && arcs == 1 && result.areas[labels[i]] > 1; n += 2, checked++)
      CHECK(published_distance(&state, i, labels[i]) <=
            published_distance(&state, i, labels[i + RING[n]]) + 1e-6);
  }
  CHECK(checked > 10000);
  ewcvt_result_free(&result);
}

TEST(published_cells_end_where_no_pixel_gains_by_a_move_also_on_threads) {
  const EwcvtHost host = test_host(3, EWCVT_ISA_BEST);
  for (int noise = 0; noise <= 30; noise += 10) {
    EwcvtImage image = make_photo(TALL_WIDTH, TALL_HEIGHT, noise);
    uint8_t *stripes = test_alloc((size_t)TALL_WIDTH * TALL_HEIGHT, 3);
    for (int i = 0; i < 3 * TALL_WIDTH * TALL_HEIGHT; i++)
      stripes[i] = (uint8_t)(i / 3 % TALL_WIDTH / 3 * (67 + i % 3 * 30));
    image.rgb = noise ? image.rgb : stripes; /* which draw cells out of their bands */
    CHECK(ew_run(&host, check_published_fixed_point, &image) == EWCVT_OK);
  }
}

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

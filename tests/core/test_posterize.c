#include "core/color.h"
#include "harness.h"
#include "reference.h"

#include <math.h>
#include <string.h>

static void check_result(const EwcvtImage *image, const EwcvtResult *result, int min_area) {
  const uint32_t *labels = labels_of(result);
  for (int i = 0; i < image->width * image->height; i++)
    CHECK((labels[i] == EWCVT_NONE) == (image->mask && !image->mask[i]));
  Pieces pieces = count_pieces(labels, image->width, image->height);
  CHECK(pieces.count == result->regions);
  CHECK(pieces.smallest_touching >= (size_t)min_area);
  for (uint32_t k = 0; k < result->label_count; k++)
    CHECK(result->areas[k] > 0 && !ew_has_color(result->colors, (int)k, result->colors[k]));
}

TEST(posters_of_any_size_and_mask_keep_the_least_area) {
  for (int trial = 0; trial < 150; trial++) {
    const int limit = trial < 30 ? 6 : 130, width = trial % 11 ? random_between(1, limit) : 1;
    EwcvtImage image = make_photo(width, trial % 13 ? random_between(1, limit) : 1, 30);
    image.mask = trial % 3 == 0 ? make_mask(image.width, image.height) : NULL;
    EwcvtPosterize settings = ewcvt_posterize_defaults();
    settings.colors = trial % 7 ? random_between(2, 12) : random_between(13, 256);
    settings.smoothness = trial % 4 ? random_between(0, 100) : 0;
    settings.detail = random_between(0, 100);
    settings.min_area = random_between(0, 60);
    settings.min_width = trial % 5 ? 0 : random_between(1, 12);
    settings.focus = trial % 6 ? NULL : make_mask(image.width, image.height);
    EwcvtResult result;
    CHECK(ewcvt_posterize(NULL, &image, &settings, &result) == EWCVT_OK);
    check_result(&image, &result, settings.min_area);
    CHECK(result.label_count <= (uint32_t)settings.colors);
    ewcvt_result_free(&result);
  }
}

TEST(enlarged_posters_keep_the_mask_and_the_least_area) {
  EwcvtImage image = make_photo(2111, 1503, 30);
  image.mask = make_mask(image.width, image.height);
  EwcvtPosterize settings = ewcvt_posterize_defaults();
  settings.min_area = 300;
  EwcvtResult result;
  CHECK(ewcvt_posterize(NULL, &image, &settings, &result) == EWCVT_OK);
  check_result(&image, &result, settings.min_area);
  CHECK(result.label_count == 8);
  ewcvt_result_free(&result);
}

TEST(a_picture_with_enough_colors_gets_exactly_as_many_as_asked_for) {
  static const int COLORS[] = {2, 5, 8, 31, 64, 256}, SMOOTHNESS[] = {0, 35, 100};
  for (int i = 0; i < COUNT(COLORS) * COUNT(SMOOTHNESS); i++) {
    EwcvtImage image = make_photo(i % 2 ? 160 : 40, i % 2 ? 120 : 30, i % 4 < 2 ? 12 : 0);
    EwcvtPosterize settings = ewcvt_posterize_defaults();
    settings.colors = COLORS[i / 3];
    settings.smoothness = SMOOTHNESS[i % 3];
    EwcvtResult result;
    CHECK(ewcvt_posterize(NULL, &image, &settings, &result) == EWCVT_OK);
    check_result(&image, &result, 0);
    CHECK(result.label_count == (uint32_t)settings.colors);
    ewcvt_result_free(&result);
  }
}

/* Neighbouring codes among the darkest and the lightest are the hardest to tell apart. */
TEST(a_picture_of_few_colors_comes_back_unchanged) {
  enum { SIDE = 64 };
  for (int trial = 0; trial < 3; trial++) {
    uint8_t *rgb = test_alloc((size_t)SIDE * SIDE, 3);
    for (int i = 0; i < SIDE * SIDE; i++) {
      int k = i < 256 ? i : random_between(0, 255);
      const int codes[3] = {k % 8, k / 8 % 8, k / 64};
      for (int c = 0; c < 3; c++)
        rgb[3 * i + c] = (uint8_t)(trial == 0 ? k : trial == 1 ? codes[c] : 255 - codes[c]);
    }
    EwcvtPosterize settings = {.colors = 256, .detail = 50};
    EwcvtResult result;
    CHECK(ewcvt_posterize(NULL, &(EwcvtImage){SIDE, SIDE, rgb, NULL, NULL}, &settings, &result) ==
          EWCVT_OK);
    const uint32_t *labels = labels_of(&result);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
      CHECK(memcmp(result.colors[labels[i]].rgb, rgb + 3 * i, 3) == 0);
    ewcvt_result_free(&result);
  }
}

TEST(a_small_blue_emblem_on_beige_keeps_its_color) {
  static const int SIDES[] = {400, 2400};
  for (int trial = 0; trial < 4; trial++) {
    const int side = SIDES[trial / 2], emblem = side / 30;
    uint8_t *rgb = test_alloc((size_t)side * side, 3);
    for (int i = 0; i < side * side; i++) {
      bool blue = abs(i % side - side / 3) < emblem / 2 && abs(i / side - side / 2) < emblem / 2;
      int shade = 70 * (i % side + i / side) / (2 * side) + random_between(0, 8);
      for (int c = 0; c < 3; c++)
        rgb[3 * i + c] = (uint8_t)(blue ? 30 + c * c * 35 : 240 - 22 * c - shade);
    }
    EwcvtPosterize settings = ewcvt_posterize_defaults();
    settings.colors = trial % 2 ? 8 : 3;
    EwcvtResult result;
    CHECK(ewcvt_posterize(NULL, &(EwcvtImage){side, side, rgb, NULL, NULL}, &settings, &result) ==
          EWCVT_OK);
    EwcvtColor color = result.colors[labels_of(&result)[side / 2 * side + side / 3]];
    CHECK(color.rgb[0] < 60 && color.rgb[2] > 140);
    ewcvt_result_free(&result);
  }
}

static void compare_with_cie(EwJob *job, void *data) {
  /* sRGB in D65 Lab, to two decimals. */
  static const struct {
    EwcvtColor color;
    float lab[3];
  } KNOWN[] = {
      {{{255, 0, 0}}, {53.24F, 80.09F, 67.20F}},   {{{0, 255, 0}}, {87.74F, -86.18F, 83.18F}},
      {{{0, 0, 255}}, {32.30F, 79.19F, -107.86F}}, {{{255, 255, 255}}, {100, 0, 0}},
      {{{119, 119, 119}}, {50.03F, 0, 0}},         {{{10, 10, 10}}, {2.74F, 0, 0}}};
  (void)data;
  const EwMetric *metric = ew_metric_lab(job, NULL, 1, 1);
  for (int i = 0; i < COUNT(KNOWN); i++)
    for (int c = 0; c < 3; c++)
      CHECK(fabsf(ew_feature_of(job, metric, KNOWN[i].color).value[c] / EW_LAB_UNIT -
                  KNOWN[i].lab[c]) < 0.05F);
  for (int trial = 0; trial < 20000; trial++) {
    EwcvtColor color;
    for (int c = 0; c < 3; c++)
      color.rgb[c] = (uint8_t)random_between(0, 255);
    EwcvtColor back = ew_color_of(metric, ew_feature_of(job, metric, color));
    for (int c = 0; c < 3; c++)
      CHECK(abs(back.rgb[c] - color.rgb[c]) <= (color.rgb[c] < 40 ? 2 : 0));
  }
}

TEST(lab_matches_known_values_and_converts_back) {
  CHECK(ew_run(NULL, compare_with_cie, NULL) == EWCVT_OK);
}

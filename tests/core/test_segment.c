#include "harness.h"
#include "reference.h"

#include <math.h>

static Model model_of(const EwcvtImage *image, const EwcvtSegment *settings,
                      const EwcvtResult *result) {
  const size_t size = (size_t)image->width * image->height;
  Model model = {image->width,
                 image->height,
                 (int)result->label_count,
                 settings->shape == EWCVT_DISK ? settings->window : settings->window / 2,
                 settings->shape == EWCVT_DISK,
                 result->lambda,
                 test_alloc(size, sizeof *model.values),
                 labels_of(result)};
  for (size_t i = 0; i < 3 * size; i++)
    model.values[i / 3][i % 3] = image->rgb[i] / 255.0;
  CHECK(model_center(&model) > 0);
  return model;
}

static bool close_to(double a, double b) {
  return fabs(a - b) <= 1e-7 * (1 + fabs(b));
}

/* A cluster's last pixel stays, so that none ends empty. */
static void check_fixed_point(const Model *model, const EwcvtResult *result) {
  for (int pixel = 0; pixel < model->width * model->height; pixel++) {
    uint32_t own = model->labels[pixel];
    double distances[EWCVT_MAX_COLORS];
    if (own == EWCVT_NONE || result->areas[own] == 1)
      continue;
    model_distances(model, pixel % model->width, pixel / model->width, distances);
    for (int k = 0; k < model->clusters; k++)
      CHECK(distances[own] <= distances[k] + 1e-6);
  }
}

TEST(tolerance_zero_ends_at_an_ewcvt_with_the_reported_energies) {
  static const int CLUSTERS[] = {2, 3, 7, 16, 17, 40, 100, 256};
  for (int trial = 0; trial < 96; trial++) {
    const int width = random_between(30, 60);
    EwcvtImage image =
        make_photo(width, random_between(30, 100), trial % 8 < 3 && trial % 3 ? 3 : 35);
    image.mask = trial % 5 == 0 && trial % 8 < 5 ? make_mask(image.width, image.height) : NULL;
    EwcvtSegment settings = ewcvt_segment_defaults();
    settings.clusters = CLUSTERS[trial % 8];
    settings.algorithm = trial < 64 ? (EwcvtAlgorithm)(trial / 8 % 2) : (EwcvtAlgorithm)(trial % 5);
    settings.shape = (EwcvtShape)(trial / 16 % 2);
    settings.scan = trial % 3 ? EWCVT_SCAN_ALL : EWCVT_SCAN_HYBRID;
    settings.start = trial < 32 ? EWCVT_START_CVT : (EwcvtStart)random_between(0, 3);
    settings.selection = make_mask(image.width, image.height);
    settings.window = random_between(1, settings.shape == EWCVT_DISK ? 4 : 9);
    settings.lambda = trial % 7 ? random_between(1, 100) * 2e-4 / settings.clusters : EWCVT_AUTO;
    settings.tolerance = 0;
    EwcvtHost host = test_host(2, (EwcvtIsa)(1 + trial % 3));
    EwcvtResult result;
    CHECK(ewcvt_segment(&host, &image, &settings, &result) == EWCVT_OK);
    CHECK(result.label_count == (uint32_t)settings.clusters);
    Model model = model_of(&image, &settings, &result);
    check_fixed_point(&model, &result);
    const EwcvtEnergy expected = model_energy(&model), *energies = result.energies;
    CHECK(close_to(energies[result.iterations].clustering, expected.clustering));
    CHECK(close_to(energies[result.iterations].edge, expected.edge));
    for (int i = 0; i < result.iterations; i++)
      CHECK(energies[i + 1].clustering + energies[i + 1].edge <=
            (energies[i].clustering + energies[i].edge) * (1 + 1e-9));
    CHECK(count_pieces(model.labels, image.width, image.height).count == result.regions);
    ewcvt_result_free(&result);
  }
}

/* The paper's step 1, with its immediate update, from the same initial state. */
TEST(each_iteration_of_ewcvt_b_is_the_papers) {
  EwcvtImage image = make_photo(40, 60, 50);
  EwcvtSegment settings = ewcvt_segment_defaults();
  settings.clusters = 3;
  settings.lambda = 0.004;
  settings.tolerance = 0;
  settings.start = EWCVT_START_CIRCLE;
  Model model;
  for (settings.max_iterations = 0; settings.max_iterations < 4; settings.max_iterations++) {
    EwcvtResult result;
    CHECK(ewcvt_segment(NULL, &image, &settings, &result) == EWCVT_OK);
    if (settings.max_iterations == 0)
      model = model_of(&image, &settings, &result);
    for (int pixel = 0; settings.max_iterations > 0 && pixel < 40 * 60; pixel++) {
      double distances[3];
      model_distances(&model, pixel % 40, pixel / 40, distances);
      for (uint32_t k = 0; k < 3; k++)
        if (distances[k] < distances[model.labels[pixel]]) {
          model.labels[pixel] = k;
          model_center(&model);
        }
    }
    CHECK(result.iterations == settings.max_iterations);
    CHECK(close_to(result.energies[result.iterations].clustering, model_energy(&model).clustering));
    CHECK(close_to(result.energies[result.iterations].edge, model_energy(&model).edge));
    ewcvt_result_free(&result);
  }
}

static uint64_t segment_print(const EwcvtImage *image, EwcvtAlgorithm algorithm, double lambda,
                              int window) {
  EwcvtSegment settings = {.clusters = 6,
                           .lambda = lambda,
                           .window = window,
                           .algorithm = algorithm,
                           .start = EWCVT_START_RANDOM,
                           .max_iterations = 1000};
  EwcvtResult result;
  CHECK(ewcvt_segment(NULL, image, &settings, &result) == EWCVT_OK);
  uint64_t print = fingerprint(&result);
  ewcvt_result_free(&result);
  return print;
}

TEST(no_lambda_or_no_window_gives_cvt) {
  EwcvtImage image = make_photo(90, 70, 40);
  for (int b = 0; b < 2; b++) {
    EwcvtAlgorithm weighted = b ? EWCVT_EWCVT_B : EWCVT_EWCVT_A;
    uint64_t cvt = segment_print(&image, b ? EWCVT_CVT_B : EWCVT_CVT_A, 0.01, 5);
    CHECK(segment_print(&image, weighted, 0, 5) == cvt);
    CHECK(segment_print(&image, weighted, 0.01, 1) == cvt);
    CHECK(segment_print(&image, weighted, 0.01, 5) != cvt);
  }
}

TEST(the_cvt_start_is_a_cvt) {
  EwcvtImage image = make_photo(200, 150, 20);
  for (int clusters = 2; clusters < 100; clusters *= 3) {
    EwcvtSegment settings = {.clusters = clusters, .window = 1};
    EwcvtResult result;
    CHECK(ewcvt_segment(NULL, &image, &settings, &result) == EWCVT_OK && result.iterations == 0);
    Model model = model_of(&image, &settings, &result);
    check_fixed_point(&model, &result);
    ewcvt_result_free(&result);
  }
}

TEST(edge_energy_of_a_disk_window_approaches_equation_20) {
  enum { SIDE = 500, RADIUS = 200 };
  uint8_t *rgb = test_alloc((size_t)SIDE * SIDE, 3);
  for (int i = 0; i < 3 * SIDE * SIDE; i++) {
    int x = i / 3 % SIDE - SIDE / 2, y = i / 3 / SIDE - SIDE / 2;
    rgb[i] = x * x + y * y < RADIUS * RADIUS ? 255 : 0;
  }
  static const double WITHIN[][2] = {{4, 0.08}, {10, 0.03}, {25, 0.01}};
  for (int i = 0; i < COUNT(WITHIN); i++) {
    const double omega = WITHIN[i][0];
    EwcvtSegment settings = {
        .clusters = 2, .lambda = 0.5, .window = (int)omega, .shape = EWCVT_DISK};
    EwcvtResult result;
    CHECK(ewcvt_segment(NULL, &(EwcvtImage){SIDE, SIDE, rgb, NULL, NULL}, &settings, &result) ==
          EWCVT_OK);
    double expected = 4.0 / 3 * 0.5 * omega * omega * omega * 2 * acos(-1) * RADIUS;
    CHECK(fabs(result.energies[0].edge / expected - 1) < WITHIN[i][1]);
    ewcvt_result_free(&result);
  }
}

TEST(auto_lambda_balances_the_energies_and_can_be_given_back) {
  for (int trial = 0; trial < 24; trial++) {
    EwcvtImage image = make_photo(120, 90, trial % 4 * 40);
    EwcvtSegment settings = ewcvt_segment_defaults();
    settings.clusters = 2 + trial / 4 * 3;
    EwcvtResult automatic, given;
    CHECK(ewcvt_segment(NULL, &image, &settings, &automatic) == EWCVT_OK);
    EwcvtEnergy end = automatic.energies[automatic.iterations];
    CHECK(end.edge < 10 * end.clustering && end.clustering < 10 * end.edge);
    settings.lambda = automatic.lambda;
    CHECK(ewcvt_segment(NULL, &image, &settings, &given) == EWCVT_OK);
    CHECK(fingerprint(&given) == fingerprint(&automatic));
    ewcvt_result_free(&automatic);
    ewcvt_result_free(&given);
  }
}

TEST(edge_scans_move_only_edge_points) {
  enum { SIDE = 40 };
  uint8_t *rgb = test_alloc((size_t)SIDE * SIDE, 3), *selection = test_alloc(SIDE, SIDE);
  for (int i = 0; i < SIDE * SIDE; i++) {
    bool island = abs(i % SIDE - 30) < 4 && abs(i / SIDE - 20) < 4;
    rgb[(size_t)3 * i] = i % SIDE < 15 || island ? 255 : 0;
    selection[i] = i % SIDE < 10 ? 255 : 0;
  }
  for (EwcvtScan scan = EWCVT_SCAN_ALL; scan <= EWCVT_SCAN_HYBRID; scan++) {
    EwcvtSegment settings = {.clusters = 2,
                             .lambda = 0.001,
                             .window = 3,
                             .scan = scan,
                             .start = EWCVT_START_SELECTION,
                             .selection = selection,
                             .max_iterations = 100};
    EwcvtResult result;
    CHECK(ewcvt_segment(NULL, &(EwcvtImage){SIDE, SIDE, rgb, NULL, NULL}, &settings, &result) ==
          EWCVT_OK);
    CHECK(result.areas[1] == 15 * SIDE + (scan == EWCVT_SCAN_EDGES ? 0 : 49));
    ewcvt_result_free(&result);
  }
}

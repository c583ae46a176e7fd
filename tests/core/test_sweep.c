#include "core/sweep.h"
#include "harness.h"
#include "reference.h"

static void check_same_labels(const Model *model, const EwSweep *sweep) {
  for (size_t i = 0; i < ew_level_size(sweep->level); i++)
    CHECK(model->labels[i] == EWCVT_NONE || model->labels[i] == sweep->labels[i]);
}

/* Small whole numbers keep both sides exact, so ties must break alike too. */
static void compare_one_sweep(EwJob *job, void *data) {
  static const int CLUSTERS[] = {2, 3, 4, 5, 8, 9, 16, 17, 33, 48, 64, 65, 100, 256};
  const int trial = *(const int *)data, width = random_between(1, trial % 5 > 1 ? 70 : 300),
            height = random_between(1, 110);
  const size_t size = (size_t)width * height;
  EwLevel level = ew_level_new(job, width, height, 1);
  level.mask = trial % 3 == 0 ? make_mask(width, height) : NULL;
  Model model = {width,
                 height,
                 CLUSTERS[trial % COUNT(CLUSTERS)],
                 .disk = trial % 4 == 1,
                 .values = test_alloc(size, sizeof *model.values),
                 .labels = test_alloc(size, sizeof *model.labels)};
  model.radius = random_between(0, 7);
  model.lambda = random_between(0, 300 / (1 + model.radius * model.radius));
  EwSweep sweep = {.level = &level,
                   .labels = EW_NEW(job, uint8_t, size),
                   .radius = model.radius,
                   .disk = model.disk,
                   .price = 2 * (float)model.lambda};
  ew_generators_reset(&sweep.generators, model.clusters);
  for (int k = 0; k < model.clusters; k++)
    for (int c = 0; c < 3; c++) {
      int value = c ? random_between(0, 255) : 255 * k / model.clusters;
      model.generators[k][c] = sweep.generators.channel[c][k] = (float)value;
    }
  /* Calm pictures have stretches that the sweep passes over. */
  const EwcvtImage photo = make_photo(width, height, trial < 56 ? 40 : 2);
  for (size_t i = 0; i < size; i++)
    for (int c = 0; c < 3; c++)
      model.values[i][c] = level.channel[c][i] = photo.rgb[3 * i + c];
  ew_assign(job, &sweep);
  for (size_t i = 0; i < size; i++)
    model.labels[i] = level.mask && !level.mask[i] ? EWCVT_NONE : sweep.labels[i];
  Model plain = model;
  plain.radius = 0;
  model_sweep(&plain, 0, height);
  check_same_labels(&plain, &sweep);

  for (int k = 0; k < model.clusters; k++) /* so that whole stretches have cause to move */
    model.generators[k][1] = sweep.generators.channel[1][k] += (float)random_between(-30, 30);
  int count;
  EwBand *bands = ew_bands(job, &sweep, &count);
  for (int pass = 0; pass < 2; pass++) {
    ew_sweep(job, &sweep, bands, count);
    for (int parity = 0; parity < 2; parity++)
      for (int band = parity; band < count; band += 2)
        model_sweep(&model, bands[band].top, bands[band].bottom);
  }
  check_same_labels(&model, &sweep);
}

TEST(tuned_sweep_agrees_with_the_scalar_reference) {
  for (EwcvtIsa isa = EWCVT_ISA_BASELINE; isa <= ewcvt_isa(EWCVT_ISA_BEST); isa++)
    for (int trial = 0; trial < 112; trial++) {
      EwcvtHost host = test_host(1 + trial % 3, isa);
      CHECK(ew_run(&host, compare_one_sweep, &trial) == EWCVT_OK);
    }
}

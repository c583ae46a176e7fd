#include "palette.h"

#include "kernels/kernels.h"

enum { MAX_STARTS = 16, MAX_ITERATIONS = 40, POINTS_PER_COLOR = 40 };

void ew_palette_update(const EwSample *sample, const uint8_t *labels, const uint32_t *positions,
                       int fixed, EwGenerators *generators) {
  double sums[EWCVT_MAX_COLORS][4];
  for (int k = 0; k < generators->count; k++)
    sums[k][0] = sums[k][1] = sums[k][2] = sums[k][3] = 0;
  for (int i = 0; i < sample->points.width; i++) {
    double *sum = sums[labels[positions ? positions[i] : (uint32_t)i]], weight = sample->weights[i];
    for (int c = 0; c < 3; c++)
      sum[c] += weight * sample->points.channel[c][i];
    sum[3] += weight;
  }
  for (int k = fixed; k < generators->count; k++)
    for (int c = 0; c < 3 && sums[k][3] > 0; c++)
      generators->channel[c][k] = (float)(sums[k][c] / sums[k][3]);
}

/* Labels the points, and returns their weighted squared distances in all. */
static double assign(const EwKernels *kernels, const EwSample *sample,
                     const EwGenerators *generators, uint8_t *labels, float *distances) {
  kernels->nearest(&sample->points, 0, sample->points.width, generators, labels, distances);
  double energy = 0;
  for (int i = 0; i < sample->points.width; i++)
    energy += sample->weights[i] * distances[i];
  return energy;
}

float ew_palette_error(EwJob *job, const EwSample *sample, const EwGenerators *generators) {
  size_t count = (size_t)sample->points.width;
  float *distances = ew_alloc(job, count, sizeof(float) + 1);
  double energy =
      assign(job->kernels, sample, generators, (uint8_t *)(distances + count), distances);
  double weight = 0;
  for (size_t i = 0; i < count; i++)
    weight += sample->weights[i];
  ew_free(job, distances);
  return (float)(energy / weight);
}

typedef struct {
  EwGenerators generators;
  uint64_t random;
  double energy;
} Start;

typedef struct {
  const EwKernels *kernels;
  const EwSample *sample;
  Start *starts;
  int count, fixed;
} Fit;

/* k-means++: a point becomes a generator with odds of its weighted squared distance to the rest. */
static void seed(const Fit *fit, Start *start, float *distances) {
  const EwSample *sample = fit->sample;
  const int points = sample->points.width;
  EwGenerators *generators = &start->generators;
  for (int i = 0; i < points; i++)
    distances[i] = 1e12F;
  for (int k = 0; k < fit->count; k++) {
    double total = 0;
    for (int i = 0; i < points; i++)
      total += sample->weights[i] * distances[i];
    if (total == 0)
      return;
    double target = ew_random_unit(&start->random) * total, passed = 0;
    int chosen = 0;
    for (; chosen < points - 1; chosen++)
      if ((passed += sample->weights[chosen] * distances[chosen]) > target)
        break;
    ew_set_generator(generators, k, ew_level_at(&sample->points, (size_t)chosen));
    generators->count = k + 1;
    const EwFeature added = ew_generator(generators, k);
    for (int i = 0; i < points; i++) {
      float distance = ew_distance(ew_level_at(&sample->points, (size_t)i), added);
      distances[i] = EW_MIN(distances[i], distance);
    }
  }
}

/* Lloyd's algorithm, the paper's CVT-A. */
static void settle(const Fit *fit, Start *start, double tolerance, float *distances) {
  uint8_t *labels = (uint8_t *)(distances + fit->sample->points.width);
  start->energy = 1e300;
  for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    double before = start->energy;
    start->energy = assign(fit->kernels, fit->sample, &start->generators, labels, distances);
    ew_palette_update(fit->sample, labels, NULL, fit->fixed, &start->generators);
    if (start->energy >= before * (1 - tolerance))
      break;
  }
}

void ew_palette_settle(EwJob *job, const EwSample *sample, int fixed, double tolerance,
                       EwGenerators *generators) {
  Start start = {*generators};
  float *scratch = ew_alloc(job, (size_t)sample->points.width, sizeof(float) + 1);
  settle(&(Fit){job->kernels, sample, .fixed = fixed}, &start, tolerance, scratch);
  *generators = start.generators;
  ew_free(job, scratch);
}

static void try_start(void *data, int begin, int end, void *scratch) {
  (void)end;
  const Fit *fit = data;
  seed(fit, &fit->starts[begin], scratch);
  settle(fit, &fit->starts[begin], 2e-3, scratch);
}

static void sort_by_first_channel(EwGenerators *generators, int fixed) {
  for (int k = fixed + 1; k < generators->count; k++) {
    EwFeature moving = ew_generator(generators, k);
    int place = k;
    for (; place > fixed && generators->channel[0][place - 1] > moving.value[0]; place--)
      ew_set_generator(generators, place, ew_generator(generators, place - 1));
    ew_set_generator(generators, place, moving);
  }
}

/* Each given colour takes the place of the fitted one nearest to it. Had the rest been fitted
 * around it, one of them would have settled beside it and taken its pixels. */
static void impose(EwGenerators *fitted, const EwGenerators *given, int fixed, int count) {
  for (int k = 0; k < fixed; k++) {
    EwFeature color = ew_generator(given, k);
    int nearest = k;
    for (int other = k; other < fitted->count; other++)
      if (ew_distance(color, ew_generator(fitted, other)) <
          ew_distance(color, ew_generator(fitted, nearest)))
        nearest = other;
    if (fitted->count < count) /* there is room for both */
      nearest = fitted->count++;
    ew_set_generator(fitted, nearest, ew_generator(fitted, k));
    ew_set_generator(fitted, k, color);
  }
}

void ew_palette_fit(EwJob *job, const EwSample *sample, int count, int fixed, uint64_t *random,
                    EwGenerators *generators) {
  /* Pools as coarse as still leave each generator a fair number of points. */
  EwSample pooled;
  for (int shift = count > 32 ? 6 : 7;; shift = EW_MAX(shift - 2, 0)) {
    pooled = ew_sample_pool(job, sample, shift);
    if (shift == 0 || pooled.points.width >= POINTS_PER_COLOR * EW_MIN(count, 16 + count / 4))
      break;
    ew_sample_free(job, &pooled);
  }
  /* With many generators, one start is much like another. */
  int start_count = count <= 16 ? MAX_STARTS : count <= 48 ? 4 : 2;
  Fit fit = {job->kernels, &pooled, EW_NEW(job, Start, (size_t)start_count), count, 0};
  for (int i = 0; i < start_count; i++) {
    ew_generators_reset(&fit.starts[i].generators, 0);
    fit.starts[i].random = ew_random(random);
  }
  size_t scratch_size = (size_t)pooled.points.width * (sizeof(float) + 1);
  ew_parallel(job, start_count, 1, scratch_size, try_start, &fit);
  Start *best = fit.starts;
  for (int i = 1; i < start_count; i++)
    if (fit.starts[i].energy < best->energy)
      best = &fit.starts[i];
  impose(&best->generators, generators, fixed, count);
  *generators = best->generators;
  ew_palette_settle(job, &pooled, fixed, count <= 48 ? 1e-4 : 1e-3, generators);
  sort_by_first_channel(generators, fixed);
  ew_free(job, fit.starts);
  ew_sample_free(job, &pooled);
}

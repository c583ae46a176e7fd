/* Segment: the paper's algorithms, as settings of one loop. Numbers are the paper's equations. */
#include "clusters.h"
#include "feature.h"
#include "regions.h"
#include "result.h"
#include "start.h"

#include <math.h>

/* (32) asks for L%, which with many clusters would stop at once. */
static const double MAX_AUTO_TOLERANCE = 3;
/* C in (33). */
static const double BALANCE = 10;

EwcvtSegment ewcvt_segment_defaults(void) {
  return (EwcvtSegment){.clusters = 2,
                        .lambda = EWCVT_AUTO,
                        .window = 5,
                        .tolerance = EWCVT_AUTO,
                        .max_iterations = 10000};
}

typedef struct {
  const EwcvtImage *image;
  const EwcvtSegment *settings;
  EwcvtResult *out;
  EwcvtResult result;
  size_t energy_capacity, present;
  EwLevel level;
  double unit; /* feature steps from 0 to 1 */
  EwClusters clusters;
} Run;

static void check_settings(EwJob *job, const EwcvtSegment *s) {
  if (!s || s->clusters < 2 || s->clusters > EWCVT_MAX_COLORS ||
      !(s->lambda == EWCVT_AUTO || (s->lambda >= 0 && s->lambda <= EWCVT_MAX_LAMBDA)) ||
      !(s->tolerance == EWCVT_AUTO || (s->tolerance >= 0 && s->tolerance <= 100)) ||
      s->window < 1 || s->window > EWCVT_MAX_WINDOW || s->max_iterations < 0 ||
      (unsigned)s->shape > EWCVT_DISK || (unsigned)s->algorithm > EWCVT_CVT_HYBRID ||
      (unsigned)s->scan > EWCVT_SCAN_HYBRID || (unsigned)s->start > EWCVT_START_SELECTION ||
      (unsigned)s->feature > EWCVT_FEATURE_ORIENTATION ||
      (s->start == EWCVT_START_SELECTION && !s->selection))
    ew_fail(job, EWCVT_BAD_ARGUMENT);
}

/* (16) */
static EwcvtEnergy energy_of(const Run *run, bool centered) {
  return (EwcvtEnergy){ew_clusters_error(&run->clusters, centered) / (run->unit * run->unit),
                       run->result.lambda * (double)run->clusters.unlike};
}

static double total_energy(const Run *run, bool centered) {
  EwcvtEnergy energy = energy_of(run, centered);
  return energy.clustering + energy.edge;
}

static double auto_tolerance(const Run *run) {
  return EW_MIN(run->settings->clusters, MAX_AUTO_TOLERANCE);
}

static double tolerance_of(const Run *run) {
  return run->settings->tolerance == EWCVT_AUTO ? auto_tolerance(run) : run->settings->tolerance;
}

/* (32). At tolerance 0 only a sweep without moves ends a run, unless rounding has made moves that
 * gained nothing, which could go on for ever. */
static bool has_settled(double before, double after, int64_t moves, double tolerance) {
  return moves == 0 ||
         (tolerance > 0 ? before - after < before * tolerance / 100 : after > before * (1 + 1e-9));
}

/* One iteration of algorithm B, or of A: EWVT with fixed generators, then new centroids. Without
 * an edge term, one sweep completes EWVT. Returns the number of moves. */
static int64_t iterate(EwJob *job, Run *run) {
  EwClusters *clusters = &run->clusters;
  if (clusters->sweep.immediate)
    return ew_clusters_sweep(job, clusters);
  int64_t total = 0;
  for (bool settled = false; !settled;) {
    double before = total_energy(run, false);
    int64_t moves = ew_clusters_sweep(job, clusters);
    double after = total_energy(run, false);
    total += moves;
    settled = clusters->sweep.price == 0 || after >= before ||
              has_settled(before, after, moves, tolerance_of(run));
  }
  ew_clusters_center(clusters);
  return total;
}

static void record_energy(EwJob *job, Run *run) {
  size_t used = (size_t)run->result.iterations;
  if (used == run->energy_capacity) {
    run->energy_capacity = 2 * used + 16;
    run->result.energies =
        ew_grow(job, run->result.energies, used, run->energy_capacity, sizeof(EwcvtEnergy));
  }
  run->result.energies[used] = energy_of(run, true);
}

static void set_lambda(Run *run, double lambda) {
  run->result.lambda = lambda;
  run->clusters.sweep.price = (float)(2 * lambda * run->unit * run->unit);
}

/* Lloyd's algorithm. Centring brings about half of an iteration's gain, so it tells whether another
 * is due without a further look at the pixels. */
static void settle_cvt(EwJob *job, Run *run) {
  for (double last = INFINITY;;) {
    double before = ew_clusters_sum(job, &run->clusters, true);
    double after = ew_clusters_error(&run->clusters, true);
    if (after >= last || 2 * (before - after) <= before * tolerance_of(run) / 1000)
      return;
    last = after;
  }
}

static void start(EwJob *job, Run *run) {
  const EwcvtSegment *settings = run->settings;
  EwClusters *clusters = &run->clusters;
  EwSweep *sweep = &clusters->sweep;
  ew_start_clusters(job, run->image, settings, sweep);
  if (settings->algorithm <= EWCVT_EWCVT_A) {
    sweep->disk = settings->shape == EWCVT_DISK;
    int diagonal_bound = run->level.width + run->level.height; /* a wider window adds nothing */
    sweep->radius = EW_MIN(sweep->disk ? settings->window : settings->window / 2, diagonal_bound);
  }
  ew_clusters_open(job, clusters);
  if (settings->start == EWCVT_START_CVT)
    settle_cvt(job, run);
  else
    ew_clusters_sum(job, clusters, settings->start == EWCVT_START_RANDOM);
  ew_clusters_count(job, clusters);
  ew_progress(job, 0.3);
}

static void descend(EwJob *job, Run *run) {
  const EwcvtSegment *settings = run->settings;
  EwSweep *sweep = &run->clusters.sweep;
  sweep->immediate = settings->algorithm == EWCVT_EWCVT_B || settings->algorithm == EWCVT_CVT_B;
  sweep->visit = settings->scan == EWCVT_SCAN_EDGES ? EW_VISIT_EDGES : EW_VISIT_ALL;
  run->result.iterations = 0;
  record_energy(job, run);
  while (run->result.iterations < settings->max_iterations) {
    double before = total_energy(run, true);
    int64_t moves = iterate(job, run);
    double after = total_energy(run, true);
    run->result.iterations++;
    record_energy(job, run);
    ew_progress(job, 0.3 + 0.6 * run->result.iterations / (run->result.iterations + 2.0));

    bool settled = has_settled(before, after, moves, tolerance_of(run));
    if (settings->algorithm == EWCVT_CVT_HYBRID && !sweep->immediate) {
      sweep->immediate = settled || has_settled(before, after, moves, auto_tolerance(run));
    } else if (settings->scan == EWCVT_SCAN_HYBRID && !(settled && sweep->visit == EW_VISIT_ALL)) {
      /* Only a look at all pixels may end the run. */
      sweep->visit = settled ? EW_VISIT_ALL : EW_VISIT_EDGES;
    } else if (settled) {
      break;
    }
  }
}

/* Enough that a full window outvotes ten mean squared errors, which clears heavy noise; but kept
 * well inside (33), whose edge energy smoothing will lower. */
static double first_lambda(const Run *run) {
  const EwSweep *sweep = &run->clusters.sweep;
  if (run->clusters.unlike == 0)
    return 0;
  double error = energy_of(run, true).clustering, balanced = error / (double)run->clusters.unlike;
  double neighbors = sweep->disk ? 3.14 * sweep->radius * sweep->radius
                                 : 4.0 * sweep->radius * (sweep->radius + 1);
  return EW_CLAMP(10 * error / (double)run->present / neighbors, balanced / 2, 4 * balanced);
}

/* If the end state breaks (33) all the same, the run starts again with a lambda that would have met
 * it. */
static void descend_with_auto_lambda(EwJob *job, Run *run) {
  enum { ATTEMPTS = 6 };
  double lambda = first_lambda(run);
  for (int attempt = 1;; attempt++) {
    set_lambda(run, lambda = EW_MIN(lambda, EWCVT_MAX_LAMBDA));
    descend(job, run);
    EwcvtEnergy end = energy_of(run, true);
    if (attempt == ATTEMPTS || end.edge == 0 || end.clustering == 0 ||
        (end.edge < BALANCE * end.clustering && end.clustering < BALANCE * end.edge))
      return;
    lambda *= end.clustering / end.edge * (end.edge < end.clustering ? 2 / BALANCE : BALANCE / 2);
    ew_clusters_close(job, &run->clusters);
    start(job, run);
  }
}

static void segment(EwJob *job, void *data) {
  Run *run = data;
  const EwcvtImage *image = run->image;
  const EwcvtSegment *settings = run->settings;
  EwcvtResult *result = &run->result;
  EwSweep *sweep = &run->clusters.sweep;
  check_settings(job, settings);
  run->present = ew_image_check(job, image);
  const EwMetric *metric = ew_metric_lab(job, image->space, 1, 1);
  run->level = ew_features_load(job, image, settings, metric, &run->unit);
  sweep->level = &run->level;
  sweep->labels = EW_NEW(job, uint8_t, ew_level_size(&run->level));
  start(job, run);
  if (settings->lambda == EWCVT_AUTO) {
    descend_with_auto_lambda(job, run);
  } else {
    set_lambda(run, settings->algorithm <= EWCVT_EWCVT_A ? settings->lambda : 0);
    descend(job, run);
  }
  ew_level_free(job, &run->level);

  result->map = ew_map_of_bytes(job, image->width, image->height, sweep->labels, image->mask);
  ew_free(job, sweep->labels);
  result->label_count = (uint32_t)sweep->generators.count;
  EwRegions regions = ew_regions_find(job, &result->map);
  result->regions = regions.count;
  ew_regions_close(job, &regions);
  ew_result_measure(job, result, image);
  /* Clusters of direction share their mean colour, so the direction picks a hue. */
  for (uint32_t k = 0; settings->feature == EWCVT_FEATURE_ORIENTATION && k < result->label_count;
       k++) {
    EwFeature direction = ew_generator(&sweep->generators, (int)k);
    result->colors[k] = ew_color_of(
        metric,
        (EwFeature){{62 * EW_LAB_UNIT, 0.7F * direction.value[0], 0.7F * direction.value[1]}});
  }
  ew_make_distinct(result->colors, (int)result->label_count, 0);
  ew_result_sort(job, result, metric, 0);
  ew_result_deliver(job, result, run->out);
}

EwcvtStatus ewcvt_segment(const EwcvtHost *host, const EwcvtImage *image,
                          const EwcvtSegment *settings, EwcvtResult *result) {
  Run run = {.image = image, .settings = settings, .out = result};
  return result ? ew_run(host, segment, &run) : EWCVT_BAD_ARGUMENT;
}

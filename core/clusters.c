#include "clusters.h"

#include "kernels/kernels.h"
#include "mask.h"

static EwTally *tallies_of(const EwClusters *clusters, int band) {
  return clusters->tallies + (size_t)band * clusters->sweep.generators.count;
}

static EwTally total_of(const EwClusters *clusters, int k) {
  EwTally total = {0};
  for (int band = 0; band < clusters->band_count; band++) {
    const EwTally *tally = &tallies_of(clusters, band)[k];
    total.area += tally->area;
    for (int c = 0; c < 3; c++)
      total.sum[c] += tally->sum[c];
  }
  return total;
}

typedef struct {
  const EwKernels *kernels;
  const EwClusters *clusters;
  bool assign;
} Sum;

/* Leaves the band's sum of squares in its `unlike`. */
static void sum_band(void *data, int begin, int end, void *scratch) {
  (void)end, (void)scratch;
  const Sum *sum = data;
  const EwSweep *sweep = &sum->clusters->sweep;
  const EwLevel *level = sweep->level;
  EwBand *band = &sum->clusters->bands[begin];
  int64_t squares = 0;
  memset(band->tallies, 0, (size_t)sweep->generators.count * sizeof(EwTally));
  for (int y = band->top; y < band->bottom; y++) {
    const size_t row = (size_t)y * level->width;
    if (sum->assign)
      sum->kernels->nearest(level, row, level->width, &sweep->generators, sweep->labels + row,
                            NULL);
    EW_FOR_SPANS (span, ew_row_or_null(level->mask, level->width, y), level->width)
      squares += sum->kernels->tally(level, row + span.begin, span.end - span.begin, sweep->labels,
                                     band->tallies);
  }
  band->unlike = squares;
}

/* Moves the pixel that fits its cluster worst, and is not alone in it, to the empty cluster k. */
static void fill_empty(EwClusters *clusters, int k) {
  EwSweep *sweep = &clusters->sweep;
  const EwLevel *level = sweep->level;
  bool can_spare[EWCVT_MAX_COLORS];
  for (int other = 0; other < sweep->generators.count; other++)
    can_spare[other] = total_of(clusters, other).area > 1;
  size_t worst = 0;
  float most = -1;
  for (size_t i = 0; i < ew_level_size(level); i++) {
    if ((level->mask && !level->mask[i]) || !can_spare[sweep->labels[i]])
      continue;
    float error =
        ew_distance(ew_level_at(level, i), ew_generator(&sweep->generators, sweep->labels[i]));
    worst = error > most ? i : worst;
    most = EW_MAX(most, error);
  }
  const EwBand *band = clusters->bands;
  while ((size_t)band->bottom * level->width <= worst)
    band++;
  ew_tally_add(&band->tallies[sweep->labels[worst]], level, worst, -1);
  ew_tally_add(&band->tallies[k], level, worst, 1);
  sweep->labels[worst] = (uint8_t)k;
  ew_clusters_center(clusters);
}

void ew_clusters_open(EwJob *job, EwClusters *clusters) {
  EwSweep *sweep = &clusters->sweep;
  const size_t count = (size_t)sweep->generators.count;

  clusters->bands = ew_bands(job, sweep, &clusters->band_count);
  clusters->tallies = EW_NEW(job, EwTally, count * clusters->band_count);
  clusters->keep = EW_NEW0(job, bool, count * clusters->band_count);
  for (int band = 0; band < clusters->band_count; band++) {
    clusters->bands[band].tallies = tallies_of(clusters, band);
    clusters->bands[band].keep = clusters->keep + band * count;
  }
  clusters->in_order = sweep->immediate = false;
}

double ew_clusters_sum(EwJob *job, EwClusters *clusters, bool assign) {
  ew_parallel(job, clusters->band_count, 1, 0, sum_band, &(Sum){job->kernels, clusters, assign});
  clusters->squares = 0;
  for (int band = 0; band < clusters->band_count; band++)
    clusters->squares += clusters->bands[band].unlike;
  const double error = ew_clusters_error(clusters, false);
  ew_clusters_center(clusters);
  for (int k = 0; k < clusters->sweep.generators.count; k++)
    if (total_of(clusters, k).area == 0) {
      ew_check_cancel(job);
      fill_empty(clusters, k);
    }
  return error;
}

void ew_clusters_count(EwJob *job, EwClusters *clusters) {
  clusters->unlike = 0;
  clusters->sweep.visit = EW_VISIT_COUNT;
  if (clusters->sweep.radius > 0)
    ew_clusters_sweep(job, clusters);
}

void ew_clusters_close(EwJob *job, EwClusters *clusters) {
  ew_free(job, clusters->bands);
  ew_free(job, clusters->tallies);
  ew_free(job, clusters->keep);
}

/* Bands that run at once cannot know a cluster's whole area, so the one that holds most of it
 * keeps a pixel. Returns false if that would hold back a pixel that is not its cluster's last. */
static bool choose_keepers(const EwClusters *clusters) {
  const int count = clusters->sweep.generators.count;
  memset(clusters->keep, 0, (size_t)count * clusters->band_count);
  for (int k = 0; k < count; k++) {
    int keeper = 0;
    for (int band = 1; band < clusters->band_count; band++)
      if (tallies_of(clusters, band)[k].area > tallies_of(clusters, keeper)[k].area)
        keeper = band;
    clusters->keep[(size_t)keeper * count + k] = true;
    if (tallies_of(clusters, keeper)[k].area == 1 && total_of(clusters, k).area > 1)
      return false;
  }
  return true;
}

/* Top to bottom on one thread, with the whole picture's sums, which stay in the first band. */
static int64_t sweep_in_order(EwJob *job, EwClusters *clusters) {
  const int count = clusters->sweep.generators.count;
  for (int k = 0; k < count; k++) {
    clusters->tallies[k] = total_of(clusters, k);
    clusters->keep[k] = true;
  }
  memset(tallies_of(clusters, 1), 0, (size_t)(clusters->band_count - 1) * count * sizeof(EwTally));
  int64_t moves = 0;
  for (int i = 0; i < clusters->band_count; i++) {
    EwBand *band = &clusters->bands[i];
    band->tallies = clusters->tallies;
    band->keep = clusters->keep;
    moves += ew_sweep(job, &clusters->sweep, band, 1);
  }
  return moves;
}

int64_t ew_clusters_sweep(EwJob *job, EwClusters *clusters) {
  clusters->in_order = clusters->in_order || clusters->sweep.immediate || !choose_keepers(clusters);
  int64_t moves = clusters->in_order
                      ? sweep_in_order(job, clusters)
                      : ew_sweep(job, &clusters->sweep, clusters->bands, clusters->band_count);
  for (int band = 0; band < clusters->band_count; band++)
    clusters->unlike += clusters->bands[band].unlike;
  return moves;
}

void ew_clusters_center(EwClusters *clusters) {
  for (int k = 0; k < clusters->sweep.generators.count; k++) {
    EwTally total = total_of(clusters, k);
    if (total.area > 0)
      ew_set_generator(&clusters->sweep.generators, k, ew_centroid(&total));
  }
}

double ew_clusters_error(const EwClusters *clusters, bool centered) {
  double error = (double)clusters->squares;
  for (int k = 0; k < clusters->sweep.generators.count; k++) {
    EwTally total = total_of(clusters, k);
    for (int c = 0; c < 3; c++) {
      double sum = (double)total.sum[c], area = (double)total.area;
      double generator = centered ? sum / area : clusters->sweep.generators.channel[c][k];
      error += generator * (generator * area - 2 * sum);
    }
  }
  return error > 1e-13 * (double)clusters->squares ? error : 0; /* the rest is rounding */
}

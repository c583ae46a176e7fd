/* Edge-weighted sweeps: each pixel in turn joins the cluster nearest to it by eq. (28). */
#ifndef EWCVT_SWEEP_H
#define EWCVT_SWEEP_H

#include "level.h"

typedef struct {
  int count;
  _Alignas(64) float channel[3][EWCVT_MAX_COLORS];
} EwGenerators;

/* Sets the count, and puts every generator out of any pixel's reach. */
void ew_generators_reset(EwGenerators *generators, int count);

static inline EwFeature ew_generator(const EwGenerators *generators, int k) {
  return (EwFeature){
      {generators->channel[0][k], generators->channel[1][k], generators->channel[2][k]}};
}

static inline void ew_set_generator(EwGenerators *generators, int k, EwFeature feature) {
  for (int c = 0; c < 3; c++)
    generators->channel[c][k] = feature.value[c];
}

/* Exact sums over one cluster's pixels. */
typedef struct {
  int64_t area, sum[3];
} EwTally;

static inline void ew_tally_add(EwTally *tally, const EwLevel *level, size_t i, int sign) {
  tally->area += sign;
  for (int c = 0; c < 3; c++)
    tally->sum[c] += (int64_t)sign * level->channel[c][i];
}

static inline EwFeature ew_centroid(const EwTally *tally) {
  double share = 1 / (double)tally->area;
  return (EwFeature){{(float)((double)tally->sum[0] * share),
                      (float)((double)tally->sum[1] * share),
                      (float)((double)tally->sum[2] * share)}};
}

/* Rows that one thread sweeps in order. */
typedef struct {
  int top, bottom;
  EwTally *tallies; /* by cluster, kept current; may be NULL */
  const bool *keep; /* by cluster: with tallies, its last pixel in the band may not leave */
  int64_t moves;
  int64_t unlike; /* the change in unlike pairs, each counted twice as in eq. (16) */
} EwBand;

typedef enum {
  EW_VISIT_ALL,
  EW_VISIT_EDGES, /* only pixels with a 4-neighbour in another cluster */
  EW_VISIT_COUNT, /* moves nothing, and adds all unlike pairs to the band's count */
} EwVisit;

typedef struct {
  EwGenerators generators;
  const EwLevel *level;
  uint8_t *labels;
  int radius; /* of the disk, or half the square's side */
  bool disk;
  float price; /* of an unlike neighbour: 2 lambda, in squared feature steps */
  EwVisit visit;
  bool immediate; /* a move updates both generators at once; needs one band, with tallies */
} EwSweep;

/* Column histograms take this many counters for each column. */
static inline size_t ew_sweep_column_size(int clusters) {
  return (size_t)(clusters + EW_MAX_LANES - 1) / EW_MAX_LANES * EW_MAX_LANES;
}

/* Whether to count neighbours by updating the window's rim, not by sliding column histograms. */
static inline bool ew_sweep_by_rim(const EwSweep *sweep) {
  return sweep->disk || sweep->generators.count > 16 * (2 * sweep->radius + 1);
}

/* Labels each pixel with its nearest generator. */
void ew_assign(EwJob *job, EwSweep *sweep);

/* Cuts the level into bands so tall that a window never reaches past the next one. */
EwBand *ew_bands(EwJob *job, const EwSweep *sweep, int *count);

/* Sweeps the even bands, then the odd ones. Returns the number of moves. */
int64_t ew_sweep(EwJob *job, EwSweep *sweep, EwBand *bands, int count);

#endif

/* What the parts of the sweep share: one thread's way through one band. */
#ifndef EWCVT_SCAN_H
#define EWCVT_SCAN_H

#include "generators.h"

/* A block is a vector of clusters. Up to FEW_BLOCKS are all tried, with their counts in registers.
 */
enum { MAX_BLOCKS = EWCVT_MAX_COLORS / LANES, FEW_BLOCKS = LANES == 8 ? 8 : 4 };
/* Pixels of a row that are loaded together, and passed over together if none can move. */
enum { CHUNK = 16 };

/* The paper's shortcuts for many clusters, as bounds from the triangle inequality. */
typedef struct {
  float to_block[EWCVT_MAX_COLORS][MAX_BLOCKS]; /* from a generator to a block's nearest other */
  float to_nearest[EWCVT_MAX_COLORS];
  EwGenerators measured; /* where the generators stood for these distances */
  float drift;           /* the furthest that any has moved since */
} Gaps;

typedef struct {
  EwSweep *sweep;
  EwBand *band;
  int blocks;
  int16_t *columns;       /* label histograms of the window's rows; indexed by column and cluster */
  const int *half_widths; /* of the window's rows, indexed from -radius */
  Gaps *gaps;
} Scan;

static const int32_t LANE_NUMBERS[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* -1 in the lane of cluster k, if block b has it. */
ALWAYS_INLINE Ints lane_of(int b, int k) {
  return load_ints(LANE_NUMBERS) + b * LANES == k;
}

#endif

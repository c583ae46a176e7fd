/* A partition of a level with exact sums, from which generators and energies follow. */
#ifndef EWCVT_CLUSTERS_H
#define EWCVT_CLUSTERS_H

#include "sweep.h"

typedef struct {
  EwSweep sweep;

  EwBand *bands;
  int band_count;
  EwTally *tallies; /* by band and cluster */
  bool *keep;       /* likewise */
  bool in_order;    /* from now on, sweeps go top to bottom on one thread */
  int64_t squares;  /* the sum of all squared features */
  int64_t unlike;   /* pairs of neighbours, each counted twice */
} EwClusters;

/* For the sweep's window and number of generators. */
void ew_clusters_open(EwJob *job, EwClusters *clusters);
void ew_clusters_close(EwJob *job, EwClusters *clusters);

/* Before the first sweep: sums the labels, which with `assign` become the nearest generators'.
 * Then gives any empty cluster a pixel and moves the generators to the centroids. Returns eq. (7)
 * about the generators as they were. */
double ew_clusters_sum(EwJob *job, EwClusters *clusters, bool assign);
/* Counts the unlike pairs. */
void ew_clusters_count(EwJob *job, EwClusters *clusters);

/* One sweep, in which no cluster loses its last pixel. Returns the number of moves. */
int64_t ew_clusters_sweep(EwJob *job, EwClusters *clusters);
/* Eq. (31). */
void ew_clusters_center(EwClusters *clusters);
/* Eq. (7), in squared feature steps: about the centroids, or about the generators as they are. */
double ew_clusters_error(const EwClusters *clusters, bool centered);

#endif

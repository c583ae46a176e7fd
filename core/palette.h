/* Centroidal Voronoi tessellation of a sample: weighted k-means. */
#ifndef EWCVT_PALETTE_H
#define EWCVT_PALETTE_H

#include "sample.h"
#include "sweep.h"

/* Fits up to `count` generators, fewer if the sample has fewer colours, as the best of several
 * k-means++ starts. The first `fixed` are given and stay. Neighbours in order are alike in their
 * first channel, which lets sweeps skip whole vectors of far clusters. */
void ew_palette_fit(EwJob *job, const EwSample *sample, int count, int fixed, uint64_t *random,
                    EwGenerators *generators);

/* The weighted mean squared distance from a point to its nearest generator. */
float ew_palette_error(EwJob *job, const EwSample *sample, const EwGenerators *generators);

/* Moves each generator from `fixed` on to the centroid of the points that have its label. Point i
 * has labels[positions[i]], or labels[i] when `positions` is NULL. One with no point stays. */
void ew_palette_update(const EwSample *sample, const uint8_t *labels, const uint32_t *positions,
                       int fixed, EwGenerators *generators);

/* Lloyd's algorithm on the sample as it is, until an iteration gains less than `tolerance`. The
 * first `fixed` generators stay. */
void ew_palette_settle(EwJob *job, const EwSample *sample, int fixed, double tolerance,
                       EwGenerators *generators);

#endif

/* Squared distances between pixels and generators, a vector at a time. */
#ifndef EWCVT_GENERATORS_H
#define EWCVT_GENERATORS_H

#include "../sweep.h"
#include "simd.h"

ALWAYS_INLINE Floats squared_lengths(Floats d0, Floats d1, Floats d2) {
  return d0 * d0 + d1 * d1 + d2 * d2;
}

/* From one pixel to each generator of block b. */
ALWAYS_INLINE Floats block_distances(const EwGenerators *generators, int b, float u0, float u1,
                                     float u2) {
  size_t first = (size_t)b * LANES;
  return squared_lengths(u0 - load_floats(generators->channel[0] + first),
                         u1 - load_floats(generators->channel[1] + first),
                         u2 - load_floats(generators->channel[2] + first));
}

/* From a pixel in each lane to one generator. */
ALWAYS_INLINE Floats distances_to(const Floats u[3], EwFeature w) {
  return squared_lengths(u[0] - w.value[0], u[1] - w.value[1], u[2] - w.value[2]);
}

#endif

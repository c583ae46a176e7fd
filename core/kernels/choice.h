/* The cluster that a pixel had best join. With n_k the neighbours in cluster k, eq. (28) differs
 * only by a constant from the cost used here: density * |u - w_k|^2 - price * n_k. */
#ifndef EWCVT_CHOICE_H
#define EWCVT_CHOICE_H

#include "scan.h"

#include <math.h>

static inline void measure_gaps(const Scan *scan) {
  const EwGenerators *generators = &scan->sweep->generators;
  Gaps *gaps = scan->gaps;
  gaps->measured = *generators;
  gaps->drift = 0;
  for (int k = 0; k < generators->count; k++) {
    EwFeature w = ew_generator(generators, k);
    gaps->to_nearest[k] = INFINITY;
    for (int b = 0; b < scan->blocks; b++) {
      Floats squares = block_distances(generators, b, w.value[0], w.value[1], w.value[2]);
      squares = (Floats)choose(lane_of(b, k), (Ints)splat(INFINITY), (Ints)squares);
      gaps->to_block[k][b] = sqrtf(least_lane(squares));
      gaps->to_nearest[k] = EW_MIN(gaps->to_nearest[k], gaps->to_block[k][b]);
    }
  }
}

/* The best of many clusters. A rival needs a colour distance below what the pixel's own cluster
 * costs plus all that the other neighbours could give it, which rules out far generators. */
ALWAYS_INLINE int best_of_many(const Scan *scan, const float u[4], int own, const int32_t *counts,
                               int window) {
  const EwGenerators *generators = &scan->sweep->generators;
  const float price = scan->sweep->price, density = u[3];
  const Gaps *gaps = scan->gaps;
  float own_distance = ew_distance((EwFeature){{u[0], u[1], u[2]}}, ew_generator(generators, own));
  float least = own_distance * density - price * (float)(counts[own] - 1);
  float allowance = least + price * (float)(window - counts[own]);
  float slack = 1e-5F * (own_distance * density + price * (float)window); /* for rounding */
  if (allowance + slack <= 0)
    return own;
  float reach =
      (sqrtf(own_distance) + sqrtf((allowance + slack) / density) + 2 * gaps->drift) * 1.0001F;
  if (reach < gaps->to_nearest[own])
    return own;
  int best = own;
  for (int first = 0; first < scan->blocks; first += LANES) {
    unsigned near = ~less_bits(splat(reach), load_floats(gaps->to_block[own] + first));
    for (near &= (1U << EW_MIN(LANES, scan->blocks - first)) - 1; near; near &= near - 1) {
      int b = first + __builtin_ctz(near);
      Floats costs = block_distances(generators, b, u[0], u[1], u[2]) * density -
                     price * to_floats(load_ints(counts + (size_t)b * LANES) + lane_of(b, own));
      for (unsigned bits = less_bits(costs, splat(least)); bits; bits &= bits - 1)
        if (costs[__builtin_ctz(bits)] < least) {
          least = costs[__builtin_ctz(bits)];
          best = b * LANES + __builtin_ctz(bits);
        }
    }
  }
  return best;
}

ALWAYS_INLINE int best_of_few(const EwGenerators *generators, float price, const float u[4],
                              int own, const Ints *counts, int blocks) {
  union {
    Floats block[FEW_BLOCKS];
    float lane[FEW_BLOCKS * LANES];
  } costs;
  Floats lowest = {0};
  for (int b = 0; b < blocks; b++) {
    costs.block[b] = block_distances(generators, b, u[0], u[1], u[2]) * u[3] -
                     price * to_floats(counts[b] + lane_of(b, own));
    lowest = b ? lesser(lowest, costs.block[b]) : costs.block[b];
  }
  Floats own_cost = splat(costs.lane[own]);
  if (__builtin_expect(!less_bits(lowest, own_cost), 1))
    return own;
  uint64_t better = 0;
  for (int b = 0; b < blocks; b++)
    better |= (uint64_t)less_bits(costs.block[b], own_cost) << (b * LANES);
  int best = __builtin_ctzll(better);
  while (better &= better - 1)
    if (costs.lane[__builtin_ctzll(better)] < costs.lane[best])
      best = __builtin_ctzll(better);
  return best;
}

/* Whether a chunk of one cluster stays in it, given that each pixel has at least `alike` neighbours
 * there and at most `unlike` elsewhere. Rounding keeps the order of these bounds. */
ALWAYS_INLINE bool chunk_stays(const Scan *scan, float chunk[4][CHUNK], int own, int alike,
                               int unlike) {
  const EwGenerators *generators = &scan->sweep->generators;
  const float pull = scan->sweep->price * (float)alike, push = scan->sweep->price * (float)unlike;
  for (int i = 0; i < CHUNK; i += LANES) {
    const Floats u[3] = {load_floats(chunk[0] + i), load_floats(chunk[1] + i),
                         load_floats(chunk[2] + i)},
                 density = load_floats(chunk[3] + i);
    const Floats own_cost = distances_to(u, ew_generator(generators, own)) * density - pull;
    if (!less_bits(splat(-push), own_cost))
      continue;
    Floats nearest = splat(INFINITY);
    for (int k = 0; k < generators->count; k++)
      if (k != own)
        nearest = lesser(nearest, distances_to(u, ew_generator(generators, k)));
    if (less_bits(nearest * density - push, own_cost))
      return false;
  }
  return true;
}

#endif

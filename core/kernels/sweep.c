/* The exact sequential sweep, one lane a cluster. With n_k the neighbours in cluster k, eq. (28)
 * differs only by a constant from the cost used here: density * |u - w_k|^2 - price * n_k. */
#include "../mask.h"
#include "kernels.h"
#include "simd.h"

#include <math.h>

enum { MAX_BLOCKS = EWCVT_MAX_COLORS / LANES, CHUNK = 256 };
/* Up to this many vectors of clusters stay in registers and are all tried. */
enum { FEW_BLOCKS = 4 };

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

ALWAYS_INLINE Floats block_distances(const EwGenerators *generators, int b, float u0, float u1,
                                     float u2) {
  size_t first = (size_t)b * LANES;
  Floats d0 = u0 - load_floats(generators->channel[0] + first);
  Floats d1 = u1 - load_floats(generators->channel[1] + first);
  Floats d2 = u2 - load_floats(generators->channel[2] + first);
  return d0 * d0 + d1 * d1 + d2 * d2;
}

static void measure_gaps(const Scan *scan) {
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
      float least = INFINITY;
      for (int i = 0; i < LANES; i++)
        least = EW_MIN(least, squares[i]);
      gaps->to_block[k][b] = sqrtf(least);
      gaps->to_nearest[k] = EW_MIN(gaps->to_nearest[k], gaps->to_block[k][b]);
    }
  }
}

ALWAYS_INLINE void add_row_to_columns(const Scan *scan, int y, int sign, size_t column_size) {
  const EwLevel *level = scan->sweep->level;
  if (y < 0 || y >= level->height)
    return;
  const uint8_t *labels = scan->sweep->labels + (size_t)y * level->width;
  int16_t *columns = scan->columns;
  EW_FOR_SPANS (span, ew_row_or_null(level->mask, level->width, y), level->width)
    for (int x = span.begin; x < span.end; x++) {
      int16_t *count = &columns[x * column_size + labels[x]];
      *count = (int16_t)(*count + sign);
    }
}

/* Moves the window's rows from around y - 1 to around y. Most columns gain the label they lose. */
ALWAYS_INLINE void lower_columns(const Scan *scan, int y, size_t column_size) {
  const EwLevel *level = scan->sweep->level;
  const int width = level->width, entering = y + scan->sweep->radius,
            leaving = y - scan->sweep->radius - 1;
  if (leaving < 0 || entering >= level->height ||
      (level->mask && memcmp(level->mask + (size_t)entering * width,
                             level->mask + (size_t)leaving * width, (size_t)width) != 0)) {
    add_row_to_columns(scan, entering, 1, column_size);
    add_row_to_columns(scan, leaving, -1, column_size);
    return;
  }
  const uint8_t *in = scan->sweep->labels + (size_t)entering * width,
                *out = scan->sweep->labels + (size_t)leaving * width;
  EW_FOR_SPANS (span, ew_row_or_null(level->mask, width, entering), width)
    for (int x = span.begin; x < span.end; x += 4 * LANES) {
      int length = span.end - x;
      uint64_t bits =
          length >= 4 * LANES ? unlike_byte_bits(in + x, out + x) : ((uint64_t)1 << length) - 1;
      for (; bits; bits &= bits - 1) {
        size_t column = (size_t)x + (size_t)__builtin_ctzll(bits);
        scan->columns[column * column_size + in[column]]++;
        scan->columns[column * column_size + out[column]]--;
      }
    }
}

/* Moves the window from around (x - 1, y) to around (x, y). Returns the change in its size. */
ALWAYS_INLINE int advance_rim(const Scan *scan, int x, int y, int32_t *counts) {
  const EwLevel *level = scan->sweep->level;
  const int radius = scan->sweep->radius, width = level->width;
  const uint8_t *labels = scan->sweep->labels, *mask = level->mask;
  int growth = 0;
  for (int dy = EW_MAX(-radius, -y); dy <= EW_MIN(radius, level->height - 1 - y); dy++) {
    int right = x + scan->half_widths[dy], left = x - scan->half_widths[dy] - 1;
    size_t row = (size_t)(y + dy) * width;
    bool enters = right >= 0 && right < width && (!mask || mask[row + right]);
    bool leaves = left >= 0 && (!mask || mask[row + left]);
    if (enters && leaves && labels[row + right] == labels[row + left])
      continue;
    if (enters)
      counts[labels[row + right]]++;
    if (leaves)
      counts[labels[row + left]]--;
    growth += enters - leaves;
  }
  return growth;
}

static bool is_edge_point(const EwSweep *sweep, int x, int y) {
  const EwLevel *level = sweep->level;
  size_t width = (size_t)level->width, i = y * width + x;
  const size_t around[4] = {x > 0 ? i - 1 : i, x + 1 < level->width ? i + 1 : i,
                            y > 0 ? i - width : i, y + 1 < level->height ? i + width : i};
  for (int n = 0; n < 4; n++)
    if (sweep->labels[around[n]] != sweep->labels[i] && (!level->mask || level->mask[around[n]]))
      return true;
  return false;
}

static void follow_centroid(const Scan *scan, int k) {
  EwFeature centroid = ew_centroid(&scan->band->tallies[k]);
  ew_set_generator(&scan->sweep->generators, k, centroid);
  if (scan->gaps) {
    float moved = sqrtf(ew_distance(centroid, ew_generator(&scan->gaps->measured, k)));
    scan->gaps->drift = EW_MAX(scan->gaps->drift, moved);
  }
}

/* Books the move of pixel i in the tallies, unless it would empty a cluster. */
static bool transfer(const Scan *scan, size_t i, int from, int to) {
  EwBand *band = scan->band;
  if (band->keep[from] && band->tallies[from].area == 1)
    return false;
  ew_tally_add(&band->tallies[from], scan->sweep->level, i, -1);
  ew_tally_add(&band->tallies[to], scan->sweep->level, i, 1);
  if (scan->sweep->immediate) {
    follow_centroid(scan, from);
    follow_centroid(scan, to);
  }
  return true;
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

/* Three channels and the density of `count` pixels from `start`, as floats. */
static void load_chunk(const EwLevel *level, size_t start, int count, float out[4][CHUNK]) {
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < count; i++)
      out[c][i] = level->channel[c][start + i];
  for (int i = 0; i < count; i++)
    out[3][i] = level->density ? (float)level->density[start + i] / EW_DENSITY_UNIT : 1;
}

/* `few` is the number of blocks when that is a small constant, else 0. */
ALWAYS_INLINE void sweep_row(const Scan *scan, int y, int few, bool by_rim, size_t column_size) {
  EwSweep *sweep = scan->sweep;
  const EwLevel *level = sweep->level;
  const int width = level->width, radius = sweep->radius, blocks = few ? few : scan->blocks;
  const float price = sweep->price;
  const EwVisit visit = sweep->visit;
  const size_t row = (size_t)y * width;
  const uint8_t *mask = ew_row_or_null(level->mask, width, y);
  uint8_t *labels = sweep->labels + row;
  int16_t *columns = scan->columns;
  const ptrdiff_t ahead = radius * (ptrdiff_t)column_size, behind = -ahead - (ptrdiff_t)column_size;

  /* The window's histogram, this pixel included. `lanes` is only for counts held in memory. */
  Ints registers[FEW_BLOCKS] = {{0}};
  union {
    Ints block[MAX_BLOCKS];
    int32_t lane[EWCVT_MAX_COLORS];
  } memory;
  Ints *counts = few ? registers : memory.block;
  for (int b = 0; b < blocks; b++)
    counts[b] = (Ints){0};
  int window = by_rim ? 0 : (2 * radius + 1) * (2 * radius + 1); /* its size, or more */
  for (int x = -radius; x < 0; x++)
    if (by_rim)
      window += advance_rim(scan, x, y, memory.lane);
    else
      for (int b = 0; b < blocks; b++)
        counts[b] += load_shorts(columns + (x + radius) * column_size + (size_t)b * LANES);

  float chunk[4][CHUNK];
  int64_t moves = 0, unlike = 0;
  for (int start = 0; start < width; start += CHUNK) {
    const int end = EW_MIN(start + CHUNK, width);
    Words others = {0};
    if (visit != EW_VISIT_COUNT)
      load_chunk(level, row + start, end - start, chunk);
    for (int x = start; x < end; x++) {
      int16_t *column = by_rim ? NULL : columns + x * column_size;
      if (by_rim)
        window += advance_rim(scan, x, y, memory.lane);
      else
        for (int b = 0; b < blocks; b++)
          counts[b] += load_shorts(column + ahead + (ptrdiff_t)b * LANES) -
                       load_shorts(column + behind + (ptrdiff_t)b * LANES);
      if (mask && !mask[x])
        continue;
      const int own = labels[x], i = x - start;
      if (visit == EW_VISIT_COUNT) {
        for (int b = 0; b < blocks; b++)
          others += (Words)(counts[b] & ~lane_of(b, own));
        continue;
      }
      if (visit == EW_VISIT_EDGES && !is_edge_point(sweep, x, y))
        continue;
      const float u[4] = {chunk[0][i], chunk[1][i], chunk[2][i], chunk[3][i]};
      int best = few ? best_of_few(&sweep->generators, price, u, own, counts, few)
                     : best_of_many(scan, u, own, memory.lane, window);
      if (best == own)
        continue;
      if (scan->band->tallies) {
        if (!transfer(scan, row + x, own, best))
          continue;
        for (int b = 0; b < few; b++)
          memory.block[b] = counts[b];
        unlike += 2 * (int64_t)(memory.lane[own] - 1 - memory.lane[best]);
      }
      moves++;
      labels[x] = (uint8_t)best;
      if (!by_rim) {
        column[own]--;
        column[best]++;
      }
      for (int b = 0; b < few; b++)
        counts[b] += lane_of(b, own) - lane_of(b, best);
      if (!few) {
        memory.lane[own]--;
        memory.lane[best]++;
      }
    }
    for (int lane = 0; lane < LANES; lane++)
      unlike += others[lane];
  }
  scan->band->moves += moves;
  scan->band->unlike += unlike;
}

ALWAYS_INLINE void sweep_rows(Scan *scan, int few, bool by_rim, void *scratch) {
  const int radius = scan->sweep->radius, top = scan->band->top;
  const size_t column_size = (size_t)(few ? few : scan->blocks) * LANES;
  if (by_rim) {
    int *half_widths = (int *)scratch + radius;
    for (int dy = -radius; dy <= radius; dy++)
      half_widths[dy] = scan->sweep->disk ? (int)sqrt(radius * radius - dy * dy) : radius;
    scan->half_widths = half_widths;
  } else {
    size_t columns = (size_t)scan->sweep->level->width + 2 * (size_t)radius + 2;
    memset(scratch, 0, columns * column_size * sizeof(int16_t));
    scan->columns = (int16_t *)scratch + (radius + 1) * column_size;
    for (int y = top - radius; y <= top + radius; y++)
      add_row_to_columns(scan, y, 1, column_size);
  }
  /* Measuring the gaps anew costs about as much as sweeping this many pixels. */
  const int rows_between_gaps = 1 + 16384 / scan->sweep->level->width;
  for (int y = top; y < scan->band->bottom; y++) {
    if (!by_rim && y > top)
      lower_columns(scan, y, column_size);
    if (!few && (y == top || (scan->gaps->drift > 0 && y % rows_between_gaps == 0)))
      measure_gaps(scan);
    sweep_row(scan, y, few, by_rim, column_size);
  }
}

void KERNEL(sweep_band)(EwSweep *sweep, EwBand *band, void *scratch) {
  Scan scan = {.sweep = sweep, .band = band, .blocks = (sweep->generators.count - 1) / LANES + 1};
  bool by_rim = ew_sweep_by_rim(sweep);
  band->moves = band->unlike = 0;
  if (by_rim || scan.blocks > FEW_BLOCKS) {
    Gaps gaps;
    scan.gaps = &gaps;
    if (by_rim)
      sweep_rows(&scan, 0, true, scratch);
    else
      sweep_rows(&scan, 0, false, scratch);
  } else if (scan.blocks == 1) {
    sweep_rows(&scan, 1, false, scratch);
  } else if (scan.blocks == 2) {
    sweep_rows(&scan, 2, false, scratch);
  } else if (scan.blocks == 3) {
    sweep_rows(&scan, 3, false, scratch);
  } else {
    sweep_rows(&scan, 4, false, scratch);
  }
}

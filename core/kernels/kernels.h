/* The inner loops. Each file here is compiled once per instruction set, with EW_TIER naming it.
 * They use only IEEE-exact operations in a fixed order, so every tier gives the same bits. */
#ifndef EWCVT_KERNELS_H
#define EWCVT_KERNELS_H

#include "../cells.h"
#include "../sweep.h"

/* The weights of one step of diffusion along rows, columns and both diagonals, in Q15. */
typedef struct {
  int16_t *along[4];
} EwFlow;

static inline size_t ew_block_scratch_size(int width) {
  return (size_t)(width + 2 * EW_MAX_FACTOR) * 8 * sizeof(uint16_t);
}

/* Sweeps over cells work in rows of words, with room for a vector to spill at either end. */
enum { EW_CELL_SCRATCH_ROWS = 16 };

static inline size_t ew_cell_scratch_row(int width) {
  return ((size_t)width / EW_MAX_LANES + 3) * EW_MAX_LANES;
}

static inline size_t ew_cell_scratch_size(int width) {
  return EW_CELL_SCRATCH_ROWS * ew_cell_scratch_row(width) * sizeof(uint32_t);
}

/* clang-format off */
#define EW_KERNEL_LIST(X)                                                                          \
  /* Features of `count` RGB pixels. */                                                            \
  X(void, convert_pixels, (const EwMetric *metric, const uint8_t *rgb, int count,                  \
                           int16_t *const out[3]))                                                 \
  /* Features of the means of block row y; `present` is filled in for a masked image. */           \
  X(void, convert_blocks, (const EwMetric *metric, const EwcvtImage *image, int factor, int y,     \
                           int16_t *const out[3], uint8_t *present, void *scratch))                \
  /* The nearest generator to each of `count` pixels from `start`; `distances` may be NULL. */     \
  X(void, nearest, (const EwLevel *level, size_t start, int count,                                 \
                    const EwGenerators *generators, uint8_t *labels, float *distances))            \
  X(void, sweep_band, (EwSweep *sweep, EwBand *band, void *scratch))                               \
  /* Adds `count` pixels from `start` to their labels' tallies. Returns their sum of squares. */   \
  X(int64_t, tally, (const EwLevel *level, size_t start, int count, const uint8_t *labels,         \
                     EwTally *tallies))                                                            \
  /* Points `channels` at row y of the cells' level, using 3 rows of `scratch` if it must. */      \
  X(void, cell_row, (const EwCells *cells, int y, int16_t *scratch, const int16_t *channels[3]))   \
  X(void, sweep_cells, (const EwCells *cells, const EwCellBand *band, void *scratch))              \
  X(void, sweep_published, (const EwCells *cells, const EwCellBand *band,                          \
                            const EwPublishedSweep *sweep, void *scratch))                         \
  X(void, double_labels, (const uint32_t *coarse, const uint8_t *mask, int width, uint32_t *fine)) \
  /* Sums the codes under each run of a row. `scratch` has a value per pixel, and one more. */     \
  X(void, sum_runs, (const uint8_t *rgb, int width, const EwcvtRun *runs, uint32_t (*sums)[3],     \
                     uint64_t *scratch))                                                           \
  /* The runs of a row of labels, without the closing one. Returns their number. */                \
  X(int, runs_of_bytes, (const uint8_t *labels, int width, EwcvtRun *runs))                        \
  X(int, runs_of_words, (const uint32_t *labels, int width, EwcvtRun *runs))                       \
  /* Lists the indices at which two rows differ. Returns their number. */                          \
  X(int, unlike_bytes, (const uint8_t *first, const uint8_t *second, int count, int32_t *indices)) \
  /* Flow weights of rows [begin, end), and their densities if the level has a plane for them. */  \
  X(void, measure_flow, (const EwLevel *level, int begin, int end, float grain, float edge,        \
                         const EwFlow *flow, float *scratch))                                      \
  X(void, diffuse_row, (const EwLevel *level, const EwFlow *flow, int y,                           \
                        int16_t *const out[3]))                                                    \
  /* value = value * gain + offset, with both interpolated between two rows. */                    \
  X(void, stretch_row, (int16_t *values, int width, const float *const gain[2],                    \
                        const float *const offset[2], float blend, float limit))
/* clang-format on */

/* Rows of floats that measure_flow needs as scratch. */
enum { EW_FLOW_SCRATCH_ROWS = 3 * 8 };

struct EwKernels {
#define EW_MEMBER(type, name, parameters) type(*name) parameters; /* NOLINT */
  EW_KERNEL_LIST(EW_MEMBER)
};

const EwKernels *ew_kernels(EwcvtIsa limit);

#define EW_JOIN(tier, name) ew_##tier##_##name
#define EW_NAME(tier, name) EW_JOIN(tier, name)
#define KERNEL(name) EW_NAME(EW_TIER, name)

#ifdef EW_TIER
#define EW_PROTOTYPE(type, name, parameters) type KERNEL(name) parameters; /* NOLINT */
EW_KERNEL_LIST(EW_PROTOTYPE)
#endif

#endif

/* One call into the core: its memory, its threads and its way out. */
#ifndef EWCVT_JOB_H
#define EWCVT_JOB_H

#include "ewcvt.h"

#include <setjmp.h>

#define EW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define EW_MAX(a, b) ((a) > (b) ? (a) : (b))
#define EW_CLAMP(value, low, high) EW_MIN(EW_MAX(value, low), high)

typedef struct EwKernels EwKernels;
typedef struct EwBlock EwBlock;

typedef struct {
  EwcvtHost host;
  const EwKernels *kernels;
  EwBlock *blocks;
  EwcvtStatus status;
  jmp_buf exit;
} EwJob;

/* Runs `body`, then frees every block that it did not keep. A failed allocation or a cancel jumps
 * straight back here, so stages need no error paths; for the same reason tasks may not allocate. */
EwcvtStatus ew_run(const EwcvtHost *host, void (*body)(EwJob *job, void *data), void *data);
_Noreturn void ew_fail(EwJob *job, EwcvtStatus status);

/* Blocks are aligned to a cache line, and a whole vector may be read past their end. */
void *ew_alloc(EwJob *job, size_t count, size_t size);
void *ew_alloc_zeroed(EwJob *job, size_t count, size_t size);
/* Moves the first `used` items of a block, which may be NULL, into one with room for `count`. */
void *ew_grow(EwJob *job, void *memory, size_t used, size_t count, size_t size);
void ew_free(EwJob *job, void *memory);
#define EW_NEW(job, type, count) ((type *)ew_alloc(job, count, sizeof(type)))
#define EW_NEW0(job, type, count) ((type *)ew_alloc_zeroed(job, count, sizeof(type)))

/* Lets a block outlive the job, until ew_free_kept(). Nothing may fail after this. */
void ew_keep(EwJob *job, void *memory);
void ew_free_kept(void *memory);

/* Leaves the job if the host has cancelled it. */
void ew_check_cancel(EwJob *job);
void ew_progress(EwJob *job, double fraction);

/* Works on items [begin, end). `scratch` is this thread's own, with stale contents. */
typedef void (*EwRangeTask)(void *data, int begin, int end, void *scratch);

/* Covers [0, count) in ranges of `grain` items, whatever the number of threads. */
void ew_parallel(EwJob *job, int count, int grain, size_t scratch_size, EwRangeTask task,
                 void *data);

/* Rows that make a task worth handing out. */
static inline int ew_row_grain(int width) {
  return 1 + 16384 / width;
}

/* Bands of at least `rows` rows, to be swept in two halves that split evenly over two threads. */
static inline int ew_band_count(int height, float rows) {
  int count = EW_MAX(1, (int)((float)height / rows));
  return count > 4 ? count - count % 4 : count;
}

/* SplitMix64. */
static inline uint64_t ew_random(uint64_t *state) {
  uint64_t z = (*state += 0x9e3779b97f4a7c15U);
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

/* In [0, 1). */
static inline double ew_random_unit(uint64_t *state) {
  return (double)(ew_random(state) >> 11) * 0x1p-53;
}

#endif

#define _DEFAULT_SOURCE /* NOLINT: declares madvise */
#include "job.h"

#include "kernels/kernels.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { CACHE_LINE = 64, PAGE = 4096, HUGE_PAGE = 2 << 20, MAX_THREADS = 64 };

struct EwBlock {
  EwBlock *previous, *next;
  void *allocation;
};

static EwBlock *block_of(void *memory) {
  return (EwBlock *)memory - 1;
}

/* Kept apart from ew_run so that no local of the frame holding setjmp is changed. */
static void run_until_exit(EwJob *job, void (*body)(EwJob *, void *), void *data) {
  if (setjmp(job->exit) == 0)
    body(job, data);
}

EwcvtStatus ew_run(const EwcvtHost *host, void (*body)(EwJob *, void *), void *data) {
  EwJob job = {.status = EWCVT_OK};
  if (host)
    job.host = *host;
  job.host.threads = job.host.parallel_for ? EW_CLAMP(job.host.threads, 1, MAX_THREADS) : 1;
  job.kernels = ew_kernels(job.host.isa);
  run_until_exit(&job, body, data);
  for (EwBlock *block = job.blocks, *next; block; block = next) {
    next = block->next;
    free(block->allocation);
  }
  return job.status;
}

void ew_fail(EwJob *job, EwcvtStatus status) {
  job->status = status;
  longjmp(job->exit, 1);
}

void ewcvt_prefer_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
  size_t to_page = -(uintptr_t)memory % PAGE;
  if (size >= (size_t)2 * HUGE_PAGE)
    madvise((char *)memory + to_page, size - to_page, MADV_HUGEPAGE);
#else
  (void)memory, (void)size;
#endif
}

void *ew_alloc(EwJob *job, size_t count, size_t size) {
  const size_t overhead = sizeof(EwBlock) + (size_t)2 * CACHE_LINE;
  if (size && count > (SIZE_MAX - overhead) / size)
    ew_fail(job, EWCVT_NO_MEMORY);
  char *allocation = malloc(count * size + overhead);
  if (!allocation)
    ew_fail(job, EWCVT_NO_MEMORY);
  char *memory = allocation + sizeof(EwBlock);
  memory += -(uintptr_t)memory % CACHE_LINE;
  ewcvt_prefer_huge_pages(memory, count * size);
  EwBlock *block = block_of(memory);
  *block = (EwBlock){.next = job->blocks, .allocation = allocation};
  if (block->next)
    block->next->previous = block;
  job->blocks = block;
  return memory;
}

void *ew_alloc_zeroed(EwJob *job, size_t count, size_t size) {
  return memset(ew_alloc(job, count, size), 0, count * size);
}

void *ew_grow(EwJob *job, void *memory, size_t used, size_t count, size_t size) {
  void *larger = ew_alloc(job, count, size);
  if (memory)
    memcpy(larger, memory, used * size);
  ew_free(job, memory);
  return larger;
}

void ew_keep(EwJob *job, void *memory) {
  if (!memory)
    return;
  EwBlock *block = block_of(memory);
  *(block->previous ? &block->previous->next : &job->blocks) = block->next;
  if (block->next)
    block->next->previous = block->previous;
}

void ew_free_kept(void *memory) {
  if (memory)
    free(block_of(memory)->allocation);
}

void ew_free(EwJob *job, void *memory) {
  ew_keep(job, memory);
  ew_free_kept(memory);
}

void ew_check_cancel(EwJob *job) {
  if (job->host.cancelled && job->host.cancelled(job->host.context))
    ew_fail(job, EWCVT_ABORTED);
}

void ew_progress(EwJob *job, double fraction) {
  if (job->host.progress)
    job->host.progress(job->host.context, fraction);
  ew_check_cancel(job);
}

/* A worker starts on its own stretch of ranges, which keeps rows in one core's cache from stage to
 * stage, and then helps with the others' stretches. */
typedef struct {
  _Alignas(CACHE_LINE) atomic_int next;
  int end;
} Stretch;

typedef struct {
  Stretch stretches[MAX_THREADS];
  EwRangeTask task;
  void *data;
  char *scratch;
  size_t scratch_size;
  int count, grain, workers;
} Crew;

static void work(void *data, int worker) {
  Crew *crew = data;
  void *scratch = crew->scratch ? crew->scratch + (size_t)worker * crew->scratch_size : NULL;
  for (int i = 0; i < crew->workers; i++) {
    Stretch *stretch = &crew->stretches[(worker + i) % crew->workers];
    int range;
    while ((range = atomic_fetch_add(&stretch->next, 1)) < stretch->end) {
      int begin = range * crew->grain;
      crew->task(crew->data, begin, begin + EW_MIN(crew->grain, crew->count - begin), scratch);
    }
  }
}

void ew_parallel(EwJob *job, int count, int grain, size_t scratch_size, EwRangeTask task,
                 void *data) {
  if (count <= 0)
    return;
  ew_check_cancel(job);
  int ranges = (count - 1) / grain + 1;
  Crew crew;
  crew.task = task;
  crew.data = data;
  crew.count = count;
  crew.grain = grain;
  crew.workers = EW_MIN(job->host.threads, ranges);
  crew.scratch_size = (scratch_size / CACHE_LINE + 2) * CACHE_LINE;
  crew.scratch = scratch_size ? ew_alloc(job, (size_t)crew.workers, crew.scratch_size) : NULL;
  for (int i = 0; i < crew.workers; i++) {
    atomic_init(&crew.stretches[i].next, (int)((int64_t)ranges * i / crew.workers));
    crew.stretches[i].end = (int)((int64_t)ranges * (i + 1) / crew.workers);
  }
  if (crew.workers > 1)
    job->host.parallel_for(job->host.context, crew.workers, work, &crew);
  else
    work(&crew, 0);
  ew_free(job, crew.scratch);
}

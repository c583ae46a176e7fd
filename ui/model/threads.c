/* A run hands out hundreds of batches, each shorter than the time that a sleeping thread needs to
 * wake. These workers therefore poll for a moment before they sleep, which GEGL's do not. */
#include "threads.h"

#include <glib.h>
#include <stdatomic.h>

enum { MAX_THREADS = 64, POLL_MICROSECONDS = 300 };

typedef struct {
  EwcvtHost host;
  GThread *workers[MAX_THREADS];
  const int *cancel;
  GMutex mutex;
  GCond wake;
  EwcvtTask task;
  void *data;
  atomic_int unclaimed; /* tasks 1 to this are still to be taken; -1 ends the workers */
  atomic_int unfinished;
  atomic_int sleepers;
} Pool;

static void take_tasks(Pool *pool) {
  for (int index = atomic_load(&pool->unclaimed); index > 0;)
    if (atomic_compare_exchange_weak(&pool->unclaimed, &index, index - 1)) {
      pool->task(pool->data, index);
      atomic_fetch_sub(&pool->unfinished, 1);
      index = atomic_load(&pool->unclaimed);
    }
}

static gpointer work(gpointer data) {
  Pool *pool = data;
  while (atomic_load(&pool->unclaimed) >= 0) {
    take_tasks(pool);
    gint64 deadline = g_get_monotonic_time() + POLL_MICROSECONDS;
    while (atomic_load(&pool->unclaimed) == 0 && g_get_monotonic_time() < deadline)
      continue;
    if (atomic_load(&pool->unclaimed) != 0)
      continue;
    g_mutex_lock(&pool->mutex);
    atomic_fetch_add(&pool->sleepers, 1);
    if (atomic_load(&pool->unclaimed) == 0)
      g_cond_wait(&pool->wake, &pool->mutex);
    atomic_fetch_sub(&pool->sleepers, 1);
    g_mutex_unlock(&pool->mutex);
  }
  return NULL;
}

static void announce(Pool *pool, int unclaimed) {
  atomic_store(&pool->unclaimed, unclaimed);
  if (atomic_load(&pool->sleepers) > 0) {
    g_mutex_lock(&pool->mutex);
    g_cond_broadcast(&pool->wake);
    g_mutex_unlock(&pool->mutex);
  }
}

static void parallel_for(void *context, int count, EwcvtTask task, void *data) {
  Pool *pool = context;
  pool->task = task;
  pool->data = data;
  atomic_store(&pool->unfinished, count - 1);
  announce(pool, count - 1);
  task(data, 0);
  take_tasks(pool);
  for (unsigned polls = 0; atomic_load(&pool->unfinished) > 0; polls++)
    if (polls > 100000)
      g_thread_yield();
}

static bool cancelled(void *context) {
  const Pool *pool = context;
  return pool->cancel && g_atomic_int_get(pool->cancel);
}

static EwcvtIsa isa_from_environment(void) {
  const char *name = g_getenv("EWCVT_ISA");
  return g_strcmp0(name, "baseline") == 0 ? EWCVT_ISA_BASELINE
         : g_strcmp0(name, "avx2") == 0   ? EWCVT_ISA_AVX2
                                          : EWCVT_ISA_BEST;
}

EwcvtHost *host_new(int threads) {
  const char *forced = g_getenv("EWCVT_THREADS");
  gint64 wanted = forced ? g_ascii_strtoll(forced, NULL, 10) : threads;
  wanted = MIN(wanted > 0 ? wanted : g_get_num_processors(), MAX_THREADS);
  Pool *pool = g_new0(Pool, 1);
  pool->host = (EwcvtHost){parallel_for, NULL, cancelled, pool, 1, isa_from_environment()};
  g_mutex_init(&pool->mutex);
  g_cond_init(&pool->wake);
  while (pool->host.threads < wanted &&
         (pool->workers[pool->host.threads] = g_thread_try_new("ewcvt", work, pool, NULL)))
    pool->host.threads++;
  return &pool->host;
}

void host_free(EwcvtHost *host) {
  Pool *pool = host->context;
  announce(pool, -1);
  for (int i = 1; i < MAX_THREADS && pool->workers[i]; i++)
    g_thread_join(pool->workers[i]);
  g_mutex_clear(&pool->mutex);
  g_cond_clear(&pool->wake);
  g_free(pool);
}

void host_watch_cancel(EwcvtHost *host, const int *flag) {
  ((Pool *)host->context)->cancel = flag;
}

typedef struct {
  void (*task)(void *data, int begin, int end);
  void (*chore)(void *data);
  void *data;
  gint64 count, parts;
  atomic_int taken;
  atomic_bool stay_awake; /* the helper, until the chore is done */
} Split;

static void run_parts(void *data, int thread) {
  Split *split = data;
  if (thread == 0 && split->chore) {
    split->chore(split->data);
    atomic_store(&split->stay_awake, false);
  }
  for (int part; (part = atomic_fetch_add(&split->taken, 1)) < split->parts;)
    split->task(split->data, (int)(split->count * part / split->parts),
                (int)(split->count * (part + 1) / split->parts));
  while (atomic_load(&split->stay_awake))
    g_thread_yield();
}

/* Each tile is a round trip to GIMP, and waking an idle core for it takes longer than the tile. On
 * two cores, a helper that stays awake keeps both ends on the other one. */
void host_overlap(const EwcvtHost *host, int count, void (*task)(void *, int, int),
                  void (*chore)(void *), void *data) {
  Split split = {task,
                 chore,
                 data,
                 count,
                 MIN(count, host->threads * (chore ? 8 : 1)),
                 .stay_awake = chore && host->threads == 2};
  host->parallel_for(host->context, host->threads, run_parts, &split);
}

void host_split(const EwcvtHost *host, int count, void (*task)(void *, int, int), void *data) {
  host_overlap(host, count, task, NULL, data);
}

#include "worker.h"

#include "model/threads.h"

typedef struct {
  Worker *worker; /* not to be used on the main thread once cancelled */
  int cancelled;
  const Picture *picture;
  Settings settings;
  Outcome outcome;
  GError *error;
} Task;

struct Worker {
  WorkerDone done;
  void *data;
  EwcvtHost *host;
  GThreadPool *thread;
  Task *latest;
};

static gboolean deliver(gpointer data) {
  Task *task = data;
  if (task->cancelled) {
    outcome_clear(&task->outcome);
  } else {
    task->worker->latest = NULL;
    task->worker->done(task->worker->data, &task->outcome, task->error);
  }
  g_clear_error(&task->error);
  g_free(task);
  return G_SOURCE_REMOVE;
}

static void run_task(gpointer data, gpointer host) {
  Task *task = data;
  host_watch_cancel(host, &task->cancelled);
  if (!g_atomic_int_get(&task->cancelled))
    job_run(host, task->picture, &task->settings, &task->outcome, &task->error);
  g_idle_add_full(G_PRIORITY_DEFAULT, deliver, task, NULL);
}

Worker *worker_new(WorkerDone done, void *data) {
  return g_memdup2(&(Worker){done, data, host_new(0), NULL, NULL}, sizeof(Worker));
}

void worker_free(Worker *worker) {
  worker_stop(worker);
  host_free(worker->host);
  g_free(worker);
}

void worker_start(Worker *worker, const Picture *picture, const Settings *settings) {
  worker_cancel(worker);
  if (!worker->thread)
    worker->thread = g_thread_pool_new(run_task, worker->host, 1, FALSE, NULL);
  worker->latest =
      g_memdup2(&(Task){worker, .picture = picture, .settings = *settings}, sizeof(Task));
  g_thread_pool_push(worker->thread, worker->latest, NULL);
}

void worker_cancel(Worker *worker) {
  if (worker->latest)
    g_atomic_int_set(&worker->latest->cancelled, TRUE);
  worker->latest = NULL;
}

void worker_stop(Worker *worker) {
  worker_cancel(worker);
  if (worker->thread)
    g_thread_pool_free(g_steal_pointer(&worker->thread), FALSE, TRUE);
}

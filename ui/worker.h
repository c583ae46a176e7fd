/* Runs previews off the main thread. A newer one cancels the older. */
#ifndef EWCVT_WORKER_H
#define EWCVT_WORKER_H

#include "model/job.h"

typedef struct Worker Worker;

/* Called on the main thread for the latest job only. It takes over the outcome, which is empty if
 * there is an error. */
typedef void (*WorkerDone)(void *data, Outcome *outcome, const GError *error);

Worker *worker_new(WorkerDone done, void *data);
void worker_free(Worker *worker);

/* The picture must last until the job is done or the worker stopped. */
void worker_start(Worker *worker, const Picture *picture, const Settings *settings);
/* Drops the current job without waiting for it. */
void worker_cancel(Worker *worker);
/* Also waits until no picture is in use. */
void worker_stop(Worker *worker);

#endif

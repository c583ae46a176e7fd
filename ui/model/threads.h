/* Lends the core a pool of threads. */
#ifndef EWCVT_THREADS_H
#define EWCVT_THREADS_H

#include "core/ewcvt.h"

/* A host with `threads` threads, or one for each processor if that is 0. The environment's
 * EWCVT_THREADS and EWCVT_ISA override the count and the kernel tier. Use it from one thread at a
 * time. */
EwcvtHost *host_new(int threads);
void host_free(EwcvtHost *host);

/* While `*flag` (read atomically) is set, the core gives up. */
void host_watch_cancel(EwcvtHost *host, const int *flag);

/* Calls task(data, begin, end) on ranges that cover [0, count), in parallel. */
void host_split(const EwcvtHost *host, int count, void (*task)(void *data, int begin, int end),
                void *data);
/* Likewise, but the calling thread first does a chore that only it may do, such as talking to GIMP.
 */
void host_overlap(const EwcvtHost *host, int count, void (*task)(void *data, int begin, int end),
                  void (*chore)(void *data), void *data);

#endif

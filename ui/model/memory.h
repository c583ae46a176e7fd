#ifndef EWCVT_MEMORY_H
#define EWCVT_MEMORY_H

#include <glib.h>

/* Allocates a block that may be too large to have, and stores its address in `*pointer`. Free it
 * with g_free(). */
gboolean plane_new(void *pointer, size_t count, size_t size, GError **error);

#endif

#include "memory.h"

#include "error.h"

#include <string.h>

gboolean plane_new(void *pointer, size_t count, size_t size, GError **error) {
  void *memory = g_try_malloc_n(count, size);
  memcpy(pointer, &memory, sizeof memory);
  if (memory)
    ewcvt_prefer_huge_pages(memory, count * size);
  return check_status(memory ? EWCVT_OK : EWCVT_NO_MEMORY, error);
}

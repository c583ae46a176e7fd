/* The pixels within a radius of one, row by row. */
#ifndef EWCVT_DISK_H
#define EWCVT_DISK_H

#include <math.h>

/* How far the disk reaches to either side, `dy` rows from its centre. */
static inline int ew_disk_half_width(int radius, int dy) {
  return (int)sqrt(radius * radius - dy * dy);
}

#endif

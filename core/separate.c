/* Where each ink of a separation goes. */
#include "disk.h"
#include "job.h"

#include <string.h>

void ewcvt_separate_row(const EwcvtMap *map, int y, uint32_t label, const bool *covers, int trap,
                        uint8_t *ink) {
  const int reach = trap == EWCVT_EVERYWHERE ? -1 : trap;
  memset(ink, trap == EWCVT_EVERYWHERE ? EWCVT_INK_BENEATH : EWCVT_INK_NONE, (size_t)map->width);
  for (int row = EW_MAX(y - reach, 0); reach > 0 && row <= EW_MIN(y + reach, map->height - 1);
       row++) {
    int half = ew_disk_half_width(reach, row - y);
    for (const EwcvtRun *run = map->runs + map->rows[row]; run->x < map->width; run++)
      if (run->label == label) {
        int begin = EW_MAX(run->x - half, 0), end = EW_MIN(run[1].x + half, map->width);
        memset(ink + begin, EWCVT_INK_BENEATH, (size_t)(end - begin));
      }
  }
  for (const EwcvtRun *run = map->runs + map->rows[y]; run->x < map->width; run++)
    if (run->label == label || (trap != 0 && (run->label == EWCVT_NONE || !covers[run->label])))
      memset(ink + run->x, run->label == label ? EWCVT_INK_SHOWN : EWCVT_INK_NONE,
             (size_t)(run[1].x - run->x));
}

/* Building and reading run-length label maps. */
#ifndef EWCVT_MAP_H
#define EWCVT_MAP_H

#include "job.h"

/* Writes the runs of row y, without the closing one, and returns their number. */
typedef int (*EwRowSource)(const void *data, int y, EwcvtRun *runs);

/* Collects rows from `source`, with no label where `mask` (if any) is 0. */
EwcvtMap ew_map_build(EwJob *job, int width, int height, const uint8_t *mask, EwRowSource source,
                      const void *data);
EwcvtMap ew_map_of_bytes(EwJob *job, int width, int height, const uint8_t *labels,
                         const uint8_t *mask);
EwcvtMap ew_map_of_words(EwJob *job, int width, int height, const uint32_t *labels, size_t stride);
EwcvtMap ew_map_copy(EwJob *job, const EwcvtMap *map);
void ew_map_free(EwJob *job, EwcvtMap *map);

/* Joins adjacent runs that have come to share a label. */
void ew_map_compact(EwcvtMap *map);
/* Replaces each label by its entry in `table`. */
void ew_map_relabel(EwcvtMap *map, const uint32_t *table);
void ew_map_to_bytes(const EwcvtMap *map, uint8_t *labels);

static inline size_t ew_run_count(const EwcvtMap *map) {
  return map->rows[map->height];
}

/* The index of the run that holds pixel (x, y). */
static inline size_t ew_run_at(const EwcvtMap *map, int x, int y) {
  size_t run = map->rows[y];
  for (size_t length = map->rows[y + 1] - run; length > 1; length -= length / 2)
    run += map->runs[run + length / 2].x <= x ? length / 2 : 0;
  return run;
}

/* The row of a run. It is found at once if that is next to row `hint`. */
static inline int ew_row_of(const EwcvtMap *map, size_t run, int hint) {
  for (int y = EW_MAX(hint - 1, 0); y <= EW_MIN(hint + 1, map->height - 1); y++)
    if (map->rows[y] <= run && run < map->rows[y + 1])
      return y;
  int y = 0;
  for (int length = map->height; length > 1; length -= length / 2)
    y += map->rows[y + length / 2] <= run ? length / 2 : 0;
  return y;
}

/* Adds a run at x to the `count` in `runs`, over any that start at or after x. */
static inline int ew_append_run(EwcvtRun *runs, int count, int x, uint32_t label) {
  while (count && runs[count - 1].x >= x)
    count--;
  if (!count || runs[count - 1].label != label) {
    runs[count] = (EwcvtRun){count ? x : 0, label};
    count++;
  }
  return count;
}

#endif

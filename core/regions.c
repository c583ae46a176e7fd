#include "regions.h"

uint32_t ew_region_of(EwRegions *regions, uint32_t run) {
  uint32_t *parent = regions->parent;
  while (parent[run] != run)
    run = parent[run] = parent[parent[run]];
  return run;
}

/* Returns whether the two runs were in different regions. */
static inline bool unite(EwRegions *regions, uint32_t first, uint32_t second) {
  uint32_t a = ew_region_of(regions, first), b = ew_region_of(regions, second);
  if (a == b)
    return false;
  uint32_t root = EW_MIN(a, b), child = EW_MAX(a, b), after = regions->next[root];
  regions->parent[child] = root;
  regions->area[root] += regions->area[child];
  regions->area[child] = 0;
  regions->next[root] = regions->next[child];
  regions->next[child] = after;
  return true;
}

/* Joins row y to the row above. Returns the number of unions. */
static size_t join_rows(EwRegions *regions, int y) {
  const EwcvtMap *map = regions->map;
  const EwcvtRun *runs = map->runs;
  uint32_t above = (uint32_t)map->rows[y - 1], below = (uint32_t)map->rows[y];
  size_t unions = 0;
  while (runs[below].x < map->width) {
    if (runs[above].label == runs[below].label && runs[below].label != EWCVT_NONE)
      unions += unite(regions, above, below);
    int above_end = runs[above + 1].x, below_end = runs[below + 1].x;
    above += above_end <= below_end;
    below += below_end <= above_end;
  }
  return unions;
}

enum { STRIP_ROWS = 64 };

typedef struct {
  EwRegions *regions;
  size_t *counts; /* by strip */
} Search;

static void find_in_strip(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Search *search = data;
  EwRegions *regions = search->regions;
  const EwcvtMap *map = regions->map;
  size_t count = 0;
  for (int y = begin; y < end; y++) {
    for (size_t i = map->rows[y]; i < map->rows[y + 1]; i++) {
      bool labelled = map->runs[i].label != EWCVT_NONE;
      regions->parent[i] = regions->next[i] = (uint32_t)i;
      regions->area[i] = labelled ? (uint32_t)(map->runs[i + 1].x - map->runs[i].x) : 0;
      count += labelled;
    }
    if (y > begin)
      count -= join_rows(regions, y);
  }
  search->counts[begin / STRIP_ROWS] = count;
}

EwRegions ew_regions_find(EwJob *job, EwcvtMap *map) {
  size_t runs = ew_run_count(map);
  EwRegions regions = {.map = map, .parent = EW_NEW(job, uint32_t, 3 * runs)};
  regions.area = regions.parent + runs;
  regions.next = regions.area + runs;
  Search search = {&regions, EW_NEW(job, size_t, (size_t)map->height / STRIP_ROWS + 1)};
  ew_parallel(job, map->height, STRIP_ROWS, 0, find_in_strip, &search);
  for (int y = 0; y < map->height; y += STRIP_ROWS)
    regions.count += search.counts[y / STRIP_ROWS] - (y ? join_rows(&regions, y) : 0);
  ew_free(job, search.counts);
  return regions;
}

void ew_regions_close(EwJob *job, EwRegions *regions) {
  ew_free(job, regions->parent);
  ew_map_compact(regions->map);
}

uint32_t *ew_region_roots(EwJob *job, const EwRegions *regions) {
  uint32_t *roots = EW_NEW(job, uint32_t, regions->count);
  for (size_t run = 0, found = 0; found < regions->count; run++)
    if (regions->area[run])
      roots[found++] = (uint32_t)run;
  return roots;
}

void ew_regions_join(EwRegions *regions, uint32_t first, uint32_t second) {
  regions->count -= unite(regions, first, second);
}

void ew_region_paint(EwRegions *regions, uint32_t root, uint32_t label) {
  uint32_t run = root;
  do
    regions->map->runs[run].label = label;
  while ((run = regions->next[run]) != root);
}

/* A run's parent comes before it, and so has its new label already. */
void ew_regions_number(EwRegions *regions) {
  EwcvtRun *runs = regions->map->runs;
  uint32_t count = 0;
  for (size_t run = 0; run < ew_run_count(regions->map); run++)
    runs[run].label = regions->area[run] ? count++ : runs[regions->parent[run]].label;
}

EwTally ew_region_tally(const EwRegions *regions, uint32_t root, const EwLevel *level) {
  const EwcvtMap *map = regions->map;
  EwTally tally = {0};
  uint32_t run = root;
  int y = 0;
  do {
    y = ew_row_of(map, run, y);
    for (int x = map->runs[run].x; x < map->runs[run + 1].x; x++)
      ew_tally_add(&tally, level, (size_t)y * map->width + x, 1);
  } while ((run = regions->next[run]) != root);
  return tally;
}

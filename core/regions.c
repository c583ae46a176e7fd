#include "regions.h"

#include "focus.h"

#include <math.h>

static uint32_t find_root(uint32_t *parent, uint32_t run) {
  while (parent[run] != run)
    run = parent[run] = parent[parent[run]];
  return run;
}

/* Returns whether the two runs were in different regions. */
static inline bool unite(EwRegions *regions, uint32_t first, uint32_t second) {
  uint32_t a = find_root(regions->parent, first), b = find_root(regions->parent, second);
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

/* The row of a run. Runs that follow one another in a ring are seldom far from `hint`. */
static int row_of(const EwcvtMap *map, size_t run, int hint) {
  for (int y = EW_MAX(hint - 1, 0); y <= EW_MIN(hint + 1, map->height - 1); y++)
    if (map->rows[y] <= run && run < map->rows[y + 1])
      return y;
  int y = 0;
  for (int length = map->height; length > 1; length -= length / 2)
    y += map->rows[y + length / 2] <= run ? length / 2 : 0;
  return y;
}

EwTally ew_region_tally(const EwRegions *regions, uint32_t root, const EwLevel *level) {
  const EwcvtMap *map = regions->map;
  EwTally tally = {0};
  uint32_t run = root;
  int y = 0;
  do {
    y = row_of(map, run, y);
    for (int x = map->runs[run].x; x < map->runs[run + 1].x; x++)
      ew_tally_add(&tally, level, (size_t)y * map->width + x, 1);
  } while ((run = regions->next[run]) != root);
  return tally;
}

typedef struct {
  uint32_t run;
  int length;
} Contact;

/* Where a region touches others. */
typedef struct {
  EwJob *job;
  Contact *list;
  size_t count, capacity;
} Contacts;

static inline void touch(const EwRegions *regions, uint32_t root, size_t run, int length,
                         Contacts *contacts) {
  uint32_t label = regions->map->runs[run].label;
  if (label == EWCVT_NONE || label == regions->map->runs[root].label)
    return;
  if (contacts->count == contacts->capacity) {
    contacts->capacity = 2 * contacts->capacity + 1024;
    contacts->list = ew_grow(contacts->job, contacts->list, contacts->count, contacts->capacity,
                             sizeof(Contact));
  }
  contacts->list[contacts->count++] = (Contact){(uint32_t)run, length};
}

static void find_contacts(const EwRegions *regions, uint32_t root, Contacts *contacts) {
  const EwcvtMap *map = regions->map;
  const EwcvtRun *runs = map->runs;
  contacts->count = 0;
  uint32_t run = root;
  int y = 0;
  do {
    y = row_of(map, run, y);
    int begin = runs[run].x, end = runs[run + 1].x;
    if (begin > 0)
      touch(regions, root, run - 1, 1, contacts);
    touch(regions, root, run + 1, 1, contacts);
    for (int row = y - 1; row <= y + 1; row += 2) {
      if (row < 0 || row >= map->height)
        continue;
      for (size_t i = ew_run_at(map, begin, row); runs[i].x < end; i++)
        touch(regions, root, i, EW_MIN(end, runs[i + 1].x) - EW_MAX(begin, runs[i].x), contacts);
    }
  } while ((run = regions->next[run]) != root);
}

/* The label that the region had best take. Its own is in the running unless it is `forced` out. */
static uint32_t best_label(const EwRegions *regions, uint32_t root, const Contacts *contacts,
                           const EwMergeRule *rule, bool forced) {
  const EwcvtRun *runs = regions->map->runs;
  enum { MAX_LABELS = 64 }; /* any more are not considered */
  uint32_t labels[MAX_LABELS], own = runs[root].label;
  int borders[MAX_LABELS], count = 0;
  for (size_t i = 0; i < contacts->count; i++) {
    uint32_t label = runs[contacts->list[i].run].label;
    int n = 0;
    while (n < count && labels[n] != label)
      n++;
    if (n == MAX_LABELS)
      continue;
    if (n == count) {
      labels[count] = label;
      borders[count++] = 0;
    }
    borders[n] += contacts->list[i].length;
  }
  if (forced && count == 1)
    return labels[0];

  EwFeature color = rule->colors ? rule->colors[own] : (EwFeature){{0}};
  if (rule->level) {
    EwTally tally = ew_region_tally(regions, root, rule->level);
    color = ew_centroid(&tally);
  }
  float area = (float)regions->area[root];
  if (rule->focus)
    area *= ew_focus_gain(
        rule->focus[(size_t)row_of(regions->map, root, 0) * regions->map->width + runs[root].x]);
  float least = forced || !rule->colors ? INFINITY : area * ew_distance(color, rule->colors[own]);
  uint32_t best = own;
  for (int n = 0; n < count; n++) {
    float error = rule->colors ? area * ew_distance(color, rule->colors[labels[n]]) : 0;
    float cost = error - rule->outline_price * (float)borders[n];
    if (cost < least) {
      least = cost;
      best = labels[n];
    }
  }
  return best;
}

static void absorb(EwRegions *regions, uint32_t root, Contacts *contacts, const EwMergeRule *rule,
                   bool forced) {
  find_contacts(regions, root, contacts);
  uint32_t label = best_label(regions, root, contacts, rule, forced);
  if (label == regions->map->runs[root].label)
    return;
  ew_region_paint(regions, root, label);
  for (size_t i = 0; i < contacts->count; i++)
    if (regions->map->runs[contacts->list[i].run].label == label)
      regions->count -= unite(regions, root, contacts->list[i].run);
}

void ew_absorb_small(EwJob *job, EwRegions *regions, const EwMergeRule *rule, uint32_t min_area,
                     size_t stop_at) {
  if (min_area < 2 || regions->count <= stop_at)
    return;
  Contacts contacts = {.job = job};
  uint32_t *roots = ew_region_roots(job, regions);
  size_t count = regions->count;
  /* Each round takes the regions below a limit that rises by a third. */
  for (uint32_t limit = 2; count && regions->count > stop_at; limit += limit / 3 + 1) {
    ew_check_cancel(job);
    limit = EW_MIN(limit, min_area);
    size_t waiting = 0;
    for (size_t i = 0; i < count && regions->count > stop_at; i++) {
      uint32_t root = roots[i];
      bool alone = false;
      while (!alone && regions->area[root] && regions->area[root] < limit &&
             regions->count > stop_at) {
        size_t before = regions->count;
        absorb(regions, root, &contacts, rule, true);
        alone = regions->count == before;
      }
      if (!alone && regions->area[root] && regions->area[root] < min_area)
        roots[waiting++] = root;
    }
    count = waiting;
  }
  ew_free(job, roots);
  ew_free(job, contacts.list);
}

void ew_absorb_unprofitable(EwJob *job, EwRegions *regions, const EwMergeRule *rule,
                            uint32_t max_area) {
  Contacts contacts = {.job = job};
  uint32_t *roots = ew_region_roots(job, regions);
  for (size_t i = 0, count = regions->count; i < count; i++)
    if (regions->area[roots[i]] && regions->area[roots[i]] < max_area)
      absorb(regions, roots[i], &contacts, rule, false);
  ew_free(job, roots);
  ew_free(job, contacts.list);
}

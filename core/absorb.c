#include "absorb.h"

#include "focus.h"

#include <math.h>

enum { MAX_NEIGHBORS = 64 }; /* any more labels are not considered */

/* Where a region touches others: the length of border with each label, and the runs beyond it. */
typedef struct {
  uint32_t labels[MAX_NEIGHBORS];
  int borders[MAX_NEIGHBORS], label_count;
  EwJob *job; /* NULL to leave the runs unlisted, as tasks must */
  uint32_t *runs;
  size_t run_count, capacity;
} Contacts;

static inline void touch(const EwRegions *regions, uint32_t root, size_t run, int length,
                         Contacts *contacts) {
  uint32_t label = regions->map->runs[run].label;
  if (label == EWCVT_NONE || label == regions->map->runs[root].label)
    return;
  int n = 0;
  while (n < contacts->label_count && contacts->labels[n] != label)
    n++;
  if (n < contacts->label_count) {
    contacts->borders[n] += length;
  } else if (n < MAX_NEIGHBORS) {
    contacts->labels[n] = label;
    contacts->borders[contacts->label_count++] = length;
  }
  if (!contacts->job)
    return;
  if (contacts->run_count == contacts->capacity) {
    contacts->capacity = 2 * contacts->capacity + 1024;
    contacts->runs = ew_grow(contacts->job, contacts->runs, contacts->run_count, contacts->capacity,
                             sizeof(uint32_t));
  }
  contacts->runs[contacts->run_count++] = (uint32_t)run;
}

static void find_contacts(const EwRegions *regions, uint32_t root, Contacts *contacts) {
  const EwcvtMap *map = regions->map;
  const EwcvtRun *runs = map->runs;
  contacts->label_count = 0;
  contacts->run_count = 0;
  uint32_t run = root;
  int y = 0;
  do {
    y = ew_row_of(map, run, y);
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
  const uint32_t *labels = contacts->labels, own = runs[root].label;
  const int count = contacts->label_count;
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
        rule->focus[(size_t)ew_row_of(regions->map, root, 0) * regions->map->width + runs[root].x]);
  float least = forced || !rule->colors ? INFINITY : area * ew_distance(color, rule->colors[own]);
  uint32_t best = own;
  for (int n = 0; n < count; n++) {
    float error = rule->colors ? area * ew_distance(color, rule->colors[labels[n]]) : 0;
    float cost = error - rule->outline_price * (float)contacts->borders[n];
    if (cost < least) {
      least = cost;
      best = labels[n];
    }
  }
  return best;
}

/* Returns whether the region took another label. */
static bool absorb(EwRegions *regions, uint32_t root, Contacts *contacts, const EwMergeRule *rule,
                   bool forced) {
  find_contacts(regions, root, contacts);
  uint32_t label = best_label(regions, root, contacts, rule, forced);
  if (label == regions->map->runs[root].label)
    return false;
  ew_region_paint(regions, root, label);
  for (size_t i = 0; i < contacts->run_count; i++)
    if (regions->map->runs[contacts->runs[i]].label == label)
      ew_regions_join(regions, root, contacts->runs[i]);
  return true;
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
             regions->count > stop_at)
        alone = !absorb(regions, root, &contacts, rule, true);
      if (!alone && regions->area[root] && regions->area[root] < min_area)
        roots[waiting++] = root;
    }
    count = waiting;
  }
  ew_free(job, roots);
  ew_free(job, contacts.runs);
}

typedef struct {
  const EwRegions *regions;
  const EwMergeRule *rule;
  const uint32_t *roots;
  uint32_t max_area;
  bool *doubtful; /* by root */
} Audit;

static void audit_regions(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Audit *audit = data;
  const EwRegions *regions = audit->regions;
  Contacts contacts = {0};
  for (int i = begin; i < end; i++) {
    const uint32_t root = audit->roots[i];
    if (regions->area[root] >= audit->max_area)
      continue;
    find_contacts(regions, root, &contacts);
    audit->doubtful[root] =
        best_label(regions, root, &contacts, audit->rule, false) != regions->map->runs[root].label;
  }
}

/* Regions go in turn, but threads first clear those that pay while their neighbours stay. */
void ew_absorb_unprofitable(EwJob *job, EwRegions *regions, const EwMergeRule *rule,
                            uint32_t max_area) {
  Contacts contacts = {.job = job};
  uint32_t *roots = ew_region_roots(job, regions);
  bool *doubtful = EW_NEW0(job, bool, ew_run_count(regions->map));
  ew_parallel(job, (int)regions->count, 64, 0, audit_regions,
              &(Audit){regions, rule, roots, max_area, doubtful});
  for (size_t i = 0, count = regions->count; i < count; i++) {
    const uint32_t root = roots[i], area = regions->area[root];
    if (doubtful[root] && area && area < max_area && absorb(regions, root, &contacts, rule, false))
      for (size_t n = 0; n < contacts.run_count; n++)
        doubtful[ew_region_of(regions, contacts.runs[n])] = true;
  }
  ew_free(job, doubtful);
  ew_free(job, roots);
  ew_free(job, contacts.runs);
}

#include "revive.h"

typedef struct {
  EwFeature mean;
  float gain;
} Candidate;

static Candidate *list_candidates(EwJob *job, const EwRegions *regions, const uint32_t *roots,
                                  const EwLevel *level, const EwGenerators *generators) {
  Candidate *candidates = EW_NEW(job, Candidate, regions->count);
  for (size_t i = 0; i < regions->count; i++) {
    EwTally tally = ew_region_tally(regions, roots[i], level);
    EwFeature mean = ew_centroid(&tally);
    EwFeature color = ew_generator(generators, (int)regions->map->runs[roots[i]].label);
    candidates[i] = (Candidate){mean, (float)tally.area * ew_distance(mean, color)};
  }
  return candidates;
}

bool ew_revive_colors(EwJob *job, EwRegions *regions, const EwLevel *level,
                      EwGenerators *generators, int first, int count) {
  const EwcvtRun *runs = regions->map->runs;
  uint32_t *roots = ew_region_roots(job, regions), owned[EWCVT_MAX_COLORS] = {0};
  for (size_t i = 0; i < regions->count; i++)
    owned[runs[roots[i]].label]++;
  Candidate *candidates = NULL;
  int k = first;
  for (; k < count; k++) {
    if (owned[k])
      continue;
    if (!candidates)
      candidates = list_candidates(job, regions, roots, level, generators);
    size_t best = 0;
    float most = 0;
    for (size_t i = 0; i < regions->count; i++)
      if (candidates[i].gain > most && owned[runs[roots[i]].label] > 1) {
        most = candidates[i].gain;
        best = i;
      }
    if (most == 0)
      break;
    owned[runs[roots[best]].label]--;
    owned[k]++;
    ew_region_paint(regions, roots[best], (uint32_t)k);
    ew_set_generator(generators, k, candidates[best].mean);
    generators->count = EW_MAX(generators->count, k + 1);
    /* Regions like this one now have little to gain, which keeps twins out of the palette. */
    for (size_t i = 0; i < regions->count; i++) {
      float gain =
          (float)regions->area[roots[i]] * ew_distance(candidates[i].mean, candidates[best].mean);
      candidates[i].gain = EW_MIN(candidates[i].gain, gain);
    }
  }
  ew_free(job, candidates);
  ew_free(job, roots);
  return k >= count;
}

/* Merging regions into their neighbours. */
#ifndef EWCVT_ABSORB_H
#define EWCVT_ABSORB_H

#include "regions.h"

/* How a region picks the neighbour to join: for the least colour error plus outline cost. */
typedef struct {
  const EwFeature *colors; /* by label; NULL to go by the longest common border alone */
  const EwLevel *level;    /* the regions' true colours; NULL to take their labels' */
  float outline_price;     /* per pixel of border, in squared feature steps */
  const uint8_t *focus;    /* of the map's size: where colour counts for more; may be NULL */
} EwMergeRule;

/* Merges regions below `min_area`, smallest first, until only `stop_at` regions are left. A region
 * that touches no other stays. */
void ew_absorb_small(EwJob *job, EwRegions *regions, const EwMergeRule *rule, uint32_t min_area,
                     size_t stop_at);
/* Merges each region below `max_area` whose outline costs more than its colour saves. */
void ew_absorb_unprofitable(EwJob *job, EwRegions *regions, const EwMergeRule *rule,
                            uint32_t max_area);

#endif

/* The 4-connected regions of a map, and merging them into their neighbours. */
#ifndef EWCVT_REGIONS_H
#define EWCVT_REGIONS_H

#include "map.h"
#include "sweep.h"

/* A region goes by the index of one of its runs, its root. */
typedef struct {
  EwcvtMap *map;
  uint32_t *parent; /* by run */
  uint32_t *area;   /* by root; 0 for other runs and for unlabelled ones */
  uint32_t *next;   /* by run: a ring through its region's runs */
  size_t count;
} EwRegions;

EwRegions ew_regions_find(EwJob *job, EwcvtMap *map);
/* Frees the regions and compacts their map. */
void ew_regions_close(EwJob *job, EwRegions *regions);

/* The roots, in raster order. The caller frees them. */
uint32_t *ew_region_roots(EwJob *job, const EwRegions *regions);
void ew_region_paint(EwRegions *regions, uint32_t root, uint32_t label);
/* Labels the regions 0, 1, ... in the order of their roots. */
void ew_regions_number(EwRegions *regions);
/* Sums a level of the map's size over a region. */
EwTally ew_region_tally(const EwRegions *regions, uint32_t root, const EwLevel *level);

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

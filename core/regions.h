/* The 4-connected regions of a map. */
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
uint32_t ew_region_of(EwRegions *regions, uint32_t run);
/* Makes one region of those that hold these two runs. */
void ew_regions_join(EwRegions *regions, uint32_t first, uint32_t second);
void ew_region_paint(EwRegions *regions, uint32_t root, uint32_t label);
/* Labels the regions 0, 1, ... in the order of their roots. */
void ew_regions_number(EwRegions *regions);
/* Sums a level of the map's size over a region. */
EwTally ew_region_tally(const EwRegions *regions, uint32_t root, const EwLevel *level);

#endif

/* The roomiest point of each region. */
#include "regions.h"

/* Chamfer steps: to a side, and to a corner. They stay within 8% of the true distance. */
enum { SIDE = 5, CORNER = 7, FAR = 32000 };

typedef struct {
  const EwcvtResult *result;
  EwcvtSpot **out;
  EwcvtMap map;
  int16_t *depths; /* from each pixel's centre to its region's edge */
} Search;

/* Marks the rims, and takes the steps along rows. */
static void measure_across(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Search *search = data;
  const EwcvtMap *map = &search->map;
  for (int y = begin; y < end; y++) {
    int16_t *depths = search->depths + (size_t)y * map->width;
    const EwcvtRun *own = map->runs + map->rows[y];
    bool on_frame = y == 0 || y == map->height - 1;
    for (int x = 0; x < map->width; x++)
      depths[x] = on_frame ? SIDE / 2 : FAR;
    for (const EwcvtRun *run = own; run->x < map->width; run++)
      depths[run->x] = depths[run[1].x - 1] = SIDE / 2;
    for (int row = y - 1; row <= y + 1 && !on_frame; row += 2)
      for (const EwcvtRun *run = own, *other = map->runs + map->rows[row]; run->x < map->width;) {
        int stop = EW_MIN(run[1].x, other[1].x);
        for (int x = EW_MAX(run->x, other->x); x < stop && run->label != other->label; x++)
          depths[x] = SIDE / 2;
        run += run[1].x == stop;
        other += other[1].x == stop;
      }
    for (int x = 0, left = 0, right = 0; x < map->width; x++) {
      depths[x] = (int16_t)(left = EW_MIN(depths[x], left + SIDE));
      depths[map->width - 1 - x] =
          (int16_t)(right = EW_MIN(depths[map->width - 1 - x], right + SIDE));
    }
  }
}

/* The other steps, down or up. The frame is all rim, so only the inside needs a pass. */
static void deepen(const Search *search, int step) {
  const int width = search->map.width, height = search->map.height;
  for (int y = step > 0 ? 1 : height - 2; y > 0 && y < height - 1; y += step) {
    int16_t *restrict row = search->depths + (size_t)y * width;
    const int16_t *restrict done = search->depths + (size_t)(y - step) * width;
    for (int x = 1; x < width - 1; x++) {
      int16_t diagonal = (int16_t)(EW_MIN(done[x - 1], done[x + 1]) + CORNER);
      int16_t straight = (int16_t)(done[x] + SIDE), least = EW_MIN(diagonal, straight);
      row[x] = EW_MIN(row[x], least);
    }
  }
}

typedef struct {
  double area, x, y; /* sums, for the centroid */
  double best;       /* depth, less a trifle that picks the middle of an even band */
} Region;

static void find_spots(EwJob *job, void *data) {
  Search *search = data;
  const EwcvtMap *labelled = &search->result->map, *map = &search->map;
  search->map = ew_map_copy(job, labelled);
  EwRegions found = ew_regions_find(job, &search->map);
  ew_regions_number(&found);
  search->depths = EW_NEW(job, int16_t, (size_t)map->width * map->height);
  ew_parallel(job, map->height, ew_row_grain(map->width), 0, measure_across, search);
  deepen(search, 1);
  deepen(search, -1);

  Region *regions = EW_NEW0(job, Region, found.count);
  EwcvtSpot *spots = EW_NEW0(job, EwcvtSpot, found.count + 1);
  spots[found.count].label = EWCVT_NONE;
  for (int pass = 0; pass < 2; pass++)
    for (int y = 0; y < map->height; y++)
      for (size_t i = map->rows[y]; i < map->rows[y + 1]; i++) {
        const EwcvtRun *run = &map->runs[i];
        if (run->label == EWCVT_NONE)
          continue;
        Region *region = &regions[run->label];
        if (pass == 0) {
          double length = run[1].x - run->x;
          *region =
              (Region){region->area + length, region->x + length * (run->x + run[1].x - 1) / 2,
                       region->y + length * y, 0};
          continue;
        }
        const int16_t *depths = search->depths + (size_t)y * map->width;
        int16_t deepest = 0;
        for (int x = run->x; x < run[1].x; x++)
          deepest = EW_MAX(deepest, depths[x]);
        for (int x = run->x; x < run[1].x && deepest > region->best; x++) {
          if (depths[x] < deepest)
            continue;
          double dx = x - region->x / region->area, dy = y - region->y / region->area;
          double score = deepest - 1e-13 * (dx * dx + dy * dy + 1);
          if (score > region->best) {
            region->best = score;
            spots[run->label] = (EwcvtSpot){x, y, (float)deepest / SIDE, labelled->runs[i].label};
          }
        }
      }
  ew_keep(job, spots);
  *search->out = spots;
}

EwcvtStatus ewcvt_find_spots(const EwcvtHost *host, const EwcvtResult *result, EwcvtSpot **spots) {
  return result && spots ? ew_run(host, find_spots, &(Search){result, spots, {0}, NULL})
                         : EWCVT_BAD_ARGUMENT;
}

void ewcvt_spots_free(EwcvtSpot *spots) {
  ew_free_kept(spots);
}

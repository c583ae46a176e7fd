#include "map.h"

#include "kernels/kernels.h"
#include "mask.h"

typedef struct {
  EwcvtMap map;
  const uint8_t *mask;
  EwRowSource source;
  const void *data;
} Build;

static int cut_by_mask(const EwcvtRun *runs, const uint8_t *mask, int width, EwcvtRun *out) {
  int count = ew_append_run(out, 0, 0, EWCVT_NONE);
  EW_FOR_SPANS (span, mask, width) {
    while (runs[1].x <= span.begin)
      runs++;
    count = ew_append_run(out, count, span.begin, runs->label);
    for (; runs[1].x < span.end; runs++)
      out[count++] = runs[1];
    if (span.end < width)
      count = ew_append_run(out, count, span.end, EWCVT_NONE);
  }
  return count;
}

/* Counts each row's runs while the map has no room for them, and stores them once it has. */
static void build_rows(void *data, int begin, int end, void *scratch) {
  Build *build = data;
  EwcvtMap *map = &build->map;
  const EwcvtRun closing = {map->width, EWCVT_NONE};
  for (int y = begin; y < end; y++) {
    EwcvtRun *runs = scratch;
    int count = build->source(build->data, y, runs);
    runs[count] = closing;
    if (build->mask) {
      runs += map->width + 1;
      count = cut_by_mask(scratch, build->mask + (size_t)y * map->width, map->width, runs);
      runs[count] = closing;
    }
    if (map->runs)
      memcpy(map->runs + map->rows[y], runs, (size_t)(count + 1) * sizeof *runs);
    else
      map->rows[y + 1] = (size_t)count + 1;
  }
}

EwcvtMap ew_map_build(EwJob *job, int width, int height, const uint8_t *mask, EwRowSource source,
                      const void *data) {
  Build build = {
      {width, height, EW_NEW(job, size_t, (size_t)height + 1), NULL}, mask, source, data};
  size_t scratch = 2 * ((size_t)width + 1) * sizeof(EwcvtRun);
  ew_parallel(job, height, ew_row_grain(width), scratch, build_rows, &build);
  build.map.rows[0] = 0;
  for (int y = 0; y < height; y++)
    build.map.rows[y + 1] += build.map.rows[y];
  build.map.runs = EW_NEW(job, EwcvtRun, ew_run_count(&build.map));
  ew_parallel(job, height, ew_row_grain(width), scratch, build_rows, &build);
  return build.map;
}

typedef struct {
  const EwKernels *kernels;
  const void *labels;
  size_t stride;
  int width;
} Plane;

static int row_of_bytes(const void *data, int y, EwcvtRun *runs) {
  const Plane *plane = data;
  return plane->kernels->runs_of_bytes((const uint8_t *)plane->labels + y * plane->stride,
                                       plane->width, runs);
}

static int row_of_words(const void *data, int y, EwcvtRun *runs) {
  const Plane *plane = data;
  return plane->kernels->runs_of_words((const uint32_t *)plane->labels + y * plane->stride,
                                       plane->width, runs);
}

EwcvtMap ew_map_of_bytes(EwJob *job, int width, int height, const uint8_t *labels,
                         const uint8_t *mask) {
  return ew_map_build(job, width, height, mask, row_of_bytes,
                      &(Plane){job->kernels, labels, (size_t)width, width});
}

EwcvtMap ew_map_of_words(EwJob *job, int width, int height, const uint32_t *labels, size_t stride) {
  return ew_map_build(job, width, height, NULL, row_of_words,
                      &(Plane){job->kernels, labels, stride, width});
}

EwcvtMap ew_map_copy(EwJob *job, const EwcvtMap *map) {
  EwcvtMap copy = {map->width, map->height, EW_NEW(job, size_t, (size_t)map->height + 1),
                   EW_NEW(job, EwcvtRun, ew_run_count(map))};
  memcpy(copy.rows, map->rows, ((size_t)map->height + 1) * sizeof *map->rows);
  memcpy(copy.runs, map->runs, ew_run_count(map) * sizeof *map->runs);
  return copy;
}

void ew_map_free(EwJob *job, EwcvtMap *map) {
  ew_free(job, map->rows);
  ew_free(job, map->runs);
  *map = (EwcvtMap){0};
}

void ew_map_compact(EwcvtMap *map) {
  size_t kept = 0;
  for (int y = 0; y < map->height; y++) {
    size_t begin = map->rows[y], closing = map->rows[y + 1] - 1;
    map->rows[y] = kept;
    for (size_t i = begin; i <= closing; i++)
      if (i == begin || i == closing || map->runs[i].label != map->runs[kept - 1].label)
        map->runs[kept++] = map->runs[i];
  }
  map->rows[map->height] = kept;
}

void ew_map_relabel(EwcvtMap *map, const uint32_t *table) {
  for (EwcvtRun *run = map->runs, *end = run + ew_run_count(map); run < end; run++)
    if (run->label != EWCVT_NONE)
      run->label = table[run->label];
}

void ew_map_to_bytes(const EwcvtMap *map, uint8_t *labels) {
  for (int y = 0; y < map->height; y++, labels += map->width)
    for (const EwcvtRun *run = map->runs + map->rows[y]; run->x < map->width; run++)
      memset(labels + run->x, run->label == EWCVT_NONE ? 0 : (int)run->label,
             (size_t)(run[1].x - run->x));
}

/* With `size` a constant, a run is a few wide stores; what they spill, the next run covers. */
static inline __attribute__((always_inline)) void paint(const EwcvtRun *run, int width,
                                                        const char *values, const char *none,
                                                        size_t size, char *pixels) {
  enum { GROUP = 16 };
  for (; run->x < width; run++) {
    const char *value = run->label == EWCVT_NONE ? none : values + run->label * size;
    int x = run->x, end = run[1].x;
    if (size <= 4) {
      char group[GROUP * 4];
      for (size_t i = 0; i < GROUP; i++)
        memcpy(group + i * size, value, size);
      for (; x < end && x + GROUP <= width; x += GROUP)
        memcpy(pixels + x * size, group, GROUP * size);
    }
    for (; x < end; x++)
      memcpy(pixels + x * size, value, size);
  }
}

void ewcvt_paint_row(const EwcvtMap *map, int y, const void *values, const void *none, size_t size,
                     void *pixels) {
  const EwcvtRun *runs = map->runs + map->rows[y];
#define CASE(constant)                                                                             \
  case constant:                                                                                   \
    paint(runs, map->width, values, none, constant, pixels);                                       \
    break
  switch (size) {
    CASE(1);
    CASE(2);
    CASE(3);
    CASE(4);
    CASE(6);
    CASE(8);
    CASE(12);
    CASE(16);
  default:
    paint(runs, map->width, values, none, size, pixels);
  }
}

/* Tracing a map's outline. */
#include "outline.h"

typedef struct {
  const EwcvtMap *map;
  EwOutline outline;
} Trace;

/* Stores the nodes of a row of corners, unless `nodes` is NULL. Returns their number. */
static inline uint32_t trace_row(const EwcvtMap *map, int y, EwNode *nodes) {
  const EwcvtRun outside[2] = {{0, EWCVT_NONE}, {map->width, EWCVT_NONE}};
  const EwcvtRun *above = y > 0 ? map->runs + map->rows[y - 1] : outside;
  const EwcvtRun *below = y < map->height ? map->runs + map->rows[y] : outside;
  uint32_t count = 0, west_above = EWCVT_NONE, west_below = EWCVT_NONE;
  for (int x = 0;;) {
    uint32_t up = above->label, down = below->label;
    int end = x < map->width ? EW_MIN(above[1].x, below[1].x) : x;
    if (up != down || west_above != up || west_below != down) {
      if (nodes)
        nodes[count] = (EwNode){x, y, {west_above, up, down, west_below}, 0, 0};
      count++;
    }
    if (x == map->width)
      return count;
    for (int along = x + 1; up != down && along < end; along++, count++)
      if (nodes)
        nodes[count] = (EwNode){along, y, {up, up, down, down}, 0, 0};
    west_above = up;
    west_below = down;
    x = end;
    above += above[1].x == x;
    below += below[1].x == x;
  }
}

static void trace_rows(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Trace *trace = data;
  const EwOutline *outline = &trace->outline;
  for (int y = begin; y < end; y++)
    if (outline->nodes)
      trace_row(trace->map, y, outline->nodes + outline->rows[y]);
    else
      outline->rows[y + 1] = trace_row(trace->map, y, NULL);
}

/* The edges that leave one row southwards reach the next in the same order. */
static void link_rows(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const EwOutline *outline = data;
  EwNode *nodes = outline->nodes;
  for (int y = begin; y < end; y++)
    for (uint32_t upper = outline->rows[y], lower = outline->rows[y + 1];
         upper < outline->rows[y + 1]; upper++) {
      if (!ew_has_edge(&nodes[upper], EW_SOUTH))
        continue;
      while (nodes[lower].x < nodes[upper].x)
        lower++;
      nodes[upper].south = lower;
      nodes[lower].north = upper;
    }
}

EwOutline ew_outline_trace(EwJob *job, const EwcvtMap *map) {
  Trace trace = {map, {.width = map->width, .height = map->height}};
  EwOutline *outline = &trace.outline;
  int grain = ew_row_grain(map->width);
  outline->rows = EW_NEW0(job, uint32_t, (size_t)map->height + 2);
  ew_parallel(job, map->height + 1, grain, 0, trace_rows, &trace);
  for (int y = 0; y <= map->height; y++)
    outline->rows[y + 1] += outline->rows[y];
  outline->count = outline->rows[map->height + 1];
  outline->nodes = EW_NEW(job, EwNode, outline->count);
  ew_parallel(job, map->height + 1, grain, 0, trace_rows, &trace);
  ew_parallel(job, map->height, grain, 0, link_rows, outline);
  return *outline;
}

void ew_outline_free(EwJob *job, EwOutline *outline) {
  ew_free(job, outline->rows);
  ew_free(job, outline->nodes);
  ew_free(job, outline->shifts);
  ew_free(job, outline->corners);
}

#include "width.h"

#include "distance.h"
#include "map.h"

#include <math.h>
#include <string.h>

enum { MAX_ROUNDS = 12 };

typedef struct {
  const EwLevel *level;
  uint8_t *labels;
  int radius;
  int half_widths[EWCVT_MAX_WIDTH / 2 + 2];
  EwcvtMap map;
  uint8_t *room; /* the pixels to the nearer end of the run, plus one; 0 without a label */
  uint8_t *core; /* where the disk fits */
} Brush;

static void measure_room(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Brush *brush = data;
  const EwcvtMap *map = &brush->map;
  for (int y = begin; y < end; y++)
    for (const EwcvtRun *run = map->runs + map->rows[y]; run->x < map->width; run++) {
      uint8_t *room = brush->room + (size_t)y * map->width + run->x;
      const int length = run[1].x - run->x, limit = run->label == EWCVT_NONE ? 0 : 255;
      for (int i = 0; i < length; i++)
        room[i] = (uint8_t)EW_MIN(EW_MIN(i + 1, length - i), limit);
    }
}

static void find_core(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Brush *brush = data;
  const int width = brush->level->width, radius = brush->radius;
  for (int y = begin; y < end; y++) {
    uint8_t *restrict core = brush->core + (size_t)y * width;
    const uint8_t *own = brush->labels + (size_t)y * width;
    bool inside = y >= radius && y + radius < brush->level->height;
    memset(core, inside, (size_t)width);
    for (int dy = -radius; dy <= radius && inside; dy++) {
      const uint8_t *labels = own + (ptrdiff_t)dy * width,
                    *room = brush->room + (size_t)(y + dy) * width;
      const uint8_t needed = (uint8_t)brush->half_widths[dy < 0 ? -dy : dy];
      for (int x = 0; x < width; x++)
        core[x] &= (labels[x] == own[x]) & (room[x] > needed);
    }
  }
}

static void stamp(const Brush *brush, EwPixel centre, uint8_t label) {
  const EwLevel *level = brush->level;
  for (int dy = -brush->radius; dy <= brush->radius; dy++) {
    int half = brush->half_widths[dy < 0 ? -dy : dy];
    memset(brush->labels + ew_pixel_index((EwPixel){centre.x - half, centre.y + dy}, level->width),
           label, (size_t)2 * half + 1);
  }
}

static inline bool are_apart(const Brush *brush, EwPixel a, EwPixel b) {
  return ew_pixel_distance(a, b) > EW_MAX(brush->radius * brush->radius, 5);
}

/* Two adjacent pixels of one label belong to disks that are apart, at `a` and `b`. If the disk
 * cannot slide from one to the other, there is a neck, and it is dragged through. Returns whether
 * it was. */
static bool widen_neck(const Brush *brush, EwPixel a, EwPixel b) {
  const int width = brush->level->width;
  const int64_t squared = ew_pixel_distance(a, b), radius = brush->radius;
  const size_t from = ew_pixel_index(a, width), to = ew_pixel_index(b, width);
  const size_t middle = ew_pixel_index((EwPixel){(a.x + b.x) / 2, (a.y + b.y) / 2}, width);
  if (squared > 64 * radius * radius || brush->core[middle] ||
      brush->labels[from] != brush->labels[to])
    return false;
  const uint8_t label = brush->labels[from];
  const int steps = (int)sqrt((double)squared) + 1;
  for (int i = 1; i < steps; i++) {
    EwPixel centre = {a.x + (b.x - a.x) * i / steps, a.y + (b.y - a.y) * i / steps};
    stamp(brush, centre, label);
  }
  brush->core[middle] = 1; /* the rest of this neck needs no second pass */
  return true;
}

static size_t widen_necks(const Brush *brush, const EwPixel *nearest) {
  const EwLevel *level = brush->level;
  const size_t width = (size_t)level->width, size = ew_level_size(level);
  const uint8_t *labels = brush->labels;
  size_t necks = 0;
  for (size_t i = 0; i < size; i++) {
    if (brush->core[i] || (level->mask && !level->mask[i]))
      continue;
    for (size_t step = 1, n = 0; n < 2 && i + step < size; n++, step = width)
      if (are_apart(brush, nearest[i], nearest[i + step]) && labels[i] == labels[i + step] &&
          (!level->mask || level->mask[i + step]) &&
          labels[i] == labels[ew_pixel_index(nearest[i], level->width)] && (n || (i + 1) % width))
        necks += widen_neck(brush, nearest[i], nearest[i + step]);
  }
  return necks;
}

static void fill_with_commonest(const EwLevel *level, uint8_t *labels) {
  size_t areas[EWCVT_MAX_COLORS] = {0};
  int best = 0;
  for (size_t i = 0; i < ew_level_size(level); i++)
    if ((!level->mask || level->mask[i]) && ++areas[labels[i]] > areas[best])
      best = labels[i];
  memset(labels, best, ew_level_size(level));
}

/* The brush grows from round to round, so that an area of many thin shapes coarsens in its own
 * colours, and is not overrun from outside. Widening a neck can pinch others, which takes more. */
void ew_enforce_width(EwJob *job, const EwLevel *level, uint8_t *labels, int radius) {
  const size_t size = ew_level_size(level);
  Brush brush = {level, labels, 0, .room = EW_NEW(job, uint8_t, 2 * size)};
  brush.core = brush.room + size;

  for (size_t round = 0, necks = 1; necks;) {
    brush.radius = EW_MIN(brush.radius + 1 + brush.radius / 3, radius);
    for (int dy = 0; dy <= brush.radius; dy++)
      brush.half_widths[dy] = (int)sqrt(brush.radius * (brush.radius + 1) - dy * dy);
    brush.map = ew_map_of_bytes(job, level->width, level->height, labels, level->mask);
    ew_parallel(job, level->height, ew_row_grain(level->width), 0, measure_room, &brush);
    ew_map_free(job, &brush.map);
    ew_parallel(job, level->height, ew_row_grain(level->width), 0, find_core, &brush);
    if (!memchr(brush.core, 1, size)) {
      fill_with_commonest(level, labels);
      break;
    }
    EwPixel *nearest = ew_nearest_marked(job, brush.core, level->width, level->height);
    ew_spread(job, nearest, level->width, level->height, labels, 1);
    if (brush.radius == radius)
      necks = ++round < MAX_ROUNDS ? widen_necks(&brush, nearest) : 0;
    ew_free(job, nearest);
  }
  ew_free(job, brush.room);
}

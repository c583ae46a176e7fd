/* Boundary lines: every pixel within half the line's width of the smoothed outline. */
#include "outline.h"

#include <math.h>
#include <string.h>

typedef struct {
  const EwcvtResult *result;
  float radius;
  bool antialias;
  uint8_t *coverage;
  EwOutline outline;
} Lines;

/* An edge of the outline. Its ends count from the centre of the pixel south-east of its node. */
typedef struct {
  int x, y;
  EwPoint start, step;
} Segment;

/* Breaks the tie on straight edges, so that a line of odd width is not drawn one wider. */
static const float NUDGE = 0.002F;

static inline int floor_of(float value) {
  return (int)(value + 1024) - 1024;
}

static inline void shade(const Lines *lines, const Segment *segment, float inverse_length, int dy,
                         int first, int last, uint8_t *pixels) {
  const float y = (float)dy - segment->start.y;
  for (int dx = first; dx <= last; dx++) {
    float x = (float)dx - segment->start.x;
    float along = (x * segment->step.x + y * segment->step.y) * inverse_length;
    along = EW_CLAMP(along, 0, 1);
    float off_x = x - along * segment->step.x, off_y = y - along * segment->step.y;
    float inside = lines->radius - sqrtf(off_x * off_x + off_y * off_y);
    int value = lines->antialias ? (int)(EW_CLAMP(inside + 0.5F, 0, 1) * 255 + 0.5F)
                                 : (inside > 0 ? 255 : 0);
    pixels[dx] = (uint8_t)EW_MAX(pixels[dx], value);
  }
}

static void draw_segment(const Lines *lines, const Segment *segment, int top, int bottom) {
  const int width = lines->outline.width;
  const float squared = segment->step.x * segment->step.x + segment->step.y * segment->step.y;
  const float soft = lines->antialias ? 0.5F : 0, inverse_length = 1 / squared;
  const EwPoint middle = {segment->start.x + segment->step.x / 2,
                          segment->start.y + segment->step.y / 2};
  /* Only the ring between these two circles needs a distance worked out. */
  const float solid = lines->radius - soft - 0.01F;
  const float outer = lines->radius + soft + sqrtf(squared) / 2;
  const int last_row = EW_MIN(floor_of(middle.y + outer), bottom - 1 - segment->y);
  for (int dy = EW_MAX(floor_of(middle.y - outer) + 1, top - segment->y); dy <= last_row; dy++) {
    float rise = ((float)dy - middle.y) * ((float)dy - middle.y);
    float reach = sqrtf(EW_MAX(outer * outer - rise, 0));
    int first = EW_MAX(floor_of(middle.x - reach) + 1, -segment->x);
    int last = EW_MIN(floor_of(middle.x + reach), width - 1 - segment->x);
    uint8_t *pixels = lines->coverage + (size_t)(segment->y + dy) * width + segment->x;
    if (solid > 2 && solid * solid - rise > 1) {
      float core = sqrtf(solid * solid - rise);
      int begin = EW_MAX(floor_of(middle.x - core) + 1, first);
      int end = EW_MIN(floor_of(middle.x + core), last) + 1;
      if (begin < end) {
        memset(pixels + begin, 255, (size_t)(end - begin));
        shade(lines, segment, inverse_length, dy, first, begin - 1, pixels);
        first = end;
      }
    }
    shade(lines, segment, inverse_length, dy, first, last, pixels);
  }
}

static void draw_rows(void *data, int top, int bottom, void *scratch) {
  (void)scratch;
  const Lines *lines = data;
  const EwOutline *outline = &lines->outline;
  const EwcvtMap *map = &lines->result->map;
  memset(lines->coverage + (size_t)top * map->width, 0, (size_t)(bottom - top) * map->width);
  int margin = (int)lines->radius + 2;
  uint32_t end = outline->rows[EW_MIN(bottom + margin, map->height) + 1];
  for (uint32_t i = outline->rows[EW_MAX(top - margin, 0)]; i < end; i++)
    for (int d = EW_EAST; d <= EW_SOUTH; d++) {
      const EwNode *node = &outline->nodes[i];
      if (!ew_has_edge(node, d) || ew_left_label(node, d) == EWCVT_NONE ||
          ew_right_label(node, d) == EWCVT_NONE)
        continue;
      EwPoint from = outline->shifts[i], to = outline->shifts[ew_linked(outline, i, d)];
      Segment segment = {
          node->x,
          node->y,
          {from.x - 0.5F - NUDGE, from.y - 0.5F - NUDGE},
          {to.x - from.x + (float)(d == EW_EAST), to.y - from.y + (float)(d == EW_SOUTH)}};
      draw_segment(lines, &segment, top, bottom);
    }
  for (int y = top; y < bottom; y++)
    for (const EwcvtRun *run = map->runs + map->rows[y]; run->x < map->width; run++)
      if (run->label == EWCVT_NONE)
        memset(lines->coverage + (size_t)y * map->width + run->x, 0, (size_t)(run[1].x - run->x));
}

static void draw_lines(EwJob *job, void *data) {
  Lines *lines = data;
  const EwcvtMap *map = &lines->result->map;
  lines->outline = ew_outline_trace(job, map);
  ew_outline_smooth(job, &lines->outline, &(EwSmoothing){.keep_corners = true});
  ew_parallel(job, map->height, 64, 0, draw_rows, lines);
}

EwcvtStatus ewcvt_draw_lines(const EwcvtHost *host, const EwcvtResult *result, double line_width,
                             bool antialias, uint8_t *coverage) {
  if (!result || !coverage || !(line_width > 0 && line_width <= EWCVT_MAX_LINE_WIDTH))
    return EWCVT_BAD_ARGUMENT;
  Lines lines = {result, (float)line_width / 2, antialias};
  lines.coverage = coverage;
  return ew_run(host, draw_lines, &lines);
}

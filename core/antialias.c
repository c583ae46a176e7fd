/* Antialiasing: each pixel blends the regions that its smoothed outlines leave in it. */
#include "outline.h"

#include <string.h>

/* A pixel is sampled on this many lines, and to this many steps along each. */
enum { LINES = 4, STEPS = 16 };

typedef struct {
  const EwcvtResult *result;
  uint8_t *rgb;
  EwOutline outline;
} Blend;

/* Red, green, blue and weight share a word, 16 bits each; borrows between them cancel in a sum. */
typedef struct {
  const EwcvtColor *colors;
  uint64_t *changes; /* from each pixel to the next */
  uint64_t current;
} Row;

static inline void add_crossing(void *data, EwCrossing crossing) {
  Row *row = data;
  uint64_t next = 0;
  if (crossing.label != EWCVT_NONE) {
    const uint8_t *rgb = row->colors[crossing.label].rgb;
    next = rgb[0] | (uint64_t)rgb[1] << 16 | (uint64_t)rgb[2] << 32 | (uint64_t)1 << 48;
  }
  int position = (crossing.column - 1) * STEPS + (int)((crossing.x + 1) * STEPS + 0.5F);
  position = EW_MAX(position, 0);
  row->changes[position / STEPS] += (next - row->current) * (uint64_t)(STEPS - position % STEPS);
  row->changes[position / STEPS + 1] += (next - row->current) * (uint64_t)(position % STEPS);
  row->current = next;
}

static void blend_rows(void *data, int begin, int end, void *scratch) {
  const Blend *blend = data;
  const size_t width = (size_t)blend->outline.width;
  for (int y = begin; y < end; y++) {
    Row row = {blend->result->colors, memset(scratch, 0, (width + 2) * sizeof(uint64_t)), 0};
    for (int line = 0; line < LINES; line++) {
      int lower = line >= LINES / 2;
      ew_outline_scan(&blend->outline, y + lower, ((float)line + 0.5F) / LINES - (float)lower,
                      add_crossing, &row);
    }
    uint8_t *pixel = blend->rgb + 3 * width * y, color[3] = {0};
    uint64_t sum = 0;
    for (size_t x = 0; x < width; x++, pixel += 3) {
      if (row.changes[x]) {
        sum += row.changes[x];
        unsigned weight = (unsigned)(sum >> 48);
        for (int c = 0; c < 3; c++)
          color[c] = (uint8_t)(((sum >> 16 * c & 0xffff) + weight / 2) / EW_MAX(weight, 1));
      }
      memcpy(pixel, color, 3);
    }
  }
}

static void antialias(EwJob *job, void *data) {
  Blend *blend = data;
  const EwcvtMap *map = &blend->result->map;
  blend->outline = ew_outline_trace(job, map);
  ew_outline_smooth(job, &blend->outline, &(EwSmoothing){.keep_corners = true});
  ew_parallel(job, map->height, ew_row_grain(map->width),
              ((size_t)map->width + 2) * sizeof(uint64_t), blend_rows, blend);
}

EwcvtStatus ewcvt_antialias(const EwcvtHost *host, const EwcvtResult *result, uint8_t *rgb) {
  return result && rgb ? ew_run(host, antialias, &(Blend){result, rgb, {0}}) : EWCVT_BAD_ARGUMENT;
}

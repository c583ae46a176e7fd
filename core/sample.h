/* A few of a picture's pixels, standing for all of them when a palette is fitted. */
#ifndef EWCVT_SAMPLE_H
#define EWCVT_SAMPLE_H

#include "level.h"

/* The first distinct colours of a picture. */
typedef struct {
  int count;
  bool complete; /* the picture has no other */
  EwcvtColor colors[EWCVT_MAX_COLORS + 1];
  size_t positions[EWCVT_MAX_COLORS + 1];
} EwDistinct;

/* Stops at the first colour past `limit`, which it includes. */
void ew_find_distinct(const EwcvtImage *image, int limit, EwDistinct *distinct);

typedef struct {
  EwLevel points; /* their features, as a single row */
  uint32_t *positions;
  float *weights;
} EwSample;

/* Room for `capacity` points, none in use. */
EwSample ew_sample_new(EwJob *job, int capacity);
void ew_sample_free(EwJob *job, EwSample *sample);

/* About `count` pixels of the level, evenly spread, each of weight 1. The `distinct` colours join
 * them with next to no weight, so that a palette can be filled however rare they are. */
EwSample ew_sample_draw(EwJob *job, const EwLevel *level, int count, const EwDistinct *distinct,
                        const EwcvtImage *image, uint64_t *random);
/* The same pixels, as the level has them now, with its density in their weights. */
EwSample ew_sample_reread(EwJob *job, const EwSample *sample, const EwLevel *level);

/* Pools the points in cubes of 2^shift feature steps. */
EwSample ew_sample_pool(EwJob *job, const EwSample *sample, int shift);

/* Weights rare colours up, by `strength` from 0 to 1, so that small accents earn a colour.
 * `white` is the first channel of a white pixel. */
void ew_sample_favor_rare(EwJob *job, EwSample *sample, float strength, float white);

#endif

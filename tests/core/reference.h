/* Brute force, written straight from the paper's equations. */
#ifndef EWCVT_REFERENCE_H
#define EWCVT_REFERENCE_H

#include "core/ewcvt.h"

typedef struct {
  int width, height, clusters, radius;
  bool disk;
  double lambda;
  double (*values)[3];
  uint32_t *labels; /* EWCVT_NONE takes no part */
  double generators[EWCVT_MAX_COLORS][3];
} Model;

/* The square of eq. (28) from pixel (x, y) to every generator. */
void model_distances(const Model *model, int x, int y, double *distances);
/* Step 1 of algorithm EWVT over rows [top, bottom). */
void model_sweep(Model *model, int top, int bottom);
/* Eq. (31). Returns the area of the smallest cluster. */
size_t model_center(Model *model);
/* Eq. (16). */
EwcvtEnergy model_energy(const Model *model);

typedef struct {
  size_t count, smallest;
  size_t smallest_touching; /* of those that touch another */
} Pieces;

/* The 4-connected pieces, by flood fill. */
Pieces count_pieces(const uint32_t *labels, int width, int height);

#endif

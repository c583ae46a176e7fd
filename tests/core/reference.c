#include "reference.h"

#include "harness.h"

/* Returns the number of neighbours, and counts them by cluster. */
static int count_neighbors(const Model *model, int x, int y, int *counts) {
  int total = 0;
  for (int k = 0; k < model->clusters; k++)
    counts[k] = 0;
  for (int j = y - model->radius; j <= y + model->radius; j++)
    for (int i = x - model->radius; i <= x + model->radius && j >= 0 && j < model->height; i++) {
      if (i < 0 || i >= model->width || (i == x && j == y) ||
          (model->disk && (i - x) * (i - x) + (j - y) * (j - y) > model->radius * model->radius))
        continue;
      uint32_t label = model->labels[j * model->width + i];
      if (label != EWCVT_NONE) {
        counts[label]++;
        total++;
      }
    }
  return total;
}

static double color_error(const Model *model, int pixel, uint32_t k) {
  double error = 0;
  for (int c = 0; c < 3; c++)
    error += (model->values[pixel][c] - model->generators[k][c]) *
             (model->values[pixel][c] - model->generators[k][c]);
  return error;
}

void model_distances(const Model *model, int x, int y, double *distances) {
  int counts[EWCVT_MAX_COLORS], total = count_neighbors(model, x, y, counts);
  for (int k = 0; k < model->clusters; k++)
    distances[k] = color_error(model, y * model->width + x, (uint32_t)k) +
                   2 * model->lambda * (total - counts[k]);
}

void model_sweep(Model *model, int top, int bottom) {
  for (int pixel = top * model->width; pixel < bottom * model->width; pixel++) {
    uint32_t *label = &model->labels[pixel];
    double distances[EWCVT_MAX_COLORS] = {0};
    if (*label == EWCVT_NONE)
      continue;
    model_distances(model, pixel % model->width, pixel / model->width, distances);
    for (int k = 0; k < model->clusters; k++)
      if (distances[k] < distances[*label])
        *label = (uint32_t)k;
  }
}

size_t model_center(Model *model) {
  size_t smallest = SIZE_MAX;
  for (int k = 0; k < model->clusters; k++) {
    double sum[3] = {0};
    size_t area = 0;
    for (int pixel = 0; pixel < model->width * model->height; pixel++) {
      area += model->labels[pixel] == (uint32_t)k;
      for (int c = 0; c < 3 && model->labels[pixel] == (uint32_t)k; c++)
        sum[c] += model->values[pixel][c];
    }
    for (int c = 0; c < 3; c++)
      model->generators[k][c] = sum[c] / (double)area;
    smallest = area < smallest ? area : smallest;
  }
  return smallest;
}

EwcvtEnergy model_energy(const Model *model) {
  EwcvtEnergy energy = {0, 0};
  for (int pixel = 0; pixel < model->width * model->height; pixel++) {
    int counts[EWCVT_MAX_COLORS] = {0};
    uint32_t own = model->labels[pixel];
    if (own == EWCVT_NONE)
      continue;
    int total = count_neighbors(model, pixel % model->width, pixel / model->width, counts);
    energy.clustering += color_error(model, pixel, own);
    energy.edge += model->lambda * (total - counts[own]);
  }
  return energy;
}

Pieces count_pieces(const uint32_t *labels, int width, int height) {
  bool *seen = test_alloc((size_t)width * height, sizeof *seen);
  int *queue = test_alloc((size_t)width * height, sizeof *queue);
  Pieces pieces = {0, SIZE_MAX, SIZE_MAX};
  for (int start = 0; start < width * height; start++) {
    if (seen[start] || labels[start] == EWCVT_NONE)
      continue;
    size_t size = 0;
    bool touches = false;
    seen[queue[size++] = start] = true;
    for (size_t head = 0; head < size; head++) {
      int at = queue[head], x = at % width, y = at / width;
      const int around[4] = {at - (x > 0), at + (x + 1 < width), y > 0 ? at - width : at,
                             y + 1 < height ? at + width : at};
      for (int n = 0; n < 4; n++) {
        touches |= labels[around[n]] != labels[start] && labels[around[n]] != EWCVT_NONE;
        if (!seen[around[n]] && labels[around[n]] == labels[start])
          seen[queue[size++] = around[n]] = true;
      }
    }
    pieces.count++;
    pieces.smallest = size < pieces.smallest ? size : pieces.smallest;
    if (touches && size < pieces.smallest_touching)
      pieces.smallest_touching = size;
  }
  return pieces;
}

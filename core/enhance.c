#include "enhance.h"

#include "distance.h"
#include "kernels/kernels.h"
#include "mask.h"

/* Local contrast is a guided filter (He, Sun and Tang) whose coefficients live on a coarse grid. */
typedef struct {
  float value[3];
} Cell;

typedef struct {
  const EwKernels *kernels;
  EwLevel *level;
  Cell *cells;
  int side, columns, rows;
  float white;
} Grid;

/* Area, sum and sum of squares of each cell's lightness. */
static void sum_cells(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Grid *grid = data;
  const EwLevel *level = grid->level;
  /* Every other row is plenty for the mean of a large cell. */
  int step = grid->side > 4 && !level->mask ? 2 : 1;
  for (int y = begin * grid->side; y < EW_MIN(end * grid->side, level->height); y += step) {
    const int16_t *lightness = level->channel[0] + (size_t)y * level->width;
    Cell *cells = grid->cells + (size_t)(y / grid->side) * grid->columns;
    EW_FOR_SPANS (span, ew_row_or_null(level->mask, level->width, y), level->width)
      for (int x = span.begin, column = x / grid->side; x < span.end; column++) {
        int stop = EW_MIN((column + 1) * grid->side, span.end);
        cells[column].value[0] += (float)(stop - x);
        int64_t sum = 0, squares = 0;
        for (; x < stop; x++) {
          sum += lightness[x];
          squares += (int64_t)lightness[x] * lightness[x];
        }
        cells[column].value[1] += (float)sum;
        cells[column].value[2] += (float)squares;
      }
  }
}

/* A 1-2-1 blur both ways. Its gain cancels, since value 0 is the others' weight. */
static void blur_cells(const Grid *grid) {
  for (int axis = 0; axis < 2; axis++) {
    int lines = axis ? grid->columns : grid->rows, length = axis ? grid->rows : grid->columns;
    size_t step = axis ? (size_t)grid->columns : 1, line_step = axis ? 1 : (size_t)grid->columns;
    for (int line = 0; line < lines; line++) {
      Cell *cell = grid->cells + line * line_step, before = {{0}};
      for (int i = 0; i < length; i++, cell += step) {
        Cell here = *cell, after = i + 1 < length ? cell[step] : (Cell){{0}};
        for (int c = 0; c < 3; c++)
          cell->value[c] = before.value[c] + 2 * here.value[c] + after.value[c];
        before = here;
      }
    }
  }
}

/* Interpolates one row of the grid's gains and offsets to the level's width. */
static void widen_row(const Grid *grid, int row, float *gain, float *offset) {
  const Cell *cells = grid->cells + (size_t)EW_CLAMP(row, 0, grid->rows - 1) * grid->columns;
  const float step = 1 / (float)grid->side;
  for (int column = -1, x = 0; x < grid->level->width; column++) {
    const Cell *left = &cells[EW_MAX(column, 0)],
               *right = &cells[EW_MIN(column + 1, grid->columns - 1)];
    int first = column * grid->side + grid->side / 2;
    for (; x < EW_MIN(first + grid->side, grid->level->width); x++) {
      float blend = (float)(x - first) * step;
      gain[x] = left->value[1] + (right->value[1] - left->value[1]) * blend;
      offset[x] = left->value[2] + (right->value[2] - left->value[2]) * blend;
    }
  }
}

/* Item i is the rows between the centres of grid rows i - 1 and i. */
static void stretch_rows(void *data, int begin, int end, void *scratch) {
  const Grid *grid = data;
  const int width = grid->level->width;
  float *buffer = scratch;
  float *gain[2] = {buffer, buffer + width},
        *offset[2] = {buffer + (size_t)2 * width, buffer + (size_t)3 * width};
  widen_row(grid, begin - 1, gain[~begin & 1], offset[~begin & 1]);
  for (int row = begin; row < end; row++) {
    int upper = ~row & 1, lower = row & 1, first = (row - 1) * grid->side + grid->side / 2;
    widen_row(grid, row, gain[lower], offset[lower]);
    for (int y = EW_MAX(first, 0); y < EW_MIN(first + grid->side, grid->level->height); y++)
      grid->kernels->stretch_row(grid->level->channel[0] + (size_t)y * width, width,
                                 (const float *const[]){gain[upper], gain[lower]},
                                 (const float *const[]){offset[upper], offset[lower]},
                                 (float)(y - first) / (float)grid->side, grid->white);
  }
}

void ew_enhance_contrast(EwJob *job, EwLevel *level, float extent, float amount, float white) {
  int side = EW_MAX(2, (int)(extent / 64 + 0.5F));
  Grid grid = {job->kernels,
               level,
               NULL,
               side,
               (level->width - 1) / side + 1,
               (level->height - 1) / side + 1,
               white};
  size_t count = (size_t)grid.columns * grid.rows;
  grid.cells = EW_NEW0(job, Cell, count);
  ew_parallel(job, grid.rows, 4, 0, sum_cells, &grid);
  blur_cells(&grid);
  /* Variations well above this are edges between things, and are left alone. */
  const float edge = 0.12F * white;
  for (Cell *cell = grid.cells; cell < grid.cells + count; cell++) {
    if (cell->value[0] == 0)
      continue;
    float mean = cell->value[1] / cell->value[0];
    float variance = cell->value[2] / cell->value[0] - mean * mean;
    float stretch = amount * edge * edge / (edge * edge + EW_MAX(variance, 0));
    *cell = (Cell){{1, 1 + stretch, -stretch * mean}};
  }
  blur_cells(&grid);
  for (Cell *cell = grid.cells; cell < grid.cells + count; cell++)
    for (int c = 1; c < 3 && cell->value[0] > 0; c++)
      cell->value[c] /= cell->value[0];
  ew_parallel(job, grid.rows + 1, 8, (size_t)4 * level->width * sizeof(float), stretch_rows, &grid);
  ew_free(job, grid.cells);
}

typedef struct {
  const EwKernels *kernels;
  EwLevel *level;
  EwFlow flow;
  int16_t *out[3];
} Diffusion;

static void measure_rows(void *data, int begin, int end, void *scratch) {
  const Diffusion *diffusion = data;
  /* Squared changes over two pixels: of grain, and of an edge whose pixels count half. */
  const float grain = 18 * EW_LAB_UNIT, edge = 60 * EW_LAB_UNIT;
  diffusion->kernels->measure_flow(diffusion->level, begin, end, grain * grain, edge * edge,
                                   &diffusion->flow, scratch);
}

static void diffuse_rows(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Diffusion *diffusion = data;
  for (int y = begin; y < end; y++)
    diffusion->kernels->diffuse_row(diffusion->level, &diffusion->flow, y, diffusion->out);
}

/* The filters know nothing of masks, so hidden colours give way to the nearest visible ones. */
static void cover_hidden_pixels(EwJob *job, EwLevel *level) {
  EwPixel *nearest = ew_nearest_marked(job, level->mask, level->width, level->height);
  for (int c = 0; c < 3; c++)
    ew_spread(job, nearest, level->width, level->height, level->channel[c], sizeof(int16_t));
  ew_free(job, nearest);
}

static void calm_flow_in_focus(const EwFlow *flow, const uint8_t *focus, size_t size) {
  for (int d = 0; d < 4; d++)
    for (size_t i = 0; i < size; i++)
      flow->along[d][i] = (int16_t)(flow->along[d][i] * (384 - focus[i]) / 384);
}

void ew_enhance_flow(EwJob *job, EwLevel *level, int passes, const uint8_t *focus) {
  const size_t size = ew_level_size(level);
  if (level->mask)
    cover_hidden_pixels(job, level);
  level->density = EW_NEW(job, uint8_t, size);
  int16_t *weights = EW_NEW(job, int16_t, 4 * size), *spare = EW_NEW(job, int16_t, 3 * size);
  Diffusion diffusion = {job->kernels,
                         level,
                         {{weights, weights + size, weights + 2 * size, weights + 3 * size}},
                         {spare, spare + size, spare + 2 * size}};
  ew_parallel(job, level->height, 48, (size_t)EW_FLOW_SCRATCH_ROWS * level->width * sizeof(float),
              measure_rows, &diffusion);
  if (focus)
    calm_flow_in_focus(&diffusion.flow, focus, size);
  for (int pass = 0; pass < passes; pass++) {
    ew_parallel(job, level->height, ew_row_grain(level->width), 0, diffuse_rows, &diffusion);
    for (int c = 0; c < 3; c++) {
      int16_t *previous = level->channel[c];
      level->channel[c] = diffusion.out[c];
      diffusion.out[c] = previous;
    }
  }
  ew_free(job, diffusion.out[0]);
  ew_free(job, weights);
}

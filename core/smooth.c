/* Smoothing an outline: a low-pass filter along its curves. */
#include "outline.h"

#include <math.h>

enum { NODE_GRAIN = 8192, BLURS = 10, CORNER_ARM = 5 };
static const float MAX_SHIFT = 0.46F;
/* Arms that enclose less than 112 degrees make a corner. */
static const float CORNER_COSINE = -0.375F;

static const int8_t STEP_X[4] = {0, 1, 0, -1}, STEP_Y[4] = {-1, 0, 1, 0};

/* A node's two neighbours along its curve. A pinned node is both of them itself. */
typedef struct {
  uint32_t before, after;
  EwPoint bend; /* the sum of the steps to them */
} Curve;

typedef struct {
  EwOutline *outline;
  const EwSmoothing *smoothing;
  Curve *curves;
  float *sharpness;
  EwPoint *from, *to;
  float bend_weight;
} Smoother;

static EwPoint arm(const EwOutline *outline, uint32_t start, int direction) {
  uint32_t i = ew_linked(outline, start, direction);
  for (int step = 1; step < CORNER_ARM && ew_degree(&outline->nodes[i]) == 2; step++) {
    direction = ew_onward(&outline->nodes[i], direction);
    i = ew_linked(outline, i, direction);
  }
  return (EwPoint){(float)(outline->nodes[i].x - outline->nodes[start].x),
                   (float)(outline->nodes[i].y - outline->nodes[start].y)};
}

/* The cosine of the angle between a node's arms; -1 where the outline does not turn. */
static void measure_sharpness(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Smoother *smoother = data;
  for (int i = begin; i < end; i++) {
    const EwNode *node = &smoother->outline->nodes[i];
    bool north = ew_has_edge(node, EW_NORTH), east = ew_has_edge(node, EW_EAST);
    smoother->sharpness[i] = -1;
    if (north == ew_has_edge(node, EW_SOUTH) || east == ew_has_edge(node, EW_WEST))
      continue;
    EwPoint a = arm(smoother->outline, (uint32_t)i, north ? EW_NORTH : EW_SOUTH);
    EwPoint b = arm(smoother->outline, (uint32_t)i, east ? EW_EAST : EW_WEST);
    float lengths = sqrtf((a.x * a.x + a.y * a.y) * (b.x * b.x + b.y * b.y));
    smoother->sharpness[i] = lengths > 0 ? (a.x * b.x + a.y * b.y) / lengths : 1;
  }
}

/* How far past the midpoint of two pixels their colour crosses from one label to the other. */
static float crossing(const EwSmoothing *smoothing, size_t first, size_t second,
                      uint32_t first_label, uint32_t second_label) {
  EwFeature a = smoothing->colors[first_label], b = smoothing->colors[second_label];
  EwFeature u = ew_level_at(smoothing->level, first), v = ew_level_at(smoothing->level, second);
  float first_lead = ew_distance(u, b) - ew_distance(u, a);
  float second_lead = ew_distance(v, a) - ew_distance(v, b);
  if (first_lead + second_lead <= 0)
    return 0;
  float offset = first_lead / (first_lead + second_lead) - 0.5F;
  /* A crossing far from here did not place this edge; the price on outline did. */
  return fabsf(offset) > 1.5F ? 0 : EW_CLAMP(offset, -0.5F, 0.5F);
}

/* The mean of the points at which the picture crosses the node's edges. */
static EwPoint shift_by_picture(const EwSmoothing *smoothing, const EwNode *node) {
  size_t width = (size_t)smoothing->level->width, south_east = node->y * width + node->x;
  const size_t pixel[4] = {south_east - width - 1, south_east - width, south_east, south_east - 1};
  EwPoint sum = {0, 0};
  float edges = 0;
  for (int d = 0; d < 4; d++) {
    if (!ew_has_edge(node, d))
      continue;
    int right = (d + 1) & 3;
    float across = crossing(smoothing, pixel[d], pixel[right], node->label[d], node->label[right]);
    sum.x += 0.5F * (float)STEP_X[d] + across * (float)STEP_X[right];
    sum.y += 0.5F * (float)STEP_Y[d] + across * (float)STEP_Y[right];
    edges++;
  }
  return (EwPoint){sum.x / edges, sum.y / edges};
}

/* The two edges that form the node's curve. Returns false if it has none. */
static bool pick_curve(const EwNode *node, const EwFeature *colors, int directions[4]) {
  int count = 0;
  for (int d = 0; d < 4; d++) {
    directions[count] = d;
    count += ew_has_edge(node, d);
  }
  if (count == 2)
    return true;
  if (!colors)
    return false;
  float contrast[4];
  for (int i = 0; i < count; i++) {
    contrast[i] = ew_distance(colors[ew_left_label(node, directions[i])],
                              colors[ew_right_label(node, directions[i])]);
    for (int j = i; j > 0 && contrast[j] > contrast[j - 1]; j--) {
      float higher = contrast[j];
      int direction = directions[j];
      contrast[j] = contrast[j - 1], directions[j] = directions[j - 1];
      contrast[j - 1] = higher, directions[j - 1] = direction;
    }
  }
  return true;
}

static bool is_corner(const Smoother *smoother, uint32_t i, const int directions[2]) {
  const EwOutline *outline = smoother->outline;
  if (!smoother->sharpness || smoother->sharpness[i] < CORNER_COSINE)
    return false;
  for (int side = 0; side < 2; side++) {
    int direction = directions[side];
    uint32_t near = i;
    for (int step = 0; step < 2 && ew_degree(&outline->nodes[near]) == 2; step++) {
      direction = step ? ew_onward(&outline->nodes[near], direction) : direction;
      near = ew_linked(outline, near, direction);
      if (smoother->sharpness[near] > smoother->sharpness[i])
        return false;
    }
  }
  return true;
}

static void find_curves(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Smoother *smoother = data;
  const EwOutline *outline = smoother->outline;
  for (uint32_t i = (uint32_t)begin; i < (uint32_t)end; i++) {
    const EwNode *node = &outline->nodes[i];
    bool on_frame =
        node->x == 0 || node->y == 0 || node->x == outline->width || node->y == outline->height;
    int d[4];
    bool curved = pick_curve(node, on_frame ? NULL : smoother->smoothing->colors, d);
    bool corner = curved && is_corner(smoother, i, d);
    if (outline->corners)
      outline->corners[i] = corner;
    smoother->curves[i] = (Curve){i, i, {0, 0}};
    outline->shifts[i] = (EwPoint){0, 0};
    if (on_frame || !curved || corner)
      continue;
    smoother->curves[i] =
        (Curve){ew_linked(outline, i, d[0]),
                ew_linked(outline, i, d[1]),
                {(float)(STEP_X[d[0]] + STEP_X[d[1]]), (float)(STEP_Y[d[0]] + STEP_Y[d[1]])}};
    if (smoother->smoothing->level)
      outline->shifts[i] = shift_by_picture(smoother->smoothing, node);
  }
}

static void blur_nodes(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Smoother *smoother = data;
  const EwPoint *restrict from = smoother->from;
  EwPoint *restrict to = smoother->to;
  const float weight = smoother->bend_weight;
  for (int i = begin; i < end; i++) {
    const Curve *curve = &smoother->curves[i];
    EwPoint a = from[curve->before], b = from[curve->after];
    to[i] = (EwPoint){(a.x + b.x + (from[i].x + curve->bend.x * weight)) * (1.0F / 3),
                      (a.y + b.y + (from[i].y + curve->bend.y * weight)) * (1.0F / 3)};
  }
}

/* Leaves the result in smoother->from. Shifts stand for positions, so the lattice's own bends
 * count for them (weight 1); differences of shifts have none (weight 0). */
static void blur(EwJob *job, Smoother *smoother, float bend_weight) {
  smoother->bend_weight = bend_weight;
  for (int pass = 0; pass < BLURS; pass++) {
    ew_parallel(job, (int)smoother->outline->count, NODE_GRAIN, 0, blur_nodes, smoother);
    EwPoint *blurred = smoother->to;
    smoother->to = smoother->from;
    smoother->from = blurred;
  }
}

/* Swaps the shifts for their blurred values, and leaves what the blur took in smoother->from. */
static void split_residual(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Smoother *smoother = data;
  EwPoint *shifts = smoother->outline->shifts;
  for (int i = begin; i < end; i++) {
    EwPoint blurred = smoother->from[i];
    smoother->from[i] = (EwPoint){shifts[i].x - blurred.x, shifts[i].y - blurred.y};
    shifts[i] = blurred;
  }
}

static void restore_residual(void *data, int begin, int end, void *scratch) {
  (void)scratch;
  const Smoother *smoother = data;
  EwPoint *shifts = smoother->outline->shifts;
  for (int i = begin; i < end; i++) {
    float x = shifts[i].x + smoother->from[i].x, y = shifts[i].y + smoother->from[i].y;
    shifts[i] = (EwPoint){EW_CLAMP(x, -MAX_SHIFT, MAX_SHIFT), EW_CLAMP(y, -MAX_SHIFT, MAX_SHIFT)};
  }
}

/* A blur alone would shrink small shapes; adding back the blur of what it took does not. */
void ew_outline_smooth(EwJob *job, EwOutline *outline, const EwSmoothing *smoothing) {
  const int count = (int)outline->count;
  Smoother smoother = {outline, smoothing, .curves = EW_NEW(job, Curve, outline->count)};
  outline->shifts = EW_NEW(job, EwPoint, outline->count);
  if (smoothing->keep_corners) {
    outline->corners = EW_NEW(job, bool, outline->count);
    smoother.sharpness = EW_NEW(job, float, outline->count);
    ew_parallel(job, count, NODE_GRAIN, 0, measure_sharpness, &smoother);
  }
  ew_parallel(job, count, NODE_GRAIN, 0, find_curves, &smoother);
  ew_free(job, smoother.sharpness);

  smoother.from = EW_NEW(job, EwPoint, outline->count);
  smoother.to = EW_NEW(job, EwPoint, outline->count);
  for (int i = 0; i < count; i++)
    smoother.from[i] = outline->shifts[i];
  blur(job, &smoother, 1);
  ew_parallel(job, count, NODE_GRAIN, 0, split_residual, &smoother);
  blur(job, &smoother, 0);
  ew_parallel(job, count, NODE_GRAIN, 0, restore_residual, &smoother);
  ew_free(job, smoother.from);
  ew_free(job, smoother.to);
  ew_free(job, smoother.curves);
}

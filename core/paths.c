/* Closed Bezier paths around each label. The outline is cut into chains at junctions and corners,
 * and each chain is fitted once, so that the regions on its two sides share it exactly. */
#include "bezier.h"
#include "outline.h"

#include <math.h>

/* With the half pixel that smoothing may take, this keeps curves within one of the raster edge. */
static const double TOLERANCE = 0.45;

typedef struct {
  uint32_t node[2]; /* its start and its end */
  int direction[2]; /* in which it leaves each of them */
  uint32_t steps;
  bool closed, walked[2];
  size_t first, count; /* its control points */
} Chain;

typedef struct {
  const EwcvtResult *result;
  EwcvtPaths *out;
  EwOutline outline;
  uint32_t (*leaving)[4]; /* by node and direction: 2 * chain + the end that it is, plus 1 */
  bool *passed;           /* by node */
  Chain *chains;
  size_t chain_count, chain_capacity, most_steps, room;
  EwcvtPoint *controls;
} Tracer;

static bool is_knot(const EwOutline *outline, uint32_t i) {
  const EwNode *node = &outline->nodes[i];
  return ew_degree(node) > 2 || outline->corners[i] ||
         ((node->x == 0 || node->x == outline->width) &&
          (node->y == 0 || node->y == outline->height));
}

static void add_chain(EwJob *job, Tracer *tracer, uint32_t start, int direction) {
  const EwOutline *outline = &tracer->outline;
  Chain chain = {
      {start, start}, {direction}, .closed = !is_knot(outline, start), .first = tracer->room};
  for (;; direction = ew_onward(&outline->nodes[chain.node[1]], direction)) {
    chain.node[1] = ew_linked(outline, chain.node[1], direction);
    chain.steps++;
    tracer->passed[chain.node[1]] = true;
    if (chain.node[1] == start || is_knot(outline, chain.node[1]))
      break;
  }
  chain.direction[1] = (direction + 2) & 3;
  for (int end = 0; end < 2; end++)
    tracer->leaving[chain.node[end]][chain.direction[end]] =
        (uint32_t)(2 * tracer->chain_count + end + 1);
  if (tracer->chain_count == tracer->chain_capacity) {
    tracer->chain_capacity = 2 * tracer->chain_count + 256;
    tracer->chains =
        ew_grow(job, tracer->chains, tracer->chain_count, tracer->chain_capacity, sizeof chain);
  }
  tracer->chains[tracer->chain_count++] = chain;
  tracer->most_steps = EW_MAX(tracer->most_steps, chain.steps);
  tracer->room += 3 * (size_t)chain.steps + 1;
}

static void find_chains(EwJob *job, Tracer *tracer) {
  const EwOutline *outline = &tracer->outline;
  tracer->leaving = ew_alloc_zeroed(job, outline->count, sizeof *tracer->leaving);
  tracer->passed = EW_NEW0(job, bool, outline->count);
  for (uint32_t i = 0; i < outline->count; i++)
    for (int d = is_knot(outline, i) ? 0 : 4; d < 4; d++)
      if (ew_has_edge(&outline->nodes[i], d) && !tracer->leaving[i][d])
        add_chain(job, tracer, i, d);
  /* What is left are loops without a knot. The first node of each is a top left corner. */
  for (uint32_t i = 0; i < outline->count; i++)
    if (!tracer->passed[i] && !is_knot(outline, i))
      add_chain(job, tracer, i, EW_EAST);
}

static void fit_chains(void *data, int begin, int end, void *scratch) {
  const Tracer *tracer = data;
  const EwOutline *outline = &tracer->outline;
  EwcvtPoint *points = scratch;
  double *lengths = (double *)(points + tracer->most_steps + 1);
  for (Chain *chain = tracer->chains + begin; chain < tracer->chains + end; chain++) {
    uint32_t node = chain->node[0];
    int direction = chain->direction[0];
    for (uint32_t i = 0; i <= chain->steps; i++) {
      points[i] = (EwcvtPoint){outline->nodes[node].x + (double)outline->shifts[node].x,
                               outline->nodes[node].y + (double)outline->shifts[node].y};
      double dx = points[i].x - points[i - (i > 0)].x, dy = points[i].y - points[i - (i > 0)].y;
      lengths[i] = i ? lengths[i - 1] + sqrt(dx * dx + dy * dy) : 0;
      if (i < chain->steps) {
        direction = i ? ew_onward(&outline->nodes[node], direction) : direction;
        node = ew_linked(outline, node, direction);
      }
    }
    chain->count = ew_fit_curve(points, lengths, (size_t)chain->steps + 1, chain->closed, TOLERANCE,
                                tracer->controls + chain->first);
  }
}

/* Follows the chains that have one region on their right until they close. */
static void walk_loop(const Tracer *tracer, Chain *chain, int end, EwcvtLoop *loop) {
  while (!chain->walked[end]) {
    chain->walked[end] = true;
    for (size_t i = 0; i + 1 < chain->count; i++)
      loop->points[loop->count++] =
          tracer->controls[chain->first + (end ? chain->count - 1 - i : i)];
    /* The sharpest right turn keeps regions that only meet at a corner apart. */
    uint32_t node = chain->node[!end];
    int direction = (chain->direction[!end] + 3) & 3;
    while (!tracer->leaving[node][direction])
      direction = (direction + 3) & 3;
    uint32_t next = tracer->leaving[node][direction] - 1;
    chain = &tracer->chains[next / 2];
    end = (int)(next % 2);
  }
}

static void trace_paths(EwJob *job, void *data) {
  Tracer *tracer = data;
  tracer->outline = ew_outline_trace(job, &tracer->result->map);
  ew_outline_smooth(job, &tracer->outline, &(EwSmoothing){.keep_corners = true});
  find_chains(job, tracer);
  tracer->controls = EW_NEW(job, EwcvtPoint, tracer->room);
  ew_parallel(job, (int)tracer->chain_count, 64,
              (tracer->most_steps + 1) * (sizeof(EwcvtPoint) + sizeof(double)), fit_chains, tracer);

  size_t total = 0;
  for (size_t i = 0; i < tracer->chain_count; i++)
    total += 2 * (tracer->chains[i].count - 1);
  EwcvtPaths paths = {0, EW_NEW(job, EwcvtLoop, 2 * tracer->chain_count),
                      EW_NEW(job, EwcvtPoint, total)};
  EwcvtPoint *unused = paths.points;
  for (size_t i = 0; i < 2 * tracer->chain_count; i++) {
    Chain *chain = &tracer->chains[i / 2];
    int end = (int)(i % 2);
    EwcvtLoop loop = {
        ew_right_label(&tracer->outline.nodes[chain->node[end]], chain->direction[end]), 0, unused};
    if (chain->walked[end] || loop.label == EWCVT_NONE)
      continue;
    walk_loop(tracer, chain, end, &loop);
    paths.loops[paths.count++] = loop;
    unused += loop.count;
  }
  ew_keep(job, paths.loops);
  ew_keep(job, paths.points);
  *tracer->out = paths;
}

EwcvtStatus ewcvt_trace_paths(const EwcvtHost *host, const EwcvtResult *result, EwcvtPaths *paths) {
  return result && paths ? ew_run(host, trace_paths, &(Tracer){.result = result, .out = paths})
                         : EWCVT_BAD_ARGUMENT;
}

void ewcvt_paths_free(EwcvtPaths *paths) {
  ew_free_kept(paths->loops);
  ew_free_kept(paths->points);
  *paths = (EwcvtPaths){0};
}

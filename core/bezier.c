/* Each segment runs as far as it can. Its handles follow the line's tangents, with the lengths of
 * least squares; the points' parameters are then improved by projection, and the fit repeated. */
#include "bezier.h"

#include <math.h>

enum { TANGENT_REACH = 6, MAX_SAMPLES = 48, REFITS = 3 };

typedef struct {
  const EwcvtPoint *points;
  const double *lengths;
  size_t last;
  bool closed;
  double tolerance;
} Line;

static EwcvtPoint minus(EwcvtPoint a, EwcvtPoint b) {
  return (EwcvtPoint){a.x - b.x, a.y - b.y};
}

static EwcvtPoint along(EwcvtPoint from, EwcvtPoint direction, double amount) {
  return (EwcvtPoint){from.x + direction.x * amount, from.y + direction.y * amount};
}

static double dot(EwcvtPoint a, EwcvtPoint b) {
  return a.x * b.x + a.y * b.y;
}

static EwcvtPoint tangent(const Line *line, size_t i) {
  size_t reach = EW_CLAMP(line->last / 8, 1, TANGENT_REACH);
  size_t before = i >= reach ? i - reach : line->closed ? i + line->last - reach : 0;
  size_t after = i + reach <= line->last ? i + reach
                 : line->closed          ? i + reach - line->last
                                         : line->last;
  EwcvtPoint chord = minus(line->points[after], line->points[before]);
  return along((EwcvtPoint){0, 0}, chord, 1 / (sqrt(dot(chord, chord)) + 1e-12));
}

/* The point of the curve at t, less `target`; and the curve's derivative there. */
static EwcvtPoint miss(const EwcvtPoint curve[4], double t, EwcvtPoint target, EwcvtPoint *slope) {
  EwcvtPoint a = along(curve[0], minus(curve[1], curve[0]), t),
             b = along(curve[1], minus(curve[2], curve[1]), t),
             c = along(curve[2], minus(curve[3], curve[2]), t);
  EwcvtPoint d = along(a, minus(b, a), t), step = minus(along(b, minus(c, b), t), d);
  *slope = (EwcvtPoint){3 * step.x, 3 * step.y};
  return minus(along(d, step, t), target);
}

/* Moves t towards the curve's closest point to `target`, and returns the squared distance. */
static double project(const EwcvtPoint curve[4], double *t, EwcvtPoint target) {
  EwcvtPoint slope, off = miss(curve, *t, target, &slope);
  double moved = *t - dot(off, slope) / (dot(slope, slope) + 1e-12);
  *t = EW_CLAMP(moved, 0, 1);
  off = miss(curve, *t, target, &slope);
  return dot(off, off);
}

static void fit_handles(const EwcvtPoint *samples, const double *t, size_t count, EwcvtPoint out,
                        EwcvtPoint in, double length, EwcvtPoint curve[4]) {
  /* A slight pull towards thirds keeps the system solvable. */
  const double pull = 1e-4, cross = -dot(out, in);
  double aa = pull, ab = 0, bb = pull, ra = pull * length / 3, rb = ra;
  for (size_t i = 0; i < count; i++) {
    double s = 1 - t[i], a = 3 * s * s * t[i], b = 3 * s * t[i] * t[i];
    EwcvtPoint rest =
        minus(samples[i], along(curve[0], minus(curve[3], curve[0]), b + t[i] * t[i] * t[i]));
    aa += a * a, ab += a * b * cross, bb += b * b;
    ra += a * dot(rest, out), rb -= b * dot(rest, in);
  }
  double determinant = aa * bb - ab * ab;
  double first = (ra * bb - rb * ab) / determinant, second = (rb * aa - ra * ab) / determinant;
  curve[1] = along(curve[0], out, EW_CLAMP(first, 0.05 * length, 0.7 * length));
  curve[2] = along(curve[3], in, -EW_CLAMP(second, 0.05 * length, 0.7 * length));
}

/* Fits on a sample of the points from `first` to `last`, and checks on all of them. */
static bool try_segment(const Line *line, size_t first, size_t last, EwcvtPoint curve[4]) {
  const double start = line->lengths[first], length = line->lengths[last] - start;
  const double limit = line->tolerance * line->tolerance;
  EwcvtPoint samples[MAX_SAMPLES] = {{0}}, out = tangent(line, first), in = tangent(line, last);
  double t[MAX_SAMPLES] = {0};
  size_t count = 0, stride = (last - first) / MAX_SAMPLES + 1;
  for (size_t i = first + stride; i < last; i += stride, count++) {
    samples[count] = line->points[i];
    t[count] = (line->lengths[i] - start) / length;
  }
  curve[0] = line->points[first];
  curve[3] = line->points[last];
  double worst = INFINITY;
  for (int refit = 0; refit < REFITS && worst > limit; refit++) {
    fit_handles(samples, t, count, out, in, length, curve);
    worst = 0;
    for (size_t i = 0; i < count; i++) {
      double error = project(curve, &t[i], samples[i]);
      worst = EW_MAX(worst, error);
    }
    if (worst > 25 * limit)
      return false;
  }
  double running = 0;
  for (size_t i = first + 1; stride > 1 && i < last && worst <= limit; i++) {
    running += (line->lengths[i] - line->lengths[i - 1]) / length;
    worst = project(curve, &running, line->points[i]);
  }
  return worst <= limit;
}

size_t ew_fit_curve(const EwcvtPoint *points, const double *lengths, size_t count, bool closed,
                    double tolerance, EwcvtPoint *out) {
  const Line line = {points, lengths, count - 1, closed, tolerance};
  size_t written = 1;
  for (size_t first = 0; first < line.last; written += 3) {
    /* Doubles the reach until a segment fails, then halves the gap. One step always fits. */
    size_t good = 0, bad = line.last - first + 1;
    if (first == 0 && points[0].x == points[line.last].x && points[0].y == points[line.last].y)
      bad = line.last / 2 + 1; /* a loop needs two segments */
    const size_t end = bad;
    while (bad - good > (bad == end ? 1 : 1 + good / 8)) {
      size_t reach = bad == end ? EW_MIN(EW_MAX(2 * good, 32), end - 1) : (good + bad) / 2;
      EwcvtPoint curve[4] = {{0}};
      if (!try_segment(&line, first, first + reach, curve)) {
        bad = reach;
        continue;
      }
      good = reach;
      for (int i = 0; i < 4; i++)
        out[written - 1 + i] = curve[i];
    }
    first += good;
  }
  return written;
}

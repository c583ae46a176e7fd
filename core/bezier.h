/* Fitting few cubic Bezier segments to a smooth polyline. */
#ifndef EWCVT_BEZIER_H
#define EWCVT_BEZIER_H

#include "job.h"

/* Fits segments that pass within `tolerance` of the `count` points. `lengths` holds each point's
 * distance along the line, and `closed` asks for one tangent at both ends. Writes the first point,
 * then two handles and an end for each segment: at most 3 * count - 2. Returns their number. */
size_t ew_fit_curve(const EwcvtPoint *points, const double *lengths, size_t count, bool closed,
                    double tolerance, EwcvtPoint *out);

#endif

/* Running a tool from one GEGL buffer to another. */
#ifndef EWCVT_RENDER_H
#define EWCVT_RENDER_H

#include "ui/model/options.h"

#include <gegl.h>

/* RGBA floats, with the space's primaries and sRGB's curve. */
const Babl *render_format(const Babl *space, const char *type);

/* Recolours the area and keeps its alpha. */
gboolean render(const Settings *settings, const Babl *space, GeglBuffer *input, GeglBuffer *output,
                const GeglRectangle *area, GError **error);

#endif

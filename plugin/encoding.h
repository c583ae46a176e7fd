/* Between the values that a drawable stores and the core's 8-bit codes.
 *
 * Codes are the stored values, or for linear precisions those values with sRGB's curve. They are
 * worked out here, since babl picks its conversions by speed and their last bit varies. */
#ifndef EWCVT_ENCODING_H
#define EWCVT_ENCODING_H

#include "compat.h"

/* The widest pixel is four doubles. */
enum { MAX_PIXEL_SIZE = 32 };

typedef struct {
  const Babl *format;
  const Babl *floats; /* the same components as floats */
  int channels;       /* of colour: 1 or 3 */
  gboolean has_alpha, linear;
  size_t pixel_size, sample_size;
} Encoding;

/* Indexed formats count as 8-bit RGB. */
Encoding encoding_of(const Babl *format);
const Babl *encoding_with_type(const Encoding *encoding, const char *type);

float code_to_stored(guint8 code, gboolean linear);
/* Indexed by a stored value in 65535ths. */
guint8 *code_table_new(gboolean linear);

/* Converts codes of an image with this profile and encoding into 8-bit values of another profile,
 * or of sRGB if that is NULL. */
void codes_convert(GimpColorProfile *profile, const Encoding *encoding, GimpColorProfile *target,
                   EwcvtColor *colors, size_t count);
/* Describes the codes' true colours. Returns FALSE if they are simply sRGB's. */
gboolean codes_describe(GimpColorProfile *profile, const Encoding *encoding, EwcvtSpace *space);

#endif

#include "numbers.h"

#include "error.h"
#include "lettering.h"

#include <math.h>

/* Font sizes: the smallest that prints legibly on A4, and one that does not shout. */
static int smallest_size(const EwcvtMap *map) {
  return MAX(7, MAX(map->width, map->height) / 220);
}

static int largest_size(const EwcvtMap *map) {
  return MAX(12, MAX(map->width, map->height) / 60);
}

static gboolean draw_number(Lettering *lettering, const EwcvtMap *map, const EwcvtSpot *spot,
                            double margin) {
  char text[16];
  g_snprintf(text, sizeof text, "%u", spot->label + 1);
  /* The spot's radius is good to 8%. Few sizes are used, so that few need rendering. */
  const double diameter = 2 * (0.92 * spot->radius - margin);
  for (int size = largest_size(map);; size = MAX(size * 3 / 4, smallest_size(map))) {
    int width, height;
    lettering_measure(lettering, text, size, &width, &height);
    if (hypot(width, height) <= diameter) {
      lettering_draw(lettering, text, size, spot->x - (width - 1) / 2, spot->y - (height - 1) / 2);
      return TRUE;
    }
    if (size == smallest_size(map))
      return FALSE;
  }
}

gboolean numbers_draw(const EwcvtHost *host, Outcome *outcome, double margin, GError **error) {
  const EwcvtResult *result = outcome_painted(outcome);
  g_autoptr(Lettering) lettering = lettering_new(result->map.width, result->map.height, error);
  EwcvtSpot *spots;
  if (!lettering || !check_status(ewcvt_find_spots(host, result, &spots), error))
    return FALSE;
  for (const EwcvtSpot *spot = spots; spot->label != EWCVT_NONE; spot++)
    outcome->unnumbered += !draw_number(lettering, &result->map, spot, margin);
  ewcvt_spots_free(spots);
  outcome->numbers = g_steal_pointer(&lettering->coverage);
  return TRUE;
}

#include "paths.h"

#include "ui/model/error.h"
#include "ui/model/words.h"

/* GIMP lists each anchor between its two handles. */
static gboolean add_loop(const Canvas *canvas, Handle path, const EwcvtLoop *loop) {
  g_autofree double *coordinates = g_new(double, 2 * loop->count);
  for (size_t i = 0; i < loop->count; i++) {
    EwcvtPoint point = loop->points[(i + loop->count - 1) % loop->count];
    coordinates[2 * i] = point.x + canvas->offset_x + canvas->source->area.x;
    coordinates[2 * i + 1] = point.y + canvas->offset_y + canvas->source->area.y;
  }
  return compat_add_stroke(path, coordinates, 2 * loop->count);
}

gboolean paths_make(Canvas *canvas, const EwcvtResult *result, gboolean by_color, GArray *paths,
                    GError **error) {
  EwcvtPaths traced = {0};
  gboolean done = check_status(ewcvt_trace_paths(canvas->host, result, &traced), error);
  for (uint32_t k = 0; done && k < (by_color ? result->label_count : 1); k++) {
    if (!result->areas[k])
      continue;
    g_autofree char *name = by_color ? color_name(result->colors, k) : g_strdup(_("Cells"));
    Handle path = gimp_path_new(canvas->image, name);
    done = canvas_adopt(canvas, path, error);
    for (size_t i = 0; done && i < traced.count; i++)
      if (!by_color || traced.loops[i].label == k)
        done = add_loop(canvas, path, &traced.loops[i]) || fail_in_gimp(error);
    g_array_append_val(paths, path);
  }
  ewcvt_paths_free(&traced);
  return done;
}

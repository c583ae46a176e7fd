#include "procedure.h"

#include "interactive.h"
#include "palettes.h"
#include "ui/model/error.h"
#include "ui/model/threads.h"
#include "ui/model/words.h"

#include <stdlib.h>

const char *procedure_bind_translations(void) {
  g_autofree char *folder = g_path_get_dirname(gimp_get_progname());
  g_autofree char *catalogs = g_build_filename(folder, "locale", NULL);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  return bindtextdomain(GETTEXT_PACKAGE, catalogs);
}

void procedure_init(void) {
  /* Only GEGL's buffers are used. Loading its operations would take longer than a small photo. */
  g_setenv("GEGL_PATH", gimp_get_progname(), TRUE);
  gegl_init(NULL, NULL);
  atexit(gegl_exit); /* babl then remembers its conversions, which take long to find */
  /* Each tile passes once. A small cache reuses its memory, where a large one copies the image. */
  g_object_set(gegl_config(), "tile-cache-size", (guint64)1 << 20, NULL);
}

GimpPDBStatusType status_of(const GError *error) {
  return !error                             ? GIMP_PDB_SUCCESS
         : error->code == PROBLEM_ARGUMENT  ? GIMP_PDB_CALLING_ERROR
         : error->code == PROBLEM_CANCELLED ? GIMP_PDB_CANCEL
                                            : GIMP_PDB_EXECUTION_ERROR;
}

/* The stretch of GIMP's one progress bar that the current stage fills. */
static struct {
  double from, to;
  gint64 next_update;
} bar;

static void show_progress(void *context, double fraction) {
  enum { MICROSECONDS_BETWEEN = 30000 };
  (void)context;
  if (g_get_monotonic_time() < bar.next_update)
    return;
  gimp_progress_update(bar.from + (bar.to - bar.from) * fraction);
  bar.next_update = g_get_monotonic_time() + MICROSECONDS_BETWEEN;
}

static void begin_stage(double from, double to) {
  bar.from = from;
  bar.to = to;
}

static gboolean has_hue(const char *colors) {
  ColorList list = {0};
  color_list_parse(colors, &list);
  for (const EwcvtColor *color = list.colors; color < list.colors + list.count; color++)
    if (color->rgb[0] != color->rgb[1] || color->rgb[1] != color->rgb[2])
      return TRUE;
  return FALSE;
}

gboolean procedure_resolve(Handle image, Settings *settings, GError **error) {
  if (!palette_resolve(settings, error) || !settings_check(settings, error))
    return FALSE;
  if (settings->output == OUTPUT_INDEXED || settings->output == OUTPUT_LABELS)
    return TRUE;
  GimpImageBaseType type = gimp_image_get_base_type(image);
  if (type == GIMP_INDEXED && settings->superpixels.colors == 0) {
    EwcvtColor colormap[EWCVT_MAX_COLORS];
    int room = EWCVT_MAX_COLORS - compat_get_colormap(image, colormap);
    if (settings->superpixels.count > room)
      settings->superpixels.colors = room >= 32 ? room : EWCVT_MAX_COLORS;
  }
  return type != GIMP_GRAY || !has_hue(*settings->palette ? settings->palette : settings->lock) ||
         fail(error, PROBLEM_ARGUMENT,
              _("A grayscale image cannot hold colored inks. Convert it to RGB, or use "
                "output=indexed."));
}

static gboolean apply(EwcvtHost *host, Handle image, Handle drawable, Settings settings,
                      Products *products, GError **error) {
  if (!procedure_resolve(image, &settings, error))
    return FALSE;
  gimp_progress_init(_(TOOLS[settings.tool].title));
  host->progress = show_progress;
  begin_stage(0, 0.3);
  g_autoptr(Source) source = source_read(host, image, drawable, &settings, error);
  if (!source)
    return FALSE;
  begin_stage(0.3, 0.65);
  g_auto(Outcome) outcome = {0};
  if (!job_run(host, &source->picture, &settings, &outcome, error))
    return FALSE;
  g_clear_pointer(&source->rgb, g_free); /* GIMP is about to need the memory */
  begin_stage(0.65, 1);
  return outputs_make(host, source, &settings, &outcome, products, error) &&
         gimp_progress_update(1);
}

gboolean procedure_run(GimpRunMode mode, Handle image, Handle drawable, Settings *settings,
                       Products *products, GError **error) {
  if (!gimp_image_is_valid(image) || !gimp_item_is_valid(drawable) ||
      !gimp_item_is_drawable(drawable) || gimp_item_get_image(drawable) != image)
    return fail(error, PROBLEM_ARGUMENT,
                _("The drawable is not a layer or channel of that image."));
  EwcvtHost *host = host_new(0);

  if (mode != GIMP_RUN_NONINTERACTIVE)
    *settings = last_settings(settings->tool);
  gboolean done =
      (mode != GIMP_RUN_INTERACTIVE || ask_user(host, image, drawable, settings, error)) &&
      apply(host, image, drawable, *settings, products, error);
  host_free(host);
  if (done && mode != GIMP_RUN_NONINTERACTIVE) {
    if (products->image != image)
      gimp_display_new(products->image);
    gimp_displays_flush();
  }
  return done;
}

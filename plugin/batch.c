#include "batch.h"

#include "files.h"
#include "palettes.h"
#include "procedure.h"
#include "ui/model/error.h"
#include "ui/model/threads.h"
#include "ui/model/words.h"

#include <errno.h>
#include <math.h>

typedef struct {
  const Batch *batch;
  Settings settings;
  GPtrArray *sources;     /* paths */
  GHashTable *identities; /* of the sources, so that no other name for one is overwritten */
  GString *written, *failures;
} Run;

static Handle merge_layers(Handle image) {
  g_autofree Handle *layers = compat_layers(image);
  return layers[0] == NO_HANDLE || (layers[1] == NO_HANDLE && !gimp_item_is_group(layers[0]))
             ? layers[0]
             : gimp_image_merge_visible_layers(image, GIMP_CLIP_TO_IMAGE);
}

/* The picture as one layer. It becomes sRGB where inks must look the same in every file, or where
 * its profile would be lost. */
static Handle load(const Run *run, const char *path, Handle *layer, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  Handle image = compat_load(file);
  if (image == NO_HANDLE) {
    fail(error, PROBLEM_FAILED, "%s", compat_last_error());
    return NO_HANDLE;
  }
  gimp_image_undo_disable(image);
  gboolean has_inks = run->batch->shared_palette || *run->settings.palette || *run->settings.lock;
  GimpImageBaseType type = gimp_image_get_base_type(image);
  if (type == GIMP_INDEXED || (type == GIMP_GRAY && has_inks))
    gimp_image_convert_rgb(image);
  if (has_inks || !EXPORT_KEEPS_PROFILE) {
    GimpColorProfile *srgb = gimp_image_get_base_type(image) == GIMP_GRAY
                                 ? gimp_color_profile_new_d65_gray_srgb_trc()
                                 : gimp_color_profile_new_rgb_srgb();
    gimp_image_convert_color_profile(image, srgb, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC,
                                     TRUE);
    g_object_unref(srgb);
  }
  *layer = merge_layers(image);
  return image;
}

/* Posterizes small copies of all the pictures, one above the other. A file that does not load
 * fails again later, and is listed then. */
static gboolean fit_shared_palette(Run *run, GError **error) {
  const int side = CLAMP((int)sqrt(2e6 / run->sources->len), 4, 400);
  const guint size = (guint)(side * side);
  g_autoptr(GByteArray) rgb = g_byte_array_new(), mask = g_byte_array_new();
  Settings fit = run->settings, plain = settings_defaults(TOOL_POSTERIZE);
  EwcvtHost *host = host_new(0);
  for (guint i = 0; i < run->sources->len; i++) {
    Handle layer, image = load(run, run->sources->pdata[i], &layer, NULL);
    if (image == NO_HANDLE)
      continue;
    gimp_selection_none(image);
    gimp_context_set_interpolation(GIMP_INTERPOLATION_NONE);
    gimp_layer_scale(layer, side, side, FALSE);
    g_autoptr(Source) source = source_read(host, image, layer, &plain, NULL);
    gimp_image_delete(image);
    if (!source || source->area.width != side || source->area.height != side)
      continue;
    g_byte_array_append(rgb, source->rgb, 3 * size);
    g_byte_array_set_size(mask, mask->len + size);
    for (guint n = 0; n < size; n++)
      mask->data[mask->len - size + n] = source->opacity ? source->opacity[n] : 255;
  }
  fit.posterize.smoothness = 0;
  fit.posterize.min_area = fit.posterize.min_width = fit.numbers = fit.antialias = 0;
  fit.boundaries = BOUNDARIES_NONE;
  Picture picture = {.image = {side, (int)mask->len / side, rgb->data, mask->data, NULL}};
  g_auto(Outcome) outcome = {0};
  gboolean done = !mask->len || job_run(host, &picture, &fit, &outcome, error);
  host_free(host);
  g_autofree char *colors =
      color_list_format(outcome.regions.colors, (int)outcome.regions.label_count);
  g_strlcpy(run->settings.palette, colors, sizeof run->settings.palette);
  *run->settings.lock = '\0';
  return done;
}

static gboolean may_write(const Run *run, const char *path, GError **error) {
  g_autofree char *identity = file_identity(path);
  if (identity && g_hash_table_contains(run->identities, identity))
    return fail(error, PROBLEM_FAILED, _("%s is a source, and is never overwritten."), path);
  return !identity || run->batch->overwrite ||
         fail(error, PROBLEM_FAILED, _("%s exists already; set overwrite to replace it."), path);
}

/* XCF keeps the result's layers; any other format gets them merged. */
static gboolean save(Run *run, Handle image, const char *path, const char *svg_path,
                     GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *lower = g_ascii_strdown(path, -1);
  g_autofree Handle *layers = compat_layers(image);
  if (!compat_save(image, g_str_has_suffix(lower, ".xcf") ? layers[0] : merge_layers(image), file))
    return fail(error, PROBLEM_FAILED, "%s", compat_last_error());
  g_string_append_printf(run->written, "%s\n", path);
  if (!svg_path)
    return TRUE;
  g_string_append_printf(run->written, "%s\n", svg_path);
  g_autofree char *svg = compat_paths_as_svg(image);
  return g_file_set_contents(svg_path, svg, -1, error);
}

static gboolean convert_file(Run *run, const char *source, const char *target, GError **error) {
  Settings settings = run->settings;
  g_autofree char *svg =
      settings.boundaries == BOUNDARIES_PATH ? with_extension(target, "svg") : NULL;
  if (!may_write(run, target, error) || (svg && !may_write(run, svg, error)))
    return FALSE;
  Handle layer, image = load(run, source, &layer, error);
  if (image == NO_HANDLE)
    return FALSE;
  Products products;
  gboolean done = procedure_run(GIMP_RUN_NONINTERACTIVE, image, layer, &settings, &products, error);
  if (done) {
    g_free(products.report);
    gimp_image_remove_layer(image, layer);
    done = save(run, products.image, target, svg, error);
    if (products.image != image)
      gimp_image_delete(products.image);
    if (run->batch->shared_palette)
      *run->settings.save_palette = '\0'; /* once is enough */
  }
  gimp_image_delete(image);
  return done;
}

static gboolean read_settings(Run *run, GError **error) {
  const Batch *batch = run->batch;
  Tool tool = tool_find(batch->tool);
  if (tool == TOOL_COUNT)
    return fail(error, PROBLEM_ARGUMENT,
                _("tool cannot be '%s'. Allowed: posterize, superpixels, segment."),
                batch->tool ? batch->tool : "");
  run->settings = settings_defaults(tool);
  g_autofree char *count = g_strdup_printf("%d", batch->count);
  if ((batch->count && !option_parse(option_count(tool), count, &run->settings, error)) ||
      !settings_parse(&run->settings, batch->options, FALSE, error) ||
      !palette_resolve(&run->settings, error) || !settings_check(&run->settings, error))
    return FALSE;
  if (batch->shared_palette && tool != TOOL_POSTERIZE)
    return fail(error, PROBLEM_ARGUMENT, _("shared-palette is for posterize only."));
  if (run->settings.output == OUTPUT_LABELS && (run->settings.boundaries || run->settings.numbers))
    return fail(error, PROBLEM_ARGUMENT, _("A file of labels cannot hold boundaries or numbers."));
  return (batch->sources && *batch->sources && batch->target && *batch->target) ||
         fail(error, PROBLEM_ARGUMENT, _("sources and target must both be given."));
}

static gboolean convert_all(Run *run, GError **error) {
  const Batch *batch = run->batch;
  const gboolean is_one_file = !batch->format || !*batch->format;
  if (!run->sources->len)
    return fail(error, PROBLEM_FAILED, _("No file matches %s."), batch->sources);
  if (is_one_file && run->sources->len > 1)
    return fail(error, PROBLEM_ARGUMENT, _("%s matches several files, but there is one target."),
                batch->sources);
  g_autofree char *folder =
      is_one_file ? g_path_get_dirname(batch->target) : g_strdup(batch->target);
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return fail(error, PROBLEM_FAILED, _("The folder %s cannot be made: %s"), folder,
                g_strerror(errno));
  if (batch->shared_palette && !*run->settings.palette && !fit_shared_palette(run, error))
    return FALSE;
  g_autoptr(GPtrArray) targets = name_targets(run->sources, folder, TOOLS[run->settings.tool].name,
                                              is_one_file ? "" : batch->format);
  guint failed = 0;
  for (guint i = 0; i < run->sources->len; i++) {
    g_autoptr(GError) problem = NULL;
    const char *source = run->sources->pdata[i];
    if (!convert_file(run, source, is_one_file ? batch->target : targets->pdata[i], &problem)) {
      g_string_append_printf(run->failures, "\n  %s: %s", source,
                             g_strdelimit(problem->message, "\n", ' '));
      failed++;
    }
  }
  return !failed || fail(error, PROBLEM_FAILED, _("%u of %u files failed:%s"), failed,
                         run->sources->len, run->failures->str);
}

char *batch_run(const Batch *batch, GError **error) {
  g_autoptr(GHashTable) identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GString) written = g_string_new(NULL), failures = g_string_new(NULL);
  Run run = {batch, .identities = identities, .written = written, .failures = failures};
  if (!read_settings(&run, error))
    return NULL;
  g_autoptr(GPtrArray) sources = run.sources = find_files(batch->sources);
  for (guint i = 0; i < sources->len; i++) {
    char *identity = file_identity(sources->pdata[i]);
    if (identity)
      g_hash_table_add(identities, identity);
  }
  return convert_all(&run, error) ? g_utf8_make_valid(written->str, -1) : NULL;
}

#include "interactive.h"

#include "procedure.h"
#include "ui/dialog.h"
#include "ui/model/error.h"
#include "ui/model/store.h"

static char *settings_path(Tool tool) {
  g_autofree char *name = g_strconcat(TOOLS[tool].name, ".ini", NULL);
  return g_build_filename(gimp_directory(), "ewcvt", name, NULL);
}

Settings last_settings(Tool tool) {
  g_autofree char *path = settings_path(tool);
  g_autoptr(GError) error = NULL;
  Settings settings = settings_defaults(tool);
  if (!store_load(path, &settings, &error))
    gimp_message(error->message);
  return settings;
}

typedef struct {
  const EwcvtHost *host;
  Handle image, drawable;
  Source *source;
  Settings read_for;
} Supply;

static gboolean holds(void *data, const Settings *settings) {
  const Supply *supply = data;
  return supply->source && source_serves(&supply->read_for, settings);
}

static const Picture *prepare(void *data, Settings *settings, GError **error) {
  Supply *supply = data;
  if (!procedure_resolve(supply->image, settings, error))
    return NULL;
  if (!holds(supply, settings)) {
    Source *source = source_read(supply->host, supply->image, supply->drawable, settings, error);
    if (!source)
      return NULL;
    g_clear_pointer(&supply->source, source_free);
    supply->source = source;
    supply->read_for = *settings;
  }
  return &supply->source->picture;
}

static void to_display(void *data, EwcvtColor *colors, size_t count) {
  const Source *source = ((const Supply *)data)->source;
  if (source && source->profile)
    codes_convert(source->profile, &source->encoding, NULL, colors, count);
}

static GStrv channel_names(Handle image) {
  g_autofree Handle *channels = compat_channels(image);
  GPtrArray *names = g_ptr_array_new();
  for (const Handle *channel = channels; *channel != NO_HANDLE; channel++)
    g_ptr_array_add(names, gimp_item_get_name(*channel));
  g_ptr_array_add(names, NULL);
  return (GStrv)g_ptr_array_free(names, FALSE);
}

gboolean ask_user(const EwcvtHost *host, Handle image, Handle drawable, Settings *settings,
                  GError **error) {
  Supply supply = {host, image, drawable, NULL, {0}};
  g_auto(GStrv) channels = channel_names(image), palettes = compat_palette_names();
  DialogSupply dialog_supply = {host,    holds,    prepare,  to_display,
                                &supply, channels, palettes, GIMP_MAJOR_VERSION > 2};
  gboolean confirmed = dialog_run(&dialog_supply, settings);
  /* The image stays open to edits while the dialog is, so OK reads it afresh. */
  g_clear_pointer(&supply.source, source_free);

  if (!confirmed)
    return check_status(EWCVT_ABORTED, error);
  g_autofree char *path = settings_path(settings->tool);
  g_autoptr(GError) problem = NULL;
  if (!store_save(path, settings, &problem))
    gimp_message(problem->message);
  return TRUE;
}

#include "store.h"

#include "error.h"
#include "words.h"

#define GROUP "ewcvt"
enum { FORMAT_VERSION = 1 };

static gboolean read_options(GKeyFile *file, Settings *settings, GError **error) {
  if (g_key_file_get_integer(file, GROUP, "format", NULL) != FORMAT_VERSION)
    return fail(error, PROBLEM_FAILED, _("Its format is unknown."));
  FOR_OPTIONS (option, settings->tool) {
    if (!g_key_file_has_key(file, GROUP, option->name, NULL))
      continue;
    g_autofree char *value = g_key_file_get_string(file, GROUP, option->name, error);
    if (!value || !option_parse(option, value, settings, error))
      return FALSE;
  }
  return TRUE;
}

gboolean store_load(const char *path, Settings *settings, GError **error) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GError) problem = NULL;
  Settings loaded = *settings;
  if (g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, &problem) &&
      read_options(file, &loaded, &problem))
    *settings = loaded;
  return !problem || g_error_matches(problem, G_FILE_ERROR, G_FILE_ERROR_NOENT) ||
         fail(error, PROBLEM_FAILED,
              _("The saved settings in %s are damaged, so the defaults are used. %s"), path,
              problem->message);
}

/* Every option is written, so that a later change of a default does not change what was saved. */
gboolean store_save(const char *path, const Settings *settings, GError **error) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_key_file_set_integer(file, GROUP, "format", FORMAT_VERSION);
  FOR_OPTIONS (option, settings->tool) {
    g_autofree char *value = option_format(option, settings);
    g_key_file_set_string(file, GROUP, option->name, value);
  }
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0777);
  return g_key_file_save_to_file(file, path, error);
}

#include "palettes.h"

#include "compat.h"
#include "ui/model/error.h"
#include "ui/model/words.h"

/* The very name, or else one that differs only in case. */
static char *find_palette(const char *wanted) {
  g_auto(GStrv) names = compat_palette_names();
  if (g_strv_contains((const char *const *)names, wanted))
    return g_strdup(wanted);
  g_autofree char *folded = g_utf8_casefold(wanted, -1);
  for (char **name = names; *name; name++) {
    g_autofree char *other = g_utf8_casefold(*name, -1);
    if (g_utf8_collate(folded, other) == 0)
      return g_strdup(*name);
  }
  return NULL;
}

gboolean palette_resolve(Settings *settings, GError **error) {
  ColorList list;
  gboolean is_list = color_list_parse(settings->palette, &list);
  if (!*settings->palette || (is_list && strpbrk(settings->palette, "#,")))
    return TRUE;
  g_autofree char *name = find_palette(settings->palette);
  if (!name && gimp_palettes_refresh()) /* GIMP's -d leaves them unloaded */
    name = find_palette(settings->palette);
  if (!name)
    return is_list || fail(error, PROBLEM_ARGUMENT,
                           _("palette cannot be '%.200s'. Allowed: the name of a palette in GIMP, "
                             "or up to 256 colors as #rrggbb,#rrggbb,..."),
                           settings->palette);
  int count = 0;
  g_autofree EwcvtColor *colors = compat_palette_colors(name, &count);
  if (count < 1 || count > EWCVT_MAX_COLORS)
    return fail(error, PROBLEM_ARGUMENT, _("The palette '%s' has %d colors. Allowed: 1 to 256."),
                name, count);
  g_autofree char *text = color_list_format(colors, count);
  g_strlcpy(settings->palette, text, sizeof settings->palette);
  return TRUE;
}

char *palette_save(const char *name, const EwcvtResult *result, GError **error) {
  gimp_palettes_refresh(); /* so that GIMP knows every name that is taken */
  char *given = compat_new_palette(name, result->colors, (int)result->label_count);
  if (!given)
    fail(error, PROBLEM_FAILED, _("The palette '%s' could not be saved: %s"), name,
         compat_last_error());
  gimp_palettes_refresh(); /* writes it to disk */
  return given;
}

#include "files.h"

#include <string.h>

static char *fold(const char *name) {
  g_autofree char *valid = g_utf8_make_valid(name, -1), *folded = g_utf8_casefold(valid, -1);
  return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT_COMPOSE);
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each part of the path */
static void expand(const char *pattern, GFileTest kind, GPtrArray *found) {
  if (g_file_test(pattern, kind)) {
    g_ptr_array_add(found, g_strdup(pattern));
    return;
  }
  if (!strpbrk(pattern, "*?"))
    return;
  g_autofree char *parent = g_path_get_dirname(pattern), *last = g_path_get_basename(pattern);
  g_autofree char *wanted = fold(last);
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  expand(parent, G_FILE_TEST_IS_DIR, folders);
  for (guint i = 0; i < folders->len; i++) {
    g_autoptr(GDir) folder = g_dir_open(folders->pdata[i], 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
      g_autofree char *folded = fold(name), *path = g_build_filename(folders->pdata[i], name, NULL);
      if (*name != '.' && g_pattern_match_simple(wanted, folded) && g_file_test(path, kind))
        g_ptr_array_add(found, g_steal_pointer(&path));
    }
  }
}

static int compare_paths(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *find_files(const char *pattern) {
  GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *files =
      g_build_filename(pattern, g_file_test(pattern, G_FILE_TEST_IS_DIR) ? "*" : NULL, NULL);
  expand(files, G_FILE_TEST_IS_REGULAR, found);
  g_ptr_array_sort(found, compare_paths);
  return found;
}

static char *stem_of(const char *path) {
  char *name = g_path_get_basename(path), *dot = strrchr(name, '.');
  if (dot && dot != name)
    *dot = '\0';
  return name;
}

char *with_extension(const char *path, const char *extension) {
  g_autofree char *folder = g_path_get_dirname(path), *stem = stem_of(path);
  return g_strconcat(folder, G_DIR_SEPARATOR_S, stem, ".", extension, NULL);
}

GPtrArray *name_targets(const GPtrArray *sources, const char *folder, const char *tool,
                        const char *format) {
  g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) repeated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *stem = stem_of(sources->pdata[i]);
    if (!g_hash_table_add(stems, fold(stem)))
      g_hash_table_add(repeated, fold(stem));
  }
  GPtrArray *targets = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < sources->len; i++) {
    g_autofree char *stem = stem_of(sources->pdata[i]), *key = fold(stem);
    g_autofree char *whole = g_path_get_basename(sources->pdata[i]);
    const char *base = g_hash_table_contains(repeated, key) ? g_strdelimit(whole, ".", '-') : stem;
    g_autoptr(GString) name = g_string_new(base);
    for (int number = 2; !g_hash_table_add(taken, fold(name->str)); number++)
      g_string_printf(name, "%s-%d", base, number);
    g_string_append_printf(name, "-%s.%s", tool, format + (*format == '.'));
    g_ptr_array_add(targets, g_build_filename(folder, name->str, NULL));
  }
  return targets;
}

char *file_identity(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  return info ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

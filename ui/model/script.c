#include "script.h"

#include "words.h"

#include <string.h>

static void append_string(GString *script, const char *text) {
  g_autoptr(GString) escaped = g_string_new(text);
  g_string_replace(escaped, "\\", "\\\\", 0);
  g_string_replace(escaped, "\"", "\\\"", 0);
  g_string_append_printf(script, " \"%s\"", escaped->str);
}

static void append_named(GString *script, const Settings *settings) {
  const Settings defaults = settings_defaults(settings->tool);
  FOR_OPTIONS (option, settings->tool) {
    g_autofree char *value = option_format(option, settings),
                    *usual = option_format(option, &defaults);
    if (!option->is_count && strcmp(value, usual) == 0)
      continue;
    g_string_append_printf(script, " #:%s", option->name);
    if (option->kind == KIND_INTEGER || option->kind == KIND_NUMBER) {
      /* Script-Fu reads no exponents. */
      char digits[G_ASCII_DTOSTR_BUF_SIZE];
      g_string_append_printf(
          script, " %s",
          strchr(value, 'e')
              ? g_ascii_formatd(digits, sizeof digits, "%.20f", option_get_number(option, settings))
              : value);
    } else if (option->kind == KIND_FLAG) {
      g_string_append(script, " TRUE");
    } else {
      append_string(script, value);
    }
  }
}

char *script_format(const Settings *settings, gboolean named_arguments) {
  GString *script = g_string_new(NULL);
  g_string_printf(script, "(%s", TOOLS[settings->tool].procedure);
  if (named_arguments) {
    g_string_append(script,
                    " #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector drawable)");
    append_named(script, settings);
  } else {
    g_autofree char *words = settings_format(settings, FALSE);
    g_string_append_printf(script, " RUN-NONINTERACTIVE image drawable %d",
                           (int)option_get_number(option_count(settings->tool), settings));
    append_string(script, words);
  }
  return g_string_free(g_string_append_c(script, ')'), FALSE);
}

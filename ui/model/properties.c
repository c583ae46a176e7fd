#include "properties.h"

#include "i18n.h"
#include "words.h"

char *property_help(const Option *option) {
  g_autofree char *allowed = option_describe(option);
  return option->has_auto ? g_strdup_printf(_("%s. -1 means auto"), _(option->help))
         : option->kind == KIND_CHOICE || option->kind == KIND_CHANNEL
             ? g_strdup_printf("%s: %s", _(option->help), allowed)
             : g_strdup(_(option->help));
}

gboolean option_take_value(const Option *option, const GValue *value, Settings *settings,
                           GError **error) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text;
  if (G_VALUE_HOLDS_STRING(value)) {
    text = g_value_get_string(value) ? g_value_get_string(value) : "";
  } else if (G_VALUE_HOLDS_BOOLEAN(value)) {
    text = g_value_get_boolean(value) ? "yes" : "no";
  } else if (G_VALUE_HOLDS_ENUM(value)) {
    text = option->choices[g_value_get_enum(value)].word;
  } else {
    double number = G_VALUE_HOLDS_INT(value) ? g_value_get_int(value) : g_value_get_double(value);
    text = option->has_auto && number == EWCVT_AUTO ? "auto"
                                                    : g_ascii_dtostr(digits, sizeof digits, number);
  }
  return option_parse(option, text, settings, error);
}

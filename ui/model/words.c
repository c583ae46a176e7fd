#include "words.h"

#include "error.h"

#include <string.h>

gboolean color_parse(const char *text, EwcvtColor *color) {
  text += *text == '#';
  size_t length = strlen(text), step = length / 3;
  if ((length != 3 && length != 6) || strspn(text, "0123456789abcdefABCDEF") != length)
    return FALSE;
  for (int c = 0; c < 3; c++, text += step)
    color->rgb[c] =
        (uint8_t)(16 * g_ascii_xdigit_value(text[0]) + g_ascii_xdigit_value(text[step - 1]));
  return TRUE;
}

gboolean color_list_parse(const char *text, ColorList *list) {
  g_auto(GStrv) items = g_strsplit_set(text, ",; \t\r\n", -1);
  list->count = 0;
  for (char **item = items; *item; item++)
    if (**item &&
        (list->count == EWCVT_MAX_COLORS || !color_parse(*item, &list->colors[list->count++])))
      return FALSE;
  return TRUE;
}

char *color_list_format(const EwcvtColor *colors, int count) {
  GString *text = g_string_new(NULL);
  for (int k = 0; k < count; k++)
    g_string_append_printf(text, "%s#%02x%02x%02x", k ? "," : "", colors[k].rgb[0],
                           colors[k].rgb[1], colors[k].rgb[2]);
  return g_string_free(text, FALSE);
}

int color_list_find(const ColorList *list, EwcvtColor color) {
  for (int k = 0; k < list->count; k++)
    if (memcmp(&list->colors[k], &color, sizeof color) == 0)
      return k;
  return -1;
}

char *color_name(const EwcvtColor *colors, uint32_t k) {
  g_autofree char *hex = color_list_format(&colors[k], 1);
  return g_strdup_printf("%u %s", k + 1, hex);
}

static gboolean parse_number(const Option *option, const char *text, Settings *settings) {
  char *end;
  double value = g_ascii_strtod(text, &end);
  if (option->has_auto && g_ascii_strcasecmp(text, "auto") == 0)
    value = EWCVT_AUTO;
  else if (end == text || *end || !(value >= option->min && value <= option->max) ||
           (option->kind == KIND_INTEGER && value != (int)value))
    return FALSE;
  option_set_number(option, settings, value);
  return TRUE;
}

static gboolean parse_choice(const Choice *choices, int values, const char *text, int *field) {
  for (int i = 0; choices[i].word; i++)
    if (g_ascii_strcasecmp(text, choices[i].word) == 0) {
      *field = i % values;
      return TRUE;
    }
  return FALSE;
}

static const Choice FLAG_WORDS[] = {{"no", NULL},   {"yes", NULL}, {"false", NULL},
                                    {"true", NULL}, {"off", NULL}, {"on", NULL},
                                    {"0", NULL},    {"1", NULL},   {NULL, NULL}};

static gboolean parse_value(const Option *option, const char *text, Settings *settings) {
  void *field = option_field(option, settings);
  ColorList list;
  switch (option->kind) {
  case KIND_INTEGER:
  case KIND_NUMBER:
    return parse_number(option, text, settings);
  case KIND_CHOICE:
    return parse_choice(option->choices, G_MAXINT, text, field);
  case KIND_FLAG:
    return parse_choice(FLAG_WORDS, 2, text, field);
  case KIND_COLOR:
    return color_parse(text, field);
  default:
    if (strlen(text) >= TEXT_SIZE || !g_utf8_validate(text, -1, NULL) ||
        (option->kind == KIND_COLORS && !color_list_parse(text, &list)))
      return FALSE;
    g_strlcpy(field, text, TEXT_SIZE);
    return TRUE;
  }
}

gboolean option_parse(const Option *option, const char *text, Settings *settings, GError **error) {
  g_autofree char *trimmed = g_strstrip(g_strdup(text));
  if (parse_value(option, trimmed, settings))
    return TRUE;
  g_autofree char *allowed = option_describe(option);
  gboolean has_comma = option->kind == KIND_NUMBER && strchr(text, ',');
  return fail(error, PROBLEM_ARGUMENT, _("%s cannot be '%.100s'. Allowed: %s.%s"), option->name,
              text, allowed, has_comma ? _(" Write a decimal point, not a comma.") : "");
}

/* The shortest text that reads back as the same number, whatever the locale. */
static char *format_number(double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(text, sizeof text, "%.15g", value);
  return g_strdup(g_ascii_strtod(text, NULL) == value ? text
                                                      : g_ascii_dtostr(text, sizeof text, value));
}

char *option_format(const Option *option, const Settings *settings) {
  const void *field = option_field(option, settings);
  switch (option->kind) {
  case KIND_INTEGER:
  case KIND_NUMBER: {
    double value = option_get_number(option, settings);
    return option->has_auto && value == EWCVT_AUTO ? g_strdup("auto") : format_number(value);
  }
  case KIND_CHOICE:
    return g_strdup(option->choices[*(const int *)field].word);
  case KIND_FLAG:
    return g_strdup(FLAG_WORDS[*(const int *)field != 0].word);
  case KIND_COLOR:
    return color_list_format(field, 1);
  default:
    return g_strdup(field);
  }
}

char *option_describe(const Option *option) {
  switch (option->kind) {
  case KIND_INTEGER:
  case KIND_NUMBER: {
    g_autofree char *min = format_number(option->min), *max = format_number(option->max);
    return g_strdup_printf(option->kind == KIND_INTEGER ? _("a whole number from %s to %s%s")
                                                        : _("a number from %s to %s%s"),
                           min, max, option->has_auto ? _(", or auto") : "");
  }
  case KIND_CHOICE: {
    GString *words = g_string_new(option->choices[0].word);
    for (const Choice *choice = option->choices + 1; choice->word; choice++)
      g_string_append_printf(words, ", %s", choice->word);
    return g_string_free(words, FALSE);
  }
  case KIND_FLAG:
    return g_strdup("yes, no");
  case KIND_COLOR:
    return g_strdup(_("a color such as #rrggbb or #rgb"));
  case KIND_COLORS:
    return g_strdup(_("up to 256 colors, as #rrggbb,#rrggbb,..."));
  case KIND_PALETTE:
    return g_strdup(_("a palette's name, or up to 256 colors as #rrggbb,#rrggbb,..."));
  case KIND_CHANNEL:
    return g_strdup(_("none, selection, or a channel's name"));
  default:
    return g_strdup(_("a name"));
  }
}

static gboolean fail_unknown(Tool tool, const char *name, gboolean with_count, GError **error) {
  g_autoptr(GString) names = g_string_new(NULL);
  FOR_OPTIONS (option, tool)
    if (with_count || !option->is_count)
      g_string_append_printf(names, "%s%s", names->len ? ", " : "", option->name);
  return fail(error, PROBLEM_ARGUMENT, _("Unknown option '%.100s'. Allowed: %s."), name,
              names->str);
}

static gboolean parse_word(Settings *settings, char *word, gboolean with_count, GError **error) {
  char *value = strchr(word, '=');
  if (value)
    *value++ = '\0';
  const Option *option = option_find(settings->tool, word);
  if (!value && (option || !g_ascii_isalpha(*word)))
    return fail(error, PROBLEM_ARGUMENT,
                _("'%.100s' is not of the form name=value. Put no spaces around the =, and quotes "
                  "around a value that has spaces."),
                word);
  if (!option)
    return fail_unknown(settings->tool, word, with_count, error);
  if (option->is_count && !with_count)
    return fail(error, PROBLEM_ARGUMENT,
                _("%s is the argument before the options, and cannot be given among them."),
                option->name);
  return option_parse(option, value, settings, error);
}

gboolean settings_parse(Settings *settings, const char *words, gboolean with_count,
                        GError **error) {
  /* To a shell, "#f00, #0f0" ends in a comment, which would drop the words after it unseen. 0xff
   * is in no UTF-8 text, so it can stand in for # while the words are split. */
  if (words && !g_utf8_validate(words, -1, NULL))
    return fail(error, PROBLEM_ARGUMENT, _("The options are not valid UTF-8 text."));
  g_autofree char *masked = g_strdelimit(g_strdup(words ? words : ""), "#", '\xff');
  g_strstrip(g_strdelimit(masked, "\r", ' '));
  g_auto(GStrv) list = NULL;
  g_autoptr(GError) problem = NULL;
  if (!g_shell_parse_argv(masked, NULL, &list, &problem))
    return problem->code == G_SHELL_ERROR_EMPTY_STRING ||
           fail(error, PROBLEM_ARGUMENT,
                _("The options have an unclosed quote or a stray backslash: %.200s"), words);
  for (char **word = list; *word; word++)
    if (!parse_word(settings, g_strdelimit(*word, "\xff", '#'), with_count, error))
      return FALSE;
  return TRUE;
}

char *settings_format(const Settings *settings, gboolean with_count) {
  const Settings defaults = settings_defaults(settings->tool);
  GString *words = g_string_new(NULL);
  FOR_OPTIONS (option, settings->tool) {
    g_autofree char *value = option_format(option, settings);
    g_autofree char *usual = option_format(option, &defaults);
    if (option->is_count ? !with_count : strcmp(value, usual) == 0)
      continue;
    g_autofree char *quoted =
        strpbrk(value, " \t\r\n'\"\\") ? g_shell_quote(value) : g_strdup(value);
    g_string_append_printf(words, "%s%s=%s", words->len ? " " : "", option->name, quoted);
  }
  return g_string_free(words, FALSE);
}

char *settings_help(Tool tool) {
  const Settings defaults = settings_defaults(tool);
  GString *help = g_string_new(NULL);
  FOR_OPTIONS (option, tool) {
    g_autofree char *allowed = option_describe(option), *usual = option_format(option, &defaults);
    g_string_append_printf(help, _("%s (%s; default %s): %s.\n"), option->name, allowed,
                           *usual ? usual : _("none"), _(option->help));
  }
  return g_string_free(help, FALSE);
}

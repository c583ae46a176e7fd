/* Settings as text: `name=value` words with shell quoting. */
#ifndef EWCVT_WORDS_H
#define EWCVT_WORDS_H

#include "options.h"

typedef struct {
  int count;
  EwcvtColor colors[EWCVT_MAX_COLORS];
} ColorList;

/* Reads "#rgb" or "#rrggbb", with or without the #. */
gboolean color_parse(const char *text, EwcvtColor *color);
/* Reads colours that are separated by commas, semicolons or spaces. */
gboolean color_list_parse(const char *text, ColorList *list);
/* The index of the colour, or -1. */
int color_list_find(const ColorList *list, EwcvtColor color);
/* How layers, paths and the legend name label k: "1 #rrggbb" for the first. */
char *color_name(const EwcvtColor *colors, uint32_t k);
/* "#rrggbb,#rrggbb,..." */
char *color_list_format(const EwcvtColor *colors, int count);

/* Fails with a message that names the option and what it allows, and leaves the value as it was. */
gboolean option_parse(const Option *option, const char *text, Settings *settings, GError **error);
char *option_format(const Option *option, const Settings *settings);
/* What the option allows, in words. */
char *option_describe(const Option *option);

/* Applies the words to `settings`. The tool's N is among them only `with_count`. */
gboolean settings_parse(Settings *settings, const char *words, gboolean with_count, GError **error);
/* The words for the settings that differ from the defaults. */
char *settings_format(const Settings *settings, gboolean with_count);
/* A line for each option: its name, values, default and help. */
char *settings_help(Tool tool);

#endif

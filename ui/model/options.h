/* The one table of options. Parsing, help, widgets and registration all come from it. */
#ifndef EWCVT_OPTIONS_H
#define EWCVT_OPTIONS_H

#include "core/ewcvt.h"

#include <glib.h>

typedef enum { TOOL_POSTERIZE, TOOL_SUPERPIXELS, TOOL_SEGMENT, TOOL_COUNT } Tool;

typedef struct {
  const char *name, *procedure;
  const char *title, *menu_label, *blurb; /* to be translated */
} ToolInfo;

extern const ToolInfo TOOLS[TOOL_COUNT];

/* By its name or its procedure's; TOOL_COUNT if there is none. */
Tool tool_find(const char *name);

typedef enum {
  OUTPUT_LAYER,
  OUTPUT_INDEXED,
  OUTPUT_LABELS,
  OUTPUT_SEPARATIONS,
  OUTPUT_STACKED,
} Output;
typedef enum { BOUNDARIES_NONE, BOUNDARIES_LAYER, BOUNDARIES_PATH } Boundaries;

/* Room for a list of 256 colours, with spaces. */
enum { TEXT_SIZE = 2560 };

/* Plain data: a copy is made by assignment. */
typedef struct {
  Tool tool;
  EwcvtPosterize posterize;
  EwcvtSuperpixels superpixels;
  EwcvtSegment segment;
  char palette[TEXT_SIZE], lock[TEXT_SIZE], focus[TEXT_SIZE], save_palette[TEXT_SIZE];
  int antialias, numbers, trap;
  Output output;
  Boundaries boundaries;
  double line_width;
  EwcvtColor line_color;
} Settings;

typedef enum {
  KIND_INTEGER, /* int */
  KIND_NUMBER,  /* double */
  KIND_CHOICE,  /* an enum */
  KIND_FLAG,    /* int */
  KIND_COLOR,   /* EwcvtColor */
  KIND_COLORS,  /* text: a list of colours */
  KIND_PALETTE, /* text: such a list, or a palette's name */
  KIND_CHANNEL, /* text: none, selection, or a channel's name */
  KIND_TEXT,
} OptionKind;

typedef struct {
  const char *word, *label;
} Choice;

typedef struct {
  const char *name;
  unsigned tools; /* a bit for each Tool */
  OptionKind kind;
  size_t offset; /* in Settings */
  const char *label, *help;
  const char *unit;
  const char *section; /* the dialog's expander; NULL for the controls seen first */
  double min, max;
  double slider_max;   /* where a slider ends, if below max */
  gboolean has_auto;   /* takes the word auto, stored as EWCVT_AUTO */
  gboolean is_count;   /* the tool's N, which GIMP 2.10 passes as an argument of its own */
  gboolean needs_gimp; /* has no meaning for a GEGL operation, which only recolours pixels */
  const Choice *choices;
  gboolean (*applies)(const Settings *settings); /* NULL for always */
} Option;

/* The option of `tool` after `previous`; start with NULL. */
const Option *option_next(Tool tool, const Option *previous);
#define FOR_OPTIONS(option, tool)                                                                  \
  for (const Option *(option) = option_next(tool, NULL); option;                                   \
       (option) = option_next(tool, option))

const Option *option_find(Tool tool, const char *name);
const Option *option_count(Tool tool);
Settings settings_defaults(Tool tool);

static inline void *option_field(const Option *option, const Settings *settings) {
  return (char *)settings + option->offset;
}

static inline double option_slider_top(const Option *option) {
  return option->slider_max > 0 ? option->slider_max : option->max;
}

/* For both kinds of number. */
static inline double option_get_number(const Option *option, const Settings *settings) {
  const void *field = option_field(option, settings);
  return option->kind == KIND_INTEGER ? *(const int *)field : *(const double *)field;
}

static inline void option_set_number(const Option *option, Settings *settings, double value) {
  if (option->kind == KIND_INTEGER)
    *(int *)option_field(option, settings) = (int)value;
  else
    *(double *)option_field(option, settings) = value + 0.0; /* no negative zero */
}

#endif

#include "presets.h"

#include "i18n.h"
#include "words.h"

static const Preset POSTERIZE[] = {
    {TOOL_POSTERIZE, N_("Poster"), ""},
    {TOOL_POSTERIZE, N_("Cutout"), "colors=6 smoothness=68 detail=35 antialias=yes"},
    {TOOL_POSTERIZE, N_("Portrait"), "colors=5 smoothness=28 detail=90 antialias=yes"},
    {TOOL_POSTERIZE, N_("Stencil"),
     "colors=4 smoothness=45 detail=90 min-width=5 output=stacked boundaries=path"},
    {TOOL_POSTERIZE, N_("Screen print"),
     "colors=5 smoothness=40 detail=70 output=separations trap=2"},
    {TOOL_POSTERIZE, N_("Paint by numbers"),
     "colors=12 smoothness=40 min-width=11 boundaries=layer line-width=1 line-color=#404040 "
     "antialias=yes numbers=yes"},
    {0}};

static const Preset SUPERPIXELS[] = {
    {TOOL_SUPERPIXELS, N_("Superpixels"), ""},
    {TOOL_SUPERPIXELS, N_("Mosaic"),
     "count=3000 regularity=80 smoothness=60 colors=24 boundaries=layer line-width=1.5 "
     "line-color=#d8d0c0 antialias=yes"},
    {TOOL_SUPERPIXELS, N_("Stained glass"),
     "count=350 smoothness=75 regularity=60 boundaries=layer line-width=4 line-color=#181410 "
     "antialias=yes"},
    {TOOL_SUPERPIXELS, N_("Honeycomb"), "count=2000 smoothness=20 regularity=100 antialias=yes"},
    {0}};

static const Preset SEGMENT[] = {
    {TOOL_SEGMENT, N_("Figure and ground"), ""},
    {TOOL_SEGMENT, N_("Heavy noise"), "window=9 tolerance=0.1"},
    {TOOL_SEGMENT, N_("Stripes by direction"), "clusters=3 feature=orientation window=15"},
    {0}};

const Preset *presets_of(Tool tool) {
  static const Preset *const LISTS[TOOL_COUNT] = {POSTERIZE, SUPERPIXELS, SEGMENT};
  return LISTS[tool];
}

static double scaled(double width, int length) {
  return width > 0 ? CLAMP((int)(width * length / 1000 + 0.5), 1, EWCVT_MAX_WIDTH) : 0;
}

Settings preset_settings(const Preset *preset, int length) {
  Settings settings = settings_defaults(preset->tool);
  settings_parse(&settings, preset->words, TRUE, NULL);
  settings.posterize.min_width = (int)scaled(settings.posterize.min_width, length);
  if (settings.numbers) /* the smallest number must fit */
    settings.posterize.min_width = MAX(settings.posterize.min_width, 13);
  settings.trap = (int)scaled(settings.trap, length);
  if (settings.boundaries == BOUNDARIES_LAYER)
    settings.line_width = scaled(settings.line_width, length);
  return settings;
}

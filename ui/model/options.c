#include "options.h"

#include "i18n.h"

const ToolInfo TOOLS[TOOL_COUNT] = {
    {"posterize", "plug-in-ewcvt-posterize", N_("Posterize"), N_("_Posterize (EWCVT)..."),
     N_("Reduce the picture to flat colors with clean, smooth shapes")},
    {"superpixels", "plug-in-ewcvt-superpixels", N_("Superpixels"), N_("S_uperpixels (VCells)..."),
     N_("Divide the picture into a honeycomb of cells that follow its edges")},
    {"segment", "plug-in-ewcvt-segment", N_("Segment"), N_("_Segment (EWCVT)..."),
     N_("Segment the picture with the published EWCVT model and its parameters")},
};

Tool tool_find(const char *name) {
  Tool tool = 0;
  while (tool < TOOL_COUNT && g_strcmp0(name, TOOLS[tool].name) != 0 &&
         g_strcmp0(name, TOOLS[tool].procedure) != 0)
    tool++;
  return tool;
}

enum {
  POSTERIZE = 1 << TOOL_POSTERIZE,
  SUPERPIXELS = 1 << TOOL_SUPERPIXELS,
  SEGMENT = 1 << TOOL_SEGMENT,
  ALL = POSTERIZE | SUPERPIXELS | SEGMENT,
};

static gboolean fits_colors(const Settings *settings) {
  return !*settings->palette;
}

static gboolean is_fast(const Settings *settings) {
  return settings->superpixels.method == EWCVT_CELLS_FAST;
}

static gboolean is_published(const Settings *settings) {
  return !is_fast(settings);
}

static gboolean weighs_edges(const Settings *settings) {
  return settings->segment.algorithm <= EWCVT_EWCVT_A;
}

static gboolean draws_lines(const Settings *settings) {
  return settings->boundaries == BOUNDARIES_LAYER;
}

static gboolean uses_ink(const Settings *settings) {
  return draws_lines(settings) || settings->numbers;
}

static gboolean can_antialias(const Settings *settings) {
  return settings->output == OUTPUT_LAYER || draws_lines(settings);
}

static gboolean separates(const Settings *settings) {
  return settings->output == OUTPUT_SEPARATIONS;
}

#define SHAPES N_("S_hapes")
#define INKS N_("_Inks")
#define FINISH N_("_Finish")
#define ADVANCED N_("Ad_vanced")
#define PIXELS N_("px")
#define CHOICES(...)                                                                               \
  .choices = (const Choice[]) {                                                                    \
    __VA_ARGS__, {                                                                                 \
      NULL, NULL                                                                                   \
    }                                                                                              \
  }
#define AT(field) offsetof(Settings, field)
#define SEED(tool, field, condition)                                                               \
  {                                                                                                \
    "seed", tool, KIND_INTEGER, AT(field), N_("S_eed"),                                            \
        N_("Picks another of the equally good results; the same seed gives the same pixels"),      \
        .section = ADVANCED, .min = G_MININT, .max = G_MAXINT, .applies = (condition)              \
  }

/* In the order of the dialogs. Choices are in the order of their enums. */
static const Option OPTIONS[] = {
    {"colors", POSTERIZE, KIND_INTEGER, AT(posterize.colors), N_("Co_lors"),
     N_("The number of flat colors"), .min = 2, .max = EWCVT_MAX_COLORS, .slider_max = 32,
     .is_count = TRUE, .applies = fits_colors},
    {"smoothness", POSTERIZE, KIND_NUMBER, AT(posterize.smoothness), N_("_Smoothness"),
     N_("Higher values give fewer and rounder shapes, relative to the picture's size; 0 gives each "
        "pixel its nearest color"),
     .max = 100},
    {"detail", POSTERIZE, KIND_NUMBER, AT(posterize.detail), N_("_Detail"),
     N_("Emphasis on light and shade, local contrast and small accents; 0 matches colors most "
        "closely"),
     .max = 100},

    {"count", SUPERPIXELS, KIND_INTEGER, AT(superpixels.count), N_("Ce_lls"),
     N_("The number of cells"), .min = 1, .max = EWCVT_MAX_CELLS, .slider_max = 10000,
     .is_count = TRUE},
    {"smoothness", SUPERPIXELS, KIND_NUMBER, AT(superpixels.smoothness), N_("_Smoothness"),
     N_("Higher values give shorter outlines; lower ones follow every small edge"), .max = 100,
     .applies = is_fast},
    {"regularity", SUPERPIXELS, KIND_NUMBER, AT(superpixels.regularity), N_("Re_gularity"),
     N_("Higher values keep the cells closer to hexagons"), .max = 100, .applies = is_fast},
    {"colors", SUPERPIXELS, KIND_INTEGER, AT(superpixels.colors), N_("_Mosaic colors"),
     N_("0 gives each cell its own mean color; 2 or more make a mosaic of that many"),
     .max = EWCVT_MAX_COLORS, .slider_max = 64},

    {"clusters", SEGMENT, KIND_INTEGER, AT(segment.clusters), N_("C_lusters"),
     N_("The number of clusters"), .min = 2, .max = EWCVT_MAX_COLORS, .slider_max = 16,
     .is_count = TRUE},
    {"lambda", SEGMENT, KIND_NUMBER, AT(segment.lambda), N_("La_mbda"),
     N_("The weight of the edge energy, for channels from 0 to 1; auto keeps the two energies "
        "within a factor of 10"),
     .max = EWCVT_MAX_LAMBDA, .slider_max = 0.2, .has_auto = TRUE, .applies = weighs_edges},
    {"window", SEGMENT, KIND_INTEGER, AT(segment.window), N_("Win_dow"),
     N_("The paper's omega: the side of the square neighborhood, or the radius of the disk"),
     PIXELS, .min = 1, .max = EWCVT_MAX_WINDOW, .slider_max = 51, .applies = weighs_edges},

    {"output", ALL, KIND_CHOICE, AT(output), N_("O_utput"), N_("The form of the result"),
     .needs_gimp = TRUE,
     CHOICES({"layer", N_("New layer")}, {"indexed", N_("New indexed image")},
             {"labels", N_("New image of label numbers")}, {"separations", N_("A layer per color")},
             {"stacked", N_("A layer per color, stacked")})},
    {"boundaries", ALL, KIND_CHOICE, AT(boundaries), N_("_Boundaries"),
     N_("Also outline the regions"), .needs_gimp = TRUE,
     CHOICES({"none", N_("None")}, {"layer", N_("Lines on a layer")}, {"path", N_("Paths")})},

    {"min-area", POSTERIZE, KIND_INTEGER, AT(posterize.min_area), N_("Smallest _area"),
     N_("Smaller regions join a neighbor; 0 turns this off, and auto follows the smoothness and "
        "the picture's size"),
     PIXELS, SHAPES, .max = EWCVT_MAX_PIXELS, .slider_max = 2000, .has_auto = TRUE},
    {"min-width", POSTERIZE, KIND_INTEGER, AT(posterize.min_width), N_("S_mallest width"),
     N_("The width of the knife or brush: no sliver or neck is thinner; 0 turns this off"), PIXELS,
     SHAPES, .max = EWCVT_MAX_WIDTH, .slider_max = 50},
    {"focus", POSTERIZE, KIND_CHANNEL, AT(focus), N_("_Focus"),
     N_("This part of the picture gets more of the palette and finer shapes"), .section = SHAPES,
     .needs_gimp = TRUE},

    {"palette", POSTERIZE, KIND_PALETTE, AT(palette), N_("Pale_tte"),
     N_("Use exactly these inks, numbered in this order: a palette, or #rrggbb,#rrggbb,..."),
     .section = INKS},
    {"lock", POSTERIZE, KIND_COLORS, AT(lock), N_("Loc_ked"),
     N_("Colors to keep while the rest are fitted: #rrggbb,#rrggbb,..."), .section = INKS,
     .applies = fits_colors},
    {"save-palette", POSTERIZE, KIND_TEXT, AT(save_palette), N_("S_ave as"),
     N_("Also store the colors as a new palette of this name"), .section = INKS,
     .needs_gimp = TRUE},

    {"shape", SEGMENT, KIND_CHOICE, AT(segment.shape), N_("S_hape"),
     N_("The shape of the neighborhood"), .section = ADVANCED, .applies = weighs_edges,
     CHOICES({"square", N_("Square")}, {"disk", N_("Disk")})},
    {"algorithm", SEGMENT, KIND_CHOICE, AT(segment.algorithm), N_("_Algorithm"),
     N_("A moves the generators after each pass, B after each pixel; CVT has no edge energy"),
     .section = ADVANCED,
     CHOICES({"ewcvt-b", N_("EWCVT-B")}, {"ewcvt-a", N_("EWCVT-A")}, {"cvt-a", N_("CVT-A")},
             {"cvt-b", N_("CVT-B")}, {"cvt-hybrid", N_("CVT-A, then CVT-B")})},
    {"scan", SEGMENT, KIND_CHOICE, AT(segment.scan), N_("_Scan"), N_("The pixels that may move"),
     .section = ADVANCED,
     CHOICES({"all", N_("All pixels")}, {"edges", N_("Edge points")},
             {"hybrid", N_("All, then edge points")})},
    {"start", SEGMENT, KIND_CHOICE, AT(segment.start), N_("_Initial state"),
     N_("The initial clusters"), .section = ADVANCED,
     CHOICES({"cvt", N_("CVT")}, {"circle", N_("Circle")}, {"random", N_("Random")},
             {"selection", N_("Selection against the rest")})},
    {"feature", SEGMENT, KIND_CHOICE, AT(segment.feature), N_("F_eature"),
     N_("What pixels are compared by"), .section = ADVANCED,
     CHOICES({"color", N_("Color")}, {"lab", N_("CIE Lab")}, {"intensity", N_("Intensity")},
             {"orientation", N_("Orientation")})},
    {"tolerance", SEGMENT, KIND_NUMBER, AT(segment.tolerance), N_("_Tolerance"),
     N_("Stop when an iteration lowers the energy by less; 0 runs until no pixel moves, and auto "
        "is 1% for each cluster, up to 3%"),
     "%", ADVANCED, .max = 100, .slider_max = 10, .has_auto = TRUE},
    {"max-iterations", SEGMENT, KIND_INTEGER, AT(segment.max_iterations), N_("Ma_x. iterations"),
     N_("Stop after this many in any case; 0 gives the initial clusters"), .section = ADVANCED,
     .max = 1000000, .slider_max = 100},

    {"method", SUPERPIXELS, KIND_CHOICE, AT(superpixels.method), N_("Met_hod"),
     N_("The fast coarse-to-fine method, or the two stages as published"), .section = ADVANCED,
     CHOICES({"fast", N_("Fast")}, {"published", N_("As published")})},
    {"lambda", SUPERPIXELS, KIND_NUMBER, AT(superpixels.lambda), N_("Lamb_da"),
     N_("The published method's edge weight, in squared Lab units"), .section = ADVANCED,
     .max = EWCVT_MAX_LAMBDA, .slider_max = 100, .applies = is_published},
    {"radius", SUPERPIXELS, KIND_INTEGER, AT(superpixels.radius), N_("R_adius"),
     N_("The radius of the published method's neighborhood"), PIXELS, ADVANCED, .min = 1,
     .max = EWCVT_MAX_CELL_RADIUS, .applies = is_published},

    {"line-width", ALL, KIND_NUMBER, AT(line_width), N_("Line _width"),
     N_("The width of the boundary lines"), PIXELS, FINISH, .min = 1, .max = EWCVT_MAX_LINE_WIDTH,
     .slider_max = 30, .needs_gimp = TRUE, .applies = draws_lines},
    {"line-color", ALL, KIND_COLOR, AT(line_color), N_("L_ine color"),
     N_("The color of the boundary lines and of the numbers"), .section = FINISH,
     .needs_gimp = TRUE, .applies = uses_ink},
    {"antialias", ALL, KIND_FLAG, AT(antialias), N_("A_ntialias"),
     N_("Blend the edges in a new layer, and those of boundary lines"), .section = FINISH,
     .applies = can_antialias},
    {"numbers", POSTERIZE, KIND_FLAG, AT(numbers), N_("Number the re_gions"),
     N_("Add a layer with each region's color number, and a legend"), .section = FINISH,
     .needs_gimp = TRUE},
    {"trap", ALL, KIND_INTEGER, AT(trap), N_("_Trap"),
     N_("How far each separation spreads under its darker neighbors"), PIXELS, FINISH,
     .max = EWCVT_MAX_WIDTH, .slider_max = 20, .needs_gimp = TRUE, .applies = separates},

    SEED(POSTERIZE, posterize.seed, fits_colors),
    SEED(SUPERPIXELS, superpixels.seed, NULL),
    SEED(SEGMENT, segment.seed, NULL),
};

const Option *option_next(Tool tool, const Option *previous) {
  for (const Option *option = previous ? previous + 1 : OPTIONS;
       option < OPTIONS + G_N_ELEMENTS(OPTIONS); option++)
    if (option->tools & 1U << tool)
      return option;
  return NULL;
}

const Option *option_find(Tool tool, const char *name) {
  FOR_OPTIONS (option, tool)
    if (g_ascii_strcasecmp(option->name, name) == 0)
      return option;
  return NULL;
}

const Option *option_count(Tool tool) {
  return option_next(tool, NULL);
}

Settings settings_defaults(Tool tool) {
  return (Settings){.tool = tool,
                    .posterize = ewcvt_posterize_defaults(),
                    .superpixels = ewcvt_superpixels_defaults(),
                    .segment = ewcvt_segment_defaults(),
                    .focus = "none",
                    .line_width = 2};
}

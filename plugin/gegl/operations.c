/* The GEGL operations ewcvt:posterize and ewcvt:superpixels. GIMP 3 stores their properties in XCF
 * files by name, so a property's name and meaning never change. */
#include "render.h"
#include "ui/model/i18n.h"
#include "ui/model/properties.h"
#include "ui/model/words.h"

#include <gegl-plugin.h>

typedef struct {
  GeglOperationFilter parent;
  GMutex mutex; /* properties are set on another thread than the one that renders */
  Settings settings;
} Operation;

typedef struct {
  GeglOperationFilterClass parent;
  Tool tool;
} OperationClass;

static Settings settings_of(Operation *operation) {
  g_mutex_lock(&operation->mutex);
  Settings settings = operation->settings;
  g_mutex_unlock(&operation->mutex);
  return settings;
}

/* Text is kept as it is typed, and checked when the operation runs. */
static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  (void)id;
  Operation *operation = (Operation *)object;
  const Option *option = option_find(operation->settings.tool, spec->name);
  g_mutex_lock(&operation->mutex);
  if (G_VALUE_HOLDS_STRING(value))
    g_strlcpy(option_field(option, &operation->settings),
              g_value_get_string(value) ? g_value_get_string(value) : "", TEXT_SIZE);
  else
    option_take_value(option, value, &operation->settings, NULL);
  g_mutex_unlock(&operation->mutex);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  (void)id;
  const Settings settings = settings_of((Operation *)object);
  const Option *option = option_find(settings.tool, spec->name);
  const void *field = option_field(option, &settings);
  if (G_VALUE_HOLDS_STRING(value))
    g_value_set_string(value, field);
  else if (G_VALUE_HOLDS_DOUBLE(value))
    g_value_set_double(value, *(const double *)field);
  else if (G_VALUE_HOLDS_INT(value))
    g_value_set_int(value, *(const int *)field);
  else if (G_VALUE_HOLDS_ENUM(value))
    g_value_set_enum(value, *(const int *)field);
  else
    g_value_set_boolean(value, *(const int *)field);
}

static GType enum_of(const Option *option) {
  g_autofree char *name = g_strconcat("EwcvtChoice-", option->name, NULL);
  GArray *values = g_array_new(TRUE, FALSE, sizeof(GEnumValue));
  for (int i = 0; option->choices[i].word; i++)
    g_array_append_val(values,
                       ((GEnumValue){i, _(option->choices[i].label), option->choices[i].word}));
  return g_enum_register_static(name, (const GEnumValue *)g_array_free(values, FALSE));
}

static GParamSpec *spec_of(const Option *option, const Settings *defaults) {
  g_autofree char *help = property_help(option);
  g_autoptr(GString) label = g_string_new(_(option->label));
  g_string_replace(label, "_", "", 0);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | GEGL_PARAM_PAD_INPUT;
  const double low = option_lowest(option), top = option_slider_top(option);
  const void *usual = option_field(option, defaults);
  switch (option->kind) {
  case KIND_INTEGER:
    return gegl_param_spec_int(option->name, label->str, help, (int)low, (int)option->max,
                               *(const int *)usual, (int)low, (int)top, 1, flags);
  case KIND_NUMBER:
    return gegl_param_spec_double(option->name, label->str, help, low, option->max,
                                  *(const double *)usual, low, top, 1, flags);
  case KIND_CHOICE:
    return gegl_param_spec_enum(option->name, label->str, help, enum_of(option),
                                *(const int *)usual, flags);
  case KIND_FLAG:
    return g_param_spec_boolean(option->name, label->str, help, *(const int *)usual, flags);
  default:
    return g_param_spec_string(option->name, label->str, help, usual, flags);
  }
}

/* Colours come out as bytes, so only a deeper alpha needs floats, which take four times the room.
 */
static void prepare(GeglOperation *operation) {
  const Babl *space = gegl_operation_get_source_space(operation, "input");
  const Babl *source = gegl_operation_get_source_format(operation, "input");
  const gboolean bytes = source && babl_format_get_type(source, 0) == babl_type("u8");
  gegl_operation_set_format(operation, "input", render_format(space, "float"));
  gegl_operation_set_format(operation, "output", render_format(space, bytes ? "u8" : "float"));
}

/* Every pixel depends on the whole picture, so tiling cannot change the result. */
static GeglRectangle whole_input(GeglOperation *operation, const GeglRectangle *region) {
  const GeglRectangle *input = gegl_operation_source_get_bounding_box(operation, "input");
  return input && !gegl_rectangle_is_infinite_plane(input) ? *input : *region;
}

static GeglRectangle whole_input_for(GeglOperation *operation, const char *pad,
                                     const GeglRectangle *region) {
  (void)pad;
  return whole_input(operation, region);
}

static gboolean process(GeglOperation *operation, GeglBuffer *input, GeglBuffer *output,
                        const GeglRectangle *region, int level) {
  (void)level;
  const Settings settings = settings_of((Operation *)operation);
  const GeglRectangle area = whole_input(operation, region);
  g_autoptr(GError) error = NULL;
  if (!render(&settings, gegl_operation_get_source_space(operation, "input"), input, output, &area,
              &error)) {
    g_message("%s: %s", gegl_operation_get_name(operation), error->message);
    gegl_buffer_copy(input, &area, GEGL_ABYSS_NONE, output, &area);
  }
  return TRUE;
}

static void class_init(gpointer type_class, gpointer data) {
  GObjectClass *object = type_class;
  GeglOperationClass *operation = type_class;
  const Tool tool = ((OperationClass *)type_class)->tool = (Tool)((const ToolInfo *)data - TOOLS);
  object->set_property = set_property;
  object->get_property = get_property;
  operation->prepare = prepare;
  operation->get_cached_region = whole_input;
  operation->get_required_for_output = operation->get_invalidated_by_change = whole_input_for;
  operation->threaded = FALSE;
  ((GeglOperationFilterClass *)type_class)->process = process;

  const Settings defaults = settings_defaults(tool);
  guint id = 0;
  FOR_OPTIONS (option, tool)
    if (!option->needs_gimp)
      g_object_class_install_property(object, ++id, spec_of(option, &defaults));
  g_autofree char *name = g_strconcat("ewcvt:", TOOLS[tool].name, NULL);
  g_autofree char *title = g_strdup_printf(_("Live %s (EWCVT)"), _(TOOLS[tool].title));
  g_autofree char *label = g_strconcat(title, "...", NULL);
  gegl_operation_class_set_keys(operation, "name", name, "title", title, "categories", "artistic",
                                "description", _(TOOLS[tool].blurb), "gimp:menu-path",
                                "<Image>/Filters/Segmentation", "gimp:menu-label", label, NULL);
}

static void instance_init(GTypeInstance *instance, gpointer type_class) {
  ((Operation *)instance)->settings = settings_defaults(((OperationClass *)type_class)->tool);
}

#define EXPORT __attribute__((visibility("default")))
EXPORT const GeglModuleInfo *gegl_module_query(GTypeModule *module);
EXPORT gboolean gegl_module_register(GTypeModule *module);
EXPORT const char *g_module_check_init(GModule *module);

/* The types are static, so their code must stay loaded. */
const char *g_module_check_init(GModule *module) {
  g_module_make_resident(module);
  return NULL;
}

const GeglModuleInfo *gegl_module_query(GTypeModule *module) {
  (void)module;
  static const GeglModuleInfo INFO = {GEGL_MODULE_ABI_VERSION};
  return &INFO;
}

gboolean gegl_module_register(GTypeModule *module) {
  (void)module;
  for (Tool tool = TOOL_POSTERIZE; tool <= TOOL_SUPERPIXELS; tool++) {
    g_autofree char *name = g_strconcat("EwcvtOperation-", TOOLS[tool].name, NULL);
    const GTypeInfo info = {.class_size = sizeof(OperationClass),
                            .class_init = class_init,
                            .class_data = &TOOLS[tool],
                            .instance_size = sizeof(Operation),
                            .instance_init = instance_init};
    if (!g_type_from_name(name))
      g_type_register_static(GEGL_TYPE_OPERATION_FILTER, name, &info, 0);
  }
  return TRUE;
}

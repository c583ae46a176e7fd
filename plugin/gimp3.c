/* Registration with GIMP 3, where each option is a named argument. */
#include "batch.h"
#include "procedure.h"
#include "ui/model/error.h"
#include "ui/model/properties.h"
#include "ui/model/words.h"

/* Choices are plain strings: Script-Fu lets a misspelt GimpChoice run with its default. */
static void add_option(GimpProcedure *procedure, const Option *option, const Settings *defaults) {
  g_autofree char *help = property_help(option), *usual = option_format(option, defaults);
  const char *name = option->name, *label = _(option->label);
  if (option->kind == KIND_INTEGER)
    gimp_procedure_add_int_argument(procedure, name, label, help, (int)option_lowest(option),
                                    (int)option->max, (int)option_get_number(option, defaults),
                                    G_PARAM_READWRITE);
  else if (option->kind == KIND_NUMBER)
    gimp_procedure_add_double_argument(procedure, name, label, help, option_lowest(option),
                                       option->max, option_get_number(option, defaults),
                                       G_PARAM_READWRITE);
  else if (option->kind == KIND_FLAG)
    gimp_procedure_add_boolean_argument(procedure, name, label, help, FALSE, G_PARAM_READWRITE);
  else
    gimp_procedure_add_string_argument(procedure, name, label, help, usual, G_PARAM_READWRITE);
}

static gboolean read_options(GimpProcedureConfig *config, Settings *settings, GError **error) {
  FOR_OPTIONS (option, settings->tool) {
    g_auto(GValue) value = G_VALUE_INIT;
    g_object_get_property(G_OBJECT(config), option->name, &value);
    if (!option_take_value(option, &value, settings, error))
      return FALSE;
  }
  return TRUE;
}

static GimpValueArray *return_values(GimpProcedure *procedure, GError *error) {
  GimpPDBStatusType status = status_of(error);
  if (status == GIMP_PDB_CANCEL)
    g_clear_error(&error);
  return gimp_procedure_new_return_values(procedure, status, error);
}

static GimpValueArray *run_tool(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                                GimpDrawable **drawables, GimpProcedureConfig *config,
                                gpointer data) {
  Settings settings = settings_defaults((Tool)((const ToolInfo *)data - TOOLS));
  Products products;
  GError *error = NULL;
  procedure_init();
  if (!drawables || !drawables[0] || drawables[1])
    fail(&error, PROBLEM_ARGUMENT, _("Select exactly one layer or channel."));
  if (error || (mode == GIMP_RUN_NONINTERACTIVE && !read_options(config, &settings, &error)) ||
      !procedure_run(mode, image, drawables[0], &settings, &products, &error))
    return return_values(procedure, error);
  GimpValueArray *values = return_values(procedure, NULL);
  GIMP_VALUES_SET_IMAGE(values, 1, products.image);
  GIMP_VALUES_SET_LAYER(values, 2, products.layer);
  GIMP_VALUES_SET_LAYER(values, 3, products.boundaries);
  GIMP_VALUES_TAKE_STRING(values, 4, products.report);
  return values;
}

static GimpProcedure *create_tool(GimpPlugIn *plug_in, Tool tool) {
  const ToolInfo *info = &TOOLS[tool];
  GimpProcedure *procedure = gimp_image_procedure_new(
      plug_in, info->procedure, GIMP_PDB_PROC_TYPE_PLUGIN, run_tool, (gpointer)info, NULL);
  g_autofree char *help = settings_help(tool);
  gimp_procedure_set_documentation(procedure, _(info->blurb), help, info->procedure);
  gimp_procedure_set_image_types(procedure, "*");
  gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
  gimp_procedure_set_menu_label(procedure, _(info->menu_label));
  gimp_procedure_add_menu_path(procedure, MENU_PATH);
  const Settings defaults = settings_defaults(tool);
  FOR_OPTIONS (option, tool)
    add_option(procedure, option, &defaults);
  gimp_procedure_add_image_return_value(procedure, "result-image", "Result image",
                                        HELP_RESULT_IMAGE, FALSE, G_PARAM_READWRITE);
  gimp_procedure_add_layer_return_value(procedure, "result-layer", "Result layer",
                                        HELP_RESULT_LAYER, FALSE, G_PARAM_READWRITE);
  gimp_procedure_add_layer_return_value(procedure, "boundary-layer", "Boundary layer",
                                        HELP_BOUNDARY_LAYER, TRUE, G_PARAM_READWRITE);
  gimp_procedure_add_string_return_value(procedure, "report", "Report", HELP_REPORT, NULL,
                                         G_PARAM_READWRITE);
  return procedure;
}

static GimpValueArray *run_batch(GimpProcedure *procedure, GimpProcedureConfig *config,
                                 gpointer data) {
  (void)data;
  Batch batch;
  GError *error = NULL;
  procedure_init();
  g_object_get(config, "tool", &batch.tool, "count", &batch.count, "options", &batch.options,
               "sources", &batch.sources, "target", &batch.target, "format", &batch.format,
               "overwrite", &batch.overwrite, "shared-palette", &batch.shared_palette, NULL);
  gimp_plug_in_set_pdb_error_handler(gimp_procedure_get_plug_in(procedure),
                                     GIMP_PDB_ERROR_HANDLER_PLUGIN);
  char *written = batch_run(&batch, &error);
  GimpValueArray *values = return_values(procedure, error);
  if (written)
    GIMP_VALUES_TAKE_STRING(values, 1, written);
  return values;
}

static GimpProcedure *create_batch(GimpPlugIn *plug_in) {
  GimpProcedure *procedure = gimp_procedure_new(plug_in, BATCH_PROCEDURE, GIMP_PDB_PROC_TYPE_PLUGIN,
                                                run_batch, NULL, NULL);
  gimp_procedure_set_documentation(procedure, BATCH_BLURB, BATCH_HELP, BATCH_PROCEDURE);
  gimp_procedure_add_enum_argument(procedure, "run-mode", "Run mode", "The run mode",
                                   GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);
#define ADD_STRING(name, help, usual)                                                              \
  gimp_procedure_add_string_argument(procedure, name, name, help, usual, G_PARAM_READWRITE);
#define ADD_INT32(name, help, usual)                                                               \
  gimp_procedure_add_int_argument(procedure, name, name, help, G_MININT, G_MAXINT, usual,          \
                                  G_PARAM_READWRITE);
#define ADD(type, name, help, usual) ADD_##type(name, help, usual)
  BATCH_ARGUMENTS(ADD)
  gimp_procedure_add_string_return_value(procedure, "written", "Written", BATCH_HELP_WRITTEN, NULL,
                                         G_PARAM_READWRITE);
  return procedure;
}

static GimpProcedure *create_procedure(GimpPlugIn *plug_in, const char *name) {
  Tool tool = tool_find(name);
  GimpProcedure *procedure = tool < TOOL_COUNT ? create_tool(plug_in, tool) : create_batch(plug_in);
  gimp_procedure_set_attribution(procedure, AUTHORS, AUTHORS, YEAR);
  return procedure;
}

static GList *query_procedures(GimpPlugIn *plug_in) {
  (void)plug_in;
  GList *names = g_list_append(NULL, g_strdup(BATCH_PROCEDURE));
  for (Tool tool = 0; tool < TOOL_COUNT; tool++)
    names = g_list_append(names, g_strdup(TOOLS[tool].procedure));
  return names;
}

/* GIMP's own set-up complains when no translation is installed. */
static gboolean set_i18n(GimpPlugIn *plug_in, const char *name, char **domain, char **catalogs) {
  (void)plug_in, (void)name, (void)domain, (void)catalogs;
  procedure_bind_translations();
  return FALSE;
}

static void ignore(const char *domain, GLogLevelFlags level, const char *message, gpointer data) {
  (void)domain, (void)level, (void)message, (void)data;
}

/* GIMP closes the pipe as soon as it has the results, and libgimp warns if its goodbye, which is
 * all that is left to send, comes too late. */
static void quit(GimpPlugIn *plug_in) {
  (void)plug_in;
  g_log_set_handler("LibGimp", G_LOG_LEVEL_WARNING, ignore, NULL);
}

static void class_init(gpointer type_class, gpointer data) {
  (void)data;
  GimpPlugInClass *plug_in = type_class;
  plug_in->query_procedures = query_procedures;
  plug_in->create_procedure = create_procedure;
  plug_in->set_i18n = set_i18n;
  plug_in->quit = quit;
}

GIMP_MAIN(g_type_register_static_simple(GIMP_TYPE_PLUG_IN, "EwcvtPlugIn", sizeof(GimpPlugInClass),
                                        class_init, sizeof(GimpPlugIn), NULL, 0))

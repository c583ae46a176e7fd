/* Registration with GIMP 2.10, where options travel in one string. */
#include "batch.h"
#include "procedure.h"
#include "ui/model/error.h"
#include "ui/model/words.h"

/* GimpParamDef's strings are not const, though libgimp only reads them. */
#define PARAMETER(type, name, help)                                                                \
  { GIMP_PDB_##type, (char *)(name), (char *)(help) }
#define RUN_MODE                                                                                   \
  PARAMETER(INT32, "run-mode", "RUN-INTERACTIVE, RUN-NONINTERACTIVE or RUN-WITH-LAST-VALS")

static void install_tool(Tool tool) {
  const Option *count = option_count(tool);
  const GimpParamDef arguments[] = {
      RUN_MODE, PARAMETER(IMAGE, "image", "The image"),
      PARAMETER(DRAWABLE, "drawable", "The drawable to read"),
      PARAMETER(INT32, count->name, count->help),
      PARAMETER(STRING, "options", "name=value words with shell quoting; \"\" for the defaults")};
  const GimpParamDef results[] = {PARAMETER(IMAGE, "result-image", HELP_RESULT_IMAGE),
                                  PARAMETER(LAYER, "result-layer", HELP_RESULT_LAYER),
                                  PARAMETER(LAYER, "boundary-layer", HELP_BOUNDARY_LAYER),
                                  PARAMETER(STRING, "report", HELP_REPORT)};
  g_autofree char *help = settings_help(tool);
  gimp_install_procedure(TOOLS[tool].procedure, TOOLS[tool].blurb, help, AUTHORS, AUTHORS, YEAR,
                         TOOLS[tool].menu_label, "*", GIMP_PLUGIN, G_N_ELEMENTS(arguments),
                         G_N_ELEMENTS(results), arguments, results);
  gimp_plugin_menu_register(TOOLS[tool].procedure, MENU_PATH);
}

static void query(void) {
  gimp_plugin_domain_register(GETTEXT_PACKAGE, procedure_bind_translations());
  for (Tool tool = 0; tool < TOOL_COUNT; tool++)
    install_tool(tool);
#define BATCH_PARAMETER(type, name, help, usual) PARAMETER(type, name, help),
  const GimpParamDef arguments[] = {RUN_MODE, BATCH_ARGUMENTS(BATCH_PARAMETER)};
  const GimpParamDef results[] = {PARAMETER(STRING, "written", BATCH_HELP_WRITTEN)};
  gimp_install_procedure(BATCH_PROCEDURE, BATCH_BLURB, BATCH_HELP, AUTHORS, AUTHORS, YEAR, NULL,
                         NULL, GIMP_PLUGIN, G_N_ELEMENTS(arguments), G_N_ELEMENTS(results),
                         arguments, results);
}

static int run_tool(Tool tool, int count, const GimpParam *in, GimpParam *out, GError **error) {
  const GimpRunMode mode = (GimpRunMode)in[0].data.d_int32;
  Settings settings = settings_defaults(tool);
  if (mode == GIMP_RUN_NONINTERACTIVE) {
    if (count != 5)
      return fail(error, PROBLEM_ARGUMENT, _("%s takes 5 arguments."), TOOLS[tool].procedure);
    g_autofree char *number = g_strdup_printf("%d", in[3].data.d_int32);
    if (!option_parse(option_count(tool), number, &settings, error) ||
        !settings_parse(&settings, in[4].data.d_string, FALSE, error))
      return 0;
  }
  Products products;
  if (!procedure_run(mode, in[1].data.d_image, in[2].data.d_drawable, &settings, &products, error))
    return 0;
  out[0] = (GimpParam){GIMP_PDB_IMAGE, {.d_image = products.image}};
  out[1] = (GimpParam){GIMP_PDB_LAYER, {.d_layer = products.layer}};
  out[2] = (GimpParam){GIMP_PDB_LAYER, {.d_layer = products.boundaries}};
  out[3] = (GimpParam){GIMP_PDB_STRING, {.d_string = products.report}};
  return 4;
}

static int run_batch(int count, const GimpParam *in, GimpParam *out, GError **error) {
  if (count != 9)
    return fail(error, PROBLEM_ARGUMENT, _("%s takes 9 arguments."), BATCH_PROCEDURE);
  Batch batch = {in[1].data.d_string, in[2].data.d_int32,  in[3].data.d_string, in[4].data.d_string,
                 in[5].data.d_string, in[6].data.d_string, in[7].data.d_int32,  in[8].data.d_int32};
  gimp_plugin_set_pdb_error_handler(GIMP_PDB_ERROR_HANDLER_PLUGIN);
  out[0] = (GimpParam){GIMP_PDB_STRING, {.d_string = batch_run(&batch, error)}};
  return 1;
}

static void run(const char *name, int count, const GimpParam *in, int *out_count, GimpParam **out) {
  static GimpParam values[5];
  static GError *error;
  procedure_bind_translations();
  procedure_init();
  Tool tool = tool_find(name);
  *out = values;
  *out_count = 1 + (tool < TOOL_COUNT ? run_tool(tool, count, in, values + 1, &error)
                                      : run_batch(count, in, values + 1, &error));
  values[0] = (GimpParam){GIMP_PDB_STATUS, {.d_status = status_of(error)}};
  if (error) {
    values[1] = (GimpParam){GIMP_PDB_STRING, {.d_string = error->message}};
    *out_count = error->code == PROBLEM_CANCELLED ? 1 : 2;
  }
}

const GimpPlugInInfo PLUG_IN_INFO = {.query_proc = query, .run_proc = run};

MAIN()

#include "dialog.h"

#include "controls.h"
#include "model/i18n.h"
#include "model/presets.h"
#include "model/script.h"
#include "model/words.h"
#include "plot.h"
#include "strip.h"
#include "view.h"
#include "worker.h"

enum { RESPONSE_RESET = 1, RESPONSE_COPY };

typedef struct {
  const DialogSupply *supply;
  Settings *settings;
  const Picture *picture;
  Outcome outcome;
  Worker *worker;
  gint64 changed_at;
  gulong preset_handler;
  GtkWidget *window, *presets, *strip, *status, *plot;
  Controls *controls;
  View *view;
} Dialog;

static void show_outcome(Dialog *dialog, const char *status) {
  const Outcome *outcome = dialog->outcome.regions.label_count ? &dialog->outcome : NULL;
  const gboolean has_palette = outcome && outcome_has_palette(outcome, dialog->settings->tool);
  view_show(dialog->view, dialog->picture, outcome, dialog->settings->line_color,
            dialog->changed_at);
  strip_show(dialog->strip, has_palette ? outcome_painted(outcome) : NULL);
  if (dialog->plot)
    gtk_widget_queue_draw(dialog->plot);
  gtk_label_set_text(GTK_LABEL(dialog->status), status);
  gtk_widget_set_tooltip_text(dialog->status, status);
}

static void show_problem(Dialog *dialog, const GError *error) {
  outcome_clear(&dialog->outcome);
  show_outcome(dialog, error->message);
  gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog->window), GTK_RESPONSE_OK, FALSE);
}

static void on_preview(void *data, Outcome *outcome, const GError *error) {
  Dialog *dialog = data;
  if (error) {
    show_problem(dialog, error);
    return;
  }
  outcome_clear(&dialog->outcome);
  dialog->outcome = *outcome;
  const gulong regions = (gulong)outcome->regions.regions;
  g_autoptr(GString) status = g_string_new(NULL);
  g_string_printf(status, g_dngettext(GETTEXT_PACKAGE, "%lu region", "%lu regions", regions),
                  regions);
  if (outcome->unnumbered)
    g_string_append_printf(status, _(", %lu too small for a number"), (gulong)outcome->unnumbered);
  if (outcome->regions.energies)
    g_string_append_printf(status, _(", lambda %.3g"), outcome->regions.lambda);
  show_outcome(dialog, status->str);
}

static void update_preview(Dialog *dialog) {
  const DialogSupply *supply = dialog->supply;
  Settings settings = *dialog->settings;
  g_autoptr(GError) error = NULL;
  dialog->changed_at = g_get_monotonic_time();
  const gboolean same_picture = supply->holds(supply->data, &settings);
  (same_picture ? worker_cancel : worker_stop)(dialog->worker);
  const Picture *picture = supply->prepare(supply->data, &settings, &error);
  if (!picture) {
    show_problem(dialog, error);
    return;
  }
  if (settings.boundaries == BOUNDARIES_PATH) { /* paths show as thin lines */
    settings.boundaries = BOUNDARIES_LAYER;
    settings.line_width = CLAMP(picture->image.width / 1000, 1, EWCVT_MAX_LINE_WIDTH);
  }
  worker_start(dialog->worker, picture, &settings);
  gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog->window), GTK_RESPONSE_OK, TRUE);
  gtk_label_set_text(GTK_LABEL(dialog->status), _("Working..."));
  if (!same_picture) {
    dialog->picture = picture;
    outcome_clear(&dialog->outcome);
    show_outcome(dialog, _("Working..."));
  }
}

static Settings settings_of_preset(const Dialog *dialog, const Preset *preset) {
  return preset_settings(
      preset,
      dialog->picture ? MAX(dialog->picture->image.width, dialog->picture->image.height) : 0);
}

static void on_preset(Dialog *dialog) {
  const Preset *preset =
      presets_of(dialog->settings->tool) + gtk_combo_box_get_active(GTK_COMBO_BOX(dialog->presets));
  if (!preset->label)
    return;
  *dialog->settings = settings_of_preset(dialog, preset);
  controls_refresh(dialog->controls);
  update_preview(dialog);
}

/* The list shows the preset that has these settings, or else its last entry. */
static void on_edited(void *data) {
  Dialog *dialog = data;
  update_preview(dialog);
  g_autofree char *current = settings_format(dialog->settings, TRUE);
  int index = 0;
  for (const Preset *preset = presets_of(dialog->settings->tool); preset->label;
       preset++, index++) {
    const Settings settings = settings_of_preset(dialog, preset);
    g_autofree char *words = settings_format(&settings, TRUE);
    if (strcmp(words, current) == 0)
      break;
  }
  g_signal_handler_block(dialog->presets, dialog->preset_handler);
  gtk_combo_box_set_active(GTK_COMBO_BOX(dialog->presets), index);
  g_signal_handler_unblock(dialog->presets, dialog->preset_handler);
}

static void on_replaced(void *data) {
  controls_refresh(((Dialog *)data)->controls);
  on_edited(data);
}

static void copy_script(const Dialog *dialog) {
  g_autofree char *script = script_format(dialog->settings, dialog->supply->named_arguments);
  GtkClipboard *clipboard = gtk_clipboard_get(GDK_SELECTION_CLIPBOARD);
  gtk_clipboard_set_text(clipboard, script, -1);
  gtk_clipboard_store(clipboard); /* so that it outlasts the plug-in */
  gtk_label_set_text(GTK_LABEL(dialog->status), _("The call is on the clipboard."));
}

static GtkWidget *preview_side_new(Dialog *dialog) {
  GtkWidget *side = box_new(GTK_ORIENTATION_VERTICAL, 6),
            *bar = box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  dialog->view = view_new(dialog->supply);
  dialog->strip = strip_new(dialog->settings, dialog->supply, on_replaced, dialog);
  dialog->status =
      g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  pack(side, view_area(dialog->view), TRUE);
  pack(side, dialog->strip, FALSE);
  pack(side, bar, FALSE);
  pack(bar, view_buttons(dialog->view), FALSE);
  pack(bar, dialog->status, TRUE);
  return side;
}

static GtkWidget *controls_side_new(Dialog *dialog) {
  GtkWidget *list = box_new(GTK_ORIENTATION_VERTICAL, 6),
            *row = box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = left_label_new(_("_Preset:")), *side = box_new(GTK_ORIENTATION_VERTICAL, 6);
  GtkSizeGroup *labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  dialog->presets = gtk_combo_box_text_new();
  for (const Preset *preset = presets_of(dialog->settings->tool); preset->label; preset++)
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(dialog->presets), _(preset->label));
  gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(dialog->presets), _("Custom"));
  dialog->preset_handler =
      g_signal_connect_swapped(dialog->presets, "changed", G_CALLBACK(on_preset), dialog);
  gtk_label_set_mnemonic_widget(GTK_LABEL(label), dialog->presets);
  gtk_size_group_add_widget(labels, label);
  gtk_container_set_border_width(GTK_CONTAINER(list), 4);
  pack(row, label, FALSE);
  pack(row, dialog->presets, TRUE);
  pack(list, row, FALSE);
  dialog->controls =
      controls_new(list, labels, dialog->settings, dialog->supply, on_edited, dialog);
  g_object_unref(labels);
  pack(side, scroller_new(list), TRUE);
  if (dialog->settings->tool == TOOL_SEGMENT)
    pack(side, dialog->plot = plot_new(&dialog->outcome.regions), FALSE);
  return side;
}

/* Logs how long the main loop was held up. */
static gboolean watch_stalls(gpointer last) {
  gint64 now = g_get_monotonic_time(), *before = last;
  if (*before && now - *before > 40000)
    g_debug("stalled for %.1f ms", (double)(now - *before) / 1000);
  *before = now;
  return G_SOURCE_CONTINUE;
}

gboolean dialog_run(const DialogSupply *supply, Settings *settings) {
  const ToolInfo *tool = &TOOLS[settings->tool];
  Dialog dialog = {supply, settings, .worker = worker_new(on_preview, &dialog)};
  toolkit_init();
  g_autofree char *title = gimp_strip_uline(_(tool->menu_label));
  title[strcspn(title, ".")] = '\0';
  dialog.window =
      gimp_dialog_new(title, tool->procedure, NULL, 0, NULL, NULL, _("Cop_y as Script-Fu"),
                      RESPONSE_COPY, _("_Reset"), RESPONSE_RESET, _("_Cancel"), GTK_RESPONSE_CANCEL,
                      _("_OK"), GTK_RESPONSE_OK, NULL);
  gtk_window_set_default_size(GTK_WINDOW(dialog.window), 1120, 640);
  gimp_window_set_transient(GTK_WINDOW(dialog.window));
  GtkWidget *sides = box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_container_set_border_width(GTK_CONTAINER(sides), 10);
  pack(sides, preview_side_new(&dialog), TRUE);
  pack(sides, controls_side_new(&dialog), FALSE);
  pack(gtk_dialog_get_content_area(GTK_DIALOG(dialog.window)), sides, TRUE);
  on_edited(&dialog);
  gtk_widget_show_all(dialog.window);

  gint64 last_tick = 0;
  guint watch = g_getenv("G_MESSAGES_DEBUG") ? g_timeout_add(5, watch_stalls, &last_tick) : 0;
  int response;
  do {
    response = gimp_dialog_run(GIMP_DIALOG(dialog.window));
    gtk_window_set_focus(GTK_WINDOW(dialog.window),
                         NULL); /* takes in a number that was just typed */
    if (response == RESPONSE_COPY)
      copy_script(&dialog);
    if (response == RESPONSE_RESET) {
      *settings = settings_defaults(settings->tool);
      on_replaced(&dialog);
    }
  } while (response == RESPONSE_COPY || response == RESPONSE_RESET);
  g_clear_handle_id(&watch, g_source_remove);
  gtk_widget_destroy(dialog.window);
  gdk_display_flush(gdk_display_get_default());
  worker_free(dialog.worker);
  outcome_clear(&dialog.outcome);
  return response == GTK_RESPONSE_OK;
}

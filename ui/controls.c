#include "controls.h"

#include "model/i18n.h"
#include "model/words.h"

#include <math.h>

typedef struct {
  Controls *controls;
  const Option *option;
  GtkWidget *row, *input; /* the spin button, entry, combo box or button */
  GtkWidget *slider, *automatic;
} Control;

struct Controls {
  Settings *settings;
  void (*changed)(void *data);
  void *data;
  gboolean refreshing;
  GPtrArray *list;
};

static void *field_of(const Control *control) {
  return option_field(control->option, control->controls->settings);
}

static void update_sensitivity(const Controls *controls) {
  for (guint i = 0; i < controls->list->len; i++) {
    const Control *control = controls->list->pdata[i];
    gtk_widget_set_sensitive(control->row, !control->option->applies ||
                                               control->option->applies(controls->settings));
    if (control->automatic) {
      gboolean manual = !gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(control->automatic));
      gtk_widget_set_sensitive(control->input, manual);
      gtk_widget_set_sensitive(control->slider, manual);
    }
  }
}

static void read_number(const Control *control) {
  double value = gtk_spin_button_get_value(GTK_SPIN_BUTTON(control->input));
  if (control->slider)
    gtk_range_set_value(GTK_RANGE(control->slider), value);
  double scale = pow(10, gtk_spin_button_get_digits(GTK_SPIN_BUTTON(control->input)));
  value = round(value * scale) / scale; /* as it is shown */
  if (control->automatic && gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(control->automatic)))
    value = EWCVT_AUTO;
  option_set_number(control->option, control->controls->settings, value);
}

static void on_changed(Control *control) {
  Controls *controls = control->controls;
  if (controls->refreshing)
    return;
  controls->refreshing = TRUE;
  g_autofree char *before = option_format(control->option, controls->settings);
  EwcvtColor color;
  switch (control->option->kind) {
  case KIND_INTEGER:
  case KIND_NUMBER:
    read_number(control);
    break;
  case KIND_CHOICE:
    *(int *)field_of(control) = gtk_combo_box_get_active(GTK_COMBO_BOX(control->input));
    break;
  case KIND_FLAG:
    *(int *)field_of(control) = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(control->input));
    break;
  case KIND_COLOR:
    color = *(EwcvtColor *)field_of(control);
    if (choose_color(control->input, _("Choose a Color"), &color))
      *(EwcvtColor *)field_of(control) = color;
    break;
  default:
    g_strlcpy(field_of(control), gtk_entry_get_text(GTK_ENTRY(control->input)), TEXT_SIZE);
    g_strstrip((char *)field_of(control));
  }
  controls->refreshing = FALSE;
  update_sensitivity(controls);
  g_autofree char *after = option_format(control->option, controls->settings);
  if (strcmp(before, after) != 0)
    controls->changed(controls->data);
}

static void on_slide(GtkRange *slider, const Control *control) {
  if (!control->controls->refreshing)
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(control->input), gtk_range_get_value(slider));
}

static void watch(Control *control, GtkWidget *widget, const char *signal) {
  g_signal_connect_swapped(widget, signal, G_CALLBACK(on_changed), control);
}

static void add_number(Control *control) {
  const Option *option = control->option;
  const double top = option_slider_top(option);
  const guint digits = option->kind == KIND_INTEGER || top > 30 ? 0 : top > 1 ? 1 : 5;
  const double step = digits == 5 ? 0.001 : digits ? 0.5 : 1;
  control->input = gtk_spin_button_new_with_range(option->min, option->max, step);
  g_object_set(control->input, "digits", digits, "width-chars", 7, "activates-default", TRUE, NULL);
  watch(control, control->input, "value-changed");
  if (top < G_MAXINT) {
    control->slider = slider_new(GTK_ADJUSTMENT(
        gtk_adjustment_new(option->min, option->min, top, step, MAX(step, top / 10), 0)));
    gtk_widget_set_size_request(control->slider, option->has_auto ? 75 : 140, -1);
    g_signal_connect(control->slider, "value-changed", G_CALLBACK(on_slide), control);
  }
  if (option->has_auto) {
    control->automatic = gtk_check_button_new_with_label(_("Auto"));
    watch(control, control->automatic, "toggled");
    pack(control->row, control->automatic, FALSE);
  }
  pack(control->row, control->slider ? control->slider : gtk_label_new(NULL), TRUE);
  pack(control->row, control->input, FALSE);
}

static void add_text(Control *control, const DialogSupply *supply) {
  const OptionKind kind = control->option->kind;
  GtkWidget *widget = control->input = kind == KIND_PALETTE || kind == KIND_CHANNEL
                                           ? gtk_combo_box_text_new_with_entry()
                                           : gtk_entry_new();
  if (!GTK_IS_ENTRY(widget)) {
    GtkComboBoxText *combo = GTK_COMBO_BOX_TEXT(widget);
    gtk_combo_box_text_append_text(combo, kind == KIND_CHANNEL ? "none" : "");
    if (kind == KIND_CHANNEL)
      gtk_combo_box_text_append_text(combo, "selection");
    for (char **name = kind == KIND_CHANNEL ? supply->channels : supply->palettes; *name; name++)
      gtk_combo_box_text_append_text(combo, *name);
    control->input = gtk_bin_get_child(GTK_BIN(widget));
  }
  g_object_set(control->input, "width-chars", 12, "activates-default", TRUE, "max-length",
               TEXT_SIZE - 1, NULL);
  watch(control, control->input, "changed");
  pack(control->row, widget, TRUE);
}

static void draw_swatch(cairo_t *cairo, int width, int height, void *data) {
  cairo_paint(cairo);
  set_source_color(cairo, *(const EwcvtColor *)field_of(data));
  cairo_rectangle(cairo, 1, 1, width - 2, height - 2);
  cairo_fill(cairo);
}

static void add_input(Control *control, const DialogSupply *supply) {
  const Option *option = control->option;
  if (option->kind == KIND_INTEGER || option->kind == KIND_NUMBER) {
    add_number(control);
  } else if (option->kind == KIND_CHOICE) {
    control->input = gtk_combo_box_text_new();
    for (const Choice *choice = option->choices; choice->word; choice++)
      gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(control->input), _(choice->label));
    watch(control, control->input, "changed");
    pack(control->row, control->input, TRUE);
  } else if (option->kind == KIND_COLOR) {
    GtkWidget *swatch = drawing_area_new(draw_swatch, control);
    gtk_widget_set_size_request(swatch, 48, 16);
    control->input = g_object_new(GTK_TYPE_BUTTON, "child", swatch, NULL);
    watch(control, control->input, "clicked");
    pack(control->row, control->input, FALSE);
  } else {
    add_text(control, supply);
  }
}

static GtkWidget *row_new(Controls *controls, const Option *option, GtkSizeGroup *labels,
                          const DialogSupply *supply) {
  Control *control = g_memdup2(
      &(Control){controls, option, .row = box_new(GTK_ORIENTATION_HORIZONTAL, 6)}, sizeof(Control));
  g_ptr_array_add(controls->list, control);
  gtk_widget_set_tooltip_text(control->row, _(option->help));
  if (option->kind == KIND_FLAG) {
    control->input = gtk_check_button_new_with_mnemonic(_(option->label));
    watch(control, control->input, "toggled");
    pack(control->row, control->input, TRUE);
    return control->row;
  }
  g_autofree char *text = option->unit
                              ? g_strdup_printf("%s (%s):", _(option->label), _(option->unit))
                              : g_strdup_printf("%s:", _(option->label));
  GtkWidget *label = left_label_new(text);
  gtk_size_group_add_widget(labels, label);
  pack(control->row, label, FALSE);
  add_input(control, supply);
  gtk_label_set_mnemonic_widget(GTK_LABEL(label), control->input);
  return control->row;
}

static void controls_free(gpointer data) {
  Controls *controls = data;
  g_ptr_array_unref(controls->list);
  g_free(controls);
}

Controls *controls_new(GtkWidget *box, GtkSizeGroup *labels, Settings *settings,
                       const DialogSupply *supply, void (*changed)(void *data), void *data) {
  Controls *controls =
      g_memdup2(&(Controls){settings, changed, data, FALSE, g_ptr_array_new_with_free_func(g_free)},
                sizeof(Controls));
  g_object_set_data_full(G_OBJECT(box), "controls", controls, controls_free);
  g_autoptr(GHashTable) sections = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_OPTIONS (option, settings->tool) {
    GtkWidget *parent = option->section ? g_hash_table_lookup(sections, option->section) : box;
    if (!parent) {
      parent = box_new(GTK_ORIENTATION_VERTICAL, 4);
      g_hash_table_insert(sections, (gpointer)option->section, parent);
      pack(box,
           g_object_new(GTK_TYPE_EXPANDER, "label", _(option->section), "use-underline", TRUE,
                        "spacing", 4, "child", parent, NULL),
           FALSE);
    }
    pack(parent, row_new(controls, option, labels, supply), FALSE);
  }
  controls_refresh(controls);
  return controls;
}

static void show_value(const Control *control) {
  const Option *option = control->option;
  if (option->kind == KIND_INTEGER || option->kind == KIND_NUMBER) {
    double value = option_get_number(option, control->controls->settings);
    if (control->automatic)
      gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(control->automatic), value == EWCVT_AUTO);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(control->input), value);
    if (control->slider)
      gtk_range_set_value(GTK_RANGE(control->slider), value);
  } else if (option->kind == KIND_CHOICE || option->kind == KIND_FLAG) {
    g_object_set(control->input, "active", *(const int *)field_of(control), NULL);
  } else if (option->kind == KIND_COLOR) {
    gtk_widget_queue_draw(control->input);
  } else {
    gtk_entry_set_text(GTK_ENTRY(control->input), field_of(control));
  }
}

void controls_refresh(Controls *controls) {
  controls->refreshing = TRUE;
  for (guint i = 0; i < controls->list->len; i++)
    show_value(controls->list->pdata[i]);
  controls->refreshing = FALSE;
  update_sensitivity(controls);
}

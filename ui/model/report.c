#include "report.h"

#include "words.h"

#include <json-glib/json-glib.h>

double result_coverage(const EwcvtResult *result, uint32_t k) {
  double total = 0;
  for (uint32_t i = 0; i < result->label_count; i++)
    total += result->areas[i];
  return result->areas[k] / total;
}

static JsonArray *list_colors(const EwcvtResult *result) {
  JsonArray *colors = json_array_new();
  for (uint32_t k = 0; k < result->label_count; k++) {
    JsonObject *color = json_object_new();
    g_autofree char *hex = color_list_format(&result->colors[k], 1);
    json_object_set_string_member(color, "hex", hex);
    json_object_set_double_member(color, "coverage", result_coverage(result, k));
    json_array_add_object_element(colors, color);
  }
  return colors;
}

static JsonArray *list_energies(const EwcvtResult *result) {
  JsonArray *energies = json_array_new();
  for (int i = 0; i <= result->iterations; i++) {
    JsonObject *energy = json_object_new();
    json_object_set_double_member(energy, "clustering", result->energies[i].clustering);
    json_object_set_double_member(energy, "edge", result->energies[i].edge);
    json_array_add_object_element(energies, energy);
  }
  return energies;
}

char *report_format(const Outcome *outcome, const Settings *settings, const char *saved_palette) {
  const EwcvtResult *result = outcome_painted(outcome);
  JsonObject *report = json_object_new();
  if (outcome_has_palette(outcome, settings->tool))
    json_object_set_array_member(report, "colors", list_colors(result));
  json_object_set_int_member(report, "regions", (gint64)result->regions);
  if (result->energies) {
    json_object_set_double_member(report, "lambda", result->lambda);
    json_object_set_int_member(report, "iterations", result->iterations);
    json_object_set_array_member(report, "energy", list_energies(result));
  }
  if (outcome->numbers)
    json_object_set_int_member(report, "unnumbered", (gint64)outcome->unnumbered);
  if (saved_palette)
    json_object_set_string_member(report, "saved_palette", saved_palette);
  g_autoptr(JsonNode) root = json_node_new(JSON_NODE_OBJECT);
  json_node_take_object(root, report);
  return json_to_string(root, FALSE);
}

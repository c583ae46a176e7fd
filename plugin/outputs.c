#include "outputs.h"

#include "legend.h"
#include "palettes.h"
#include "paths.h"
#include "separations.h"
#include "ui/model/error.h"
#include "ui/model/report.h"

typedef struct {
  const Source *source;
  const Settings *settings;
  const Outcome *outcome;
  Products *products;
  Canvas main;   /* the result's image */
  Canvas beside; /* the source's, where the extras go if they would spoil labels */
  Canvas *extras;
  EwcvtColor colors[EWCVT_MAX_COLORS + 1]; /* the palette, then the ink, as `extras` encodes them */
  GArray *separations, *overlays, *paths;
  int legend_height;
} Assembly;

static const EwcvtColor *ink_of(const Assembly *assembly) {
  return &assembly->colors[EWCVT_MAX_COLORS];
}

/* An indexed image holds 8-bit codes with a curve, under the source's profile where it can. */
static void choose_profile(Assembly *assembly, Handle image) {
  const Source *source = assembly->source;
  if (source->profile && INDEXED_KEEPS_PROFILE && source->encoding.channels == 3 &&
      !source->encoding.linear)
    gimp_image_set_color_profile(image, source->profile);
  else if (source->profile)
    codes_convert(source->profile, &source->encoding, NULL, assembly->colors,
                  G_N_ELEMENTS(assembly->colors));
}

static gboolean choose_image(Assembly *assembly, GError **error) {
  const Source *source = assembly->source;
  const Output output = assembly->settings->output;
  const uint32_t labels = assembly->outcome->regions.label_count;
  Handle *image = &assembly->products->image;
  *image = source->image;
  if (output == OUTPUT_INDEXED)
    *image = gimp_image_new(source->width, source->height, GIMP_INDEXED);
  else if (output == OUTPUT_LABELS)
    *image = gimp_image_new_with_precision(source->width, source->height, GIMP_GRAY,
                                           labels <= 256     ? GIMP_PRECISION_U8_NON_LINEAR
                                           : labels <= 65536 ? GIMP_PRECISION_U16_NON_LINEAR
                                                             : GIMP_PRECISION_U32_NON_LINEAR);
  if (*image == NO_HANDLE)
    return fail_in_gimp(error);
  if (*image != source->image) {
    double across, down;
    gimp_image_undo_disable(*image);
    gimp_image_get_resolution(source->image, &across, &down);
    gimp_image_set_resolution(*image, across, down);
  }
  if (output == OUTPUT_INDEXED)
    choose_profile(assembly, *image);
  return TRUE;
}

static gboolean make_result(Assembly *assembly, GError **error) {
  const Settings *settings = assembly->settings;
  const Outcome *outcome = assembly->outcome;
  const EwcvtResult *result =
      settings->output == OUTPUT_LABELS ? &outcome->regions : outcome_painted(outcome);
  Canvas *canvas = &assembly->main;
  Handle *layer = &assembly->products->layer;
  g_autofree char *name =
      g_strdup_printf("%s %u", _(TOOLS[settings->tool].title), outcome->regions.label_count);
  if (settings->output == OUTPUT_SEPARATIONS || settings->output == OUTPUT_STACKED) {
    *layer = gimp_group_layer_new(canvas->image, name);
    return canvas_adopt(canvas, *layer, error) && gimp_item_set_name(*layer, name) &&
           separations_make(canvas, result,
                            settings->output == OUTPUT_STACKED ? EWCVT_EVERYWHERE : settings->trap,
                            assembly->separations, error);
  }
  Paint paint = {name,
                 &result->map,
                 result->colors,
                 result->label_count,
                 .raw_labels = settings->output != OUTPUT_LAYER,
                 .rgb = canvas->type == GIMP_INDEXED ? NULL : outcome->blended};
  return canvas_paint(canvas, &paint, layer, error);
}

static gboolean add_overlay(Assembly *assembly, const char *name, const guint8 *coverage,
                            Handle *layer, GError **error) {
  Paint paint = {name, .colors = ink_of(assembly), .color_count = 1, .cover = cover_from_plane,
                 .data = coverage};
  if (!canvas_paint(assembly->extras, &paint, layer, error))
    return FALSE;
  g_array_append_val(assembly->overlays, *layer);
  return TRUE;
}

static gboolean make_extras(Assembly *assembly, GError **error) {
  const Outcome *outcome = assembly->outcome;
  const EwcvtResult *painted = outcome_painted(outcome);
  if (outcome->lines && !add_overlay(assembly, _("Boundaries"), outcome->lines,
                                     &assembly->products->boundaries, error))
    return FALSE;
  if (outcome->numbers) {
    Handle layer;
    if (!add_overlay(assembly, _("Numbers"), outcome->numbers, &layer, error) ||
        !legend_make(assembly->extras, painted, assembly->colors, *ink_of(assembly), &layer,
                     &assembly->legend_height, error))
      return FALSE;
    g_array_append_val(assembly->overlays, layer);
  }
  return assembly->settings->boundaries != BOUNDARIES_PATH ||
         paths_make(assembly->extras, painted,
                    outcome_has_palette(outcome, assembly->settings->tool), assembly->paths, error);
}

/* The layer that new ones go directly above, or NO_HANDLE for the top of the stack. */
static Handle layer_beneath(const Source *source) {
  Handle item = source->drawable;
  if (gimp_item_is_layer(item) && gimp_layer_is_floating_sel(item))
    item = gimp_image_floating_sel_attached_to(source->image);
  if (gimp_item_is_layer_mask(item))
    return gimp_layer_from_mask(item);
  return gimp_item_is_layer(item) ? item : NO_HANDLE;
}

static void insert_all(Handle image, const GArray *layers, Handle parent, int position) {
  for (guint i = 0; i < layers->len; i++)
    gimp_image_insert_layer(image, g_array_index(layers, Handle, i), parent, position);
}

static void insert_into(const Assembly *assembly, const Canvas *canvas) {
  const Handle image = canvas->image, result = assembly->products->layer;
  const gboolean own = image == assembly->source->image;
  const Handle beneath = own ? layer_beneath(assembly->source) : NO_HANDLE;
  const Handle parent = beneath != NO_HANDLE ? gimp_item_get_parent(beneath) : NO_HANDLE;
  const int position = beneath != NO_HANDLE ? gimp_image_get_item_position(image, beneath) : 0;
  EwcvtColor colormap[EWCVT_MAX_COLORS];
  gboolean grows = canvas->type == GIMP_INDEXED &&
                   (!own || canvas->colormap_size > compat_get_colormap(image, colormap));

  gimp_image_undo_group_start(image);
  if (grows)
    compat_set_colormap(image, canvas->colormap, canvas->colormap_size);
  if (canvas == &assembly->main) {
    gimp_image_insert_layer(image, result, parent, position);
    insert_all(image, assembly->separations, result, 0);
  }
  if (canvas == assembly->extras) {
    insert_all(image, assembly->overlays, parent, position);
    for (guint i = 0; i < assembly->paths->len; i++)
      gimp_image_insert_path(image, g_array_index(assembly->paths, Handle, i), NO_HANDLE, (int)i);
    if (assembly->legend_height)
      gimp_image_resize(image, gimp_image_get_width(image),
                        gimp_image_get_height(image) + assembly->legend_height, 0, 0);
  }
  if (canvas == &assembly->main && gimp_image_get_floating_sel(image) == NO_HANDLE)
    compat_select_layer(image, result);
  gimp_image_undo_group_end(image);
  if (!own)
    gimp_image_undo_enable(image);
}

static gboolean assemble(const EwcvtHost *host, Assembly *assembly, GError **error) {
  const Settings *settings = assembly->settings;
  const EwcvtResult *painted = outcome_painted(assembly->outcome);
  memcpy(assembly->colors, painted->colors,
         MIN(painted->label_count, EWCVT_MAX_COLORS) * sizeof(EwcvtColor));
  assembly->colors[EWCVT_MAX_COLORS] = settings->line_color;
  if (!choose_image(assembly, error))
    return FALSE;
  canvas_init(&assembly->main, host, assembly->source, assembly->products->image);
  if (settings->output == OUTPUT_INDEXED) { /* set last, as babl takes 0.2 s to set up a colormap */
    memcpy(assembly->main.colormap, assembly->colors, sizeof assembly->main.colormap);
    assembly->main.colormap_size = (int)painted->label_count;
  }
  assembly->extras = settings->output == OUTPUT_LABELS ? &assembly->beside : &assembly->main;
  if (assembly->extras == &assembly->beside)
    canvas_init(&assembly->beside, host, assembly->source, assembly->source->image);
  g_autofree char *saved = NULL;
  if (!make_result(assembly, error) || !make_extras(assembly, error) ||
      (*settings->save_palette && !(saved = palette_save(settings->save_palette, painted, error))))
    return FALSE;
  assembly->products->report = report_format(assembly->outcome, settings, saved);
  insert_into(assembly, &assembly->main);
  if (assembly->beside.items && assembly->beside.items->len)
    insert_into(assembly, &assembly->beside);
  return TRUE;
}

gboolean outputs_make(const EwcvtHost *host, const Source *source, const Settings *settings,
                      const Outcome *outcome, Products *products, GError **error) {
  g_autoptr(GArray) separations = g_array_new(FALSE, FALSE, sizeof(Handle));
  g_autoptr(GArray) overlays = g_array_new(FALSE, FALSE, sizeof(Handle));
  g_autoptr(GArray) paths = g_array_new(FALSE, FALSE, sizeof(Handle));
  Assembly assembly = {
      source,        settings, outcome, products, .separations = separations, .overlays = overlays,
      .paths = paths};
  *products = (Products){NO_HANDLE, NO_HANDLE, NO_HANDLE, NULL};
  gboolean done = assemble(host, &assembly, error);
  canvas_clear(&assembly.main, !done);
  canvas_clear(&assembly.beside, !done);
  if (!done && products->image != NO_HANDLE && products->image != source->image)
    gimp_image_delete(products->image);
  return done;
}

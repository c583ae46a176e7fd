/* The differences between libgimp 2 and 3. The rest of the plug-in uses GIMP 3's names. */
#ifndef EWCVT_COMPAT_H
#define EWCVT_COMPAT_H

#include "core/ewcvt.h"

#include <libgimp/gimp.h>
#include <string.h>

#if GIMP_MAJOR_VERSION == 2

/* An image, layer, channel or path. */
typedef gint32 Handle;
#define NO_HANDLE (-1)

#define gimp_drawable_get_width gimp_drawable_width
#define gimp_drawable_get_height gimp_drawable_height
#define gimp_drawable_get_offsets gimp_drawable_offsets
#define gimp_image_get_width gimp_image_width
#define gimp_image_get_height gimp_image_height
#define gimp_image_get_base_type gimp_image_base_type
#define gimp_path_new gimp_vectors_new
#define gimp_image_insert_path gimp_image_insert_vectors
#define gimp_group_layer_new(image, name) gimp_layer_group_new(image)
#define GIMP_PRECISION_U8_NON_LINEAR GIMP_PRECISION_U8_GAMMA
#define GIMP_PRECISION_U16_NON_LINEAR GIMP_PRECISION_U16_GAMMA
#define GIMP_PRECISION_U32_NON_LINEAR GIMP_PRECISION_U32_GAMMA

/* Whether an indexed image shows its colours rightly under an RGB profile. */
#define INDEXED_KEEPS_PROFILE TRUE
/* Whether a file exported without a dialog has the image's profile. */
#define EXPORT_KEEPS_PROFILE TRUE

static inline Handle *compat_terminated(gint32 *items, int count) {
  items = g_renew(gint32, items, count + 1);
  items[count] = NO_HANDLE;
  return items;
}

/* These lists end in NO_HANDLE. */
static inline Handle *compat_layers(Handle image) {
  int count;
  gint32 *items = gimp_image_get_layers(image, &count);
  return compat_terminated(items, count);
}

static inline Handle *compat_channels(Handle image) {
  int count;
  gint32 *items = gimp_image_get_channels(image, &count);
  return compat_terminated(items, count);
}

static inline void compat_select_layer(Handle image, Handle layer) {
  gimp_image_set_active_layer(image, layer);
}

static inline int compat_get_colormap(Handle image, EwcvtColor *colors) {
  int count = 0;
  g_autofree guchar *map = gimp_image_get_colormap(image, &count);
  if (map)
    memcpy(colors, map, sizeof *colors * (size_t)count);
  return count;
}

static inline void compat_set_colormap(Handle image, const EwcvtColor *colors, int count) {
  gimp_image_set_colormap(image, colors->rgb, count);
}

static inline GStrv compat_palette_names(void) {
  int count = 0;
  GStrv names = gimp_palettes_get_list("", &count);
  names = g_renew(char *, names, count + 1);
  names[count] = NULL;
  return names;
}

static inline EwcvtColor *compat_palette_colors(const char *name, int *count) {
  g_autofree GimpRGB *entries = gimp_palette_get_colors(name, count);
  EwcvtColor *colors = g_new(EwcvtColor, *count);
  for (int k = 0; k < *count; k++)
    gimp_rgb_get_uchar(&entries[k], &colors[k].rgb[0], &colors[k].rgb[1], &colors[k].rgb[2]);
  return colors;
}

/* Returns the name that GIMP gave it. */
static inline char *compat_new_palette(const char *name, const EwcvtColor *colors, int count) {
  char *given = gimp_palette_new(name);
  for (int k = 0, entry; given && k < count; k++) {
    GimpRGB color = {.a = 1};
    gimp_rgb_set_uchar(&color, colors[k].rgb[0], colors[k].rgb[1], colors[k].rgb[2]);
    g_autofree char *number = g_strdup_printf("%d", k + 1);
    gimp_palette_add_entry(given, number, &color, &entry);
  }
  return given;
}

static inline gboolean compat_add_stroke(Handle path, const double *coordinates, size_t count) {
  return gimp_vectors_stroke_new_from_points(path, GIMP_VECTORS_STROKE_TYPE_BEZIER, (int)count,
                                             coordinates, TRUE) > 0;
}

static inline char *compat_paths_as_svg(Handle image) {
  return gimp_vectors_export_to_string(image, 0);
}

/* The drawable as the user sees it. `*scratch` is an image to delete afterwards, or NO_HANDLE. */
static inline Handle compat_with_filters(Handle drawable, Handle *scratch) {
  *scratch = NO_HANDLE;
  return drawable;
}

static inline Handle compat_load(GFile *file) {
  return gimp_file_load(GIMP_RUN_NONINTERACTIVE, g_file_peek_path(file), g_file_peek_path(file));
}

static inline gboolean compat_save(Handle image, Handle drawable, GFile *file) {
  return gimp_file_save(GIMP_RUN_NONINTERACTIVE, image, drawable, g_file_peek_path(file),
                        g_file_peek_path(file));
}

static inline const char *compat_last_error(void) {
  return gimp_get_pdb_error();
}

#else

typedef void *Handle;
#define NO_HANDLE NULL

#define INDEXED_KEEPS_PROFILE FALSE
#define EXPORT_KEEPS_PROFILE FALSE

static inline Handle *compat_layers(Handle image) {
  return (Handle *)gimp_image_get_layers(image);
}

static inline Handle *compat_channels(Handle image) {
  return (Handle *)gimp_image_get_channels(image);
}

static inline void compat_select_layer(Handle image, Handle layer) {
  gimp_image_set_selected_layers(image, (const GimpLayer *[]){layer, NULL});
}

static inline const Babl *compat_colormap_format(Handle image) {
  g_autoptr(GimpColorProfile) profile = gimp_image_get_effective_color_profile(image);
  return babl_format_with_space(
      "R'G'B' u8", gimp_color_profile_get_space(
                       profile, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, NULL));
}

static inline int compat_get_colormap(Handle image, EwcvtColor *colors) {
  int count = 0;
  g_autofree guint8 *map = gimp_palette_get_colormap(gimp_image_get_palette(image),
                                                     compat_colormap_format(image), &count, NULL);
  count = MIN(count, EWCVT_MAX_COLORS);
  if (map)
    memcpy(colors, map, sizeof *colors * (size_t)count);
  return count;
}

static inline void compat_set_colormap(Handle image, const EwcvtColor *colors, int count) {
  g_autofree guint8 *map = g_memdup2(colors, sizeof *colors * (size_t)count);
  gimp_palette_set_colormap(gimp_image_get_palette(image), compat_colormap_format(image), map,
                            sizeof *colors * (size_t)count);
}

static inline GStrv compat_palette_names(void) {
  g_autofree GimpPalette **palettes = gimp_palettes_get_list("");
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (int i = 0; palettes && palettes[i]; i++) {
    g_autofree char *name = gimp_resource_get_name(GIMP_RESOURCE(palettes[i]));
    g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}

static inline EwcvtColor *compat_palette_colors(const char *name, int *count) {
  return (EwcvtColor *)gimp_palette_get_colormap(gimp_palette_get_by_name(name),
                                                 babl_format("R'G'B' u8"), count, NULL);
}

static inline char *compat_new_palette(const char *name, const EwcvtColor *colors, int count) {
  GimpPalette *palette = gimp_palette_new(name);
  for (int k = 0, entry; palette && k < count; k++) {
    GeglColor *color = gegl_color_new(NULL);
    gegl_color_set_pixel(color, babl_format("R'G'B' u8"), colors[k].rgb);
    g_autofree char *number = g_strdup_printf("%d", k + 1);
    gimp_palette_add_entry(palette, number, color, &entry);
    g_object_unref(color);
  }
  return palette ? gimp_resource_get_name(GIMP_RESOURCE(palette)) : NULL;
}

static inline gboolean compat_add_stroke(Handle path, const double *coordinates, size_t count) {
  return gimp_path_stroke_new_from_points(path, GIMP_PATH_STROKE_TYPE_BEZIER, count, coordinates,
                                          TRUE) > 0;
}

static inline char *compat_paths_as_svg(Handle image) {
  return gimp_image_export_path_to_string(image, NULL);
}

static inline Handle compat_with_filters(Handle drawable, Handle *scratch) {
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters(drawable);
  *scratch = NO_HANDLE;
  if (!filters || !filters[0] || !gimp_item_is_layer(drawable))
    return drawable;
  *scratch = gimp_image_duplicate(gimp_item_get_image(drawable));
  g_autofree char *name = gimp_item_get_name(drawable);
  Handle copy = gimp_image_get_layer_by_name(*scratch, name);
  int x, y, new_x, new_y;
  gimp_drawable_get_offsets(drawable, &x, &y);
  for (Handle item = copy; item; item = gimp_item_get_parent(item)) {
    gimp_item_set_lock_content(item, FALSE);
    gimp_item_set_lock_position(item, FALSE);
  }
  if (gimp_item_is_group(copy))
    copy = gimp_group_layer_merge(copy);
  else
    gimp_drawable_merge_filters(copy);
  gimp_drawable_get_offsets(copy, &new_x, &new_y); /* a filter may have grown it */
  gimp_layer_resize(copy, gimp_drawable_get_width(drawable), gimp_drawable_get_height(drawable),
                    new_x - x, new_y - y);
  return copy;
}

static inline Handle compat_load(GFile *file) {
  Handle image = gimp_file_load(GIMP_RUN_NONINTERACTIVE, file);
  if (image)
    gimp_image_policy_rotate(image, FALSE);
  return image;
}

static inline gboolean compat_save(Handle image, Handle drawable, GFile *file) {
  (void)drawable;
  return gimp_file_save(GIMP_RUN_NONINTERACTIVE, image, file, NULL);
}

static inline const char *compat_last_error(void) {
  return gimp_pdb_get_last_error(gimp_get_pdb());
}

#endif
#endif

/* Times the core without GIMP, from 8-bit sRGB pixels in memory to a plane of labels. With
 * EWCVT_SERIAL set, only the time outside parallel loops counts. */
#include "ui/model/error.h"
#include "ui/model/job.h"
#include "ui/model/threads.h"
#include "ui/model/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_RUNS = 5, MAX_RUNS = 201, MICROSECONDS_WANTED = 200000 };

static long header_number(const char **cursor) {
  while (g_ascii_isspace(**cursor) || **cursor == '#')
    *cursor += **cursor == '#' ? strcspn(*cursor, "\n") : 1;
  char *end;
  long number = strtol(*cursor, &end, 10);
  *cursor = end;
  return number;
}

static gboolean parse_ppm(const char *file, gsize size, EwcvtImage *image, GError **error) {
  const char *cursor = file + (g_str_has_prefix(file, "P6") ? 2 : size);
  long width = header_number(&cursor), height = header_number(&cursor);
  if (header_number(&cursor) != 255 || width < 1 || height < 1 || !*cursor++ ||
      (file + size - cursor) / 3 / width < height)
    return fail(error, PROBLEM_ARGUMENT, "The input is not a whole binary PPM (P6) of 8 bits.");
  *image = (EwcvtImage){(int)MIN(width, G_MAXINT), (int)MIN(height, G_MAXINT),
                        .rgb = (const guint8 *)cursor};
  return TRUE;
}

typedef struct {
  const EwcvtMap *map;
  guint8 *values, *pixels;
  size_t size; /* of a label: big-endian, as Netpbm has it */
} Plane;

static void paint_rows(void *data, int begin, int end) {
  const Plane *plane = data;
  for (int y = begin; y < end; y++)
    ewcvt_paint_row(plane->map, y, plane->values, plane->values, plane->size,
                    plane->pixels + (size_t)y * plane->map->width * plane->size);
}

static Plane paint_labels(const EwcvtHost *host, const EwcvtResult *result) {
  size_t size = result->label_count <= 256 ? 1 : result->label_count <= 65536 ? 2 : 3;
  Plane plane = {&result->map, g_malloc_n(result->label_count, size),
                 g_malloc_n((size_t)result->map.width * result->map.height, size), size};
  for (size_t i = 0; i < result->label_count * size; i++)
    plane.values[i] = (guint8)(i / size >> 8 * (size - 1 - i % size));
  host_split(host, result->map.height, paint_rows, &plane);
  g_clear_pointer(&plane.values, g_free);
  return plane;
}

/* More labels than a PGM holds become the RGB values of a PPM. */
static gboolean save_labels(const char *path, const EwcvtImage *image, const Plane *plane,
                            GError **error) {
  g_autoptr(GString) file = g_string_new(NULL);
  g_string_printf(file, "P%d\n%d %d\n%d\n", plane->size == 3 ? 6 : 5, image->width, image->height,
                  plane->size == 2 ? 65535 : 255);
  g_string_append_len(file, (const char *)plane->pixels,
                      (gssize)((size_t)image->width * image->height * plane->size));
  return g_file_set_contents_full(path, file->str, (gssize)file->len, G_FILE_SET_CONTENTS_NONE,
                                  0666, error);
}

static int compare_times(const void *a, const void *b) {
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static struct {
  void (*parallel_for)(void *context, int count, EwcvtTask task, void *data);
  gint64 time;
} unclocked;

static void run_off_the_clock(void *context, int count, EwcvtTask task, void *data) {
  unclocked.time -= g_get_monotonic_time();
  unclocked.parallel_for(context, count, task, data);
  unclocked.time += g_get_monotonic_time();
}

static gboolean measure(const EwcvtHost *host, const Picture *picture, const Settings *settings,
                        const char *output, GError **error) {
  gint64 times[MAX_RUNS], total = 0;
  for (size_t runs = 1;; runs++) {
    g_auto(Outcome) outcome = {0};
    gint64 start = g_get_monotonic_time() - unclocked.time;
    if (!job_run(host, picture, settings, &outcome, error))
      return FALSE;
    Plane plane = paint_labels(host, &outcome.regions);
    total += times[runs - 1] = g_get_monotonic_time() - unclocked.time - start;
    G_GNUC_UNUSED g_autofree guint8 *owner = plane.pixels;
    if (runs < MAX_RUNS && (runs < MIN_RUNS || total + unclocked.time < MICROSECONDS_WANTED))
      continue;
    qsort(times, runs, sizeof *times, compare_times);
    gint64 median = times[runs / 2];
    printf("ms=%.3f\n", (double)median / 1000);
    return !output || save_labels(output, &picture->image, &plane, error);
  }
}

static gboolean run(Tool tool, char **arguments, GError **error) {
  Settings settings = settings_defaults(tool);
  g_autofree char *file = NULL;
  gsize size;
  Picture picture = {0};
  if (!option_parse(option_count(tool), arguments[0], &settings, error) ||
      !settings_parse(&settings, arguments[1], FALSE, error) ||
      !g_file_get_contents(arguments[2], &file, &size, error) ||
      !parse_ppm(file, size, &picture.image, error))
    return FALSE;
  EwcvtHost *host = host_new(0);
  unclocked.parallel_for = host->parallel_for;
  if (g_getenv("EWCVT_SERIAL"))
    host->parallel_for = run_off_the_clock;
  gboolean done = measure(host, &picture, &settings, arguments[3], error);
  host_free(host);
  return done;
}

int main(int argc, char **argv) {
  if ((argc == 5 || argc == 6) && tool_find(argv[1]) < TOOL_COUNT) {
    g_autoptr(GError) error = NULL;
    if (run(tool_find(argv[1]), argv + 2, &error))
      return 0;
    g_printerr("ewcvt-bench: %s\n", error->message);
    return 1;
  }
  g_printerr(
      "usage: ewcvt-bench posterize|superpixels|segment N \"OPTIONS\" in.ppm [labels.pgm]\n");
  return 2;
}

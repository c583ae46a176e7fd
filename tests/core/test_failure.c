/* The linker sends the core's malloc and free through here. */
#include "harness.h"

#include <malloc.h>
#include <math.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_malloc(size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void __wrap_free(void *memory);

static struct {
  bool watching;
  long calls, failing_call;
  size_t held, peak;
} heap;

void *__wrap_malloc(size_t size) {
  if (heap.watching && ++heap.calls == heap.failing_call)
    return NULL;
  void *memory = __real_malloc(size);
  heap.held += heap.watching ? malloc_usable_size(memory) : 0;
  heap.peak = heap.held > heap.peak ? heap.held : heap.peak;
  return memory;
}

void __wrap_free(void *memory) {
  heap.held -= heap.watching ? malloc_usable_size(memory) : 0;
  __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static EwcvtStatus run_geometry(const EwcvtHost *host, const EwcvtImage *image, uint8_t *plane) {
  EwcvtPosterize settings = ewcvt_posterize_defaults();
  settings.min_width = 4;
  settings.focus = image->rgb;
  settings.inks = &(EwcvtColor){{1, 2, 3}};
  settings.ink_count = 1;
  EwcvtResult result = {0};
  EwcvtPaths paths = {0};
  EwcvtSpot *spots = NULL;
  EwcvtStatus status = ewcvt_posterize(host, image, &settings, &result);
  status = status ? status : ewcvt_draw_lines(host, &result, 3, true, plane);
  status = status ? status : ewcvt_antialias(host, &result, plane);
  status = status ? status : ewcvt_trace_paths(host, &result, &paths);
  status = status ? status : ewcvt_find_spots(host, &result, &spots);
  ewcvt_result_free(&result);
  ewcvt_paths_free(&paths);
  ewcvt_spots_free(spots);
  return status;
}

/* RECIPE_COUNT stands for the geometry. Checks that nothing is left allocated. */
static EwcvtStatus run_watched(Recipe recipe, const EwcvtHost *host, const EwcvtImage *image,
                               uint8_t *plane, long failing_call) {
  EwcvtResult result = {0};
  heap.calls = 0;
  heap.held = heap.peak = 0;
  heap.failing_call = failing_call;
  heap.watching = true;
  EwcvtStatus status = recipe < RECIPE_COUNT ? run_recipe(recipe, host, image, &result)
                                             : run_geometry(host, image, plane);
  if (status == EWCVT_OK)
    ewcvt_result_free(&result);
  heap.watching = false;
  CHECK(heap.held == 0);
  return status;
}

TEST(each_failed_allocation_gives_a_status_and_no_leak) {
  /* The large picture is the smallest that is reduced and enlarged again. */
  for (int large = 0; large < 2; large++) {
    EwcvtImage image = make_photo(large ? 1560 : 50, large ? 1560 : 40, 20);
    uint8_t *plane = test_alloc((size_t)image.width * image.height, 3),
            *mask = test_alloc((size_t)image.width, (size_t)image.height);
    for (int i = 0; i < image.width * image.height; i++)
      mask[i] = (uint8_t)(large ? i % image.width < 40 : i % 7 != 0);
    image.mask = mask;
    for (Recipe recipe = 0; recipe <= (large ? POSTERIZE : RECIPE_COUNT); recipe++) {
      CHECK(run_watched(recipe, NULL, &image, plane, 0) == EWCVT_OK);
      const long calls = heap.calls;
      CHECK(calls > 10);
      for (long call = 1; call <= calls; call++)
        CHECK(run_watched(recipe, NULL, &image, plane, call) == EWCVT_NO_MEMORY);
    }
  }
}

typedef struct {
  int polls, limit;
  double progress;
} Watcher;

static bool cancel_after_limit(void *context) {
  Watcher *watcher = context;
  return ++watcher->polls == watcher->limit;
}

static void note_progress(void *context, double fraction) {
  CHECK(fraction >= 0 && fraction <= 1);
  ((Watcher *)context)->progress = fraction;
}

TEST(a_cancel_at_any_point_aborts_with_no_leak) {
  EwcvtImage image = make_photo(50, 40, 20);
  uint8_t *plane = test_alloc((size_t)50 * 40, 3);
  for (Recipe recipe = 0; recipe <= RECIPE_COUNT; recipe++) {
    Watcher watcher = {0};
    EwcvtHost host = {
        .progress = note_progress, .cancelled = cancel_after_limit, .context = &watcher};
    CHECK(run_watched(recipe, &host, &image, plane, 0) == EWCVT_OK);
    CHECK(watcher.progress == 1 && watcher.polls > 5);
    for (int limit = watcher.polls; limit > 0; limit--) {
      watcher = (Watcher){.limit = limit};
      CHECK(run_watched(recipe, &host, &image, plane, 0) == EWCVT_ABORTED);
    }
  }
}

TEST(memory_peaks_below_12_bytes_a_pixel_with_the_input) {
  EwcvtImage image = make_photo(4000, 3000, 10);
  static const Recipe RECIPES[] = {POSTERIZE, SUPERPIXELS, SEGMENT_B};
  for (int i = 0; i < COUNT(RECIPES); i++) {
    CHECK(run_watched(RECIPES[i], NULL, &image, NULL, 0) == EWCVT_OK);
    CHECK(3 + (double)heap.peak / 12e6 <= 12);
  }
}

TEST(bad_arguments_are_refused) {
  const uint8_t pixel[3] = {0};
  EwcvtResult result;
  for (Recipe recipe = 0; recipe < RECIPE_COUNT; recipe++) {
    CHECK(run_recipe(recipe, NULL, &(EwcvtImage){0, 1, pixel, NULL, NULL}, &result) ==
          EWCVT_BAD_ARGUMENT);
    CHECK(run_recipe(recipe, NULL, &(EwcvtImage){1, 1, pixel, pixel, NULL}, &result) ==
          EWCVT_EMPTY);
    CHECK(run_recipe(recipe, NULL, &(EwcvtImage){40000, 40000, pixel, NULL, NULL}, &result) ==
          EWCVT_TOO_LARGE);
  }
  const EwcvtImage image = {1, 1, pixel, NULL, NULL};
  CHECK(ewcvt_posterize(NULL, &image, &(EwcvtPosterize){.colors = 257}, &result) ==
        EWCVT_BAD_ARGUMENT);
  CHECK(ewcvt_posterize(NULL, &image, &(EwcvtPosterize){.colors = 2, .smoothness = NAN}, &result) ==
        EWCVT_BAD_ARGUMENT);
  CHECK(ewcvt_superpixels(NULL, &image, &(EwcvtSuperpixels){.radius = 1}, &result) ==
        EWCVT_BAD_ARGUMENT);
  CHECK(ewcvt_segment(NULL, &image, &(EwcvtSegment){.clusters = 2}, &result) == EWCVT_BAD_ARGUMENT);
}

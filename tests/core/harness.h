/* What the core's tests share. They need only libc and threads, so they also run on other CPUs. */
#ifndef EWCVT_HARNESS_H
#define EWCVT_HARNESS_H

#include "core/ewcvt.h"

#include <stdlib.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

void test_register(const char *name, void (*run)(void));
#define TEST(name)                                                                                 \
  static void name(void);                                                                          \
  __attribute__((constructor)) static void register_##name(void) {                                 \
    test_register(#name, name);                                                                    \
  }                                                                                                \
  static void name(void)

/* Ends the test. */
_Noreturn void test_fail(const char *file, int line, const char *condition);
#define CHECK(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, #condition))

/* Set by --fingerprints, which runs only the test that prints them. */
extern bool print_fingerprints;

/* Seeded anew for each test. From `low` to `high`, both included. */
int random_between(int low, int high);

/* Zeroed memory that is freed when the test ends. */
void *test_alloc(size_t count, size_t size);

EwcvtHost test_host(int threads, EwcvtIsa isa);

/* Ramps, discs of colour and `noise`. */
EwcvtImage make_photo(int width, int height, int noise);
/* Blobs, holes and scattered pixels; at least one takes part. */
const uint8_t *make_mask(int width, int height);

/* A label for each pixel. Checks the map's form, and the result's areas. */
uint32_t *labels_of(const EwcvtResult *result);
uint64_t fingerprint(const EwcvtResult *result);

typedef enum {
  POSTERIZE,
  SUPERPIXELS,
  PUBLISHED,
  MOSAIC,
  SEGMENT_A,
  SEGMENT_B,
  RECIPE_COUNT
} Recipe;
/* One of the entry points, with typical settings. */
EwcvtStatus run_recipe(Recipe recipe, const EwcvtHost *host, const EwcvtImage *image,
                       EwcvtResult *result);

#endif

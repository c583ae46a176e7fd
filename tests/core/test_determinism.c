#include "harness.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t run(Recipe recipe, int threads, EwcvtIsa isa, const EwcvtImage *image) {
  EwcvtHost host = test_host(threads, isa);
  EwcvtResult result;
  CHECK(run_recipe(recipe, &host, image, &result) == EWCVT_OK);
  uint64_t print = fingerprint(&result);
  ewcvt_result_free(&result);
  return print;
}

/* The printed fingerprints are compared between compilers and CPUs by `make ports`. */
TEST(every_tier_and_thread_count_gives_the_same_labels) {
  static const int SIZES[][2] = {{331, 257}, {190, 300}, {1901, 1403}, {2003, 1307}};
  for (int i = 0; i < COUNT(SIZES); i++) {
    EwcvtImage image = make_photo(SIZES[i][0], SIZES[i][1], 20);
    image.mask = i % 2 ? make_mask(image.width, image.height) : NULL;
    for (Recipe recipe = 0; recipe < (i < 2 ? RECIPE_COUNT : PUBLISHED); recipe++) {
      uint64_t expected = run(recipe, 1, EWCVT_ISA_BASELINE, &image);
      if (print_fingerprints)
        printf("fingerprint %d %d %016" PRIx64 "\n", i, recipe, expected);
      CHECK(run(recipe, 2, EWCVT_ISA_AVX2, &image) == expected);
      CHECK(run(recipe, 7, EWCVT_ISA_AVX512, &image) == expected);
    }
  }
}

TEST(hidden_colors_have_no_effect) {
  for (int large = 0; large < 2; large++) {
    EwcvtImage image = make_photo(large ? 1800 : 150, large ? 1500 : 120, 20), other = image;
    const size_t size = (size_t)image.width * image.height;
    uint8_t *rgb = test_alloc(size, 3);
    image.mask = other.mask = make_mask(image.width, image.height);
    for (size_t i = 0; i < 3 * size; i++)
      rgb[i] = image.mask[i / 3] ? image.rgb[i] : i % 3 == 1 ? 255 : 0;
    other.rgb = rgb;
    for (Recipe recipe = 0; recipe < (large ? PUBLISHED : RECIPE_COUNT); recipe++)
      CHECK(run(recipe, 2, EWCVT_ISA_BEST, &image) == run(recipe, 2, EWCVT_ISA_BEST, &other));
  }
}

#include "core/distance.h"
#include "harness.h"

static void compare_with_all_marks(EwJob *job, void *data) {
  const int trial = *(const int *)data, width = random_between(1, 90),
            height = random_between(1, 40);
  uint8_t *marks = test_alloc((size_t)width, (size_t)height);
  for (int i = random_between(1, trial % 2 ? 4 : width * height); i > 0; i--)
    marks[random_between(0, width * height - 1)] = 1;
  const EwPixel *nearest = ew_nearest_marked(job, marks, width, height);
  for (int i = 0; i < width * height; i++) {
    const EwPixel pixel = {i % width, i / width};
    int64_t least = INT64_MAX;
    for (int other = 0; other < width * height; other++)
      if (marks[other])
        least = EW_MIN(least, ew_pixel_distance(pixel, (EwPixel){other % width, other / width}));
    CHECK(ew_pixel_distance(pixel, nearest[i]) == least);
    CHECK(marks[ew_pixel_index(nearest[i], width)]);
  }
}

TEST(the_nearest_marked_pixel_is_found_on_threads) {
  const EwcvtHost host = test_host(3, EWCVT_ISA_BEST);
  for (int trial = 0; trial < 30; trial++)
    CHECK(ew_run(&host, compare_with_all_marks, &trial) == EWCVT_OK);
}

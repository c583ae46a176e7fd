/* Small pictures and any settings, through every entry point of the core. */
#include "core/ewcvt.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { HEADER = 16, MAX_SIDE = 40 };

static void require(bool condition) {
  if (!condition)
    abort();
}

static EwcvtStatus run_tool(const EwcvtHost *host, const EwcvtImage *image, const uint8_t *h,
                            const uint8_t *marks, EwcvtResult *result) {
  static const EwcvtColor INKS[] = {{{0, 0, 0}}, {{255, 0, 9}}, {{0, 0, 1}}};
  if (h[2] % 3 == 0)
    return ewcvt_posterize(host, image,
                           &(EwcvtPosterize){h[4] + 1, h[5] / 2.5, h[6] / 2.5, h[7] - 1,
                                             h[8] % 4 ? 0 : h[8] / 8, h[9], INKS, h[10] % 4,
                                             h[10] / 4 % 2, h[11] % 2 ? marks : NULL},
                           result);
  if (h[2] % 3 == 1)
    return ewcvt_superpixels(host, image,
                             &(EwcvtSuperpixels){h[4] * (1 + h[5] % 9), (EwcvtCellMethod)(h[6] % 2),
                                                 h[7] / 2.5, h[8] / 2.5, h[9] * h[9] * 15.0,
                                                 h[10] % 6, 0, 0},
                             result);
  return ewcvt_segment(
      host, image,
      &(EwcvtSegment){h[4] + 1, h[5] ? (h[5] - 1) * (h[5] > 250 ? 4e3 : 1e-3) : EWCVT_AUTO,
                      h[6] % 50, (EwcvtShape)(h[7] % 2), (EwcvtAlgorithm)(h[8] % 5),
                      (EwcvtScan)(h[9] % 3), (EwcvtStart)(h[10] % 4), (EwcvtFeature)(h[11] % 4),
                      h[12] % 4 - 1, 30, h[13], h[7] > 127, marks},
      result);
}

static void check_geometry(const EwcvtHost *host, const EwcvtResult *result, const uint8_t *h,
                           uint8_t *plane) {
  EwcvtPaths paths;
  EwcvtSpot *spots;
  EwcvtResult mosaic;
  require(ewcvt_draw_lines(host, result, 1 + h[14] / 16.0, h[14] % 2, plane) == EWCVT_OK);
  require(ewcvt_antialias(host, result, plane) == EWCVT_OK);
  require(ewcvt_trace_paths(host, result, &paths) == EWCVT_OK);
  for (size_t i = 0; i < paths.count; i++)
    require(paths.loops[i].count >= 6 && paths.loops[i].count % 3 == 0);
  require(ewcvt_find_spots(host, result, &spots) == EWCVT_OK);
  require(spots[result->regions].label == EWCVT_NONE && spots[result->regions - 1].radius > 0);
  require(ewcvt_mosaic(host, NULL, result, &(EwcvtSuperpixels){.colors = 2 + h[15] % 30},
                       &mosaic) == EWCVT_OK);
  ewcvt_paths_free(&paths);
  ewcvt_spots_free(spots);
  ewcvt_result_free(&mosaic);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size <= HEADER)
    return 0;
  const int width = 1 + data[0] % MAX_SIDE, height = 1 + data[1] % MAX_SIDE;
  const size_t pixels = (size_t)width * height;
  /* Apart, so that reading past any of them is caught. */
  uint8_t *rgb = calloc(3, pixels), *mask = malloc(pixels), *plane = malloc(3 * pixels);
  for (size_t i = 0; i < 3 * pixels; i++)
    rgb[i] = data[HEADER + i % (size - HEADER)];
  size_t present = 0;
  for (size_t i = 0; i < pixels; i++) {
    mask[i] = rgb[3 * i] < data[3] ? 0 : rgb[3 * i + 1] | 1;
    present += mask[i] != 0;
  }
  const EwcvtHost host = {.isa = (EwcvtIsa)(data[15] % 4)};
  EwcvtResult result;
  EwcvtStatus status = run_tool(
      &host, &(EwcvtImage){width, height, rgb, data[3] ? mask : NULL, NULL}, data, rgb, &result);
  require(status == EWCVT_OK || status == EWCVT_BAD_ARGUMENT ||
          (status == EWCVT_EMPTY && !present));
  if (status == EWCVT_OK) {
    for (uint32_t k = 0; k < result.label_count; k++)
      present -= result.areas[k];
    require(present == 0);
    check_geometry(&host, &result, data, plane);
    ewcvt_result_free(&result);
  }
  free(rgb);
  free(mask);
  free(plane);
  return 0;
}

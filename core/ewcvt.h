/* Edge-weighted centroidal Voronoi tessellations of pictures.
 *
 * Every call is reentrant and prints nothing. The same picture and settings give the same result
 * on every CPU and with any number of threads. A call that fails leaves nothing to free. */
#ifndef EWCVT_H
#define EWCVT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EWCVT_MAX_PIXELS 1000000000
#define EWCVT_MAX_SIDE 524288
#define EWCVT_MAX_COLORS 256
#define EWCVT_MAX_CELLS 1000000
#define EWCVT_MAX_CELL_RADIUS 20
#define EWCVT_MAX_WINDOW 2001
#define EWCVT_MAX_LAMBDA 1e6
#define EWCVT_MAX_LINE_WIDTH 200
#define EWCVT_MAX_WIDTH 200 /* of the narrowest shape, and of a trap */

/* The label of pixels that take no part. */
#define EWCVT_NONE UINT32_MAX
/* Asks for a setting to be chosen from the picture. */
#define EWCVT_AUTO (-1)

typedef enum {
  EWCVT_OK,
  EWCVT_ABORTED,
  EWCVT_NO_MEMORY,
  EWCVT_BAD_ARGUMENT,
  EWCVT_TOO_LARGE,
  EWCVT_EMPTY, /* the mask leaves no pixel */
} EwcvtStatus;

/* Host */

typedef enum { EWCVT_ISA_BEST, EWCVT_ISA_BASELINE, EWCVT_ISA_AVX2, EWCVT_ISA_AVX512 } EwcvtIsa;

typedef void (*EwcvtTask)(void *data, int index);

/* What the caller lends to the core. A zeroed host runs serially on the best kernels. */
typedef struct {
  /* Calls task(data, i) for each i below count, and returns when all are done. Tasks never wait
   * for one another, so running them in turn is allowed. count is at most `threads`. */
  void (*parallel_for)(void *context, int count, EwcvtTask task, void *data);
  /* These two are called on the calling thread only. */
  void (*progress)(void *context, double fraction);
  bool (*cancelled)(void *context);
  void *context;
  int threads;
  EwcvtIsa isa; /* the highest kernel tier to use */
} EwcvtHost;

/* The tier that runs on this CPU when `limit` is asked for. */
EwcvtIsa ewcvt_isa(EwcvtIsa limit);

/* Advice for a fresh picture-sized block: faulting it in page by page costs as much as filling it.
 */
void ewcvt_prefer_huge_pages(void *memory, size_t size);

/* Input */

typedef struct {
  uint8_t rgb[3]; /* encoded as the picture's pixels are */
} EwcvtColor;

/* An RGB colour space. */
typedef struct {
  float linear[3][256]; /* rising: each channel's code to linear light */
  float to_srgb[3][3];  /* linear light to linear sRGB, unclipped */
} EwcvtSpace;

/* sRGB's curve, from a code (0 to 255) to linear light. */
double ewcvt_srgb_decode(double code);

typedef struct {
  int width, height;
  const uint8_t *rgb;      /* 3 bytes a pixel, rows not padded */
  const uint8_t *mask;     /* 1 byte a pixel, 0 where it takes no part; NULL for all */
  const EwcvtSpace *space; /* NULL for sRGB */
} EwcvtImage;

/* Output */

/* Pixels from column x up to the next run's x. */
typedef struct {
  int32_t x;
  uint32_t label;
} EwcvtRun;

/* A label for every pixel. Row y starts at runs[rows[y]], with x = 0, and closes with a run at
 * x = width. Adjacent runs differ in label. */
typedef struct {
  int width, height;
  size_t *rows; /* height + 1 entries */
  EwcvtRun *runs;
} EwcvtMap;

/* The two terms of the paper's eq. (16). */
typedef struct {
  double clustering, edge;
} EwcvtEnergy;

typedef struct {
  EwcvtMap map;
  uint32_t label_count;
  EwcvtColor *colors; /* by label */
  uint32_t *areas;    /* by label, in pixels */
  size_t regions;     /* 4-connected */

  /* Segment only. */
  double lambda;
  int iterations;
  EwcvtEnergy *energies; /* the initial state, then one after each iteration */
} EwcvtResult;

void ewcvt_result_free(EwcvtResult *result);

/* Writes row y as `size`-byte pixels: values[label], or `none` where there is no label. */
void ewcvt_paint_row(const EwcvtMap *map, int y, const void *values, const void *none, size_t size,
                     void *pixels);

/* Posterize: flat colours with clean shapes. Labels run from dark to light. */

typedef struct {
  int colors;        /* 2 to EWCVT_MAX_COLORS */
  double smoothness; /* 0 to 100, relative to the picture's size; 0 is plain CVT */
  double detail;     /* 0 to 100: emphasis on lightness and local contrast */
  int min_area;      /* pixels, or EWCVT_AUTO */
  int min_width;     /* pixels, up to EWCVT_MAX_WIDTH */
  int seed;

  /* Distinct colours that the palette must have, used or not. With `only_inks` it has no others,
   * and labels are in this order. */
  const EwcvtColor *inks;
  int ink_count;
  bool only_inks;
  const uint8_t *focus; /* a byte a pixel: 255 for more colours and finer shapes; may be NULL */
} EwcvtPosterize;

EwcvtPosterize ewcvt_posterize_defaults(void);
EwcvtStatus ewcvt_posterize(const EwcvtHost *host, const EwcvtImage *image,
                            const EwcvtPosterize *settings, EwcvtResult *result);

/* Superpixels: exactly `count` cells, each one 4-connected piece. There are fewer if there are
 * fewer pixels, and one for each piece of a mask that has more pieces. */

typedef enum { EWCVT_CELLS_FAST, EWCVT_CELLS_PUBLISHED } EwcvtCellMethod;

typedef struct {
  int count; /* 1 to EWCVT_MAX_CELLS */
  EwcvtCellMethod method;
  double smoothness, regularity; /* the fast method's: 0 to 100 */
  double lambda;                 /* the published method's, in squared Lab units */
  int radius;                    /* of its disk: 1 to EWCVT_MAX_CELL_RADIUS */
  int colors; /* of the mosaic: 2 to EWCVT_MAX_COLORS; ewcvt_superpixels() does not read it */
  int seed;
} EwcvtSuperpixels;

EwcvtSuperpixels ewcvt_superpixels_defaults(void);
/* Labels are the cells, roughly row by row; colours are their mean codes. */
EwcvtStatus ewcvt_superpixels(const EwcvtHost *host, const EwcvtImage *image,
                              const EwcvtSuperpixels *settings, EwcvtResult *result);
/* Paints the cells with a fitted palette. Labels of the `mosaic` run from dark to light. */
EwcvtStatus ewcvt_mosaic(const EwcvtHost *host, const EwcvtSpace *space, const EwcvtResult *cells,
                         const EwcvtSuperpixels *settings, EwcvtResult *mosaic);

/* Segment: the model of Wang, Ju and Wang (2009), on channels scaled to 0..1. */

typedef enum {
  EWCVT_EWCVT_B,
  EWCVT_EWCVT_A,
  EWCVT_CVT_A,
  EWCVT_CVT_B,
  EWCVT_CVT_HYBRID,
} EwcvtAlgorithm;
typedef enum { EWCVT_SQUARE, EWCVT_DISK } EwcvtShape;
typedef enum { EWCVT_SCAN_ALL, EWCVT_SCAN_EDGES, EWCVT_SCAN_HYBRID } EwcvtScan;
typedef enum {
  EWCVT_START_CVT,
  EWCVT_START_CIRCLE,
  EWCVT_START_RANDOM,
  EWCVT_START_SELECTION,
} EwcvtStart;
typedef enum {
  EWCVT_FEATURE_COLOR,
  EWCVT_FEATURE_LAB,
  EWCVT_FEATURE_INTENSITY,
  EWCVT_FEATURE_ORIENTATION,
} EwcvtFeature;

typedef struct {
  int clusters;  /* 2 to EWCVT_MAX_COLORS */
  double lambda; /* or EWCVT_AUTO */
  int window;    /* omega: the square's side, where an even one acts as the next odd; or a radius */
  EwcvtShape shape;
  EwcvtAlgorithm algorithm;
  EwcvtScan scan;
  EwcvtStart start;
  EwcvtFeature feature;
  double tolerance; /* percent, or EWCVT_AUTO */
  int max_iterations;
  int seed;
  bool gray;                /* the picture's three channels are one, which counts once */
  const uint8_t *selection; /* for EWCVT_START_SELECTION: a byte a pixel, 128 or more inside */
} EwcvtSegment;

EwcvtSegment ewcvt_segment_defaults(void);
/* Labels run from dark to light; colours are the clusters' mean codes, made distinct, or for
 * orientations a hue each. */
EwcvtStatus ewcvt_segment(const EwcvtHost *host, const EwcvtImage *image,
                          const EwcvtSegment *settings, EwcvtResult *result);

/* Geometry of a result */

/* Draws lines `line_width` pixels wide along the edges between regions. `coverage` has a byte for
 * each pixel of the map: 0 or 255, and values between with `antialias`. */
EwcvtStatus ewcvt_draw_lines(const EwcvtHost *host, const EwcvtResult *result, double line_width,
                             bool antialias, uint8_t *coverage);

/* Paints the result with blended edges into `rgb`, 3 bytes for each pixel of the map. */
EwcvtStatus ewcvt_antialias(const EwcvtHost *host, const EwcvtResult *result, uint8_t *rgb);

enum { EWCVT_INK_NONE, EWCVT_INK_BENEATH, EWCVT_INK_SHOWN };
#define EWCVT_EVERYWHERE (-1)

/* Writes a byte for each pixel of row y: whether the ink of `label` is there. It spreads by `trap`
 * pixels, or EWCVT_EVERYWHERE, beneath the labels for which `covers` is true. */
void ewcvt_separate_row(const EwcvtMap *map, int y, uint32_t label, const bool *covers, int trap,
                        uint8_t *ink);

/* The centre and radius of the largest circle in a region. */
typedef struct {
  int x, y;
  float radius;
  uint32_t label;
} EwcvtSpot;

/* A spot for each region, then one with no label. */
EwcvtStatus ewcvt_find_spots(const EwcvtHost *host, const EwcvtResult *result, EwcvtSpot **spots);
void ewcvt_spots_free(EwcvtSpot *spots);

/* In pixels from the map's top left corner. */
typedef struct {
  double x, y;
} EwcvtPoint;

/* A closed curve with `label` on its right: an anchor and two handles for each cubic segment. */
typedef struct {
  uint32_t label;
  size_t count;
  EwcvtPoint *points;
} EwcvtLoop;

typedef struct {
  size_t count;
  EwcvtLoop *loops;
  EwcvtPoint *points; /* of all loops */
} EwcvtPaths;

/* Smooth curves within a pixel of the regions' edges. Neighbours share the same curve. */
EwcvtStatus ewcvt_trace_paths(const EwcvtHost *host, const EwcvtResult *result, EwcvtPaths *paths);
void ewcvt_paths_free(EwcvtPaths *paths);

#endif

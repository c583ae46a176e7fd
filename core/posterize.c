/* Posterize: fit a palette, find shapes on a working level of about 1.3 MP, and enlarge them. */
#include "absorb.h"
#include "enhance.h"
#include "enlarge.h"
#include "focus.h"
#include "palette.h"
#include "plan.h"
#include "result.h"
#include "revive.h"
#include "rims.h"
#include "width.h"

#include <math.h>

typedef struct {
  const EwcvtImage *image;
  const EwcvtPosterize *settings;
  EwcvtResult *out;

  EwDistinct distinct;
  bool flat;
  EwPlan plan;
  EwMetric *metric;
  EwLevel level;
  uint8_t *focus;              /* of the level's size */
  EwSample original, enhanced; /* the same pixels, before and after the filters */
  uint64_t random;

  int count, fixed; /* colours in all, and how many of the first are given, not fitted */
  EwcvtColor given[EWCVT_MAX_COLORS];
  EwGenerators palette;
  float error; /* its mean squared error */
  EwSweep sweep;
} Poster;

static void check_settings(EwJob *job, const EwcvtPosterize *settings) {
  if (!settings || settings->colors < 2 || settings->colors > EWCVT_MAX_COLORS ||
      !(settings->smoothness >= 0 && settings->smoothness <= 100) ||
      !(settings->detail >= 0 && settings->detail <= 100) || settings->min_area < EWCVT_AUTO ||
      settings->min_width < 0 || settings->min_width > EWCVT_MAX_WIDTH ||
      settings->ink_count < (int)settings->only_inks || (settings->ink_count && !settings->inks) ||
      settings->ink_count > (settings->only_inks ? EWCVT_MAX_COLORS : settings->colors))
    ew_fail(job, EWCVT_BAD_ARGUMENT);
}

/* The user's inks are given, and so are the picture's own colours if there is room for all. */
static void choose_given_colors(Poster *poster) {
  const EwcvtPosterize *settings = poster->settings;
  const EwDistinct *distinct = &poster->distinct;
  poster->count = settings->only_inks ? settings->ink_count : settings->colors;
  for (; poster->fixed < settings->ink_count; poster->fixed++)
    poster->given[poster->fixed] = settings->inks[poster->fixed];
  ew_find_distinct(poster->image, poster->count, &poster->distinct);
  int count = poster->fixed;
  for (int k = 0; k < distinct->count; k++) {
    if (ew_has_color(poster->given, poster->fixed, distinct->colors[k]))
      continue;
    if (count == poster->count)
      return;
    poster->given[count++] = distinct->colors[k];
  }
  poster->flat = true;
  poster->count = poster->fixed = count;
}

static float white(const Poster *poster) {
  return 100 * poster->metric->scale[0];
}

static void prepare_level(EwJob *job, Poster *poster) {
  const EwPlan *plan = &poster->plan;
  EwLevel *level = &poster->level;
  poster->metric = ew_metric_lab(job, poster->image->space, plan->lightness, 1);
  *level = ew_level_load(job, poster->image, poster->metric, plan->factor);
  int sample_size = (int)EW_CLAMP(ew_level_size(level) / 16, 8192, 32768) + 64 * poster->count;
  poster->original =
      ew_sample_draw(job, level, sample_size, &poster->distinct, poster->image, &poster->random);
  ew_progress(job, 0.2);
  if (poster->settings->focus)
    poster->focus = ew_focus_reduce(job, poster->settings->focus, poster->image, level);
  if (plan->contrast > 0)
    ew_enhance_contrast(job, level, plan->extent, plan->contrast, white(poster));
  if (plan->flow_passes > 0)
    ew_enhance_flow(job, level, plan->flow_passes, poster->focus);
  poster->enhanced = ew_sample_reread(job, &poster->original, level);
  ew_sample_favor_rare(job, &poster->enhanced, plan->rarity, white(poster));
  if (poster->focus)
    ew_focus_apply(job, poster->focus, level, &poster->enhanced);
  ew_progress(job, 0.35);
}

static void fit_palette(EwJob *job, Poster *poster) {
  EwGenerators *palette = &poster->palette;
  ew_generators_reset(palette, poster->fixed);
  for (int k = 0; k < poster->fixed; k++)
    ew_set_generator(palette, k, ew_feature_of(job, poster->metric, poster->given[k]));
  if (poster->fixed < poster->count)
    ew_palette_fit(job, &poster->enhanced, poster->count, poster->fixed, &poster->random, palette);
  EwSample unweighted = poster->enhanced;
  unweighted.weights = poster->original.weights;
  /* The floor lets smoothness act on pictures that the palette fits perfectly. */
  float least = 80 * EW_LAB_UNIT * EW_LAB_UNIT / (float)EW_MAX(poster->count, 8);
  poster->error = ew_palette_error(job, &unweighted, palette) + least;
  if (poster->settings->ink_count) { /* inks that are far off must not inflate the price */
    EwGenerators fitted;
    ew_palette_fit(job, &unweighted, poster->count, 0, &poster->random, &fitted);
    float fair = 1.5F * ew_palette_error(job, &unweighted, &fitted) + least;
    poster->error = EW_MIN(poster->error, fair);
  }
  ew_progress(job, 0.45);
}

/* A small window sticks and a large one leaves fuzz, so it shrinks while outline keeps its price.
 */
static void run_sweeps(EwJob *job, Poster *poster) {
  EwSweep *sweep = &poster->sweep;
  sweep->generators = poster->palette;
  ew_assign(job, sweep);
  for (int radius = ew_plan_radius(&poster->plan); radius && poster->plan.price > 0; radius /= 2) {
    /* The brush would turn a rim into beads, so it gets a look for each layer of one. */
    for (int look = poster->plan.brush_radius ? 3 : 1;
         look && radius == 1 && poster->plan.flow_passes; look--)
      ew_remove_rims(job, sweep, poster->plan.rim_width);
    sweep->radius = radius;
    sweep->price =
        2 * poster->plan.price * poster->error / (float)(radius * (radius + 1) * (2 * radius + 1));
    int band_count, passes = radius > 1 && poster->plan.price > 2.5F ? 2 : 1;
    EwBand *bands = ew_bands(job, sweep, &band_count);
    for (int pass = 0; pass < passes; pass++)
      ew_sweep(job, sweep, bands, band_count);
    ew_free(job, bands);
    if (radius > 1)
      ew_palette_update(&poster->enhanced, sweep->labels, poster->enhanced.positions, poster->fixed,
                        &sweep->generators);
    ew_progress(job, 0.45 + 0.3 / radius);
  }
}

static EwMergeRule merge_rule(const Poster *poster, EwFeature *colors) {
  for (int k = 0; k < poster->sweep.generators.count; k++)
    colors[k] = ew_generator(&poster->sweep.generators, k);
  return (EwMergeRule){colors, &poster->level, 1.2F * poster->plan.price * poster->error,
                       poster->focus};
}

/* Maps the sweep's labels, and merges the regions below the least area. */
static EwRegions large_regions(EwJob *job, const Poster *poster, const EwMergeRule *rule,
                               EwcvtMap *map) {
  const EwLevel *level = &poster->level;
  uint32_t block = (uint32_t)(level->factor * level->factor);
  *map = ew_map_of_bytes(job, level->width, level->height, poster->sweep.labels, level->mask);
  EwRegions regions = ew_regions_find(job, map);
  ew_absorb_small(job, &regions, rule, (poster->plan.min_area + block - 1) / block, 0);
  return regions;
}

/* Moves of whole regions, which sweeps cannot make. Returns whether every colour is in use. */
static bool tidy_regions(EwJob *job, Poster *poster, EwcvtResult *result) {
  const EwLevel *level = &poster->level;
  const EwPlan *plan = &poster->plan;
  EwFeature colors[EWCVT_MAX_COLORS];
  EwMergeRule rule = merge_rule(poster, colors);
  EwRegions regions = large_regions(job, poster, &rule, &result->map);
  /* Regions larger than this all but always pay for their outlines. */
  for (int pass = 0; pass < (plan->price > 0) + (plan->price > 4); pass++)
    ew_absorb_unprofitable(job, &regions, &rule,
                           (uint32_t)EW_MIN(50 * plan->price * (plan->price + 1), 1e6F));
  if (plan->brush_radius) {
    ew_regions_close(job, &regions);
    ew_map_to_bytes(&result->map, poster->sweep.labels);
    ew_map_free(job, &result->map);
    ew_enforce_width(job, level, poster->sweep.labels, plan->brush_radius);
    regions = large_regions(job, poster, &rule, &result->map);
  }
  bool complete = ew_revive_colors(job, &regions, level, &poster->sweep.generators, poster->fixed,
                                   poster->count);
  result->regions = regions.count;
  ew_regions_close(job, &regions);
  return complete;
}

/* Whether the palette's colours differ by more than grain, so that each deserves a place. */
static bool colors_tell_apart(const EwGenerators *palette) {
  float spacing = 0;
  for (int k = 0; k < palette->count; k++) {
    float nearest = INFINITY;
    for (int other = 0; other < palette->count; other++)
      if (other != k)
        nearest =
            EW_MIN(nearest, ew_distance(ew_generator(palette, k), ew_generator(palette, other)));
    spacing += sqrtf(nearest);
  }
  return spacing > 16 * EW_LAB_UNIT;
}

/* Where smoothing leaves too few regions for the colours asked for, the colours win. */
static void find_shapes(EwJob *job, Poster *poster, EwcvtResult *result) {
  enum { ATTEMPTS = 3 };
  EwPlan *plan = &poster->plan;
  poster->sweep.level = &poster->level;
  poster->sweep.labels = EW_NEW(job, uint8_t, ew_level_size(&poster->level));
  for (int attempt = 0;; attempt++) {
    run_sweeps(job, poster);
    if (tidy_regions(job, poster, result) || plan->price == 0 ||
        !colors_tell_apart(&poster->palette))
      return;
    ew_map_free(job, &result->map);
    plan->price = attempt < ATTEMPTS ? plan->price / 4 : 0;
    if (poster->settings->min_area == EWCVT_AUTO)
      plan->min_area = attempt < ATTEMPTS ? plan->min_area : 0;
  }
}

/* A colour is the mean of its pixels as they were before the filters. */
static EwcvtColor *final_colors(EwJob *job, Poster *poster, const EwcvtMap *map) {
  EwGenerators shown = poster->sweep.generators;
  EwSample weighted = poster->original;
  weighted.weights = poster->enhanced.weights;
  ew_map_to_bytes(map, poster->sweep.labels);
  ew_palette_update(&weighted, poster->sweep.labels, weighted.positions, poster->fixed, &shown);
  EwcvtColor *colors = EW_NEW(job, EwcvtColor, (size_t)shown.count);
  for (int k = 0; k < shown.count; k++)
    colors[k] =
        k < poster->fixed ? poster->given[k] : ew_color_of(poster->metric, ew_generator(&shown, k));
  ew_make_distinct(colors, shown.count, poster->fixed);
  return colors;
}

static void enlarge(EwJob *job, Poster *poster, EwcvtResult *result) {
  EwFeature colors[EWCVT_MAX_COLORS];
  EwMergeRule rule = merge_rule(poster, colors);
  result->map = ew_enlarge(job, &result->map, &poster->level, colors, poster->image);
  rule.level = NULL;
  rule.focus = NULL;
  rule.outline_price *= (float)poster->level.factor;
  EwRegions regions = ew_regions_find(job, &result->map);
  ew_absorb_small(job, &regions, &rule, poster->plan.min_area, 0);
  result->regions = regions.count;
  ew_regions_close(job, &regions);
}

static void posterize(EwJob *job, void *data) {
  Poster *poster = data;
  check_settings(job, poster->settings);
  size_t present = ew_image_check(job, poster->image);
  poster->random = (uint32_t)poster->settings->seed;
  choose_given_colors(poster);
  poster->plan = ew_plan(poster->image, present, poster->settings, poster->flat);
  prepare_level(job, poster);
  fit_palette(job, poster);

  EwcvtResult result = {0};
  find_shapes(job, poster, &result);
  result.colors = final_colors(job, poster, &result.map);
  result.label_count = (uint32_t)poster->sweep.generators.count;
  ew_progress(job, 0.85);
  if (poster->level.factor > 1)
    enlarge(job, poster, &result);
  result.areas = ew_label_areas(job, &result.map, result.label_count);
  if (!poster->settings->only_inks)
    ew_result_sort(job, &result, poster->metric, (uint32_t)poster->settings->ink_count);
  ew_result_deliver(job, &result, poster->out);
}

EwcvtStatus ewcvt_posterize(const EwcvtHost *host, const EwcvtImage *image,
                            const EwcvtPosterize *settings, EwcvtResult *result) {
  Poster poster = {.image = image, .settings = settings, .out = result};
  return result ? ew_run(host, posterize, &poster) : EWCVT_BAD_ARGUMENT;
}

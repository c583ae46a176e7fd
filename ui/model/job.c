#include "job.h"

#include "error.h"
#include "memory.h"
#include "numbers.h"
#include "words.h"

gboolean settings_read_selection(const Settings *settings) {
  return settings->tool == TOOL_SEGMENT ? settings->segment.start == EWCVT_START_SELECTION
                                        : g_ascii_strcasecmp(settings->focus, "selection") == 0;
}

/* A repeated colour counts once. */
static gboolean list_inks(const Settings *settings, ColorList *inks, GError **error) {
  ColorList listed;
  inks->count = 0;
  const char *text = *settings->palette ? settings->palette : settings->lock;
  if (!color_list_parse(text, &listed) || (*settings->palette && !listed.count))
    return fail(error, PROBLEM_ARGUMENT, _("%s cannot be '%.200s'. Allowed: #rrggbb,#rrggbb,..."),
                *settings->palette ? "palette" : "lock", text);
  for (int k = 0; k < listed.count; k++)
    if (color_list_find(inks, listed.colors[k]) < 0)
      inks->colors[inks->count++] = listed.colors[k];
  return *settings->palette || inks->count <= settings->posterize.colors ||
         fail(error, PROBLEM_ARGUMENT, _("lock lists %d colors, but only %d were asked for."),
              inks->count, settings->posterize.colors);
}

gboolean settings_check(const Settings *settings, GError **error) {
  ColorList inks;
  if (!list_inks(settings, &inks, error))
    return FALSE;
  if (settings->tool == TOOL_SUPERPIXELS && settings->superpixels.colors == 1)
    return fail(error, PROBLEM_ARGUMENT, _("colors cannot be '1'. Allowed: 0, or 2 to 256."));
  return TRUE;
}

static gboolean run_posterize(const EwcvtHost *host, const Picture *picture,
                              const Settings *settings, Outcome *outcome, GError **error) {
  ColorList inks;
  if (!list_inks(settings, &inks, error))
    return FALSE;
  EwcvtPosterize posterize = settings->posterize;
  posterize.inks = inks.colors;
  posterize.ink_count = inks.count;
  posterize.only_inks = *settings->palette != 0;
  posterize.focus = picture->marks;
  return check_status(ewcvt_posterize(host, &picture->image, &posterize, &outcome->regions), error);
}

static gboolean run_superpixels(const EwcvtHost *host, const Picture *picture,
                                const Settings *settings, Outcome *outcome, GError **error) {
  EwcvtSuperpixels cells = settings->superpixels;
  if (!check_status(ewcvt_superpixels(host, &picture->image, &cells, &outcome->regions), error))
    return FALSE;
  if (cells.colors == 0 && settings->output != OUTPUT_LAYER && settings->output != OUTPUT_LABELS)
    cells.colors = EWCVT_MAX_COLORS;
  return cells.colors == 0 ||
         check_status(
             ewcvt_mosaic(host, picture->image.space, &outcome->regions, &cells, &outcome->mosaic),
             error);
}

static gboolean run_segment(const EwcvtHost *host, const Picture *picture, const Settings *settings,
                            Outcome *outcome, GError **error) {
  EwcvtSegment segment = settings->segment;
  segment.gray = picture->gray;
  segment.selection = picture->marks;
  if (segment.start == EWCVT_START_SELECTION && !picture->marks)
    return fail(error, PROBLEM_FAILED, _("start=selection needs a selection."));
  return check_status(ewcvt_segment(host, &picture->image, &segment, &outcome->regions), error);
}

static gboolean finish(const EwcvtHost *host, const Settings *settings, Outcome *outcome,
                       GError **error) {
  const size_t size = (size_t)outcome->regions.map.width * (size_t)outcome->regions.map.height;
  if (settings->antialias && settings->output == OUTPUT_LAYER &&
      !(plane_new(&outcome->blended, size, 3, error) &&
        check_status(ewcvt_antialias(host, outcome_painted(outcome), outcome->blended), error)))
    return FALSE;
  if (settings->boundaries == BOUNDARIES_LAYER &&
      !(plane_new(&outcome->lines, size, 1, error) &&
        check_status(ewcvt_draw_lines(host, &outcome->regions, settings->line_width,
                                      settings->antialias, outcome->lines),
                     error)))
    return FALSE;
  return !settings->numbers ||
         numbers_draw(host, outcome, outcome->lines ? settings->line_width / 2 + 0.5 : 0.5, error);
}

gboolean job_run(const EwcvtHost *host, const Picture *picture, const Settings *settings,
                 Outcome *outcome, GError **error) {
  static gboolean (*const run[TOOL_COUNT])(const EwcvtHost *, const Picture *, const Settings *,
                                           Outcome *, GError **) = {run_posterize, run_superpixels,
                                                                    run_segment};
  *outcome = (Outcome){0};
  if (settings_check(settings, error) &&
      run[settings->tool](host, picture, settings, outcome, error) &&
      finish(host, settings, outcome, error))
    return TRUE;
  outcome_clear(outcome);
  return FALSE;
}

void outcome_clear(Outcome *outcome) {
  ewcvt_result_free(&outcome->regions);
  ewcvt_result_free(&outcome->mosaic);
  g_free(outcome->blended);
  g_free(outcome->lines);
  g_free(outcome->numbers);
  *outcome = (Outcome){0};
}

/* The fast sweep over superpixel borders, one lane a pixel. A whole row weighs its moves at once,
 * with no branch and no gather; they are then made one by one, as far as they are still safe. */
#include "borders.h"

void KERNEL(cell_row)(const EwCells *cells, int y, int16_t *scratch, const int16_t *channels[3]) {
  const EwLevel *level = &cells->level;
  size_t width = (size_t)level->width, start = y * width;
  int16_t *const converted[3] = {scratch, scratch + width, scratch + 2 * width};
  if (!level->channel[0])
    KERNEL(convert_pixels)(cells->metric, cells->image->rgb + 3 * start, level->width, converted);
  for (int c = 0; c < 3; c++)
    channels[c] = level->channel[0] ? level->channel[c] + start : converted[c];
}

/* For each pixel of a row, the three words of its cell's generator. */
typedef struct {
  uint32_t *word[3];
} MeanRow;

typedef struct {
  const EwCells *cells;
  const EwCellBand *band;
  MeanRow before, here, after; /* in the order of the sweep */
  uint32_t *positions;         /* the x half of each column's position word */
  uint32_t *rivals;            /* by column: the cell that the pixel would join */
  int32_t *movers;             /* the columns of those that want to */
  EwcvtRun *runs;
  int16_t *channels;
} Scan;

/* Runs are filled from left to right, each over what the one before it spilled. */
static void spread_means(const Scan *scan, int y, MeanRow row) {
  const EwCells *cells = scan->cells;
  const int width = cells->level.width;
  EwcvtRun *runs = scan->runs;
  int count = KERNEL(runs_of_words)(cells->labels + y * ew_cell_stride(&cells->level), width, runs);
  runs[count].x = width;
  for (int i = 0; i < count; i++) {
    const EwCellMean *mean = &cells->means[runs[i].label == EWCVT_NONE ? 0 : runs[i].label];
    const Ints words[3] = {(Ints){0} + (int32_t)mean->word[0], (Ints){0} + (int32_t)mean->word[1],
                           (Ints){0} + (int32_t)mean->word[2]};
    int x = runs[i].x, end = runs[i + 1].x;
    do
      for (int lane = 0; lane < EW_MAX_LANES; lane += LANES)
        for (int w = 0; w < 3; w++)
          memcpy(row.word[w] + x + lane, &words[w], sizeof(Ints));
    while ((x += EW_MAX_LANES) < end);
  }
}

typedef struct {
  Floats color, position;
} Errors;

ALWAYS_INLINE Errors errors_of(const Ints point[3], const Ints mean[3]) {
  return (Errors){to_floats((Ints)((Words)pair_distances(point[0], mean[0]) +
                                   (Words)pair_distances(point[1], mean[1]))),
                  to_floats(pair_distances(point[2], mean[2]))};
}

/* The eight neighbours, clockwise from the one before in the column. */
typedef struct {
  Ints label[8];
} Ring;

/* Minus the number of neighbours with this label. */
ALWAYS_INLINE Ints minus_alike(const Ring *ring, Ints label) {
  Ints count = {0};
  for (int n = 0; n < 8; n++)
    count += ring->label[n] == label;
  return count;
}

/* Lists the pixels that gain by a move. Each tries one rival in its row and one in its column. */
static int weigh_moves(const Scan *scan, int y, const int16_t *const channels[3]) {
  const EwCells *cells = scan->cells;
  const ptrdiff_t step = scan->band->backward ? -1 : 1, down = step * ew_cell_stride(&cells->level);
  const ptrdiff_t around[8] = {-down, step - down, step,  step + down,
                               down,  down - step, -step, -step - down};
  const uint32_t *row = cells->labels + y * ew_cell_stride(&cells->level);
  const int32_t y_word = (int32_t)ew_cell_word(0, (int64_t)((double)y * cells->position_scale));
  const float top_price = cells->price, price_slope = cells->price / cells->flat_error;
  const MeanRow before = scan->before, here = scan->here, after = scan->after;
  const uint32_t *positions = scan->positions;
  uint32_t *rivals = scan->rivals;
  int32_t *movers = scan->movers;
  uint64_t bits = 0;
  int count = 0;
  for (int x = 0, width = cells->level.width; x < width; x += LANES) {
    const Ints own = load_ints(row + x);
    Ring ring;
    for (int n = 0; n < 8; n++)
      ring.label[n] = load_ints(row + x + around[n]);
    const Ints point[3] = {pair_up(load_shorts(channels[0] + x), load_shorts(channels[1] + x)),
                           load_shorts(channels[2] + x) & 0xffff,
                           load_ints(positions + x) | y_word};
    Ints mean[3];
    for (int w = 0; w < 3; w++)
      mean[w] = load_ints(here.word[w] + x);
    const Errors own_errors = errors_of(point, mean);
    const Ints own_count = minus_alike(&ring, own);

    Ints best = own;
    Floats most = {0};
    for (int axis = 0; axis < 2; axis++) {
      const Ints first = ring.label[axis ? 6 : 0], second = ring.label[axis ? 2 : 4];
      const Ints pass_first = (first == own) | (first == -1),
                 rival = choose(pass_first, second, first);
      for (int w = 0; w < 3; w++)
        mean[w] = choose(pass_first, load_ints(axis ? here.word[w] + x + step : after.word[w] + x),
                         load_ints(axis ? here.word[w] + x - step : before.word[w] + x));
      Errors errors = errors_of(point, mean);
      /* Where nothing sets the two apart, the price would only pin blocks in place. */
      Floats price = lesser((own_errors.color + errors.color) * price_slope, splat(top_price));
      Floats gain = (own_errors.color - errors.color) + (own_errors.position - errors.position) +
                    price * to_floats(own_count - minus_alike(&ring, rival));
      Ints wins = (gain > most) & (rival != -1);
      best = choose(wins, rival, best);
      most = (Floats)choose(wins, (Ints)gain, (Ints)most);
    }
    memcpy(rivals + x, &best, sizeof best);
    bits |= (uint64_t)lane_bits((best != own) & (own != -1)) << x % 64;
    if ((x + LANES) % 64 == 0 || x + LANES >= width)
      for (; bits; bits &= bits - 1)
        movers[count++] = x / 64 * 64 + __builtin_ctzll(bits);
  }
  return count;
}

static void sweep_row(const Scan *scan, int y) {
  const EwCells cells = *scan->cells; /* copies, which stores to labels and sums cannot alias */
  const EwCellBand band = *scan->band;
  const ptrdiff_t stride = ew_cell_stride(&cells.level);
  const int16_t *channels[3];
  KERNEL(cell_row)(&cells, y, scan->channels, channels);
  for (int i = 0, count = weigh_moves(scan, y, channels); i < count; i++) {
    const int x = scan->movers[band.backward ? count - 1 - i : i];
    uint32_t *pixel = cells.labels + y * stride + x, own = *pixel, rival = scan->rivals[x];
    const Patch patch = load_patch(pixel, stride);
    /* One branch for all four, since each is hard to predict. */
    bool safe = can_leave(patch_bits(patch, own) & RING) &
                ((patch_bits(patch, rival) & CROSS) != 0) & owns(&band, &cells.means[own]) &
                owns(&band, &cells.means[rival]);
    if (!safe || cells.sums[own].area <= cells.min_area)
      continue;
    *pixel = rival;
    for (int w = 0; w < 3; w++)
      scan->here.word[w][x] = cells.means[rival].word[w];
    transfer(&cells, own, rival, (const int16_t[]){channels[0][x], channels[1][x], channels[2][x]},
             x, y);
  }
}

void KERNEL(sweep_cells)(const EwCells *cells, const EwCellBand *band, void *scratch) {
  const size_t length = ew_cell_scratch_row(cells->level.width);
  uint32_t *rows[EW_CELL_SCRATCH_ROWS];
  for (int i = 0; i < EW_CELL_SCRATCH_ROWS; i++)
    rows[i] = (uint32_t *)scratch + EW_MAX_LANES + i * length;
  Scan scan = {cells,
               band,
               {{rows[0], rows[1], rows[2]}},
               {{rows[3], rows[4], rows[5]}},
               {{rows[6], rows[7], rows[8]}},
               rows[9],
               rows[10],
               (int32_t *)rows[11],
               (EwcvtRun *)rows[12],
               (int16_t *)rows[14]};
  for (int x = 0; x < cells->level.width; x++)
    scan.positions[x] = (uint32_t)(int32_t)((float)x * cells->position_scale) & 0xffff;
  const int step = band->backward ? -1 : 1, first = band->backward ? band->bottom - 1 : band->top;
  spread_means(&scan, first - step, scan.here);
  spread_means(&scan, first, scan.after);
  for (int y = first; y >= band->top && y < band->bottom; y += step) {
    MeanRow spent = scan.before;
    scan.before = scan.here;
    scan.here = scan.after;
    scan.after = spent;
    spread_means(&scan, y + step, scan.after);
    sweep_row(&scan, y);
  }
}

void KERNEL(double_labels)(const uint32_t *coarse, const uint8_t *mask, int width, uint32_t *fine) {
  for (size_t x = 0; x < (size_t)width / 2; x++)
    fine[2 * x] = fine[2 * x + 1] = coarse[x];
  fine[width - 1] = coarse[(width - 1) / 2];
  for (int x = 0; mask && x < width; x++)
    fine[x] = mask[x] ? fine[x] : EWCVT_NONE;
}

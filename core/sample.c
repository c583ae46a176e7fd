#include "sample.h"

#include "mask.h"

void ew_find_distinct(const EwcvtImage *image, int limit, EwDistinct *distinct) {
  enum { SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS };
  uint32_t seen[SLOTS];
  memset(seen, 0xff, sizeof seen);
  distinct->count = 0;
  distinct->complete = false;
  for (int y = 0; y < image->height; y++)
    EW_FOR_SPANS (span, ew_row_or_null(image->mask, image->width, y), image->width)
      for (size_t row = (size_t)y * image->width, i = row + span.begin; i < row + span.end; i++) {
        uint32_t color = ew_pack(image->rgb + 3 * i),
                 slot = color * 2654435761U >> (32 - SLOT_BITS);
        while (seen[slot] != color && seen[slot] != UINT32_MAX)
          slot = (slot + 1) % SLOTS;
        if (seen[slot] == color)
          continue;
        seen[slot] = color;
        memcpy(distinct->colors[distinct->count].rgb, image->rgb + 3 * i, 3);
        distinct->positions[distinct->count] = i;
        if (++distinct->count > limit)
          return;
      }
  distinct->complete = true;
}

EwSample ew_sample_new(EwJob *job, int capacity) {
  EwSample sample = {.points = ew_level_new(job, capacity, 1, 1)};
  sample.points.width = 0;
  sample.positions = EW_NEW(job, uint32_t, (size_t)capacity);
  sample.weights = EW_NEW(job, float, (size_t)capacity);
  return sample;
}

void ew_sample_free(EwJob *job, EwSample *sample) {
  ew_level_free(job, &sample->points);
  ew_free(job, sample->positions);
  ew_free(job, sample->weights);
}

static void add_point(EwSample *sample, const EwLevel *level, size_t position, float weight) {
  int i = sample->points.width++;
  for (int c = 0; c < 3; c++)
    sample->points.channel[c][i] = level->channel[c][position];
  sample->positions[i] = (uint32_t)position;
  sample->weights[i] = weight;
}

EwSample ew_sample_draw(EwJob *job, const EwLevel *level, int count, const EwDistinct *distinct,
                        const EwcvtImage *image, uint64_t *random) {
  size_t present = ew_count_present(level->mask, level->width, level->height);
  uint64_t stride = (present - 1) / (size_t)count + 1;
  EwSample sample = ew_sample_new(job, count + distinct->count);

  /* One pixel at random out of every `stride` that take part. */
  uint64_t passed = 0, stratum = 0, next = 0;
  for (int y = 0; y < level->height; y++)
    EW_FOR_SPANS (span, ew_row_or_null(level->mask, level->width, y), level->width) {
      uint64_t end = passed + (uint64_t)(span.end - span.begin);
      for (; next < end; next = ++stratum * stride + ((ew_random(random) >> 32) * stride >> 32))
        add_point(&sample, level, (size_t)y * level->width + span.begin + (next - passed), 1);
      passed = end;
    }
  for (int k = 0; k < distinct->count; k++) {
    size_t x = distinct->positions[k] % image->width, y = distinct->positions[k] / image->width;
    add_point(&sample, level, y / level->factor * level->width + x / level->factor, 1e-4F);
  }
  return sample;
}

EwSample ew_sample_reread(EwJob *job, const EwSample *sample, const EwLevel *level) {
  EwSample copy = ew_sample_new(job, sample->points.width);
  for (int i = 0; i < sample->points.width; i++) {
    size_t position = sample->positions[i];
    float density = level->density ? (float)level->density[position] / EW_DENSITY_UNIT : 1;
    add_point(&copy, level, position, sample->weights[i] * density);
  }
  return copy;
}

EwSample ew_sample_pool(EwJob *job, const EwSample *sample, int shift) {
  typedef struct {
    uint64_t key;
    double weight, sum[3];
  } Cube;
  const EwLevel *points = &sample->points;
  int bits = 1;
  while (1 << bits < 2 * points->width)
    bits++;
  uint32_t *slots = EW_NEW0(job, uint32_t, (size_t)1 << bits); /* a cube's index plus one */
  Cube *found = EW_NEW(job, Cube, (size_t)points->width);
  uint32_t count = 0;
  for (int i = 0; i < points->width; i++) {
    uint64_t key = 0;
    for (int c = 0; c < 3; c++) /* greys lie in the middle of their cubes */
      key = key << 17 | (uint32_t)(points->channel[c][i] + 32768 + (1 << shift >> 1)) >> shift;
    size_t slot = key * 0x9e3779b97f4a7c15U >> (64 - bits);
    while (slots[slot] && found[slots[slot] - 1].key != key)
      slot = (slot + 1) & (((size_t)1 << bits) - 1);
    if (!slots[slot]) {
      found[count] = (Cube){.key = key};
      slots[slot] = ++count;
    }
    Cube *cube = &found[slots[slot] - 1];
    cube->weight += sample->weights[i];
    for (int c = 0; c < 3; c++)
      cube->sum[c] += (double)sample->weights[i] * points->channel[c][i];
  }
  EwSample pooled = ew_sample_new(job, (int)count);
  pooled.points.width = (int)count;
  for (uint32_t i = 0; i < count; i++) {
    pooled.weights[i] = (float)found[i].weight;
    for (int c = 0; c < 3; c++)
      pooled.points.channel[c][i] =
          (int16_t)((int)(found[i].sum[c] / found[i].weight + 32768.5) - 32768);
  }
  ew_free(job, slots);
  ew_free(job, found);
  return pooled;
}

enum { HUES = 66, HUE_SHIFT = 8, TONES = 3 };

/* Blacks and whites can be rare too. Other rare lightnesses are more often rims than accents. */
static size_t kind_of(const EwLevel *points, int i, float white) {
  const int centre = HUES << HUE_SHIFT >> 1;
  float lightness = points->channel[0][i];
  size_t tone = (lightness > 0.14F * white) + (lightness > 0.93F * white);
  return (tone * HUES + ((points->channel[1][i] + centre) >> HUE_SHIFT)) * HUES +
         ((points->channel[2][i] + centre) >> HUE_SHIFT);
}

void ew_sample_favor_rare(EwJob *job, EwSample *sample, float strength, float white) {
  const size_t kinds = (size_t)TONES * HUES * HUES;
  float *mass = EW_NEW0(job, float, 2 * kinds), *boost = mass + kinds, total = 0;
  for (int i = 0; i < sample->points.width; i++) {
    mass[kind_of(&sample->points, i, white)] += sample->weights[i];
    total += sample->weights[i];
  }
  for (int i = 0; i < sample->points.width; i++) {
    size_t kind = kind_of(&sample->points, i, white);
    if (boost[kind] == 0) {
      float alike = 0;
      for (size_t n = 0; n < 9; n++)
        alike += mass[kind - HUES - 1 + n / 3 * HUES + n % 3] * (n == 4 ? 1 : n % 2 ? 0.5F : 0.25F);
      boost[kind] = 1 + strength * 0.04F / (alike / total + 0.003F);
    }
    sample->weights[i] *= boost[kind];
  }
  ew_free(job, mass);
}

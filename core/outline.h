/* The edges between a map's regions as one planar graph, shared by the regions on both sides. */
#ifndef EWCVT_OUTLINE_H
#define EWCVT_OUTLINE_H

#include "level.h"
#include "map.h"

/* Clockwise. Quadrant i of a node lies just before direction i. */
enum { EW_NORTH, EW_EAST, EW_SOUTH, EW_WEST };
enum { EW_NORTH_WEST, EW_NORTH_EAST, EW_SOUTH_EAST, EW_SOUTH_WEST };

/* A pixel corner at which unlike labels meet. Outside the map there is no label. */
typedef struct {
  int32_t x, y;
  uint32_t label[4];     /* by quadrant */
  uint32_t north, south; /* linked nodes; those to the east and west are its neighbours in order */
} EwNode;

typedef struct {
  float x, y;
} EwPoint;

typedef struct {
  int width, height;
  uint32_t count;
  uint32_t *rows; /* the first node of each row of corners; height + 2 entries */
  EwNode *nodes;
  /* How far smoothing has moved each node: under half a pixel each way, so edges never cross. */
  EwPoint *shifts;
  bool *corners; /* by node, if they were kept: a sharp turn */
} EwOutline;

static inline uint32_t ew_left_label(const EwNode *node, int direction) {
  return node->label[direction];
}

static inline uint32_t ew_right_label(const EwNode *node, int direction) {
  return node->label[(direction + 1) & 3];
}

static inline bool ew_has_edge(const EwNode *node, int direction) {
  return ew_left_label(node, direction) != ew_right_label(node, direction);
}

static inline int ew_degree(const EwNode *node) {
  return ew_has_edge(node, 0) + ew_has_edge(node, 1) + ew_has_edge(node, 2) + ew_has_edge(node, 3);
}

static inline uint32_t ew_linked(const EwOutline *outline, uint32_t i, int direction) {
  const uint32_t links[4] = {outline->nodes[i].north, i + 1, outline->nodes[i].south, i - 1};
  return links[direction];
}

/* Where an outline that arrived heading in `direction` leaves a node of degree 2. */
static inline int ew_onward(const EwNode *node, int direction) {
  return ew_has_edge(node, direction)             ? direction
         : ew_has_edge(node, (direction + 1) & 3) ? (direction + 1) & 3
                                                  : (direction + 3) & 3;
}

EwOutline ew_outline_trace(EwJob *job, const EwcvtMap *map);
void ew_outline_free(EwJob *job, EwOutline *outline);

typedef struct {
  /* By label: at a junction, the edges of most contrast run on as one curve. With NULL, junctions
   * stay where they are. */
  const EwFeature *colors;
  const EwLevel *level; /* with colours: the picture, to place edges between pixel centres */
  bool keep_corners;
} EwSmoothing;

/* Irons out the staircases. */
void ew_outline_smooth(EwJob *job, EwOutline *outline, const EwSmoothing *smoothing);

/* From here on, a horizontal line lies in the region with this label. */
typedef struct {
  float x; /* past column `column` */
  int32_t column;
  uint32_t label;
} EwCrossing;

/* Calls `cross` for each edge that the line through row `row` of corners, `offset` (-0.5 to 0.5)
 * below it, meets from left to right. */
static inline __attribute__((always_inline)) void
ew_outline_scan(const EwOutline *outline, int row, float offset,
                void (*cross)(void *data, EwCrossing crossing), void *data) {
  const EwPoint *shifts = outline->shifts;
  for (uint32_t i = outline->rows[row]; i < outline->rows[row + 1]; i++) {
    const EwNode *node = &outline->nodes[i];
    EwPoint at = shifts[i];
    bool passes_above = offset < at.y;
    if (ew_has_edge(node, passes_above ? EW_NORTH : EW_SOUTH)) {
      EwPoint to = shifts[passes_above ? node->north : node->south];
      float along = (offset - at.y) / (to.y + (passes_above ? -1.0F : 1.0F) - at.y);
      cross(data, (EwCrossing){at.x + (to.x - at.x) * along, node->x,
                               node->label[passes_above ? EW_NORTH_EAST : EW_SOUTH_EAST]});
    }
    if (ew_has_edge(node, EW_EAST) && passes_above != (offset < shifts[i + 1].y)) {
      EwPoint to = shifts[i + 1];
      float along = (offset - at.y) / (to.y - at.y);
      cross(data, (EwCrossing){at.x + (to.x + 1 - at.x) * along, node->x,
                               node->label[passes_above ? EW_SOUTH_EAST : EW_NORTH_EAST]});
    }
  }
}

#endif

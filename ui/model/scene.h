/* Drawing part of an outcome at any zoom. The preview is the final result, only scaled. */
#ifndef EWCVT_SCENE_H
#define EWCVT_SCENE_H

#include "job.h"

typedef struct {
  const Picture *picture;
  const Outcome *outcome; /* NULL shows the picture itself */
  EwcvtColor ink;         /* of lines and numbers */
  double zoom;
  double left, top; /* the point of the picture at the view's top left corner */
} Scene;

/* Renders `width` by `height` pixels of the view over a checkerboard. All must lie on the picture.
 */
void scene_render(const EwcvtHost *host, const Scene *scene, int width, int height,
                  EwcvtColor *pixels);

#endif

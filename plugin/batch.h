/* Running a tool over many files in one start of GIMP. */
#ifndef EWCVT_BATCH_H
#define EWCVT_BATCH_H

#include <glib.h>

#define BATCH_PROCEDURE "plug-in-ewcvt-batch"
#define BATCH_BLURB "Posterize, make superpixels of or segment many files"
#define BATCH_HELP                                                                                 \
  "Writes TARGET/STEM-TOOL.FORMAT for each file, and an SVG beside it for boundaries=path. It "    \
  "goes on past a file that fails, and then fails itself with a list of them. It never "           \
  "overwrites a source."
#define BATCH_HELP_WRITTEN "The files that were written, one to a line"

/* Type, name, help and default, in the order of Batch's fields. */
#define BATCH_ARGUMENTS(X)                                                                         \
  X(STRING, "tool", "posterize, superpixels or segment", "posterize")                              \
  X(INT32, "count", "The number of colors, cells or clusters; 0 for the default", 0)               \
  X(STRING, "options", "The tool's options, as name=value words", "")                              \
  X(STRING, "sources", "A file, a folder, or a pattern with * and ?", "")                          \
  X(STRING, "target", "The folder for the results, which is made if need be", "")                  \
  X(STRING, "format", "An extension such as png or xcf; empty if target names the result", "png")  \
  X(INT32, "overwrite", "1 to replace results that exist", 0)                                      \
  X(INT32, "shared-palette", "1 to posterize all files with one palette fitted to them", 0)

typedef struct {
  const char *tool;
  int count;
  const char *options, *sources, *target, *format;
  int overwrite, shared_palette;
} Batch;

/* Returns the list of files written. */
char *batch_run(const Batch *batch, GError **error);

#endif

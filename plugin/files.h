/* The names of a batch's sources and results. */
#ifndef EWCVT_FILES_H
#define EWCVT_FILES_H

#include <gio/gio.h>

/* The file of that name, the files in that folder, or those that match * and ? in either case.
 * Sorted, and without hidden ones. */
GPtrArray *find_files(const char *pattern);

/* FOLDER/STEM-TOOL.FORMAT for each source; where stems repeat, more is added to tell them apart. */
GPtrArray *name_targets(const GPtrArray *sources, const char *folder, const char *tool,
                        const char *format);

char *with_extension(const char *path, const char *extension);

/* Equal for all names of one file; NULL if there is none. */
char *file_identity(const char *path);

#endif

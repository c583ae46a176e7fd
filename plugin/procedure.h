/* One call of a tool, whichever GIMP made it. */
#ifndef EWCVT_PROCEDURE_H
#define EWCVT_PROCEDURE_H

#include "outputs.h"

#define MENU_PATH "<Image>/Filters/Segmentation"
#define AUTHORS "The EWCVT for GIMP authors"
#define YEAR "2027"

#define HELP_RESULT_IMAGE "The image that holds the result: the source's, or a new one"
#define HELP_RESULT_LAYER "The new layer, or the group of separations"
#define HELP_BOUNDARY_LAYER "The layer of boundary lines, or -1"
#define HELP_REPORT "One line of JSON with the colors, their coverage and the number of regions"

/* Returns the folder of translations, which is beside the plug-in. */
const char *procedure_bind_translations(void);

/* Once, before the first call. */
void procedure_init(void);

/* Fits the settings to what the image can hold, or says why it cannot. */
gboolean procedure_resolve(Handle image, Settings *settings, GError **error);

/* Without a dialog the settings are used as they are. The other run modes start from the last
 * ones used, and leave in `settings` what was run. */
gboolean procedure_run(GimpRunMode mode, Handle image, Handle drawable, Settings *settings,
                       Products *products, GError **error);

GimpPDBStatusType status_of(const GError *error);

#endif

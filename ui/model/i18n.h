#ifndef EWCVT_I18N_H
#define EWCVT_I18N_H

#define GETTEXT_PACKAGE "ewcvt"
#include <glib/gi18n-lib.h>

#endif

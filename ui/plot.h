/* The paper's plot of the clustering, edge and total energies by iteration. */
#ifndef EWCVT_PLOT_H
#define EWCVT_PLOT_H

#include "toolkit.h"

/* Draws whatever energies `result` has at the time. */
GtkWidget *plot_new(const EwcvtResult *result);

#endif

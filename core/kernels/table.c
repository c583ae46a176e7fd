#include "kernels.h"

#define ENTRY(type, name, parameters) KERNEL(name),
const EwKernels KERNEL(kernels) = {EW_KERNEL_LIST(ENTRY)};

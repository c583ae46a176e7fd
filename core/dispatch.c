/* Chooses the kernel tier for this CPU. */
#include "kernels/kernels.h"

extern const EwKernels ew_baseline_kernels, ew_avx2_kernels, ew_avx512_kernels;

EwcvtIsa ewcvt_isa(EwcvtIsa limit) {
  EwcvtIsa best = EWCVT_ISA_BASELINE;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2")) {
    best = EWCVT_ISA_AVX2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
      best = EWCVT_ISA_AVX512;
  }
#endif
  return limit == EWCVT_ISA_BEST ? best : EW_MIN(best, limit);
}

const EwKernels *ew_kernels(EwcvtIsa limit) {
  switch (ewcvt_isa(limit)) {
#ifdef __x86_64__
  case EWCVT_ISA_AVX512:
    return &ew_avx512_kernels;
  case EWCVT_ISA_AVX2:
    return &ew_avx2_kernels;
#endif
  default:
    return &ew_baseline_kernels;
  }
}

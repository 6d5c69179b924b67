#include "base/cpu.h"

#if defined(WG_HAS_AVX2) && !defined(__GNUC__)
#include <windows.h>
#endif

bool wg_cpu_has_avx2(void) {
#if !defined(WG_HAS_AVX2)
    return false;
#elif defined(__GNUC__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE);
#endif
}

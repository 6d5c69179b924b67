// Which vector code this build has, and whether this CPU can run it.
#ifndef WG_BASE_CPU_H
#define WG_BASE_CPU_H

#include <stdbool.h>

// WG_PORTABLE leaves all vector code out, to compare with.
#if !defined(WG_PORTABLE) && defined(__x86_64__) && defined(__GNUC__)
#define WG_HAS_AVX2 1
#define WG_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#elif !defined(WG_PORTABLE) && defined(_M_X64)
#define WG_HAS_AVX2 1
#define WG_TARGET_AVX2
#elif !defined(WG_PORTABLE) && (defined(__ARM_NEON) || defined(_M_ARM64))
#define WG_HAS_NEON 1
#endif

// Whether functions marked WG_TARGET_AVX2 may be called.
bool wg_cpu_has_avx2(void);

#endif

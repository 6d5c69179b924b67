#include "pixels/match.h"

wg_match_kernel *wg_match_best(void) {
#if defined(WG_HAS_AVX2)
    return wg_cpu_has_avx2() ? wg_match_avx2 : wg_match_portable;
#elif defined(WG_HAS_NEON)
    return wg_match_neon;
#else
    return wg_match_portable;
#endif
}

uint64_t wg_match_rest(wg_match_kernel *kernel, const wg_pixel_test *tests, size_t test_count,
                       const uint8_t *pixels, size_t count) {
    uint64_t last = 0;
    if (count > 64) {
        kernel(tests, test_count, pixels + (count - 64) * tests->size, 1, &last);
    } else {
        uint8_t group[64 * 4] = {0};
        memcpy(group + (64 - count) * tests->size, pixels, count * tests->size);
        kernel(tests, test_count, group, 1, &last);
    }
    return last >> (64 - count % 64);
}

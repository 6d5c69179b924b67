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

void wg_match(wg_match_kernel *kernel, const wg_pixel_test *test, const uint8_t *pixels,
              size_t count, uint64_t *bits) {
    size_t words = count / 64, rest = count % 64;
    if (words) kernel(test, pixels, words, bits);
    if (!rest) return;
    // The odd pixels are matched as the end of a whole group.
    uint64_t last = 0;
    if (words) {
        kernel(test, pixels + (count - 64) * test->size, 1, &last);
    } else {
        uint8_t group[64 * 4] = {0};
        memcpy(group + (64 - rest) * test->size, pixels, rest * test->size);
        kernel(test, group, 1, &last);
    }
    bits[words] |= last >> (64 - rest);
}

// Written as loops of a fixed length with no branches, which compilers turn into whatever vector
// code the target always has.
#include "pixels/match.h"

WG_INLINE uint8_t portable_passes(const wg_pixel_test *test, const uint8_t *pixel, int size,
                                  bool dark) {
    uint8_t passes = (uint8_t)(pixel[0] - test->low[0]) <= test->span[0];
    if (size > 1) passes &= (uint8_t)(pixel[1] - test->low[1]) <= test->span[1];
    if (size > 2) passes &= (uint8_t)(pixel[2] - test->low[2]) <= test->span[2];
    if (size > 3) passes &= (uint8_t)(pixel[3] - test->low[3]) <= test->span[3];
    if (dark) passes &= (uint16_t)(pixel[0] + pixel[1] + pixel[2]) < WG_DARK_LIMIT;
    return passes;
}

WG_INLINE void portable_match(wg_pixel_test test, const uint8_t *pixels, size_t words,
                              uint64_t *bits, int size, bool dark) {
    for (size_t word = 0; word < words; word++, pixels += (ptrdiff_t)64 * size) {
        uint8_t passes[64], widened[64 * 4];
        // Threes do not fit vectors. Any fourth byte passes, so the next pixel's first will do.
        if (size == 3) {
            for (ptrdiff_t i = 0; i < 63; i++) memcpy(widened + i * 4, pixels + i * 3, 4);
            memcpy(widened + 63 * 4, pixels + 63 * 3, 3);
            widened[63 * 4 + 3] = 0;
        }
        for (ptrdiff_t i = 0; i < 64; i++)
            passes[i] =
                portable_passes(&test, size == 3 ? widened + i * 4 : pixels + i * size, size, dark);
        uint64_t found = 0;
        // The product gathers the low bits of eight bytes in its top byte.
        for (int i = 0; i < 64; i += 8)
            found |= (wg_load64(passes + i) * UINT64_C(0x0102040810204080)) >> 56 << i;
        bits[word] |= found;
    }
}

void wg_match_portable(const wg_pixel_test *tests, size_t test_count, const uint8_t *pixels,
                       size_t words, uint64_t *bits) {
    for (const wg_pixel_test *test = tests; test < tests + test_count; test++) {
        switch (test->dark ? -test->size : test->size) {
        case 1: portable_match(*test, pixels, words, bits, 1, false); break;
        case 2: portable_match(*test, pixels, words, bits, 2, false); break;
        case 3: portable_match(*test, pixels, words, bits, 3, false); break;
        case 4: portable_match(*test, pixels, words, bits, 4, false); break;
        case -3: portable_match(*test, pixels, words, bits, 3, true); break;
        default: portable_match(*test, pixels, words, bits, 4, true); break;
        }
    }
}

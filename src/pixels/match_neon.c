// Uses only instructions that 32-bit and 64-bit ARM share.
#include "pixels/match.h"

#ifdef WG_HAS_NEON
#include <arm_neon.h>

// Sixteen pixels, one vector for each of a pixel's bytes.
WG_INLINE uint8x16x4_t neon_load(const uint8_t *pixels, int size) {
    if (size == 4) return vld4q_u8(pixels);
    uint8x16x4_t planes;
    if (size == 3) {
        uint8x16x3_t three = vld3q_u8(pixels);
        planes.val[0] = three.val[0];
        planes.val[1] = three.val[1];
        planes.val[2] = planes.val[3] = three.val[2];
    } else if (size == 2) {
        uint8x16x2_t two = vld2q_u8(pixels);
        planes.val[0] = two.val[0];
        planes.val[1] = planes.val[2] = planes.val[3] = two.val[1];
    } else {
        planes.val[0] = planes.val[1] = planes.val[2] = planes.val[3] = vld1q_u8(pixels);
    }
    return planes;
}

WG_INLINE uint8x16_t neon_within(const wg_pixel_test *test, int byte, uint8x16_t plane) {
    return vcleq_u8(vsubq_u8(plane, vdupq_n_u8(test->low[byte])), vdupq_n_u8(test->span[byte]));
}

WG_INLINE uint8x8_t neon_dark(uint8x8_t first, uint8x8_t second, uint8x8_t third) {
    return vmovn_u16(
        vcltq_u16(vaddw_u8(vaddl_u8(first, second), third), vdupq_n_u16(WG_DARK_LIMIT)));
}

// Each byte of the result holds the bits of two pixels, already in their places.
WG_INLINE uint8x8_t neon_match16(const wg_pixel_test *test, const uint8_t *pixels, int size,
                                 bool dark) {
    uint8x16x4_t planes = neon_load(pixels, size);
    uint8x16_t a = planes.val[0], b = planes.val[1], c = planes.val[2];
    uint8x16_t passes = neon_within(test, 0, a);
    if (size > 1) passes = vandq_u8(passes, neon_within(test, 1, b));
    if (size > 2) passes = vandq_u8(passes, neon_within(test, 2, c));
    if (size > 3) passes = vandq_u8(passes, neon_within(test, 3, planes.val[3]));
    if (dark) {
        uint8x8_t low = neon_dark(vget_low_u8(a), vget_low_u8(b), vget_low_u8(c));
        uint8x8_t high = neon_dark(vget_high_u8(a), vget_high_u8(b), vget_high_u8(c));
        passes = vandq_u8(passes, vcombine_u8(low, high));
    }
    passes = vandq_u8(passes, vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201))));
    return vpadd_u8(vget_low_u8(passes), vget_high_u8(passes));
}

WG_INLINE void neon_match(wg_pixel_test test, const uint8_t *pixels, size_t words, uint64_t *bits,
                          int size, bool dark) {
    const ptrdiff_t quarter = (ptrdiff_t)16 * size;
    for (size_t word = 0; word < words; word++, pixels += 4 * quarter) {
        uint8x8_t first = vpadd_u8(neon_match16(&test, pixels, size, dark),
                                   neon_match16(&test, pixels + quarter, size, dark));
        uint8x8_t second = vpadd_u8(neon_match16(&test, pixels + 2 * quarter, size, dark),
                                    neon_match16(&test, pixels + 3 * quarter, size, dark));
        bits[word] |= vget_lane_u64(vreinterpret_u64_u8(vpadd_u8(first, second)), 0);
    }
}

void wg_match_neon(const wg_pixel_test *tests, size_t test_count, const uint8_t *pixels,
                   size_t words, uint64_t *bits) {
    for (const wg_pixel_test *test = tests; test < tests + test_count; test++) {
        switch (test->dark ? -test->size : test->size) {
        case 1: neon_match(*test, pixels, words, bits, 1, false); break;
        case 2: neon_match(*test, pixels, words, bits, 2, false); break;
        case 3: neon_match(*test, pixels, words, bits, 3, false); break;
        case 4: neon_match(*test, pixels, words, bits, 4, false); break;
        case -3: neon_match(*test, pixels, words, bits, 3, true); break;
        default: neon_match(*test, pixels, words, bits, 4, true); break;
        }
    }
}
#endif

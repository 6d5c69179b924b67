#include "map/narrow.h"

WG_INLINE int least_narrow_value(wg_format format) {
    switch (format) {
    case WG_FORMAT_UINT8:
    case WG_FORMAT_UINT16:
    case WG_FORMAT_UINT32:
    case WG_FORMAT_UINT64: return 0;
    case WG_FORMAT_INT8: return -128;
    default: return -1;
    }
}

int wg_widen_byte(wg_format format, int byte) {
    return byte < 256 + least_narrow_value(format) ? byte : byte - 256;
}

// Writes one value's byte, and returns 0 if it fits.
WG_INLINE uint64_t narrow_value(wg_format format, size_t size, const uint8_t *element,
                                uint8_t *byte) {
    uint64_t whole = 0, inexact = 0;
    if (format == WG_FORMAT_FLOAT || format == WG_FORMAT_DOUBLE) {
        // The sum's last bits are the value, rounded: no conversion that could overflow is needed.
        const double shift = 0x1.8p52, value = wg_element_value(format, element);
        const double sum = value + shift, fraction = sum - shift - value;
        whole = wg_load64(&sum) - wg_load64(&shift);
        inexact = wg_load64(&fraction) << 1;
    } else {
        memcpy(&whole, element, size);
    }
    *byte = (uint8_t)whole;
    uint64_t above_least = whole - (uint64_t)least_narrow_value(format);
    if (size < 8 && format != WG_FORMAT_FLOAT) above_least &= (UINT64_C(1) << 8 * size) - 1;
    return above_least >> 8 | inexact;
}

WG_INLINE bool narrow_sized(wg_format format, size_t size, const uint8_t *restrict first,
                            ptrdiff_t stride, size_t count, uint8_t *restrict bytes) {
    uint64_t misfits = 0;
    size_t done = 0;
    // Packed groups of a fixed length, which compilers turn into vector code.
    for (; stride == (ptrdiff_t)size && done + 64 <= count; done += 64) {
        for (size_t i = 0; i < 64; i++)
            misfits |= narrow_value(format, size, first + (done + i) * size, bytes + done + i);
        if (misfits) return false;
    }
    for (; done < count && !misfits; done++)
        misfits = narrow_value(format, size, first + (ptrdiff_t)done * stride, bytes + done);
    return !misfits;
}

bool wg_narrow_values(wg_format format, const uint8_t *first, ptrdiff_t stride, size_t count,
                      uint8_t *bytes) {
    switch (format) {
    case WG_FORMAT_UINT16: return narrow_sized(WG_FORMAT_UINT16, 2, first, stride, count, bytes);
    case WG_FORMAT_INT16: return narrow_sized(WG_FORMAT_INT16, 2, first, stride, count, bytes);
    case WG_FORMAT_UINT32: return narrow_sized(WG_FORMAT_UINT32, 4, first, stride, count, bytes);
    case WG_FORMAT_INT32: return narrow_sized(WG_FORMAT_INT32, 4, first, stride, count, bytes);
    case WG_FORMAT_UINT64: return narrow_sized(WG_FORMAT_UINT64, 8, first, stride, count, bytes);
    case WG_FORMAT_INT64: return narrow_sized(WG_FORMAT_INT64, 8, first, stride, count, bytes);
    case WG_FORMAT_FLOAT: return narrow_sized(WG_FORMAT_FLOAT, 4, first, stride, count, bytes);
    default: return narrow_sized(WG_FORMAT_DOUBLE, 8, first, stride, count, bytes);
    }
}

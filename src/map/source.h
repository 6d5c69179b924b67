// The user's pixels or values: checking their description, and reaching one of them.
#ifndef WG_MAP_SOURCE_H
#define WG_MAP_SOURCE_H

#include "base/error.h"
#include "pixels/pixel.h"

// Copy the user's struct, of whatever version, and check what can be checked of it alone.
wg_status wg_source_accept(const wg_source *given, wg_source *source, wg_error *error);
wg_status wg_grid_options_accept(const wg_grid_options *given, wg_grid_options *options,
                                 wg_error *error);

// In bytes; 0 for a blank or unknown format.
size_t wg_format_size(wg_format format);

// `column` and `row` count from the source's top left.
WG_INLINE const uint8_t *wg_source_element(const wg_source *source, int32_t column, int32_t row,
                                           int32_t layer) {
    return (const uint8_t *)source->data +
           (column * source->column_stride + row * source->row_stride +
            layer * source->layer_stride);
}

// One element of a format of numbers.
WG_INLINE double wg_element_value(wg_format format, const uint8_t *element) {
    union {
        int8_t int8;
        uint16_t uint16;
        int16_t int16;
        uint32_t uint32;
        int32_t int32;
        uint64_t uint64;
        int64_t int64;
        float single;
        double full;
    } as;
    switch (format) {
    case WG_FORMAT_INT8: return memcpy(&as, element, 1), as.int8;
    case WG_FORMAT_UINT16: return memcpy(&as, element, 2), as.uint16;
    case WG_FORMAT_INT16: return memcpy(&as, element, 2), as.int16;
    case WG_FORMAT_UINT32: return memcpy(&as, element, 4), as.uint32;
    case WG_FORMAT_INT32: return memcpy(&as, element, 4), as.int32;
    case WG_FORMAT_UINT64: return memcpy(&as, element, 8), (double)as.uint64;
    case WG_FORMAT_INT64: return memcpy(&as, element, 8), (double)as.int64;
    case WG_FORMAT_FLOAT: return memcpy(&as, element, 4), as.single;
    case WG_FORMAT_DOUBLE: return memcpy(&as, element, 8), as.full;
    default: return *element;
    }
}

#endif

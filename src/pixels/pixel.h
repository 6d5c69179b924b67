// Where each format keeps a pixel's channels.
#ifndef WG_PIXELS_PIXEL_H
#define WG_PIXELS_PIXEL_H

#include "base/compiler.h"
#include "waygrid/waygrid.h"

enum { WG_OPAQUE_ALPHA = 128 }; // the least alpha at which a pixel has a colour

// Positions of bytes. A grey pixel has all three colours at 0; alpha, if any, is the last byte.
typedef struct wg_layout {
    uint8_t size, red, green, blue;
    bool alpha;
} wg_layout;

WG_INLINE bool wg_is_pixel_format(wg_format format) {
    return format >= WG_FORMAT_GREY && format <= WG_FORMAT_BGRX;
}

WG_INLINE wg_layout wg_layout_of(wg_format format) {
    switch (format) {
    case WG_FORMAT_GREY_ALPHA: return (wg_layout){2, 0, 0, 0, true};
    case WG_FORMAT_RGB: return (wg_layout){3, 0, 1, 2, false};
    case WG_FORMAT_BGR: return (wg_layout){3, 2, 1, 0, false};
    case WG_FORMAT_RGBA: return (wg_layout){4, 0, 1, 2, true};
    case WG_FORMAT_BGRA: return (wg_layout){4, 2, 1, 0, true};
    case WG_FORMAT_RGBX: return (wg_layout){4, 0, 1, 2, false};
    case WG_FORMAT_BGRX: return (wg_layout){4, 2, 1, 0, false};
    default: return (wg_layout){1, 0, 0, 0, false};
    }
}

WG_INLINE bool wg_pixel_opaque(wg_layout layout, const uint8_t *pixel) {
    return !layout.alpha || pixel[layout.size - 1] >= WG_OPAQUE_ALPHA;
}

// As 0xRRGGBB.
WG_INLINE uint32_t wg_pixel_rgb(wg_layout layout, const uint8_t *pixel) {
    return (uint32_t)pixel[layout.red] << 16 | (uint32_t)pixel[layout.green] << 8 |
           pixel[layout.blue];
}

// Channel 0 is red, 1 green and 2 blue.
WG_INLINE int wg_channel(uint32_t rgb, int channel) {
    return (int)(rgb >> (16 - 8 * channel) & 255);
}

// Between RRGGBB and BBGGRR, if `bgr`.
WG_INLINE uint32_t wg_spelled_rgb(uint32_t rgb, bool bgr) {
    return bgr ? (rgb & 0xff) << 16 | (rgb & 0xff00) | rgb >> 16 : rgb;
}

#endif

// Text is UTF-8 everywhere. libc reads a character only by the locale, so it is done here.
#ifndef WG_BASE_CHARACTER_H
#define WG_BASE_CHARACTER_H

#include "base/compiler.h"

// Reads the character that opens `text`, whose `length` is not 0. Returns how many bytes it took,
// or 0 if they are not UTF-8.
WG_INLINE size_t wg_character_read(const char *text, size_t length, uint32_t *character) {
    unsigned lead = (unsigned char)text[0];
    *character = lead;
    if (lead < 0x80) return 1;
    size_t size = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc2 || lead > 0xf4 || size > length) return 0;
    *character &= 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        *character = *character << 6 | (uint32_t)(text[i] & 0x3f);
    }
    return size;
}

#endif

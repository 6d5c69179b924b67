// A plane of bits, one a cell: cell x of a row is bit x % 64 of word x / 64.
//
// Every bit beyond the map is 0: each row ends in at least one spare bit, which also serves as
// column -1 of the next row, and spare rows lie above and below. So rows -1 and `height` may be
// read, as may the word before and after any of them. Whoever writes words keeps the spare bits 0.
#ifndef WG_GRID_BITS_H
#define WG_GRID_BITS_H

#include "grid/geometry.h"

typedef struct wg_bits {
    uint64_t *words;  // row 0; NULL for a plane that has not been created
    ptrdiff_t stride; // in words: width / 64 + 1
    int32_t width, height;
} wg_bits;

// All zeros. False when out of memory.
bool wg_bits_create(wg_bits *bits, const wg_allocator *allocator, int32_t width, int32_t height);
void wg_bits_destroy(wg_bits *bits, const wg_allocator *allocator);

WG_INLINE wg_box wg_bits_box(const wg_bits *bits) {
    return (wg_box){0, 0, bits->width - 1, bits->height - 1};
}

WG_INLINE uint64_t *wg_bits_row(const wg_bits *bits, int32_t y) {
    return bits->words + y * bits->stride;
}

// x from -1 to width, y from -1 to height.
WG_INLINE bool wg_bits_get(const wg_bits *bits, int32_t x, int32_t y) {
    return (wg_bits_row(bits, y)[x >> 6] >> (x & 63)) & 1;
}

WG_INLINE void wg_bits_put(wg_bits *bits, int32_t x, int32_t y, bool value) {
    uint64_t *word = &wg_bits_row(bits, y)[x >> 6];
    *word = (*word & ~(UINT64_C(1) << (x & 63))) | (uint64_t)value << (x & 63);
}

// The bits of word `word` that lie in columns x0 to x1; that word holds at least one of them.
WG_INLINE uint64_t wg_span_mask(int32_t word, int32_t x0, int32_t x1) {
    return (word == x0 >> 6 ? UINT64_MAX << (x0 & 63) : UINT64_MAX) &
           (word == x1 >> 6 ? UINT64_MAX >> (63 - (x1 & 63)) : UINT64_MAX);
}

// `box` is empty or inside the plane.
void wg_bits_fill(wg_bits *bits, wg_box box, bool value);

// Copies the whole words that `box` touches between planes of one size.
void wg_bits_copy(wg_bits *to, const wg_bits *from, wg_box box);

// The first column at or after x, which is from 0 to width, whose bit is `value`; else the width.
WG_INLINE int32_t wg_bits_next(const wg_bits *bits, int32_t x, int32_t y, bool value) {
    const uint64_t *row = wg_bits_row(bits, y);
    uint64_t flip = value ? 0 : UINT64_MAX;
    int32_t word = x >> 6;
    uint64_t found = (row[word] ^ flip) & (UINT64_MAX << (x & 63));
    while (!found) {
        if (++word == bits->stride) return bits->width;
        found = row[word] ^ flip;
    }
    return word * 64 + wg_lowest_bit(found);
}

// The last column at or before x, which is from -1 to width - 1, whose bit is `value`; else -1.
WG_INLINE int32_t wg_bits_previous(const wg_bits *bits, int32_t x, int32_t y, bool value) {
    if (x < 0) return -1;
    const uint64_t *row = wg_bits_row(bits, y);
    uint64_t flip = value ? 0 : UINT64_MAX;
    int32_t word = x >> 6;
    uint64_t found = (row[word] ^ flip) & (UINT64_MAX >> (63 - (x & 63)));
    while (!found) {
        if (--word < 0) return -1;
        found = row[word] ^ flip;
    }
    return word * 64 + wg_highest_bit(found);
}

#endif

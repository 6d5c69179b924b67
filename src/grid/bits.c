#include "grid/bits.h"

// A spare row, and spare words so that wide loads near its ends stay inside the block.
static size_t spare_words(const wg_bits *bits) { return (size_t)bits->stride + 4; }

static size_t total_words(const wg_bits *bits) {
    return (size_t)bits->stride * (size_t)bits->height + 2 * spare_words(bits);
}

bool wg_bits_create(wg_bits *bits, const wg_allocator *allocator, int32_t width, int32_t height) {
    *bits = (wg_bits){NULL, width / 64 + 1, width, height};
    uint64_t *block = wg_allocate_zeroed(allocator, total_words(bits), sizeof *block);
    if (block) bits->words = block + spare_words(bits);
    return block != NULL;
}

void wg_bits_destroy(wg_bits *bits, const wg_allocator *allocator) {
    if (!bits->words) return;
    wg_release(allocator, bits->words - spare_words(bits), total_words(bits), sizeof *bits->words);
    bits->words = NULL;
}

void wg_bits_fill(wg_bits *bits, wg_box box, bool value) {
    if (wg_box_empty(box)) return;
    for (int32_t y = box.y0; y <= box.y1; y++) {
        uint64_t *row = wg_bits_row(bits, y);
        for (int32_t word = box.x0 >> 6; word <= box.x1 >> 6; word++) {
            uint64_t mask = wg_span_mask(word, box.x0, box.x1);
            row[word] = value ? row[word] | mask : row[word] & ~mask;
        }
    }
}

void wg_bits_copy(wg_bits *to, const wg_bits *from, wg_box box) {
    if (wg_box_empty(box)) return;
    for (int32_t y = box.y0; y <= box.y1; y++) {
        uint64_t *target = wg_bits_row(to, y);
        const uint64_t *source = wg_bits_row(from, y);
        for (int32_t word = box.x0 >> 6; word <= box.x1 >> 6; word++) target[word] = source[word];
    }
}

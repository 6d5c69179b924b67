#include "grid/square.h"

// Bit x becomes bit x AND bit x + by.
static void shrink_row(uint64_t *row, int32_t count, int32_t by) {
    int32_t words = by >> 6, bits = by & 63, at = 0;
    for (; at + words + 1 < count; at++)
        row[at] &= wg_funnel(row[at + words], row[at + words + 1], bits);
    if (at + words < count) row[at] &= row[at + words] >> bits, at++;
    for (; at < count; at++) row[at] = 0;
}

// Bit x becomes bit x OR bit x - by.
static void grow_row(uint64_t *row, int32_t count, int32_t by) {
    int32_t words = (by + 63) >> 6, bits = -by & 63;
    for (int32_t at = count - 1; at >= words; at--)
        row[at] |= wg_funnel(row[at - words], row[at - words + 1], bits);
    row[words - 1] |= wg_funnel(0, row[0], bits);
}

// How much farther the next pass reaches, when `done` of `side` cells are covered.
static int32_t next_doubling(int32_t done, int32_t side) { return wg_min(done, side - done); }

void wg_square_shrink(wg_bits *bits, wg_box box, int32_t across, int32_t down) {
    int32_t first = box.x0 >> 6, count = (box.x1 >> 6) - first + 1;
    for (int32_t done = 1, by; (by = next_doubling(done, across)) > 0; done += by)
        for (int32_t y = box.y0; y <= box.y1; y++)
            shrink_row(wg_bits_row(bits, y) + first, count, by);
    for (int32_t done = 1, by; (by = next_doubling(done, down)) > 0; done += by) {
        for (int32_t y = box.y0; y <= box.y1; y++) {
            uint64_t *row = wg_bits_row(bits, y) + first;
            const uint64_t *below = wg_bits_row(bits, y + by <= box.y1 ? y + by : bits->height);
            for (int32_t at = 0; at < count; at++) row[at] &= below[first + at];
        }
    }
}

void wg_square_grow(wg_bits *bits, int32_t across, int32_t down) {
    int32_t count = (int32_t)bits->stride;
    for (int32_t done = 1, by; (by = next_doubling(done, across)) > 0; done += by)
        for (int32_t y = 0; y < bits->height; y++) grow_row(wg_bits_row(bits, y), count, by);
    for (int32_t done = 1, by; (by = next_doubling(done, down)) > 0; done += by) {
        for (int32_t y = bits->height - 1; y >= by; y--) {
            uint64_t *row = wg_bits_row(bits, y);
            const uint64_t *above = wg_bits_row(bits, y - by);
            for (int32_t at = 0; at < count; at++) row[at] |= above[at];
        }
    }
}

// Growing and shrinking a plane by a rectangle, in place. Each pass doubles the length covered, so
// the time follows the logarithm of the sides.
#ifndef WG_GRID_SQUARE_H
#define WG_GRID_SQUARE_H

#include "grid/bits.h"

// The 64 bits that start at bit `shift`, from 0 to 63, of `low` and run on into `high`.
WG_INLINE uint64_t wg_funnel(uint64_t low, uint64_t high, int32_t shift) {
    return low >> shift | high << 1 << (63 - shift);
}

// Keeps a bit only if the `across` x `down` rectangle whose top left it is was all set. Works on
// the whole words that `box` touches, and takes all else as 0.
void wg_square_shrink(wg_bits *bits, wg_box box, int32_t across, int32_t down);

// Sets the `across` x `down` rectangle whose top left is each set bit. All of them fit the plane.
void wg_square_grow(wg_bits *bits, int32_t across, int32_t down);

#endif

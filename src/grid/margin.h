// The roomy cells: those where a disc on the cell's centre overlaps no wall square.
#ifndef WG_GRID_MARGIN_H
#define WG_GRID_MARGIN_H

#include "grid/bits.h"

// All zeros is a margin that has not been created.
typedef struct wg_margin {
    int32_t reach; // a wall takes room from no cell farther along either axis; 1 or more
    // For dy from 0 to reach, the greatest dx at which it does; then a stop, far below 0.
    int32_t *half_widths;
    void *scratch;
    size_t scratch_bytes;
} wg_margin;

// Whether a disc of this radius, in cells, overlaps any square but its own.
bool wg_margin_needed(double radius);

// For planes of this size, and a radius that needs a margin. False when out of memory; it must
// still be destroyed.
bool wg_margin_create(wg_margin *margin, const wg_allocator *allocator, double radius,
                      int32_t width, int32_t height);
void wg_margin_destroy(wg_margin *margin, const wg_allocator *allocator);

// Writes the whole words of `roomy` that `box` touches. A wall is a cell in neither `ground` nor
// `outside`, which need not have been created. Allocates nothing.
void wg_margin_apply(const wg_margin *margin, wg_bits *roomy, const wg_bits *ground,
                     const wg_bits *outside, wg_box box);

#endif

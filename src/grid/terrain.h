// The weights that a search sees, with what the weighted engine derives from them.
#ifndef WG_GRID_TERRAIN_H
#define WG_GRID_TERRAIN_H

#include "grid/bits.h"

typedef struct wg_terrain {
    float *weights;   // row 0; NULL for a terrain that has not been created
    ptrdiff_t stride; // in cells
    int32_t width, height;
    // Over the usable cells, and exact, so that an edited grid searches as a fresh one does. When
    // they are equal the ground is even, and jump point search serves.
    float least, greatest;
} wg_terrain;

// Every weight starts as 1. The terrain is not ready until it has been refreshed over the whole
// map.
bool wg_terrain_create(wg_terrain *terrain, const wg_allocator *allocator, int32_t width,
                       int32_t height);
void wg_terrain_destroy(wg_terrain *terrain, const wg_allocator *allocator);

// Follows a change, inside `box`, of `weights` or of the usable cells. Allocates nothing.
void wg_terrain_refresh(wg_terrain *terrain, const wg_bits *usable, wg_box box);

WG_INLINE float *wg_terrain_row(const wg_terrain *terrain, int32_t y) {
    return terrain->weights + y * terrain->stride;
}

#endif

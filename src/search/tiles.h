// A record for each cell, held in small tiles that are made as a search comes to them.
#ifndef WG_SEARCH_TILES_H
#define WG_SEARCH_TILES_H

#include "grid/bits.h"

enum { WG_TILE_SIDE = 16, WG_TILE_CELLS = WG_TILE_SIDE * WG_TILE_SIDE };

// The eight steps, the straight ones first; step ^ 1 is the opposite one.
static const int8_t wg_step_x[8] = {1, -1, 0, 0, 1, -1, 1, -1};
static const int8_t wg_step_y[8] = {0, 0, 1, -1, 1, -1, -1, 1};
enum { WG_NO_STEP = 8 };

// All zeros until a search writes it.
typedef struct wg_record {
    double cost;
    float second_cost; // for a search that breaks ties by one
    uint8_t step;      // the one that led here
    bool seen, settled;
} wg_record;

typedef struct wg_tile {
    wg_xy corner;
    wg_record records[WG_TILE_CELLS];
} wg_tile;

// All zeros when new. It serves maps of one size.
typedef struct wg_tiles {
    WG_ARRAY(uint32_t) directory; // for each tile of the map, its place in `made` plus 1, or 0
    WG_ARRAY(wg_tile) made;
    size_t across;
} wg_tiles;

bool wg_tiles_reset(wg_tiles *tiles, const wg_allocator *allocator, const wg_bits *map);
void wg_tiles_destroy(wg_tiles *tiles, const wg_allocator *allocator);
bool wg_tiles_make(wg_tiles *tiles, const wg_allocator *allocator, wg_xy cell);

// Appends a cell that has been seen and then those that led to it.
bool wg_tiles_trace(const wg_tiles *tiles, const wg_allocator *allocator, wg_xy cell,
                    wg_cells *cells);

WG_INLINE uint32_t *wg_tiles_place(const wg_tiles *tiles, wg_xy cell) {
    return &tiles->directory.items[(size_t)cell.y / WG_TILE_SIDE * tiles->across +
                                   (size_t)cell.x / WG_TILE_SIDE];
}

// The cell's tile has been made.
WG_INLINE wg_record *wg_tiles_at(const wg_tiles *tiles, wg_xy cell) {
    wg_tile *tile = &tiles->made.items[*wg_tiles_place(tiles, cell) - 1];
    return &tile->records[(size_t)cell.y % WG_TILE_SIDE * WG_TILE_SIDE +
                          (size_t)cell.x % WG_TILE_SIDE];
}

// Makes the tile if need be, which moves the other records. NULL when out of memory.
WG_INLINE wg_record *wg_tiles_touch(wg_tiles *tiles, const wg_allocator *allocator, wg_xy cell) {
    if (WG_UNLIKELY(!*wg_tiles_place(tiles, cell)) && !wg_tiles_make(tiles, allocator, cell))
        return NULL;
    return wg_tiles_at(tiles, cell);
}

#endif

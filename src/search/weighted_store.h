// A cost and a parent for each cell, kept in square pages that are made when first touched.
#ifndef WG_SEARCH_WEIGHTED_STORE_H
#define WG_SEARCH_WEIGHTED_STORE_H

#include "search/task.h"

enum { WG_TILE_BITS = 5, WG_TILE_SIDE = 1 << WG_TILE_BITS, WG_TILE_CELLS = 1 << 2 * WG_TILE_BITS };

// All zeros when new. A slot numbers a cell of a page, in reading order. Page 0 stands for every
// page that has not been made. A cell that has not been reached costs more than any route. The
// slots around any cell's may be read, even where they belong to other cells.
typedef struct wg_tiles {
    WG_ARRAY(double) costs;       // by slot
    WG_ARRAY(uint32_t) parents;   // by slot; set only for expanded cells
    WG_ARRAY(uint32_t) directory; // the first slot of each page of the map, or 0
    WG_ARRAY(uint32_t) made;      // places in the directory
    uint32_t across;              // pages in a row of the directory
} wg_tiles;

// Forgets every cell, in a time that follows the pages made. False when out of memory.
bool wg_tiles_begin(wg_tiles *tiles, const wg_allocator *allocator, int32_t width, int32_t height);
void wg_tiles_destroy(wg_tiles *tiles, const wg_allocator *allocator);
void wg_tiles_visit(const wg_tiles *tiles, wg_visit *visit, void *user);

// Makes the page of a cell that has none, and returns the cell's slot; 0 when out of memory.
uint32_t wg_tiles_make(wg_tiles *tiles, const wg_allocator *allocator, wg_xy cell);

WG_INLINE uint32_t wg_tiles_place(const wg_tiles *tiles, wg_xy cell) {
    return ((uint32_t)cell.y >> WG_TILE_BITS) * tiles->across + ((uint32_t)cell.x >> WG_TILE_BITS);
}

// Less than WG_TILE_CELLS if the cell's page has not been made.
WG_INLINE uint32_t wg_tiles_slot(const wg_tiles *tiles, wg_xy cell) {
    return tiles->directory.items[wg_tiles_place(tiles, cell)] +
           (uint32_t)cell.y % WG_TILE_SIDE * WG_TILE_SIDE + (uint32_t)cell.x % WG_TILE_SIDE;
}

// A slot that may be written; 0 when out of memory.
WG_INLINE uint32_t wg_tiles_touch(wg_tiles *tiles, const wg_allocator *allocator, wg_xy cell) {
    uint32_t slot = wg_tiles_slot(tiles, cell);
    return WG_LIKELY(slot >= WG_TILE_CELLS) ? slot : wg_tiles_make(tiles, allocator, cell);
}

#endif

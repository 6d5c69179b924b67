// A cost and a parent for each cell, kept in square sheets that are made when first touched.
#ifndef WG_SEARCH_WEIGHTED_STORE_H
#define WG_SEARCH_WEIGHTED_STORE_H

#include "search/weighted.h"

enum {
    WG_SHEET_BITS = 5,
    WG_SHEET_SIDE = 1 << WG_SHEET_BITS,
    WG_SHEET_CELLS = 1 << 2 * WG_SHEET_BITS
};

// All zeros when new. A slot numbers a cell of a sheet, in reading order. Sheet 0 stands for every
// sheet that has not been made. A cell that has not been reached costs more than any route. The
// slots around any cell's may be read, even where they belong to other cells.
typedef struct wg_sheets {
    WG_ARRAY(double) costs;       // by slot
    WG_ARRAY(uint32_t) parents;   // by slot; set only for cells that have been reached
    WG_ARRAY(uint32_t) directory; // the first slot of each sheet of the map, or 0
    WG_ARRAY(uint32_t) made;      // places in the directory
    uint32_t across;              // sheets in a row of the directory
} wg_sheets;

// Forgets every cell, in a time that follows the sheets made. False when out of memory.
bool wg_sheets_begin(wg_sheets *sheets, const wg_allocator *allocator, int32_t width,
                     int32_t height);
void wg_sheets_destroy(wg_sheets *sheets, const wg_allocator *allocator);

// Calls `flooded` for each cell that has been reached at a cost of at most `limit`.
void wg_sheets_visit(const wg_sheets *sheets, double limit, wg_flooded *flooded, void *user);

// Makes the sheet of a cell that has none, and returns the cell's slot; 0 when out of memory.
uint32_t wg_sheets_make(wg_sheets *sheets, const wg_allocator *allocator, wg_xy cell);

WG_INLINE uint32_t wg_sheets_place(const wg_sheets *sheets, wg_xy cell) {
    return ((uint32_t)cell.y >> WG_SHEET_BITS) * sheets->across +
           ((uint32_t)cell.x >> WG_SHEET_BITS);
}

// Less than WG_SHEET_CELLS if the cell's sheet has not been made.
WG_INLINE uint32_t wg_sheets_slot(const wg_sheets *sheets, wg_xy cell) {
    return sheets->directory.items[wg_sheets_place(sheets, cell)] +
           (uint32_t)cell.y % WG_SHEET_SIDE * WG_SHEET_SIDE + (uint32_t)cell.x % WG_SHEET_SIDE;
}

WG_INLINE double wg_sheets_cost(const wg_sheets *sheets, wg_xy cell) {
    return sheets->costs.items[wg_sheets_slot(sheets, cell)];
}

// A slot that may be written; 0 when out of memory.
WG_INLINE uint32_t wg_sheets_touch(wg_sheets *sheets, const wg_allocator *allocator, wg_xy cell) {
    uint32_t slot = wg_sheets_slot(sheets, cell);
    return WG_LIKELY(slot >= WG_SHEET_CELLS) ? slot : wg_sheets_make(sheets, allocator, cell);
}

#endif

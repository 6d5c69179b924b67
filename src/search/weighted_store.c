#include "search/weighted_store.h"

#include "search/weighted_moves.h"

// The slots after the last sheet that a look at a cell's neighbours may read.
enum { SHEET_OVERHANG = 2 * WG_SHEET_SIDE };

static bool append_sheet(wg_sheets *sheets, const wg_allocator *allocator) {
    size_t first = sheets->costs.count, end = first + WG_SHEET_CELLS;
    if (!WG_RESERVE(allocator, &sheets->costs, end + SHEET_OVERHANG) ||
        !WG_RESERVE(allocator, &sheets->parents, end))
        return false;
    // Each double becomes about 10^306.
    memset(sheets->costs.items + first, 0x7f, (WG_SHEET_CELLS + SHEET_OVERHANG) * sizeof(double));
    sheets->costs.count = end;
    return true;
}

bool wg_sheets_begin(wg_sheets *sheets, const wg_allocator *allocator, int32_t width,
                     int32_t height) {
    while (sheets->made.count)
        sheets->directory.items[sheets->made.items[--sheets->made.count]] = 0;
    sheets->across = (uint32_t)width / WG_SHEET_SIDE + 1;
    size_t places = sheets->across * ((size_t)height / WG_SHEET_SIDE + 1);
    if (!WG_RESERVE(allocator, &sheets->directory, places)) return false;
    while (sheets->directory.count < places) sheets->directory.items[sheets->directory.count++] = 0;
    if (!sheets->costs.count) return append_sheet(sheets, allocator);
    sheets->costs.count = WG_SHEET_CELLS;
    return true;
}

void wg_sheets_destroy(wg_sheets *sheets, const wg_allocator *allocator) {
    WG_FREE(allocator, &sheets->costs);
    WG_FREE(allocator, &sheets->parents);
    WG_FREE(allocator, &sheets->directory);
    WG_FREE(allocator, &sheets->made);
}

uint32_t wg_sheets_make(wg_sheets *sheets, const wg_allocator *allocator, wg_xy cell) {
    uint32_t first = (uint32_t)sheets->costs.count, place = wg_sheets_place(sheets, cell);
    if (!append_sheet(sheets, allocator) || !WG_PUSH(allocator, &sheets->made, place)) return 0;
    sheets->directory.items[place] = first;
    return wg_sheets_slot(sheets, cell);
}

void wg_sheets_visit(const wg_sheets *sheets, double limit, wg_flooded *flooded, void *user) {
    for (size_t sheet = 0; sheet < sheets->made.count; sheet++) {
        uint32_t place = sheets->made.items[sheet], first = sheets->directory.items[place];
        const double *costs = sheets->costs.items + first;
        const uint32_t *parents = sheets->parents.items + first;
        uint32_t left = place % sheets->across * WG_SHEET_SIDE;
        uint32_t top = place / sheets->across * WG_SHEET_SIDE;
        for (uint32_t i = 0; i < WG_SHEET_CELLS; i++) {
            wg_xy cell = {(int32_t)(left + i % WG_SHEET_SIDE), (int32_t)(top + i / WG_SHEET_SIDE)};
            if (costs[i] <= limit) flooded(user, cell, costs[i], wg_coded_cell(parents[i]));
        }
    }
}

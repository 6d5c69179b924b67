#include "search/weighted_store.h"

// The slots after the last page that a look at a cell's neighbours may read.
enum { TILE_OVERHANG = 2 * WG_TILE_SIDE };

static bool append_tile(wg_tiles *tiles, const wg_allocator *allocator) {
    size_t first = tiles->costs.count, end = first + WG_TILE_CELLS;
    if (!WG_RESERVE(allocator, &tiles->costs, end + TILE_OVERHANG) ||
        !WG_RESERVE(allocator, &tiles->parents, end))
        return false;
    // Each double becomes about 10^306.
    memset(tiles->costs.items + first, 0x7f, (WG_TILE_CELLS + TILE_OVERHANG) * sizeof(double));
    tiles->costs.count = end;
    return true;
}

bool wg_tiles_begin(wg_tiles *tiles, const wg_allocator *allocator, int32_t width, int32_t height) {
    while (tiles->made.count) tiles->directory.items[tiles->made.items[--tiles->made.count]] = 0;
    tiles->across = (uint32_t)width / WG_TILE_SIDE + 1;
    size_t places = tiles->across * ((size_t)height / WG_TILE_SIDE + 1);
    if (!WG_RESERVE(allocator, &tiles->directory, places)) return false;
    while (tiles->directory.count < places) tiles->directory.items[tiles->directory.count++] = 0;
    if (!tiles->costs.count) return append_tile(tiles, allocator);
    tiles->costs.count = WG_TILE_CELLS;
    return true;
}

void wg_tiles_destroy(wg_tiles *tiles, const wg_allocator *allocator) {
    WG_FREE(allocator, &tiles->costs);
    WG_FREE(allocator, &tiles->parents);
    WG_FREE(allocator, &tiles->directory);
    WG_FREE(allocator, &tiles->made);
}

uint32_t wg_tiles_make(wg_tiles *tiles, const wg_allocator *allocator, wg_xy cell) {
    uint32_t first = (uint32_t)tiles->costs.count, place = wg_tiles_place(tiles, cell);
    if (!append_tile(tiles, allocator) || !WG_PUSH(allocator, &tiles->made, place)) return 0;
    tiles->directory.items[place] = first;
    return wg_tiles_slot(tiles, cell);
}

void wg_tiles_visit(const wg_tiles *tiles, wg_visit *visit, void *user) {
    for (size_t page = 0; page < tiles->made.count; page++) {
        uint32_t place = tiles->made.items[page];
        const double *costs = tiles->costs.items + tiles->directory.items[place];
        double unreached = tiles->costs.items[0];
        int32_t left = (int32_t)(place % tiles->across) * WG_TILE_SIDE;
        int32_t top = (int32_t)(place / tiles->across) * WG_TILE_SIDE;
        for (int32_t i = 0; i < WG_TILE_CELLS; i++)
            if (costs[i] < unreached)
                visit(user, (wg_xy){left + i % WG_TILE_SIDE, top + i / WG_TILE_SIDE});
    }
}

#include "search/tiles.h"

bool wg_tiles_reset(wg_tiles *tiles, const wg_allocator *allocator, const wg_bits *map) {
    for (size_t i = 0; i < tiles->made.count; i++)
        *wg_tiles_place(tiles, tiles->made.items[i].corner) = 0;
    tiles->made.count = 0;
    if (tiles->directory.count) return true;
    tiles->across = (size_t)map->width / WG_TILE_SIDE + 1;
    size_t count = tiles->across * ((size_t)map->height / WG_TILE_SIDE + 1);
    if (!WG_RESERVE(allocator, &tiles->directory, count)) return false;
    memset(tiles->directory.items, 0, count * sizeof *tiles->directory.items);
    tiles->directory.count = count;
    return true;
}

void wg_tiles_destroy(wg_tiles *tiles, const wg_allocator *allocator) {
    WG_FREE(allocator, &tiles->directory);
    WG_FREE(allocator, &tiles->made);
}

bool wg_tiles_make(wg_tiles *tiles, const wg_allocator *allocator, wg_xy cell) {
    if (!WG_RESERVE(allocator, &tiles->made, tiles->made.count + 1)) return false;
    wg_tile *tile = &tiles->made.items[tiles->made.count++];
    memset(tile, 0, sizeof *tile);
    tile->corner = (wg_xy){cell.x - cell.x % WG_TILE_SIDE, cell.y - cell.y % WG_TILE_SIDE};
    *wg_tiles_place(tiles, cell) = (uint32_t)tiles->made.count;
    return true;
}

bool wg_tiles_trace(const wg_tiles *tiles, const wg_allocator *allocator, wg_xy cell,
                    wg_cells *cells) {
    for (;;) {
        if (!WG_PUSH(allocator, cells, cell)) return false;
        uint8_t step = wg_tiles_at(tiles, cell)->step;
        if (step == WG_NO_STEP) return true;
        cell = (wg_xy){cell.x - wg_step_x[step], cell.y - wg_step_y[step]};
    }
}

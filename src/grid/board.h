// The cells that a search may use, with the bit planes that let it jump over them.
#ifndef WG_GRID_BOARD_H
#define WG_GRID_BOARD_H

#include "grid/bits.h"

typedef struct wg_board {
    wg_diagonal diagonal;
    wg_bits open;    // borrowed from the owner
    wg_bits columns; // `open` transposed
    wg_bits leads[4];
} wg_board;

// The board is not ready until it has been refreshed over all of `open`.
bool wg_board_create(wg_board *board, const wg_allocator *allocator, const wg_bits *open,
                     wg_diagonal diagonal);
void wg_board_destroy(wg_board *board, const wg_allocator *allocator);

// Follows a change of `open` inside `box`, which is inside the grid.
void wg_board_refresh(wg_board *board, wg_box box);

// Whether one step from a cell in the grid is allowed; dx and dy are -1, 0 or 1.
WG_INLINE bool wg_can_step(const wg_bits *open, wg_diagonal diagonal, wg_xy from, int32_t dx,
                           int32_t dy) {
    if (!wg_bits_get(open, from.x + dx, from.y + dy)) return false;
    if (!dx || !dy || diagonal == WG_DIAGONAL_ALWAYS) return true;
    if (diagonal == WG_DIAGONAL_NEVER) return false;
    int sides = wg_bits_get(open, from.x + dx, from.y) + wg_bits_get(open, from.x, from.y + dy);
    return sides >= (diagonal == WG_DIAGONAL_CLEAR ? 2 : 1);
}

#endif

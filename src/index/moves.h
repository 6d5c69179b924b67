// The eight moves, and which of them may follow which on a cheapest route.
//
// Of equally cheap routes, the canonical one takes each diagonal step as early as it can. It runs
// diagonally and then straight, and turns in any other way only where a wall forces it to.
//
// An index for four neighbours is built as one for the rule `clear` whose diagonal step costs two
// straight ones, so only the last stage of a query knows of WG_DIAGONAL_NEVER.
#ifndef WG_INDEX_MOVES_H
#define WG_INDEX_MOVES_H

#include "grid/geometry.h"

// Clockwise, so odd moves are diagonal. A set of moves is a byte with a bit for each.
enum { WG_MOVE_E, WG_MOVE_SE, WG_MOVE_S, WG_MOVE_SW, WG_MOVE_W, WG_MOVE_NW, WG_MOVE_N, WG_MOVE_NE };

WG_INLINE wg_xy wg_move_delta(int move) {
    static const int8_t dx[8] = {1, 1, 0, -1, -1, -1, 0, 1}, dy[8] = {0, 1, 1, 1, 0, -1, -1, -1};
    return (wg_xy){dx[move], dy[move]};
}

WG_INLINE wg_xy wg_moved(wg_xy cell, int move, int32_t count) {
    wg_xy delta = wg_move_delta(move);
    return (wg_xy){cell.x + delta.x * count, cell.y + delta.y * count};
}

// The first move of a leg between two different cells.
WG_INLINE int wg_move_towards(wg_xy from, wg_xy to) {
    static const uint8_t moves[9] = {WG_MOVE_NW, WG_MOVE_N,  WG_MOVE_NE, WG_MOVE_W, 0,
                                     WG_MOVE_E,  WG_MOVE_SW, WG_MOVE_S,  WG_MOVE_SE};
    return moves[3 * wg_sign(to.y - from.y) + wg_sign(to.x - from.x) + 4];
}

WG_INLINE uint8_t wg_moves_reversed(uint8_t moves) { return (uint8_t)(moves << 4 | moves >> 4); }

// A leg is some diagonal steps and then some straight ones. This is the cell between the two.
WG_INLINE wg_xy wg_leg_bend(wg_xy from, wg_xy to) {
    int32_t dx = to.x - from.x, dy = to.y - from.y, count = wg_min(wg_abs(dx), wg_abs(dy));
    return (wg_xy){from.x + (dx < 0 ? -count : count), from.y + (dy < 0 ? -count : count)};
}

// What the walls among a cell's eight neighbours allow. The arrays are by the move that arrives.
typedef struct wg_turns {
    uint8_t canonical[8]; // the moves with which a canonical route may leave
    uint8_t taut[8];      // the moves with which any cheapest route may leave
    uint8_t stops;        // the arrivals after which a wall forces a turn
    uint8_t tangents;     // bit m, from 0 to 3: a canonical route can mix moves m and m + 1 here,
                          // or their opposites, after such an arrival
} wg_turns;

// `around` is the set of moves that lead to open cells.
wg_turns wg_turns_of(unsigned around, wg_diagonal diagonal);

#endif

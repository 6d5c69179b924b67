// Straight legs between the centres of cells: which cells they cross, and what they cost.
#ifndef WG_ROUTE_LEGS_H
#define WG_ROUTE_LEGS_H

#include "search/task.h"

// Goes through the cells that a leg passes through, in order and exactly.
typedef struct wg_leg {
    wg_xy cell, end;
    wg_xy sign, size; // of the way from the leg's start to its end
    int32_t lead;     // under 0 when the next border is one between columns, 0 at a corner
} wg_leg;

WG_INLINE wg_leg wg_leg_begin(wg_xy from, wg_xy to) {
    wg_xy size = {wg_abs(to.x - from.x), wg_abs(to.y - from.y)};
    return (wg_leg){
        from, to, {wg_sign(to.x - from.x), wg_sign(to.y - from.y)}, size, size.y - size.x};
}

WG_INLINE bool wg_leg_done(const wg_leg *leg) { return wg_same(leg->cell, leg->end); }

// Moves to the next cell and returns the step, which is diagonal where the leg meets a corner.
WG_INLINE wg_xy wg_leg_step(wg_leg *leg) {
    bool across = leg->lead <= 0, down = leg->lead >= 0;
    wg_xy step = {across ? leg->sign.x : 0, down ? leg->sign.y : 0};
    leg->cell.x += step.x, leg->cell.y += step.y;
    leg->lead += (across ? 2 * leg->size.y : 0) - (down ? 2 * leg->size.x : 0);
    return step;
}

// The rule for the corners that a leg meets: with four neighbours a leg may still go at any angle.
WG_INLINE wg_diagonal wg_leg_rule(wg_diagonal diagonal) {
    return diagonal == WG_DIAGONAL_NEVER ? WG_DIAGONAL_CLEAR : diagonal;
}

// The steps of each kind, each counted by its weight.
typedef struct wg_tally {
    double straight, diagonal;
} wg_tally;

// Of cells that each lie in a straight or diagonal line from the one before. `terrain` may be NULL.
wg_tally wg_legs_tally(const wg_cells *vertices, const wg_terrain *terrain);

// Appends every cell along such lines. False when out of memory.
bool wg_legs_expand(const wg_cells *vertices, const wg_allocator *allocator, wg_cells *cells);

// Keeps the cells where a route at any angle ends or turns. `merged` has room, and may be where the
// cells are. For straight and diagonal lines, returns their tally without weights.
wg_tally wg_legs_merge(wg_cells *merged, const wg_xy *cells, size_t count);

// Whether a leg between usable cells stays on them.
bool wg_leg_is_clear(const wg_bits *usable, wg_diagonal diagonal, wg_xy from, wg_xy to);

// A leg's Euclidean length times the weights that it crosses.
double wg_leg_cost(const wg_terrain *terrain, wg_xy from, wg_xy to);

#endif

// Crossing calm ground without queueing it.
//
// Among equally cheap routes over calm cells, one takes its diagonal steps first (under `never`,
// its vertical ones). So a route that enters a calm cell runs straight on, or along a *spine* from
// which straight *branches* leave, until it meets a cell that is not calm or the target.
#include "search/weighted_state.h"

// A spine goes back into the queue once it has cost this many of its steps more than was hoped.
enum { SPINE_DETOUR = 16 };

typedef struct calm_jump {
    wg_weighted *engine;
    uint32_t parent;
    double weight;
} calm_jump;

// How many steps lead from `at`, along a line of the plane, to its first clear bit.
WG_INLINE int32_t calm_run(const wg_bits *calm, int32_t at, int32_t line, int32_t sign) {
    return sign > 0 ? wg_bits_next(calm, at + 1, line, false) - at
                    : at - wg_bits_previous(calm, at - 1, line, false);
}

WG_INLINE void jump_straight(const calm_jump *jump, wg_xy from, double cost, wg_xy step) {
    wg_weighted *engine = jump->engine;
    int32_t run = step.x ? calm_run(&engine->terrain->calm, from.x, from.y, step.x)
                         : calm_run(&engine->terrain->calm_columns, from.y, from.x, step.y);
    wg_xy away = {engine->target.x - from.x, engine->target.y - from.y};
    if (WG_UNLIKELY(step.x ? !away.y : !away.x)) {
        int32_t ahead = away.x * step.x + away.y * step.y;
        if (ahead > 0) run = wg_min(run, ahead);
    }
    wg_xy end = {from.x + step.x * run, from.y + step.y * run};
    if (wg_bits_get(&engine->open, end.x, end.y))
        wg_weighted_offer(engine, end, cost + jump->weight * run, jump->parent);
}

// Whether a neighbour of a calm cell is known to cost clearly less than `cost`.
WG_INLINE bool known_cheaper(const wg_weighted *engine, wg_xy cell, double cost) {
    return wg_bits_get(&engine->open, cell.x, cell.y) &&
           engine->sheets.costs.items[wg_sheets_slot(&engine->sheets, cell)] < cost * (1 - 0x1p-48);
}

// A neighbour of the spine's first cell can run beside the spine all the way. If it gets to a
// branch's first cell more cheaply, it does so for every branch on that side.
WG_INLINE bool branch_beaten(const calm_jump *jump, wg_xy from, double cost, wg_xy spine,
                             wg_xy branch, double stride) {
    wg_xy first = {from.x + branch.x, from.y + branch.y};
    return known_cheaper(jump->engine, first, cost + jump->weight) ||
           known_cheaper(jump->engine, (wg_xy){first.x - spine.x, first.y - spine.y},
                         cost + jump->weight - stride);
}

static void jump_along_spine(const calm_jump *jump, const wg_waiting *node, wg_xy step) {
    wg_weighted *engine = jump->engine;
    wg_xy cell = wg_coded_cell(node->cell);
    wg_xy one = {step.x ? step.x : 1, 0}, other = step.x ? (wg_xy){0, step.y} : (wg_xy){-1, 0};
    double stride = step.x ? jump->weight * engine->ratio : jump->weight, cost = node->cost;
    bool one_wanted = !branch_beaten(jump, cell, cost, step, one, stride);
    bool other_wanted = !branch_beaten(jump, cell, cost, step, other, stride);
    double patience = node->priority + SPINE_DETOUR * stride;
    for (int32_t run = 1;; run++) {
        if (one_wanted) jump_straight(jump, cell, cost, one);
        if (other_wanted) jump_straight(jump, cell, cost, other);
        cell = (wg_xy){cell.x + step.x, cell.y + step.y};
        cost = node->cost + stride * run;
        if (!wg_bits_get(&engine->terrain->calm, cell.x, cell.y) || wg_same(cell, engine->target))
            break;
        if ((one_wanted || other_wanted) && cost + wg_weighted_estimate(engine, cell) > patience)
            break;
    }
    if (wg_bits_get(&engine->open, cell.x, cell.y))
        wg_weighted_offer(engine, cell, cost, jump->parent);
}

// The calm neighbours that the cell before could not reach as cheaply by another way.
static unsigned moves_into_calm(const wg_weighted *engine, wg_xy cell, wg_xy step) {
    unsigned onward = wg_move_bit(step.x, step.y);
    if (engine->diagonal == WG_DIAGONAL_NEVER)
        return step.y ? onward | WG_MOVES_HORIZONTAL : onward;
    if (step.x && step.y) return onward | wg_move_bit(step.x, 0) | wg_move_bit(0, step.y);
    // After a straight step, a diagonal one could have come first, unless it would have been barred
    // or have started on dearer ground.
    wg_xy before = {cell.x - step.x, cell.y - step.y};
    bool dearer = wg_terrain_row(engine->terrain, before.y)[before.x] >
                  wg_terrain_row(engine->terrain, cell.y)[cell.x];
    for (int32_t side = -1; side <= 1; side += 2) {
        wg_xy aside = {step.y * side, step.x * side};
        if (dearer || !wg_bits_get(&engine->open, before.x + aside.x, before.y + aside.y))
            onward |= wg_move_bit(step.x + aside.x, step.y + aside.y);
    }
    return onward;
}

unsigned wg_weighted_jump(wg_weighted *engine, const wg_waiting *node, unsigned calm,
                          unsigned moves) {
    wg_xy cell = wg_coded_cell(node->cell), parent = wg_coded_cell(node->parent);
    calm_jump jump = {engine, node->cell, wg_terrain_row(engine->terrain, cell.y)[cell.x]};
    if (node->cell == node->parent || node->cost > jump.weight * engine->jump_ceiling) return moves;

    wg_xy bend = wg_weighted_bend(engine, parent, cell), from = wg_same(bend, cell) ? parent : bend;
    wg_xy step = {wg_sign(cell.x - from.x), wg_sign(cell.y - from.y)};
    if (!(calm >> WG_MOVE_STAY & 1)) return moves & (~calm | moves_into_calm(engine, cell, step));

    if (step.y && (step.x || engine->diagonal == WG_DIAGONAL_NEVER))
        jump_along_spine(&jump, node, step);
    else
        jump_straight(&jump, cell, node->cost, step);
    return 0;
}

// One step of jump point search: from a node, sweep a quadrant for the jump points in it.
//
// Of equally cheap routes, only the one that takes its diagonal steps first is searched. So a sweep
// walks one diagonal and looks along the row and the column of each cell on it. The walk has one
// branch and gathers the board's `leads` bits; only then are the few runs that lead anywhere
// followed. Nothing is queued along the diagonal. With four neighbours a column takes its place.
//
// All of this is inlined with a constant rule and direction, which halves the instructions.
#ifndef WG_SEARCH_JUMP_SWEEP_H
#define WG_SEARCH_JUMP_SWEEP_H

#include "search/jump.h"
#include "search/jump_nodes.h"

struct wg_jump {
    wg_board board; // copies, to spare the hot loops a pointer
    wg_metric metric;
    int32_t open_run[4]; // by heading: from how far away a straight run comes to the target
    int64_t bound;       // the cost to beat
    uint32_t last;       // the node from which the target was reached, or 0
    size_t swept;
    wg_nodes nodes;
};

typedef struct wg_origin {
    wg_xy cell;
    int64_t cost;
    uint32_t node;
} wg_origin;

// A set of quadrants has a bit for each.
WG_INLINE uint32_t wg_quadrant(int dx, int dy) { return 1U << ((dx < 0) + 2 * (dy < 0)); }

// A window is the cells of one line from some cell on, towards `sign`: cell n of it is bit n, or
// bit 63 - n going backwards. One load at a byte's offset gives cells 0 to WG_WINDOW.
enum { WG_WINDOW = 56 };

WG_INLINE const uint8_t *wg_window_at(const wg_bits *plane, int32_t along, int32_t line, int sign) {
    return (const uint8_t *)wg_bits_row(plane, line) + (along >> 3) - (sign < 0 ? 7 : 0);
}

WG_INLINE uint64_t wg_window_read(const uint8_t *window, int32_t along, int sign) {
    return sign > 0 ? wg_load64(window) >> (along & 7) : wg_load64(window) << (~along & 7);
}

WG_INLINE uint64_t wg_window_shift(uint64_t cells, int by, int sign) {
    return sign > 0 ? cells << by : cells >> by;
}
WG_INLINE uint64_t wg_window_cell(int n, int sign) {
    return UINT64_C(1) << (sign > 0 ? n : 63 - n);
}
WG_INLINE int wg_window_first(uint64_t cells, int sign) {
    return sign > 0 ? wg_lowest_bit(cells) : 63 - wg_highest_bit(cells);
}

// Follows a run that is known to meet a jump point, and offers that. Returns whether the way known
// to it is so much cheaper that `from` is best reached by coming back along the run; then the rest
// of the sweep is in vain.
WG_INLINE bool wg_follow_lead(wg_jump *jump, wg_diagonal rule, bool column, int sign,
                              wg_origin from) {
    enum { STRIDE = 48 };
    const wg_bits *lines = column ? &jump->board.columns : &jump->board.open;
    const uint64_t span =
        wg_window_shift(UINT64_MAX, 1, sign) & ~wg_window_shift(UINT64_MAX, STRIDE + 1, sign);
    int32_t along = column ? from.cell.y : from.cell.x, gone = 0;
    const uint8_t *window = wg_window_at(lines, along, column ? from.cell.x : from.cell.y, sign);
    uint64_t sides[2];
    for (;; window += (ptrdiff_t)sign * (STRIDE / 8), gone += STRIDE) {
        uint64_t next = wg_window_shift(wg_window_read(window, along, sign), 1, -sign);
        for (int side = 0; side < 2; side++) {
            uint64_t beside = wg_window_read(window + (side ? 8 : -8) * lines->stride, along, sign);
            sides[side] = wg_jump_points(rule, wg_window_shift(beside, 1, sign), beside,
                                         wg_window_shift(beside, 1, -sign), next);
        }
        if (WG_LIKELY((sides[0] | sides[1]) & span)) break;
    }
    int steps = wg_window_first((sides[0] | sides[1]) & span, sign),
        bit = sign > 0 ? steps : 63 - steps;
    uint32_t quadrants =
        (uint32_t)(sides[0] >> bit & 1) * (column ? wg_quadrant(-1, sign) : wg_quadrant(sign, -1)) +
        (uint32_t)(sides[1] >> bit & 1) * (column ? wg_quadrant(1, sign) : wg_quadrant(sign, 1));
    gone += steps;
    wg_xy cell = {from.cell.x + (column ? 0 : gone * sign),
                  from.cell.y + (column ? gone * sign : 0)};
    int64_t length = gone * jump->metric.straight;
    return wg_nodes_offer(&jump->nodes, cell, from.cost + length, from.node, quadrants) >
           2 * length;
}

// Follows the runs whose first cells are set in a window: cell n + 1 for the run from `n` steps of
// the sweep on. Returns from which step on the sweep is in vain, or -1.
WG_INLINE int wg_follow_leads(wg_jump *jump, wg_diagonal rule, bool column, int sign,
                              uint64_t leads, wg_origin from, wg_xy step) {
    int64_t step_cost = step.x ? jump->metric.diagonal : jump->metric.straight;
    while (leads) {
        int n = wg_window_first(leads, sign) - 1;
        leads ^= wg_window_cell(n + 1, sign);
        wg_origin on = {{from.cell.x + n * step.x, from.cell.y + n * step.y},
                        from.cost + n * step_cost,
                        from.node};
        if (wg_follow_lead(jump, rule, column, sign, on)) return n;
    }
    return -1;
}

// The target is in the open from here, so the estimate is its cost.
WG_INLINE void wg_reach_target(wg_jump *jump, wg_origin origin) {
    int64_t cost = wg_nodes_key(&jump->nodes, origin.cell, origin.cost);
    if (cost < jump->bound) jump->bound = cost, jump->last = origin.node;
}

// Where corners may be cut, a diagonal goes on past the walls that it brushes. Takes that step if
// it can. Returns false if not, or if the route may turn round the wall there, which makes a node.
WG_INLINE bool wg_brush_past(wg_jump *jump, wg_diagonal rule, wg_origin at, int dx, int dy) {
    const wg_bits *open = &jump->board.open;
    if (rule == WG_DIAGONAL_CLEAR || !wg_can_step(open, rule, at.cell, dx, dy)) return false;
    wg_xy cell = {at.cell.x + dx, at.cell.y + dy};
    uint32_t turns = 0;
    if (!wg_bits_get(open, at.cell.x, cell.y) && wg_can_step(open, rule, cell, -dx, dy))
        turns |= wg_quadrant(-dx, dy);
    if (!wg_bits_get(open, cell.x, at.cell.y) && wg_can_step(open, rule, cell, dx, -dy))
        turns |= wg_quadrant(dx, -dy);
    if (turns)
        wg_nodes_offer(&jump->nodes, cell, at.cost + jump->metric.diagonal, at.node,
                       turns | wg_quadrant(dx, dy));
    return !turns;
}

// False when out of memory.
WG_INLINE bool wg_sweep_diagonal(wg_jump *jump, const wg_allocator *allocator, wg_diagonal rule,
                                 wg_origin origin, int dx, int dy) {
    const wg_board *board = &jump->board;
    const ptrdiff_t row_step = board->open.stride * 8 * dy,
                    column_step = board->columns.stride * 8 * dx;
    const wg_heading by_row = dx > 0 ? WG_EAST : WG_WEST, by_column = dy > 0 ? WG_SOUTH : WG_NORTH;
    wg_origin at = origin;
    for (;;) {
        if (!wg_nodes_reserve(&jump->nodes, allocator, 2 * WG_WINDOW + 1)) return false;
        const int32_t x = at.cell.x, y = at.cell.y;
        const uint8_t *open = wg_window_at(&board->open, x, y, dx);
        const uint8_t *rows = wg_window_at(&board->leads[by_row], x, y, dx);
        const uint8_t *columns = wg_window_at(&board->leads[by_column], y, x, dy);
        uint64_t row_leads = 0, in_row = wg_window_cell(1, dx), here = wg_window_read(open, x, dx);
        uint64_t column_leads = 0, in_column = wg_window_cell(1, dy), walls;
        for (;;) {
            row_leads |= wg_window_read(rows, x, dx) & in_row;
            column_leads |= wg_window_read(columns, y, dy) & in_column;
            open += row_step, rows += row_step, columns += column_step;
            uint64_t next = wg_window_read(open, x, dx);
            walls = ~(here & next) & (in_row + wg_window_shift(in_row, 1, -dx));
            if (walls || in_row == wg_window_cell(WG_WINDOW, dx)) break;
            here = next;
            in_row = wg_window_shift(in_row, 1, dx), in_column = wg_window_shift(in_column, 1, dy);
        }
        int vain = wg_follow_leads(jump, rule, false, dx, row_leads, at, (wg_xy){dx, dy});
        if (vain >= 0) column_leads &= ~wg_window_shift(UINT64_MAX, vain + 1, dy);
        vain &= wg_follow_leads(jump, rule, true, dy, column_leads, at, (wg_xy){dx, dy});
        int steps = wg_window_first(in_row, dx) - 1;
        at = (wg_origin){
            {x + steps * dx, y + steps * dy}, at.cost + steps * jump->metric.diagonal, at.node};
        if ((walls && !wg_brush_past(jump, rule, at, dx, dy)) || vain >= 0) break;
        at =
            (wg_origin){{at.cell.x + dx, at.cell.y + dy}, at.cost + jump->metric.diagonal, at.node};
    }
    // The target is looked for once a sweep: the diagonal must cross its row or column in the open.
    wg_xy target = jump->nodes.estimate.target;
    uint32_t walked = (uint32_t)((at.cell.x - origin.cell.x) * dx);
    uint32_t across = (uint32_t)((target.x - origin.cell.x) * dx),
             down = (uint32_t)((target.y - origin.cell.y) * dy);
    if (WG_UNLIKELY(((down <= walked) & (across - down <= (uint32_t)jump->open_run[by_row])) |
                    ((across <= walked) & (down - across <= (uint32_t)jump->open_run[by_column]))))
        wg_reach_target(jump, origin);
    return true;
}

WG_INLINE bool wg_sweep_column(wg_jump *jump, const wg_allocator *allocator, wg_origin origin,
                               int dx, int dy) {
    const wg_board *board = &jump->board;
    const wg_diagonal rule = WG_DIAGONAL_NEVER;
    const int32_t x = origin.cell.x, y = origin.cell.y;
    const int32_t length = dy > 0 ? wg_bits_next(&board->columns, y, x, false) - y
                                  : y - wg_bits_previous(&board->columns, y, x, false);
    wg_xy target = jump->nodes.estimate.target;
    if (WG_UNLIKELY(((uint32_t)((target.y - y) * dy) < (uint32_t)length) &
                    (target.x - x <= jump->open_run[WG_EAST]) &
                    (x - target.x <= jump->open_run[WG_WEST])))
        wg_reach_target(jump, origin);

    const ptrdiff_t row_step = board->open.stride * 8 * dy;
    const uint8_t *ahead = wg_window_at(&board->leads[dx > 0 ? WG_EAST : WG_WEST], x, y, dx);
    const uint8_t *behind = wg_window_at(&board->leads[dx > 0 ? WG_WEST : WG_EAST], x, y, -dx);
    for (int32_t done = 0; done < length; done += WG_WINDOW) {
        if (!wg_nodes_reserve(&jump->nodes, allocator, 2 * (size_t)WG_WINDOW)) return false;
        uint64_t leads_ahead = 0, leads_behind = 0;
        int count = wg_min(length - done, WG_WINDOW);
        for (int n = 0; n < count; n++, ahead += row_step, behind += row_step) {
            leads_ahead |=
                wg_window_shift(wg_window_read(ahead, x, dx) & wg_window_cell(1, dx), n, dx);
            leads_behind |=
                wg_window_shift(wg_window_read(behind, x, -dx) & wg_window_cell(1, -dx), n, -dx);
        }
        // The run that came to the origin is not followed back.
        if (!done) leads_behind &= ~wg_window_cell(1, -dx);
        wg_origin at = {
            {x, y + done * dy}, origin.cost + done * jump->metric.straight, origin.node};
        int vain = wg_follow_leads(jump, rule, false, dx, leads_ahead, at, (wg_xy){0, dy});
        if (vain >= 0) leads_behind &= ~wg_window_shift(UINT64_MAX, vain + 1, -dx);
        if ((vain & wg_follow_leads(jump, rule, false, -dx, leads_behind, at, (wg_xy){0, dy})) >= 0)
            break;
    }
    return true;
}

#endif

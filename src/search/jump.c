#include "search/jump.h"

#include "base/cpu.h"
#include "search/jump_nodes.h"

// A quadrant's bit 0 says west and its bit 1 north; a set of quadrants has a bit for each.
enum { ALL_QUADRANTS = 15, OPPOSITE_QUADRANTS = 9 };

// How many cells of a diagonal are gathered at once, at two bits each.
enum { STRETCH = 32 };

enum { FIRST_BUCKET_SHIFT = 28 };

typedef struct jump_lane {
    const uint8_t *lines;
    const uint64_t *leads;
    ptrdiff_t stride;   // in bytes
    uint64_t backwards; // all ones or zeros
    int32_t sign, swap, dx, dy;
    uint8_t quadrants[4]; // by which of the lines before and after force a turn
} jump_lane;

struct wg_jump {
    const wg_task *task;
    jump_lane lanes[4];
    int32_t open_run[4]; // how far the target can be seen from, by the heading that comes to it
    int64_t bound;
    uint32_t last; // the node from which the target was reached
    uint32_t swept;
    wg_nodes nodes;
};

WG_INLINE uint64_t rotated(uint64_t word, int32_t by) {
    return word << (by & 63) | word >> (-by & 63);
}

WG_INLINE uint64_t bit_at(const uint64_t *words, ptrdiff_t bit) {
    return words[bit >> 6] >> (bit & 63) & 1;
}

typedef struct jump_origin {
    wg_xy cell;
    int64_t cost;
    uint32_t node;
} jump_origin;

WG_INLINE void offer_cell(wg_jump *jump, wg_diagonal rule, uint32_t parent, wg_xy cell,
                          int64_t cost, unsigned quadrants) {
    int64_t total = cost + wg_metric_between(jump->task->metric, rule, cell, jump->task->target);
    wg_nodes_offer(&jump->nodes, wg_cell_pack(cell), total, parent, quadrants);
}

// The run from this cell is known to meet a jump point.
WG_INLINE void follow_lead(wg_jump *jump, wg_diagonal rule, const jump_lane *lane,
                           jump_origin from) {
    int32_t mix = (from.cell.x ^ from.cell.y) & lane->swap;
    int32_t along = from.cell.x ^ mix, line = from.cell.y ^ mix, gone = 0;
    const uint8_t *bytes =
        lane->lines + line * lane->stride + (along >> 3) - (ptrdiff_t)(lane->backwards & 7);
    int phase = (along & 7) + (int)(lane->backwards & 56);
    uint64_t window = (UINT64_MAX << (phase + 1 + (int)lane->backwards)) ^ lane->backwards;
    if (rule == WG_DIAGONAL_CUT || rule == WG_DIAGONAL_ALWAYS)
        window &= UINT64_MAX >> 1 & ~UINT64_C(1);
    uint64_t before, after;
    for (;; bytes += 6 * lane->sign, gone += 48) {
        uint64_t next = rotated(wg_load64(bytes), -lane->sign);
        before = wg_load64(bytes - lane->stride), after = wg_load64(bytes + lane->stride);
        before = window & wg_jump_points(rule, rotated(before, lane->sign), before,
                                         rotated(before, -lane->sign), next);
        after = window & wg_jump_points(rule, rotated(after, lane->sign), after,
                                        rotated(after, -lane->sign), next);
        if (WG_LIKELY(before | after)) break;
    }
    int lowest = wg_lowest_bit(before | after), highest = wg_highest_bit(before | after);
    int bit = lowest ^ ((lowest ^ highest) & (int)lane->backwards);
    gone += (bit - phase) * lane->sign;
    wg_xy cell = {from.cell.x + gone * lane->dx, from.cell.y + gone * lane->dy};
    offer_cell(jump, rule, from.node, cell, from.cost + gone * jump->task->metric->straight,
               lane->quadrants[(before >> bit & 1) | (after >> bit & 1) << 1]);
}

WG_INLINE void note_target(wg_jump *jump, uint32_t node) {
    jump->bound = jump->nodes.store.items[node].total, jump->last = node;
}

// The quadrants that a diagonal step which brushed a wall opens up, besides its own.
WG_INLINE unsigned forced_by_diagonal(const wg_bits *open, wg_diagonal rule, wg_xy cell, int32_t dx,
                                      int32_t dy, unsigned quadrant) {
    unsigned forced = 0;
    if (!wg_bits_get(open, cell.x - dx, cell.y) && wg_can_step(open, rule, cell, -dx, dy))
        forced |= 1U << (quadrant ^ 1);
    if (!wg_bits_get(open, cell.x, cell.y - dy) && wg_can_step(open, rule, cell, dx, -dy))
        forced |= 1U << (quadrant ^ 2);
    return forced;
}

WG_INLINE bool sweep_diagonal(wg_jump *jump, const wg_allocator *allocator, wg_diagonal rule,
                              jump_origin origin, unsigned quadrant) {
    const wg_board *board = jump->task->board;
    const wg_metric *metric = jump->task->metric;
    const jump_lane *lanes[2] = {&jump->lanes[WG_SOUTH + (quadrant >> 1)],
                                 &jump->lanes[quadrant & 1]};
    const int32_t dx = lanes[1]->sign, dy = lanes[0]->sign;
    const ptrdiff_t row_bytes = lanes[1]->stride, row_bits = row_bytes * 8,
                    column_bits = lanes[0]->stride * 8;
    const ptrdiff_t row_step = dy * row_bits + dx, column_step = dx * column_bits + dy;
    const uint64_t *row_leads = lanes[1]->leads, *column_leads = lanes[0]->leads;
    const uint8_t *upper = lanes[1]->lines - (dy < 0 ? row_bytes : 0), *lower = upper + row_bytes;
    const ptrdiff_t to_left = dx > 0 ? -1 : 0;
    wg_xy at = origin.cell;
    int32_t walked = 0;
    for (;;) {
        if (!wg_nodes_reserve(&jump->nodes, allocator, 2 * STRETCH + 1)) return false;
        ptrdiff_t in_row = at.y * row_bits + at.x + dx, in_column = at.x * column_bits + at.y + dy;
        uint64_t leads = 0;
        int32_t cells = 0;
        bool goes_on;
        do {
            leads = leads * 4 + bit_at(row_leads, in_row) * 2 + bit_at(column_leads, in_column);
            ptrdiff_t left = in_row + to_left;
            uint16_t a, b;
            memcpy(&a, upper + (left >> 3), 2), memcpy(&b, lower + (left >> 3), 2);
            goes_on = ((unsigned)(a & b) >> (left & 7) & 3) == 3;
            in_row += row_step, in_column += column_step;
            cells++;
        } while (goes_on && cells < STRETCH);
        walked += cells - 1;
        at = (wg_xy){at.x + (cells - 1) * dx, at.y + (cells - 1) * dy};
        for (; leads; leads &= leads - 1) {
            int bit = wg_lowest_bit(leads), back = bit >> 1;
            jump_origin from = {{at.x - back * dx, at.y - back * dy},
                                origin.cost + (walked - back) * metric->diagonal,
                                origin.node};
            follow_lead(jump, rule, lanes[bit & 1], from);
        }
        if (!goes_on) {
            if (rule == WG_DIAGONAL_CLEAR || !wg_can_step(&board->open, rule, at, dx, dy)) break;
            wg_xy next = {at.x + dx, at.y + dy};
            unsigned forced = forced_by_diagonal(&board->open, rule, next, dx, dy, quadrant);
            if (forced) {
                offer_cell(jump, rule, origin.node, next,
                           origin.cost + (walked + 1) * metric->diagonal, forced | 1U << quadrant);
                break;
            }
        }
        at = (wg_xy){at.x + dx, at.y + dy}, walked++;
    }
    uint32_t across = (uint32_t)((jump->task->target.x - origin.cell.x) * dx);
    uint32_t down = (uint32_t)((jump->task->target.y - origin.cell.y) * dy);
    bool by_row =
        (down <= (uint32_t)walked) & (across - down <= (uint32_t)jump->open_run[quadrant & 1]);
    bool by_column = (across <= (uint32_t)walked) &
                     (down - across <= (uint32_t)jump->open_run[WG_SOUTH + (quadrant >> 1)]);
    if (WG_UNLIKELY(by_row | by_column)) note_target(jump, origin.node);
    return true;
}

// With four neighbours, a column takes the diagonal's place.
WG_INLINE bool sweep_column(wg_jump *jump, const wg_allocator *allocator, jump_origin origin,
                            unsigned quadrant) {
    const wg_board *board = jump->task->board;
    const jump_lane *lanes[2] = {&jump->lanes[~quadrant & 1], &jump->lanes[quadrant & 1]};
    const int32_t dx = lanes[1]->sign, dy = quadrant & 2 ? -1 : 1, x = origin.cell.x;
    const ptrdiff_t row_bits = lanes[1]->stride * 8;
    const uint64_t *onwards = lanes[1]->leads, *backwards = lanes[0]->leads;
    int32_t y = origin.cell.y, walked = -1;
    ptrdiff_t here = y * row_bits + x;
    for (bool goes_on = true; goes_on;) {
        if (!wg_nodes_reserve(&jump->nodes, allocator, 2 * STRETCH)) return false;
        uint64_t leads = 0;
        int32_t cells = 0;
        do {
            leads = leads * 4 + bit_at(onwards, here + dx) * 2 + bit_at(backwards, here - dx);
            here += dy * row_bits;
            goes_on = bit_at(board->open.words, here);
            cells++;
        } while (goes_on && cells < STRETCH);
        // The origin's row is not run back along.
        leads &= ~((uint64_t)(walked < 0) << (2 * cells - 2));
        walked += cells;
        for (; leads; leads &= leads - 1) {
            int bit = wg_lowest_bit(leads), steps = walked - (bit >> 1);
            jump_origin from = {{x, y + steps * dy},
                                origin.cost + steps * jump->task->metric->straight,
                                origin.node};
            follow_lead(jump, WG_DIAGONAL_NEVER, lanes[bit & 1], from);
        }
    }
    wg_xy target = jump->task->target;
    if (WG_UNLIKELY(((uint32_t)((target.y - y) * dy) <= (uint32_t)walked) &
                    (target.x - x <= jump->open_run[WG_EAST]) &
                    (x - target.x <= jump->open_run[WG_WEST])))
        note_target(jump, origin.node);
    return true;
}

WG_INLINE wg_status run_by_rule(wg_jump *jump, const wg_allocator *allocator, int64_t *work,
                                wg_diagonal rule) {
    wg_nodes *nodes = &jump->nodes;
    wg_buckets *queue = &nodes->queue;
    while (queue->words_filled) {
        uint32_t bucket = wg_buckets_first(queue), number = queue->heads[bucket];
        if (wg_buckets_least_key(queue, bucket) >= jump->bound) break;
        if (WG_UNLIKELY(*work <= 0)) return WG_IN_PROGRESS;
        if (WG_UNLIKELY(bucket == WG_FAR_BUCKET)) {
            wg_nodes_requeue(nodes, queue->shift);
            continue;
        }
        if (WG_UNLIKELY(nodes->repeats > jump->swept / 4 + 64) && queue->shift) {
            wg_nodes_requeue(nodes, wg_max(queue->shift - 4, 0));
            nodes->repeats = jump->swept = 0;
            continue;
        }
        wg_node *node = &nodes->store.items[number];
        wg_buckets_pop(queue, bucket, node->next_queued);
        unsigned quadrants = node->quadrants;
        if (!quadrants || node->total >= jump->bound) continue;
        node->quadrants = 0;
        --*work, jump->swept++;
        wg_xy cell = wg_cell_unpack(node->cell);
        jump_origin origin = {
            cell,
            node->total - wg_metric_between(jump->task->metric, rule, cell, jump->task->target),
            number};
        do {
            unsigned quadrant = (unsigned)wg_lowest_bit(quadrants);
            if (!(rule == WG_DIAGONAL_NEVER
                      ? sweep_column(jump, allocator, origin, quadrant)
                      : sweep_diagonal(jump, allocator, rule, origin, quadrant)))
                return WG_ERROR_MEMORY;
        } while (quadrants &= quadrants - 1);
    }
    return jump->last ? WG_FOUND : WG_NONE;
}

WG_INLINE wg_status run_any_rule(wg_jump *jump, const wg_allocator *allocator, int64_t *work) {
    switch (jump->task->board->diagonal) {
    case WG_DIAGONAL_CLEAR: return run_by_rule(jump, allocator, work, WG_DIAGONAL_CLEAR);
    case WG_DIAGONAL_CUT: return run_by_rule(jump, allocator, work, WG_DIAGONAL_CUT);
    case WG_DIAGONAL_ALWAYS: return run_by_rule(jump, allocator, work, WG_DIAGONAL_ALWAYS);
    default: return run_by_rule(jump, allocator, work, WG_DIAGONAL_NEVER);
    }
}

#ifdef WG_HAS_AVX2
WG_TARGET_AVX2 static wg_status run_with_bmi(wg_jump *jump, const wg_allocator *allocator,
                                             int64_t *work) {
    return run_any_rule(jump, allocator, work);
}
#endif

wg_status wg_jump_run(wg_jump *engine, const wg_allocator *allocator, int64_t *work) {
#ifdef WG_HAS_AVX2
    if (wg_cpu_has_avx2()) return run_with_bmi(engine, allocator, work);
#endif
    return run_any_rule(engine, allocator, work);
}

static void set_lanes(wg_jump *jump) {
    const wg_board *board = jump->task->board;
    wg_xy target = jump->task->target;
    for (int heading = 0; heading < 4; heading++) {
        bool column = heading & 2, backwards = heading & 1;
        const wg_bits *lines = column ? &board->columns : &board->open;
        int32_t sign = backwards ? -1 : 1, along = column ? target.y : target.x,
                line = column ? target.x : target.y;
        uint8_t before = column ? (backwards ? 1 << 3 : 1 << 1) : (backwards ? 1 << 3 : 1 << 2);
        uint8_t after = column ? (backwards ? 1 << 2 : 1 << 0) : (backwards ? 1 << 1 : 1 << 0);
        jump->lanes[heading] = (jump_lane){(const uint8_t *)lines->words,
                                           board->leads[heading].words,
                                           lines->stride * 8,
                                           backwards ? UINT64_MAX : 0,
                                           sign,
                                           column ? -1 : 0,
                                           column ? 0 : sign,
                                           column ? sign : 0,
                                           {0, before, after, before | after}};
        jump->open_run[heading] = backwards
                                      ? wg_bits_next(lines, along, line, false) - 1 - along
                                      : along - 1 - wg_bits_previous(lines, along, line, false);
    }
}

static int64_t seed_cost(const wg_task *task, size_t seed) {
    return (int64_t)(task->seeds[seed].cost * (double)task->metric->straight);
}

bool wg_jump_begin(wg_jump **engine, const wg_allocator *allocator, const wg_task *task) {
    if (!*engine && !(*engine = wg_allocate_zeroed(allocator, 1, sizeof **engine))) return false;
    wg_jump *jump = *engine;
    wg_diagonal rule = task->board->diagonal;
    double limit = task->limit * (double)task->metric->straight;
    jump->task = task, jump->last = jump->swept = 0;
    jump->bound = limit < 0 ? 0 : limit < 0x1p62 ? (int64_t)limit + 1 : INT64_MAX;
    set_lanes(jump);
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < task->seed_count; i++) {
        int64_t total = seed_cost(task, i) +
                        wg_metric_between(task->metric, rule, task->seeds[i].cell, task->target);
        if (total < least) least = total;
    }
    if (!wg_nodes_reset(&jump->nodes, allocator, least, FIRST_BUCKET_SHIFT) ||
        !wg_nodes_reserve(&jump->nodes, allocator, task->seed_count))
        return false;
    for (size_t i = 0; i < task->seed_count; i++)
        offer_cell(jump, rule, 0, task->seeds[i].cell, seed_cost(task, i),
                   rule == WG_DIAGONAL_NEVER ? OPPOSITE_QUADRANTS : ALL_QUADRANTS);
    return true;
}

bool wg_jump_trace(const wg_jump *engine, const wg_allocator *allocator, wg_cells *cells) {
    const wg_node *nodes = engine->nodes.store.items;
    bool four = engine->task->board->diagonal == WG_DIAGONAL_NEVER;
    wg_xy at = engine->task->target;
    if (!WG_PUSH(allocator, cells, at)) return false;
    for (uint32_t number = engine->last; number; number = nodes[number].parent) {
        if (!WG_RESERVE(allocator, cells, cells->count + 2)) return false;
        wg_xy from = wg_cell_unpack(nodes[number].cell);
        int32_t dx = at.x - from.x, dy = at.y - from.y, steps = wg_min(wg_abs(dx), wg_abs(dy));
        wg_xy elbow = four ? (wg_xy){from.x, at.y}
                           : (wg_xy){from.x + steps * wg_sign(dx), from.y + steps * wg_sign(dy)};
        cells->items[cells->count] = elbow;
        cells->count += !wg_same(elbow, at) & !wg_same(elbow, from);
        cells->items[cells->count++] = at = from;
    }
    return true;
}

void wg_jump_visited(const wg_jump *engine, wg_visit *visit, void *user) {
    const wg_nodes *nodes = &engine->nodes;
    for (uint32_t number = 1, latest; number < nodes->store.count; number++) {
        wg_nodes_find(nodes, nodes->store.items[number].cell, &latest);
        if (latest == number) visit(user, wg_cell_unpack(nodes->store.items[number].cell));
    }
}

void wg_jump_destroy(wg_jump *engine, const wg_allocator *allocator) {
    if (!engine) return;
    wg_nodes_destroy(&engine->nodes, allocator);
    wg_release(allocator, engine, 1, sizeof *engine);
}

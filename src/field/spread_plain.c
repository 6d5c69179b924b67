// Filling plain ground in jump point order.
//
// Among equally cheap routes, one takes its diagonal steps first (under `never`, its vertical
// ones). So costs are written along *spines*, and along the straight *runs* that leave them, until
// they meet a wall, a cell that is as cheap already, or a jump point: a cell where the end of a
// wall lets a route turn. Only jump points are queued.
#include "field/field.h"

// How many cells of a line one load of its bits covers.
enum { RUN_CHUNK = 54 };

// Over cells without a cost, spines and runs go as far as they can. Over others they wait in the
// queue after this many cells, or after a chunk: else each gap in a fence would refill the map.
enum { SPINE_PATIENCE = 6 };

typedef struct plain_fill {
    wg_field *field;
    wg_bits open, columns;
    ptrdiff_t stride;
    uint64_t straight, diagonal, limit; // as they stand in words
    wg_sequel sequels[WG_MOVE_NUMBERS];
} plain_fill;

WG_INLINE void queue_jump_point(plain_fill *fill, wg_xy cell, uint64_t word, unsigned move) {
    wg_buckets_push(&fill->field->queue,
                    (wg_waiting){.priority = (double)(int64_t)(word >> WG_MOVE_BITS),
                                 .cell = wg_cell_code(cell),
                                 .parent = move,
                                 .slot = (uint32_t)word});
}

// Looks along a line from `at`. Returns how many cells a run may enter, at most RUN_CHUNK, and says
// whether the last of them is a jump point.
WG_INLINE int32_t measure_run(wg_diagonal rule, const wg_bits *lines, int32_t at, int32_t line,
                              int32_t sign, bool *turns) {
    // Cell `at` goes to the lowest bit, or for a backward run to the highest.
    const uint8_t *bytes = (const uint8_t *)wg_bits_row(lines, line) + (at >> 3) - (sign < 0) * 7;
    ptrdiff_t apart = lines->stride * 8;
    uint64_t here = wg_load64(bytes), one = wg_load64(bytes - apart);
    uint64_t other = wg_load64(bytes + apart), points;
    if (rule == WG_DIAGONAL_CLEAR || rule == WG_DIAGONAL_NEVER)
        points = sign > 0 ? (one & ~(one << 1)) | (other & ~(other << 1))
                          : (one & ~(one >> 1)) | (other & ~(other >> 1));
    else
        points = sign > 0 ? (~one & one >> 1) | (~other & other >> 1)
                          : (~one & one << 1) | (~other & other << 1);
    int32_t stop;
    bool open;
    if (sign > 0) {
        int shift = (at & 7) + 1;
        stop = wg_lowest_bit((points | ~here) >> shift | UINT64_C(1) << RUN_CHUNK);
        open = here >> shift >> stop & 1;
    } else {
        int shift = 8 - (at & 7);
        stop = 63 - wg_highest_bit((points | ~here) << shift | UINT64_C(1) << (63 - RUN_CHUNK));
        open = here << shift << stop >> 63;
    }
    *turns = open & (stop < RUN_CHUNK);
    return stop + *turns;
}

// `cost` is that of `from`, as it stands in a word with no move.
WG_INLINE void fill_run(plain_fill *fill, wg_diagonal rule, wg_xy from, uint64_t *at, uint64_t cost,
                        bool vertical, int32_t sign) {
    unsigned move = wg_move_number(vertical ? (wg_xy){0, sign} : (wg_xy){sign, 0});
    ptrdiff_t apart = vertical ? sign * fill->stride : sign;
    uint64_t straight = fill->straight, word = cost | move;
    for (;;) {
        bool turns;
        int32_t count = vertical ? measure_run(rule, &fill->columns, from.y, from.x, sign, &turns)
                                 : measure_run(rule, &fill->open, from.x, from.y, sign, &turns);
        if (WG_UNLIKELY(word + straight * (uint64_t)count > fill->limit))
            count = (int32_t)((fill->limit - word) / straight), turns = false;
        for (int32_t left = count; left; left--) {
            at += apart, word += straight;
            if (!wg_word_beats(word, *at)) return;
            *at = word;
        }
        *(vertical ? &from.y : &from.x) += sign * count;
        if (!turns && count < RUN_CHUNK) return;
        if (turns || at[apart] != WG_NO_COST) {
            queue_jump_point(fill, from, word, move);
            return;
        }
    }
}

// The first step is known to be allowed.
WG_INLINE void fill_spine(plain_fill *fill, wg_diagonal rule, wg_xy cell, uint64_t *at,
                          uint64_t cost, int32_t dx, int32_t dy) {
    unsigned move = wg_move_number((wg_xy){dx, dy});
    const wg_sequel *sequel = &fill->sequels[move];
    for (int32_t patience = SPINE_PATIENCE;;) {
        cell = (wg_xy){cell.x + dx, cell.y + dy};
        at += dy * fill->stride + dx;
        cost += dx ? fill->diagonal : fill->straight;
        if (cost > fill->limit || !wg_word_beats(cost, *at)) return;
        patience -= *at != WG_NO_COST;
        *at = cost | move;
        unsigned open = wg_bits_around(&fill->open, cell), moves = wg_moves_allowed(open, rule);
        bool turns = (rule == WG_DIAGONAL_CUT || rule == WG_DIAGONAL_ALWAYS) &&
                     moves & wg_sequel_moves(sequel, open) & ~sequel->always;
        if (turns || !patience) {
            queue_jump_point(fill, cell, *at, move);
            return;
        }
        fill_run(fill, rule, cell, at, cost, false, dx ? dx : 1);
        fill_run(fill, rule, cell, at, cost, dx != 0, dx ? dy : -1);
        if (!(moves & wg_move_bit(dx, dy))) return;
    }
}

WG_INLINE void fill_towards(plain_fill *fill, wg_diagonal rule, wg_xy cell, uint64_t *at,
                            uint64_t cost, int32_t dx, int32_t dy) {
    bool four = rule == WG_DIAGONAL_NEVER;
    if (four && dx && dy) return;
    if (dy && (dx || four))
        fill_spine(fill, rule, cell, at, cost, dx, dy);
    else
        fill_run(fill, rule, cell, at, cost, dy != 0, dx + dy);
}

WG_INLINE void expand_jump_point(plain_fill *fill, wg_diagonal rule, wg_xy cell, uint64_t *at,
                                 unsigned move) {
    unsigned open = wg_bits_around(&fill->open, cell);
    unsigned moves = wg_sequel_moves(&fill->sequels[move], open);
    uint64_t cost = *at & ~(uint64_t)WG_MOVE_MASK;
    // Each direction has its own copy of the loops, with its steps as constants.
    for (moves &= wg_moves_allowed(open, rule); moves; moves &= moves - 1) {
        switch (wg_lowest_bit(moves)) {
        case 0: fill_towards(fill, rule, cell, at, cost, -1, -1); break;
        case 1: fill_towards(fill, rule, cell, at, cost, 0, -1); break;
        case 2: fill_towards(fill, rule, cell, at, cost, 1, -1); break;
        case 4: fill_towards(fill, rule, cell, at, cost, -1, 0); break;
        case 6: fill_towards(fill, rule, cell, at, cost, 1, 0); break;
        case 8: fill_towards(fill, rule, cell, at, cost, -1, 1); break;
        case 9: fill_towards(fill, rule, cell, at, cost, 0, 1); break;
        default: fill_towards(fill, rule, cell, at, cost, 1, 1); break;
        }
    }
}

WG_INLINE void drain_jump_points(plain_fill *fill, wg_diagonal rule) {
    wg_buckets *queue = &fill->field->queue;
    for (uint32_t *list; !queue->failed && (list = wg_buckets_advance(queue));) {
        do {
            wg_waiting entry = wg_buckets_pop(queue, list);
            wg_xy cell = wg_coded_cell(entry.cell);
            uint64_t *at = wg_field_word(fill->field, cell);
            if ((uint32_t)*at == entry.slot) expand_jump_point(fill, rule, cell, at, entry.parent);
        } while (*list);
    }
}

bool wg_field_spread_plain(wg_field *field, const wg_task *task) {
    wg_diagonal rule = task->board->diagonal;
    double straight = (double)task->metric->straight;
    uint64_t limit = (uint64_t)fmin(task->limit * straight, 0x1p59);
    plain_fill fill = {.field = field,
                       .open = task->board->open,
                       .columns = task->board->columns,
                       .stride = field->stride,
                       .straight = (uint64_t)task->metric->straight << WG_MOVE_BITS,
                       .diagonal = (uint64_t)task->metric->diagonal << WG_MOVE_BITS,
                       .limit = limit << WG_MOVE_BITS | WG_MOVE_MASK};
    wg_sequels_fill(fill.sequels, rule);

    if (!wg_buckets_begin(&field->queue, &field->allocator, straight)) return false;
    for (size_t i = 0; i < field->springs.count; i++) {
        wg_spring spring = field->springs.items[i];
        uint64_t *at = wg_field_word(field, spring.cell);
        uint64_t word = (uint64_t)round(spring.cost * straight) << WG_MOVE_BITS | spring.move;
        if (word > fill.limit || !wg_word_beats(word, *at)) continue;
        *at = word;
        if (wg_bits_get(&fill.open, spring.cell.x, spring.cell.y))
            queue_jump_point(&fill, spring.cell, word, WG_MOVE_STAY);
    }

    // One copy for each rule keeps the tests of the rule out of the inner loops.
    switch (rule) {
    case WG_DIAGONAL_CLEAR: drain_jump_points(&fill, WG_DIAGONAL_CLEAR); break;
    case WG_DIAGONAL_CUT: drain_jump_points(&fill, WG_DIAGONAL_CUT); break;
    case WG_DIAGONAL_ALWAYS: drain_jump_points(&fill, WG_DIAGONAL_ALWAYS); break;
    default: drain_jump_points(&fill, WG_DIAGONAL_NEVER); break;
    }
    return !field->queue.failed;
}

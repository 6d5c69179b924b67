// A* over a queue of narrow buckets.
//
// A bucket is in no order, so a node may be expanded again when a cheaper way to it turns up, and
// the search ends only when no bucket can hold a cheaper route. In return, nodes are expanded in
// batches, by short loops without unpredictable branches: take those that are still wanted, list
// the steps that improve a neighbour, make those steps. Calm ground is left to weighted_jump.c.
#include "search/weighted_look.h"
#include "search/weighted_state.h"

#include <float.h>

// In steps of the least weight. Wider buckets give fuller batches and more repeated expansions.
static const double narrowest_bucket = 0.1875;

// The queue has room. False when out of memory.
WG_INLINE bool offer_with_room(wg_weighted *engine, uint32_t code, double cost, uint32_t parent) {
    wg_xy cell = wg_coded_cell(code);
    uint32_t slot = wg_sheets_touch(&engine->sheets, engine->allocator, cell);
    if (WG_UNLIKELY(!slot)) return false;
    if (cost < engine->sheets.costs.items[slot]) {
        engine->sheets.costs.items[slot] = cost;
        double priority = cost + wg_weighted_estimate(engine, cell);
        wg_buckets_push(&engine->queue, (wg_waiting){priority, cost, code, parent, slot, 0});
    }
    return true;
}

void wg_weighted_offer(wg_weighted *engine, wg_xy cell, double cost, uint32_t parent) {
    if (!wg_buckets_reserve(&engine->queue, engine->allocator, 1) ||
        !offer_with_room(engine, wg_cell_code(cell), cost, parent))
        engine->failed = true;
}

static void adopt_weighted_task(wg_weighted *engine, const wg_task *task) {
    engine->open = task->board->open;
    engine->terrain = task->terrain;
    engine->diagonal = task->board->diagonal;
    engine->target = task->target;
    engine->bound = fmin(task->limit, DBL_MAX);
    engine->found = engine->failed = false;
    engine->has_avx2 = wg_cpu_has_avx2();
    engine->batch_count = engine->batch_done = 0;

    bool four = engine->diagonal == WG_DIAGONAL_NEVER;
    // Jumping needs a diagonal step to be cheaper than two straight ones, by more than rounding.
    engine->ratio = four ? 2 : fmin(task->metric->ratio, 2 - 1e-9);
    engine->jump_ceiling = (four ? 1 : 2 - engine->ratio) * 0x1p47;
    for (unsigned move = 0; move < WG_MOVE_NUMBERS; move++)
        engine->half_lengths[move] = WG_MOVES_DIAGONAL >> move & 1 ? engine->ratio / 2 : 0.5;
    wg_sequels_fill(engine->sequels, four ? WG_DIAGONAL_NEVER : WG_DIAGONAL_CLEAR);
    engine->least = task->terrain->least;
    engine->least_extra = engine->least * (engine->ratio - 1);
}

bool wg_weighted_begin(wg_weighted **engine, const wg_allocator *allocator, const wg_task *task) {
    if (!*engine) *engine = wg_allocate_zeroed(allocator, 1, sizeof **engine);
    wg_weighted *self = *engine;
    if (!self) return false;
    self->allocator = allocator;
    adopt_weighted_task(self, task);
    wg_buckets_begin(&self->queue, self->least * narrowest_bucket);
    if (!wg_sheets_begin(&self->sheets, allocator, self->open.width, self->open.height))
        return false;
    for (size_t i = 0; i < task->seed_count; i++) {
        wg_seed seed = task->seeds[i];
        wg_weighted_offer(self, seed.cell, seed.cost, wg_cell_code(seed.cell));
    }
    return !self->failed;
}

// Fills the batch with entries that are still wanted, perhaps none. False when the search is over.
static bool take_batch(wg_weighted *engine) {
    wg_buckets *queue = &engine->queue;
    uint32_t *list = wg_buckets_advance(queue);
    double bound = engine->bound;
    if (!list || queue->current > wg_bucket_number(queue, bound)) return false;
    const double *costs = engine->sheets.costs.items;
    size_t count = 0;
    do {
        wg_waiting entry = wg_buckets_pop(queue, list);
        engine->batch[count] = entry;
        count += (size_t)(entry.cost <= costs[entry.slot]) & (entry.priority <= bound);
    } while (*list && count < WG_WEIGHTED_BATCH);
    engine->batch_count = count;
    return true;
}

// The moves that leave a cell's sheet.
WG_INLINE unsigned moves_off_sheet(wg_xy cell) {
    static const uint16_t across[WG_SHEET_SIDE] = {[0] = 0x111, [WG_SHEET_SIDE - 1] = 0x444};
    static const uint16_t down[WG_SHEET_SIDE] = {[0] = 0x007, [WG_SHEET_SIDE - 1] = 0x700};
    return (unsigned)(across[cell.x & (WG_SHEET_SIDE - 1)] | down[cell.y & (WG_SHEET_SIDE - 1)]);
}

// Appends up to three steps, those of one row of a set of moves, with a single store.
WG_INLINE uint16_t *list_steps(uint16_t *steps, uint64_t first, unsigned row) {
    static const uint64_t columns[8] = {0, 0, 1, 0x10000, 2, 0x20000, 0x20001, 0x200010000};
    static const uint8_t counts[8] = {0, 1, 1, 2, 1, 2, 2, 3};
    uint64_t four = first * 0x100010001U + columns[row];
    memcpy(steps, &four, sizeof four);
    return steps + counts[row];
}

WG_INLINE void expand_batch_with(wg_look *look, wg_weighted *engine, size_t end) {
    uint32_t target = wg_cell_code(engine->target);
    const wg_terrain terrain = *engine->terrain;
    const wg_bits board = engine->open;
    const wg_diagonal rule = engine->diagonal;
    for (size_t i = engine->batch_done; i < end; i++) {
        const wg_waiting *node = &engine->batch[i];
        engine->moves[i] = 0;
        engine->sheets.parents.items[node->slot] = node->parent;
        if (WG_UNLIKELY(node->cell == target)) {
            // Routes that only tie with this one, give or take rounding, are not worth a search.
            engine->bound = node->cost * (1 - 0x1p-40);
            engine->found = true;
            continue;
        }
        wg_xy cell = wg_coded_cell(node->cell);
        unsigned open = wg_bits_around(&board, cell), moves = wg_moves_allowed(open, rule);
        if (wg_bits_any_around(&terrain.calm, cell)) {
            moves &= wg_weighted_jump(engine, node, open, wg_bits_around(&terrain.calm, cell));
            if (!moves) continue;
        }
        unsigned improving = look(wg_terrain_row(&terrain, cell.y) + cell.x, terrain.stride,
                                  engine->sheets.costs.items + node->slot, node->cost,
                                  engine->half_lengths, engine->reached + i * 16);
        // What the look read beyond the sheet's edge belongs to other cells.
        engine->moves[i] = (uint16_t)(moves & (improving | moves_off_sheet(cell)));
    }
    engine->batch_done = end;
}

#ifdef WG_HAS_AVX2
WG_TARGET_AVX2 static void expand_batch_avx2(wg_weighted *engine, size_t end) {
    expand_batch_with(wg_look_avx2, engine, end);
}
#endif

static void expand_batch(wg_weighted *engine, size_t end) {
#ifdef WG_HAS_AVX2
    if (engine->has_avx2) {
        expand_batch_avx2(engine, end);
        return;
    }
#endif
    expand_batch_with(wg_look_portable, engine, end);
}

// Makes the steps of a batch that has been expanded, and queues the cells that they improve. False
// when out of memory.
static bool make_steps(wg_weighted *engine) {
    enum { ROW = 1 << 16 };
    static const int32_t code_offsets[] = {-ROW - 1, -ROW, -ROW + 1, 0,   -1,     0,
                                           1,        0,    ROW - 1,  ROW, ROW + 1};
    // A step is 16 times its node's place in the batch plus its move's number.
    uint16_t steps[8 * WG_WEIGHTED_BATCH + 4], *end = steps;
    for (size_t i = 0; i < engine->batch_count; i++) {
        unsigned moves = engine->moves[i];
        end = list_steps(end, i * 16, moves & 7);
        end = list_steps(end, i * 16 + 4, moves >> 4 & 7);
        end = list_steps(end, i * 16 + 8, moves >> 8);
    }
    if (!wg_buckets_reserve(&engine->queue, engine->allocator, (size_t)(end - steps))) return false;
    for (const uint16_t *next = steps; next < end; next++) {
        size_t step = *next;
        uint32_t parent = engine->batch[step / 16].cell;
        if (!offer_with_room(engine, parent + (uint32_t)code_offsets[step % 16],
                             engine->reached[step], parent))
            return false;
    }
    engine->batch_count = engine->batch_done = 0;
    return true;
}

wg_status wg_weighted_run(wg_weighted *engine, const wg_allocator *allocator, int64_t *work) {
    engine->allocator = allocator;
    for (;;) {
        while (engine->batch_done == engine->batch_count) {
            if (engine->failed || !make_steps(engine)) return WG_ERROR_MEMORY;
            if (!take_batch(engine)) return engine->found ? WG_FOUND : WG_NONE;
        }
        if (*work <= 0) return WG_IN_PROGRESS;
        int64_t count = (int64_t)(engine->batch_count - engine->batch_done);
        if (count > *work) count = *work;
        *work -= count;
        expand_batch(engine, engine->batch_done + (size_t)count);
    }
}

// The way from a parent runs along a diagonal and then straight; under `never`, along a column
// and then a row. This is the cell where it bends, which may be either end.
static wg_xy bend_between(const wg_weighted *engine, wg_xy parent, wg_xy cell) {
    if (engine->diagonal == WG_DIAGONAL_NEVER) return (wg_xy){parent.x, cell.y};
    int32_t dx = cell.x - parent.x, dy = cell.y - parent.y, run = wg_min(wg_abs(dx), wg_abs(dy));
    return (wg_xy){parent.x + wg_sign(dx) * run, parent.y + wg_sign(dy) * run};
}

bool wg_weighted_trace(const wg_weighted *engine, const wg_allocator *allocator, wg_cells *cells) {
    for (wg_xy cell = engine->target;;) {
        if (!WG_PUSH(allocator, cells, cell)) return false;
        uint32_t slot = wg_sheets_slot(&engine->sheets, cell);
        wg_xy parent = wg_coded_cell(engine->sheets.parents.items[slot]);
        if (wg_same(parent, cell)) return true;
        wg_xy bend = bend_between(engine, parent, cell);
        if (!wg_same(bend, cell) && !wg_same(bend, parent) && !WG_PUSH(allocator, cells, bend))
            return false;
        cell = parent;
    }
}

void wg_weighted_visited(const wg_weighted *engine, wg_visit *visit, void *user) {
    if (engine) wg_sheets_visit(&engine->sheets, visit, user);
}

void wg_weighted_destroy(wg_weighted *engine, const wg_allocator *allocator) {
    if (!engine) return;
    wg_sheets_destroy(&engine->sheets, allocator);
    wg_buckets_destroy(&engine->queue, allocator);
    wg_release(allocator, engine, 1, sizeof *engine);
}

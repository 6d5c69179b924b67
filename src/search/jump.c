// The order of a jump point search. Its queue is only sorted to a quarter of a step, so now and
// then a cell is swept before its cheapest way is known, and swept again after. The answer is exact
// all the same: the search ends only when nothing that waits could beat it.
#include "base/cpu.h"
#include "search/jump_sweep.h"

enum { FIRST_BIN_SHIFT = 28 };

WG_INLINE bool sweep_quadrant(wg_jump *jump, const wg_allocator *allocator, wg_diagonal rule,
                              wg_origin origin, uint32_t quadrants, int dx, int dy) {
    if (!(quadrants & wg_quadrant(dx, dy))) return true;
    return rule == WG_DIAGONAL_NEVER ? wg_sweep_column(jump, allocator, origin, dx, dy)
                                     : wg_sweep_diagonal(jump, allocator, rule, origin, dx, dy);
}

// Step costs such as 1 and 1.001 make many ways differ by less than a bin. Narrower bins then keep
// the repeated work to a fraction of the whole.
WG_INLINE bool repeats_too_often(const wg_jump *jump) {
    return jump->nodes.repeats > jump->swept / 4 + 64 && jump->nodes.queue.shift;
}

WG_INLINE wg_status run_by_rule(wg_jump *jump, const wg_allocator *allocator, int64_t *work,
                                wg_diagonal rule) {
    wg_nodes *nodes = &jump->nodes;
    wg_bins *queue = &nodes->queue;
    while (queue->words_filled) {
        uint32_t bin = wg_bins_first(queue), number = queue->heads[bin];
        if (wg_bins_least_key(queue, bin) >= jump->bound) break;
        if (WG_UNLIKELY(*work <= 0)) return WG_IN_PROGRESS;
        if (WG_UNLIKELY(bin == WG_FAR_BIN)) {
            wg_nodes_requeue(nodes, queue->shift);
            continue;
        }
        if (WG_UNLIKELY(repeats_too_often(jump))) {
            wg_nodes_requeue(nodes, wg_max(queue->shift - 4, 0));
            nodes->repeats = jump->swept = 0;
            continue;
        }
        wg_node *node = &nodes->store.items[number];
        wg_bins_pop(queue, bin, node->next_queued);
        uint32_t quadrants = node->quadrants;
        wg_origin origin = {wg_node_cell(node), node->cost, number};
        if (!quadrants ||
            (jump->last && wg_nodes_key(nodes, origin.cell, origin.cost) >= jump->bound))
            continue;
        node->quadrants = 0;
        --*work, jump->swept++;
        if (!sweep_quadrant(jump, allocator, rule, origin, quadrants, 1, 1) ||
            !sweep_quadrant(jump, allocator, rule, origin, quadrants, -1, 1) ||
            !sweep_quadrant(jump, allocator, rule, origin, quadrants, 1, -1) ||
            !sweep_quadrant(jump, allocator, rule, origin, quadrants, -1, -1))
            return WG_ERROR_MEMORY;
    }
    return jump->last ? WG_FOUND : WG_NONE;
}

WG_INLINE wg_status run_any_rule(wg_jump *jump, const wg_allocator *allocator, int64_t *work) {
    switch (jump->board.diagonal) {
    case WG_DIAGONAL_CLEAR: return run_by_rule(jump, allocator, work, WG_DIAGONAL_CLEAR);
    case WG_DIAGONAL_CUT: return run_by_rule(jump, allocator, work, WG_DIAGONAL_CUT);
    case WG_DIAGONAL_ALWAYS: return run_by_rule(jump, allocator, work, WG_DIAGONAL_ALWAYS);
    default: return run_by_rule(jump, allocator, work, WG_DIAGONAL_NEVER);
    }
}

#ifdef WG_HAS_AVX2
// The same code, free to use the shifts and bit counts of newer x86 CPUs.
WG_TARGET_AVX2 static wg_status run_on_newer_x86(wg_jump *jump, const wg_allocator *allocator,
                                                 int64_t *work) {
    return run_any_rule(jump, allocator, work);
}
#endif

WG_NOINLINE static wg_status run_on_any_cpu(wg_jump *jump, const wg_allocator *allocator,
                                            int64_t *work) {
    return run_any_rule(jump, allocator, work);
}

wg_status wg_jump_run(wg_jump *engine, const wg_allocator *allocator, int64_t *work) {
#ifdef WG_HAS_AVX2
    if (wg_cpu_has_avx2()) return run_on_newer_x86(engine, allocator, work);
#endif
    return run_on_any_cpu(engine, allocator, work);
}

static void measure_open_runs(wg_jump *jump, wg_xy target) {
    const wg_bits *rows = &jump->board.open, *columns = &jump->board.columns;
    jump->open_run[WG_EAST] = target.x - 1 - wg_bits_previous(rows, target.x, target.y, false);
    jump->open_run[WG_WEST] = wg_bits_next(rows, target.x, target.y, false) - 1 - target.x;
    jump->open_run[WG_SOUTH] = target.y - 1 - wg_bits_previous(columns, target.y, target.x, false);
    jump->open_run[WG_NORTH] = wg_bits_next(columns, target.y, target.x, false) - 1 - target.y;
}

static int64_t whole_seed_cost(const wg_task *task, size_t seed) {
    return (int64_t)(task->seeds[seed].cost * (double)task->metric->straight);
}

bool wg_jump_begin(wg_jump **engine, const wg_allocator *allocator, const wg_task *task) {
    if (!*engine && !(*engine = wg_allocate_zeroed(allocator, 1, sizeof **engine))) return false;
    wg_jump *jump = *engine;
    wg_nodes *nodes = &jump->nodes;
    double limit = task->limit * (double)task->metric->straight;
    jump->board = *task->board, jump->metric = *task->metric;
    jump->bound = limit < 0 ? 0 : limit < 0x1p62 ? (int64_t)limit + 1 : INT64_MAX;
    jump->last = 0, jump->swept = 0;
    measure_open_runs(jump, task->target);

    nodes->estimate = wg_estimate_to(task->metric, task->board->diagonal, task->target);
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < task->seed_count; i++) {
        int64_t key = wg_nodes_key(nodes, task->seeds[i].cell, whole_seed_cost(task, i));
        if (key < least) least = key;
    }
    if (!wg_nodes_reset(nodes, allocator, least, FIRST_BIN_SHIFT) ||
        !wg_nodes_reserve(nodes, allocator, task->seed_count))
        return false;
    // A column's sweep looks both ways, so two of them cover everything.
    uint32_t quadrants = wg_quadrant(1, 1) | wg_quadrant(-1, -1);
    if (task->board->diagonal != WG_DIAGONAL_NEVER)
        quadrants |= wg_quadrant(-1, 1) | wg_quadrant(1, -1);
    for (size_t i = 0; i < task->seed_count; i++)
        wg_nodes_offer(nodes, task->seeds[i].cell, whole_seed_cost(task, i), 0, quadrants);
    return true;
}

bool wg_jump_trace(const wg_jump *engine, const wg_allocator *allocator, wg_cells *cells) {
    const wg_node *nodes = engine->nodes.store.items;
    wg_xy at = engine->nodes.estimate.target;
    if (!WG_PUSH(allocator, cells, at)) return false;
    for (uint32_t number = engine->last; number; number = nodes[number].parent) {
        if (!WG_RESERVE(allocator, cells, cells->count + 2)) return false;
        wg_xy from = wg_node_cell(&nodes[number]);
        cells->items[cells->count] = wg_elbow(engine->board.diagonal, from, at);
        cells->count += (size_t)((at.x != from.x) & (at.y != from.y));
        cells->items[cells->count++] = at = from;
    }
    return true;
}

void wg_jump_visited(const wg_jump *engine, wg_visit *visit, void *user) {
    const wg_nodes *nodes = &engine->nodes;
    for (uint32_t number = 1, latest; number < nodes->store.count; number++) {
        wg_nodes_find(nodes, nodes->store.items[number].cell, &latest);
        if (latest == number) visit(user, wg_node_cell(&nodes->store.items[number]));
    }
}

void wg_jump_destroy(wg_jump *engine, const wg_allocator *allocator) {
    if (!engine) return;
    wg_nodes_destroy(&engine->nodes, allocator);
    wg_release(allocator, engine, 1, sizeof *engine);
}

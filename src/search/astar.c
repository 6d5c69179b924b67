// Costs are the metric's whole numbers held in doubles, so that without weights ties are exact.
#include "search/astar.h"

// Never more than the cost that is left: the way with no walls, over the lightest ground.
WG_INLINE double astar_estimate(const wg_astar *engine, wg_xy cell) {
    const wg_task *task = engine->task;
    if (engine->settle) return 0;
    double open = (double)wg_estimate_from(&engine->estimate, cell);
    return task->terrain ? open * task->terrain->least : open;
}

WG_INLINE bool astar_reach(wg_astar *engine, const wg_allocator *allocator, wg_xy cell, double cost,
                           uint8_t step) {
    wg_record *record = wg_tiles_touch(&engine->tiles, allocator, cell);
    if (!record) return false;
    if (record->seen && (record->settled || record->cost <= cost)) return true;
    *record = (wg_record){.cost = cost, .step = step, .seen = true};
    wg_heap_entry entry = {cost + astar_estimate(engine, cell), -cost, cell};
    return wg_heap_push(&engine->heap, allocator, entry);
}

bool wg_astar_begin_flood(wg_astar *engine, const wg_allocator *allocator, const wg_task *task,
                          wg_settle *settle, void *user) {
    engine->task = task, engine->settle = settle, engine->user = user;
    engine->estimate = wg_estimate_to(task->metric, task->board->diagonal, task->target);
    engine->heap.count = 0;
    if (!wg_tiles_reset(&engine->tiles, allocator, &task->board->open)) return false;
    for (size_t i = 0; i < task->seed_count; i++) {
        double cost = task->seeds[i].cost * (double)task->metric->straight;
        if (!astar_reach(engine, allocator, task->seeds[i].cell, cost, WG_NO_STEP)) return false;
    }
    return true;
}

bool wg_astar_begin(wg_astar *engine, const wg_allocator *allocator, const wg_task *task) {
    return wg_astar_begin_flood(engine, allocator, task, NULL, NULL);
}

static bool astar_expand(wg_astar *engine, const wg_allocator *allocator, wg_xy cell, double cost) {
    const wg_task *task = engine->task;
    wg_diagonal diagonal = task->board->diagonal;
    uint8_t steps = diagonal == WG_DIAGONAL_NEVER ? 4 : 8;
    for (uint8_t step = 0; step < steps; step++) {
        if (!wg_can_step(&task->board->open, diagonal, cell, wg_step_x[step], wg_step_y[step]))
            continue;
        wg_xy next = {cell.x + wg_step_x[step], cell.y + wg_step_y[step]};
        double length = (double)(step < 4 ? task->metric->straight : task->metric->diagonal);
        if (!astar_reach(engine, allocator, next,
                         cost + length * wg_step_weight(task->terrain, cell, next), step))
            return false;
    }
    return true;
}

wg_status wg_astar_run(wg_astar *engine, const wg_allocator *allocator, int64_t *work) {
    const wg_task *task = engine->task;
    double limit = task->limit * (double)task->metric->straight;
    while (engine->heap.count && engine->heap.items[0].key <= limit) {
        if (*work <= 0) return WG_IN_PROGRESS;
        wg_xy cell = wg_heap_pop(&engine->heap).cell;
        wg_record *record = wg_tiles_at(&engine->tiles, cell);
        if (record->settled) continue;
        record->settled = true;
        --*work;
        if (engine->settle)
            engine->settle(engine->user, cell);
        else if (wg_same(cell, task->target))
            return WG_FOUND;
        if (!astar_expand(engine, allocator, cell, record->cost)) return WG_ERROR_MEMORY;
    }
    return WG_NONE;
}

bool wg_astar_trace(const wg_astar *engine, const wg_allocator *allocator, wg_cells *cells) {
    return wg_tiles_trace(&engine->tiles, allocator, engine->task->target, cells);
}

void wg_astar_visited(const wg_astar *engine, wg_visit *visit, void *user) {
    for (size_t i = 0; i < engine->tiles.made.count; i++) {
        const wg_tile *tile = &engine->tiles.made.items[i];
        for (int32_t at = 0; at < WG_TILE_CELLS; at++)
            if (tile->records[at].seen)
                visit(user, (wg_xy){tile->corner.x + at % WG_TILE_SIDE,
                                    tile->corner.y + at / WG_TILE_SIDE});
    }
}

void wg_astar_destroy(wg_astar *engine, const wg_allocator *allocator) {
    wg_tiles_destroy(&engine->tiles, allocator);
    WG_FREE(allocator, &engine->heap);
}

// Plain A*, one cell at a time: to compare with and to learn from. See task.h for the contract.
#ifndef WG_SEARCH_ASTAR_H
#define WG_SEARCH_ASTAR_H

#include "search/heap.h"
#include "search/task.h"
#include "search/tiles.h"

// Takes each cell of a flood, the cheapest first.
typedef void wg_settle(void *user, wg_xy cell);

typedef struct wg_astar {
    const wg_task *task;
    wg_estimate estimate;
    wg_tiles tiles;
    wg_heap heap;
    wg_settle *settle;
    void *user;
} wg_astar;

bool wg_astar_begin(wg_astar *engine, const wg_allocator *allocator, const wg_task *task);

// Begins a run with no target, which ends in WG_NONE once it has settled all within the limit.
bool wg_astar_begin_flood(wg_astar *engine, const wg_allocator *allocator, const wg_task *task,
                          wg_settle *settle, void *user);

wg_status wg_astar_run(wg_astar *engine, const wg_allocator *allocator, int64_t *work);
bool wg_astar_trace(const wg_astar *engine, const wg_allocator *allocator, wg_cells *cells);
void wg_astar_visited(const wg_astar *engine, wg_visit *visit, void *user);
void wg_astar_destroy(wg_astar *engine, const wg_allocator *allocator);

#endif

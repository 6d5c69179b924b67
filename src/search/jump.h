// Jump point search, the engine for even ground. See task.h for the contract.
#ifndef WG_SEARCH_JUMP_H
#define WG_SEARCH_JUMP_H

#include "search/task.h"

// In straight steps: with more, the sums could overflow.
#define WG_JUMP_DEAREST_SEED 0x1p28

typedef struct wg_jump wg_jump;

// Creates *engine if it is NULL.
bool wg_jump_begin(wg_jump **engine, const wg_allocator *allocator, const wg_task *task);
wg_status wg_jump_run(wg_jump *engine, const wg_allocator *allocator, int64_t *work);
bool wg_jump_trace(const wg_jump *engine, const wg_allocator *allocator, wg_cells *cells);
void wg_jump_visited(const wg_jump *engine, wg_visit *visit, void *user);
void wg_jump_destroy(wg_jump *engine, const wg_allocator *allocator);

#endif

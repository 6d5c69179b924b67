// The nodes of a jump point search: their store, their table by cell, and their queue. Nodes are
// only ever appended; a cheaper way to a cell is a new node that retires the old one.
#ifndef WG_SEARCH_JUMP_NODES_H
#define WG_SEARCH_JUMP_NODES_H

#include "grid/metric.h"
#include "search/bins.h"

typedef struct wg_node {
    int64_t cost;
    uint32_t cell; // y << 16 | x
    uint32_t parent;
    uint32_t quadrants; // still to sweep: none once swept or retired
    uint32_t next_queued;
} wg_node;

// All zeros when new.
typedef struct wg_nodes {
    wg_estimate estimate;
    WG_ARRAY(wg_node) store; // node 0 stands for none, and is dearer than any
    // Open addressing. A slot holds `epoch` plus a node's number and is free at `epoch` or under,
    // so a new search clears nothing.
    uint32_t *slots;
    size_t slot_count;
    uint32_t epoch;
    int slot_shift;
    size_t room;    // how many nodes fit before the store or the table must grow
    size_t repeats; // nodes that came cheaper to a cell that had been swept
    wg_bins queue;  // by cost plus estimate
} wg_nodes;

// `floor` is the least key that will be queued.
bool wg_nodes_reset(wg_nodes *nodes, const wg_allocator *allocator, int64_t floor, int shift);
void wg_nodes_destroy(wg_nodes *nodes, const wg_allocator *allocator);
bool wg_nodes_grow(wg_nodes *nodes, const wg_allocator *allocator, size_t extra);

// Queues every waiting node afresh, from the least key on, in bins 2^shift wide.
void wg_nodes_requeue(wg_nodes *nodes, int shift);

WG_INLINE bool wg_nodes_reserve(wg_nodes *nodes, const wg_allocator *allocator, size_t extra) {
    return WG_LIKELY(nodes->store.count + extra <= nodes->room) ||
           wg_nodes_grow(nodes, allocator, extra);
}

WG_INLINE wg_xy wg_node_cell(const wg_node *node) {
    return (wg_xy){(int32_t)(node->cell & 0xffff), (int32_t)(node->cell >> 16)};
}

WG_INLINE int64_t wg_nodes_key(const wg_nodes *nodes, wg_xy cell, int64_t cost) {
    return cost + wg_estimate_from(&nodes->estimate, cell);
}

// A cell's slot, and the number of its node or 0.
WG_INLINE uint32_t *wg_nodes_find(const wg_nodes *nodes, uint32_t cell, uint32_t *number) {
    for (size_t slot = (cell * 0x9e3779b1U) >> nodes->slot_shift;;
         slot = (slot + 1) & (nodes->slot_count - 1)) {
        uint32_t above = nodes->slots[slot] - nodes->epoch;
        *number = above & ((above >> 31) - 1);
        // Free or this cell's, in one branch that is nearly always taken.
        uint32_t differs = nodes->store.items[*number].cell ^ cell;
        if (WG_LIKELY((uint64_t)differs * *number == 0)) return &nodes->slots[slot];
    }
}

// Queues a way to a cell unless one as cheap is known, and returns by how much that one is cheaper,
// or 0. Room has been reserved.
WG_INLINE int64_t wg_nodes_offer(wg_nodes *nodes, wg_xy cell, int64_t cost, uint32_t parent,
                                 uint32_t quadrants) {
    uint32_t packed = (uint32_t)cell.y << 16 | (uint32_t)cell.x, old_number;
    uint32_t *slot = wg_nodes_find(nodes, packed, &old_number);
    wg_node *old = &nodes->store.items[old_number];
    if (cost >= old->cost) return cost - old->cost;
    nodes->repeats += old->quadrants < (old_number != 0);
    old->quadrants = 0;
    uint32_t number = (uint32_t)nodes->store.count++;
    *slot = nodes->epoch + number;
    wg_node *node = &nodes->store.items[number];
    node->cost = cost, node->cell = packed, node->parent = parent, node->quadrants = quadrants;
    node->next_queued = wg_bins_push(&nodes->queue, wg_nodes_key(nodes, cell, cost), number);
    return 0;
}

#endif

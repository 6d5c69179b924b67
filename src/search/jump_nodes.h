// The nodes of a jump point search: their store, their table by cell, and their queue.
//
// Nodes are only ever appended. A cheaper way to a cell is a new node that retires the old one.
// Whether a way is cheaper cannot be predicted, so offering one takes no branch on it: the node is
// written either way, and counted only if it is.
#ifndef WG_SEARCH_JUMP_NODES_H
#define WG_SEARCH_JUMP_NODES_H

#include "grid/geometry.h"
#include "search/buckets.h"

typedef struct wg_node {
    int64_t total; // the cost so far plus the estimate of the rest
    uint32_t cell; // y << 16 | x
    uint32_t parent, next_queued;
    uint16_t quadrants; // to sweep; 0 once swept or retired
} wg_node;

typedef struct wg_nodes {
    WG_ARRAY(wg_node) store; // node 0 stands for none, and is dearer than any
    // Open addressing, kept sparse. A slot holds `epoch` plus a node's number, and is free at
    // `epoch` or under, so a new search clears nothing.
    uint32_t *slots;
    uint32_t slot_count, epoch;
    int slot_shift;
    size_t room;      // nodes that fit before either of those must grow
    uint32_t repeats; // nodes that retired one which had been swept
    wg_buckets queue;
} wg_nodes;

// `floor` is the least total that will be offered.
bool wg_nodes_reset(wg_nodes *nodes, const wg_allocator *allocator, int64_t floor, int shift);
void wg_nodes_destroy(wg_nodes *nodes, const wg_allocator *allocator);
bool wg_nodes_grow(wg_nodes *nodes, const wg_allocator *allocator, size_t extra);

// Queues every waiting node afresh, from the least total on, in buckets 2^shift wide.
void wg_nodes_requeue(wg_nodes *nodes, int shift);

WG_INLINE bool wg_nodes_reserve(wg_nodes *nodes, const wg_allocator *allocator, size_t extra) {
    return WG_LIKELY(nodes->store.count + extra <= nodes->room) ||
           wg_nodes_grow(nodes, allocator, extra);
}

WG_INLINE uint32_t wg_cell_pack(wg_xy cell) { return (uint32_t)cell.y << 16 | (uint32_t)cell.x; }
WG_INLINE wg_xy wg_cell_unpack(uint32_t cell) {
    return (wg_xy){(int32_t)(cell & 0xffff), (int32_t)(cell >> 16)};
}

// The cell's slot, and its node or 0.
WG_INLINE uint32_t *wg_nodes_find(const wg_nodes *nodes, uint32_t cell, uint32_t *number) {
    for (uint32_t slot = (cell * 0x9e3779b1U) >> nodes->slot_shift;;
         slot = (slot + 1) & (nodes->slot_count - 1)) {
        uint32_t held = nodes->slots[slot];
        *number = (held > nodes->epoch ? held : nodes->epoch) - nodes->epoch;
        uint32_t differs = nodes->store.items[*number].cell ^ cell;
        if (WG_LIKELY((uint64_t)differs * *number == 0)) return &nodes->slots[slot];
    }
}

// Room has been reserved.
WG_INLINE void wg_nodes_offer(wg_nodes *nodes, uint32_t cell, int64_t total, uint32_t parent,
                              unsigned quadrants) {
    uint32_t old_number, number = (uint32_t)nodes->store.count;
    uint32_t *slot = wg_nodes_find(nodes, cell, &old_number);
    wg_node *old = &nodes->store.items[old_number];
    bool cheaper = total < old->total;
    uint32_t if_cheaper = 0 - (uint32_t)cheaper;
    nodes->repeats += (uint32_t)(cheaper & (old_number != 0) & (old->quadrants == 0));
    old->quadrants &= (uint16_t)~if_cheaper;
    *slot = nodes->epoch + (old_number ^ ((old_number ^ number) & if_cheaper));
    uint32_t next = wg_buckets_push(&nodes->queue, total, number, cheaper);
    nodes->store.items[number] = (wg_node){total, cell, parent, next, (uint16_t)quadrants};
    nodes->store.count += cheaper;
}

#endif

#include "search/jump_nodes.h"

// A probe past the first slot is a mispredicted branch, so the table is sparse while that is cheap.
static size_t nodes_for_slots(size_t slots) { return slots <= 1 << 16 ? slots / 8 : slots / 4; }

static bool resize_slots(wg_nodes *nodes, const wg_allocator *allocator, size_t count) {
    int bits = 12;
    while (bits < 31 && nodes_for_slots((size_t)1 << bits) < count) bits++;
    uint32_t *slots = wg_allocate_zeroed(allocator, (size_t)1 << bits, sizeof *slots);
    if (!slots) return false;
    wg_release(allocator, nodes->slots, nodes->slot_count, sizeof *slots);
    nodes->slots = slots, nodes->slot_count = (size_t)1 << bits, nodes->slot_shift = 32 - bits;
    nodes->epoch = 0;
    // A cell's later nodes replace its earlier ones.
    for (uint32_t number = 1, old; number < nodes->store.count; number++)
        *wg_nodes_find(nodes, nodes->store.items[number].cell, &old) = number;
    return true;
}

bool wg_nodes_grow(wg_nodes *nodes, const wg_allocator *allocator, size_t extra) {
    size_t need = nodes->store.count + extra;
    if (need > 1 << 29 || !WG_RESERVE(allocator, &nodes->store, need) ||
        (nodes_for_slots(nodes->slot_count) < need && !resize_slots(nodes, allocator, need)))
        return false;
    size_t slotted = nodes_for_slots(nodes->slot_count);
    nodes->room = slotted < nodes->store.capacity ? slotted : nodes->store.capacity;
    return true;
}

bool wg_nodes_reset(wg_nodes *nodes, const wg_allocator *allocator, int64_t floor, int shift) {
    nodes->epoch += (uint32_t)nodes->store.count;
    if (nodes->epoch > INT32_MAX) {
        memset(nodes->slots, 0, nodes->slot_count * sizeof *nodes->slots);
        nodes->epoch = 0;
    }
    nodes->store.count = nodes->repeats = 0;
    if (!wg_nodes_reserve(nodes, allocator, 1)) return false;
    nodes->store.items[nodes->store.count++] = (wg_node){.cost = INT64_MAX};
    wg_bins_reset(&nodes->queue, floor, shift);
    return true;
}

void wg_nodes_destroy(wg_nodes *nodes, const wg_allocator *allocator) {
    WG_FREE(allocator, &nodes->store);
    wg_release(allocator, nodes->slots, nodes->slot_count, sizeof *nodes->slots);
}

static int64_t key_of_node(const wg_nodes *nodes, uint32_t number) {
    const wg_node *node = &nodes->store.items[number];
    return wg_nodes_key(nodes, wg_node_cell(node), node->cost);
}

void wg_nodes_requeue(wg_nodes *nodes, int shift) {
    wg_bins *queue = &nodes->queue;
    wg_node *store = nodes->store.items;
    uint32_t waiting = 0;
    int64_t least = INT64_MAX;
    while (queue->words_filled) {
        uint32_t bin = wg_bins_first(queue), number = queue->heads[bin];
        wg_bins_pop(queue, bin, store[number].next_queued);
        if (!store[number].quadrants) continue;
        store[number].next_queued = waiting, waiting = number;
        int64_t key = key_of_node(nodes, number);
        if (key < least) least = key;
    }
    wg_bins_reset(queue, least, shift);
    while (waiting) {
        uint32_t number = waiting;
        waiting = store[number].next_queued;
        store[number].next_queued = wg_bins_push(queue, key_of_node(nodes, number), number);
    }
}

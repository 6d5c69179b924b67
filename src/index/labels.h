// Hub labels: the structure that answers a query without a search.
//
// Each corner is in turn a hub, and grows a tree of the cheapest routes from it that no earlier hub
// lies on. A port's label lists the hubs whose trees reach it by a move with which a canonical
// route may leave it. The cheapest route between two ports then passes a hub that is in both
// labels.
#ifndef WG_INDEX_LABELS_H
#define WG_INDEX_LABELS_H

#include "index/graph.h"

// Labels price steps so that routes of up to WG_EXACT_STEPS diagonal steps compare exactly, and so
// that a route's price tells its steps. With branches no longer than WG_LONGEST_BRANCH no route has
// more, and its price fits in WG_PRICE_BITS.
enum {
    WG_EXACT_STEPS = 1 << 18,
    WG_LONGEST_BRANCH = (1 << 17) - (1 << 14),
    WG_PRICE_BITS = 64 - WG_CORNER_BITS,
};

// A hub's number in the low bits, and the price of the way to it above them.
typedef uint64_t wg_label_entry;

WG_INLINE wg_label_entry wg_entry_of(int64_t price, uint32_t hub) {
    return (uint64_t)price << WG_CORNER_BITS | hub;
}
WG_INLINE uint32_t wg_entry_hub(wg_label_entry entry) {
    return (uint32_t)entry & ((1U << WG_CORNER_BITS) - 1);
}
WG_INLINE int64_t wg_entry_price(wg_label_entry entry) {
    return (int64_t)(entry >> WG_CORNER_BITS);
}

// A corner of a hub's tree, and the way from it towards the hub.
typedef struct wg_branch {
    wg_pin at, bend; // the same if there is no bend
    uint32_t next;   // UINT32_MAX at the hub
} wg_branch;

typedef struct wg_labels {
    wg_prices prices;
    int64_t inverse;  // of the diagonal price, modulo the straight price
    uint32_t deepest; // the most branches between a corner and a hub
    wg_numbers first; // of each port's entries, and their end
    WG_ARRAY(wg_label_entry) entries;
    wg_numbers branch_of; // each entry
    WG_ARRAY(wg_branch) branches;
} wg_labels;

// Whether a port's label holds a hub towards which the route leaves by these moves.
WG_INLINE bool wg_port_admits(const wg_turns *turns, int arrival, uint8_t moves) {
    return !(moves & ~turns->canonical[arrival]);
}

// Chooses the hubs and appends their trees to a file's body.
wg_status wg_labels_write(wg_stream *stream, const wg_allocator *allocator, const wg_graph *graph,
                          wg_prices exact, wg_budget *budget);

// Works out every price and bend afresh from the edges, so a forged file cannot make a route that
// is illegal or misprice one. `labels` is all zeros, and is to be destroyed whatever the result.
wg_status wg_labels_read(wg_labels *labels, const wg_allocator *allocator,
                         const wg_corners *corners, const wg_graph *graph, wg_stream_reader *reader,
                         wg_budget *budget);
void wg_labels_destroy(wg_labels *labels, const wg_allocator *allocator);

#endif

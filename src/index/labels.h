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

// A cache line of one label. The last card of a label is filled up with copies of an entry, so that
// a query runs through a plain list of cards, with no branch that depends on a label's length.
enum { WG_CARD_ENTRIES = 5 };

typedef struct wg_card {
    wg_label_entry entries[WG_CARD_ENTRIES];
    uint32_t branches[WG_CARD_ENTRIES]; // where each entry's way to its hub begins
    uint32_t unused;
} wg_card;

// A card's number fits in this many bits.
enum { WG_CARD_BITS = 27 };

typedef struct wg_labels {
    wg_prices prices;
    int64_t inverse;  // of the diagonal price, modulo the straight price
    uint32_t deepest; // the most branches between a corner and a hub
    uint32_t longest; // the most cards in a label
    wg_numbers first; // of each port's cards, and their end
    wg_card *cards;   // within `block`
    wg_line_block block;
    WG_ARRAY(wg_branch) branches;
} wg_labels;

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

// Grows the tree of cheapest routes from a corner that none of the hubs so far lies on.
#ifndef WG_INDEX_TREES_H
#define WG_INDEX_TREES_H

#include "index/heap.h"
#include "index/labels.h"

typedef struct wg_twig {
    uint32_t corner;
    uint32_t parent; // its position in the tree; 0 for the root
    uint32_t edge;   // from the parent
    uint32_t size;   // of its subtree
    uint32_t order;  // its position depth first, with the largest subtree first
    uint32_t depth;
    uint32_t largest, taken; // its child with the largest subtree; positions given out below it
    int64_t price;
} wg_twig;

typedef struct wg_tree_node {
    int64_t price; // of the best way found; INT64_MAX between trees, and -1 once it is a hub
    uint32_t parent, edge;
} wg_tree_node;

typedef WG_ARRAY(wg_label_entry) wg_draft_label;

typedef struct wg_grower {
    const wg_allocator *allocator;
    const wg_graph *graph;
    wg_prices prices;
    uint32_t hub_count;
    WG_ARRAY(wg_draft_label) labels; // of each corner
    WG_ARRAY(wg_tree_node) nodes;
    WG_ARRAY(int64_t) root_prices; // from the root to each hub in its label; else huge
    wg_numbers touched;
    wg_corner_heap heap;
    WG_ARRAY(wg_twig) tree; // the last one grown, parents before children
    uint64_t work;          // not yet accounted for
} wg_grower;

// The first three fields are set and the rest are zeros. To be destroyed whatever the result.
bool wg_grower_prepare(wg_grower *grower);
void wg_grower_destroy(wg_grower *grower);

WG_INLINE bool wg_grower_is_hub(const wg_grower *grower, uint32_t corner) {
    return grower->nodes.items[corner].price < 0;
}

// The root is not a hub. WG_OVER_BUDGET if a branch is too long to be priced.
wg_status wg_grower_grow(wg_grower *grower, uint32_t root);

// Makes the last tree's root the next hub, and appends the tree to a file's body.
bool wg_grower_adopt(wg_grower *grower, wg_stream *stream);

#endif

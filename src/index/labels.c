// Reads the hubs' trees from a file's body, and lays them out for queries.
#include "index/labels.h"

// A corner on the way from the hub to the one being read.
typedef struct tree_level {
    int64_t price;
    uint32_t corner, branch;
    uint8_t leaves_by; // the set of one move with which its branch starts; empty at the hub
} tree_level;

typedef struct tree_reader {
    wg_labels *labels;
    const wg_corners *corners;
    const wg_graph *graph;
    WG_ARRAY(tree_level) levels;
    uint32_t branch_count;
} tree_reader;

// Orders the edge's moves so as to run on into the parent's branch, and skips what is then no turn.
static wg_branch branch_towards(const tree_reader *reader, const tree_level *parent,
                                tree_level *child, uint8_t moves) {
    wg_branch above = reader->labels->branches.items[parent->branch];
    wg_xy from = wg_corner_cell(reader->corners, child->corner), to = wg_pin_cell(above.at);
    wg_branch branch = {wg_pin_of(from), wg_pin_of(from), parent->branch};
    bool runs_on = moves & parent->leaves_by;
    if (!(moves & (moves - 1))) {
        child->leaves_by = moves;
        if (!runs_on) return branch;
        if (!wg_same(wg_pin_cell(above.bend), to)) branch.bend = above.bend;
        branch.next = above.next;
        return branch;
    }
    const uint8_t diagonals = 0xaa;
    bool diagonal_last = moves & parent->leaves_by & diagonals;
    child->leaves_by = moves & (diagonal_last ? (uint8_t)~diagonals : diagonals);
    branch.bend = wg_pin_of(diagonal_last ? wg_leg_bend(to, from) : wg_leg_bend(from, to));
    if (runs_on && wg_same(wg_pin_cell(above.bend), to)) branch.next = above.next;
    return branch;
}

// The first pass counts each port's entries. The second puts them where `first` says, advancing it.
WG_INLINE void add_to_labels(tree_reader *reader, const tree_level *level, uint32_t hub,
                             uint8_t moves, bool placing) {
    wg_labels *labels = reader->labels;
    const wg_turns *turns = wg_corner_turns(reader->corners, level->corner);
    uint32_t *first = labels->first.items + reader->corners->all.items[level->corner].first_port;
    for (unsigned stops = turns->stops; stops; stops &= stops - 1) {
        first++;
        bool admitted = wg_port_admits(turns, wg_lowest_bit(stops), moves);
        if (placing && admitted) {
            labels->entries.items[*first] = wg_entry_of(level->price, hub);
            labels->branch_of.items[*first] = level->branch;
        }
        *first += admitted;
    }
}

WG_INLINE bool read_tree(tree_reader *reader, wg_stream_reader *stream, uint32_t hub,
                         bool placing) {
    wg_labels *labels = reader->labels;
    const wg_graph *graph = reader->graph;
    uint32_t size = wg_graph_size(graph), root, count, depth = 0;
    if (!wg_stream_get(stream, size, &root) || !wg_stream_get(stream, size, &count) ||
        count >= UINT32_MAX / 8 - reader->branch_count)
        return false;
    tree_level *levels = reader->levels.items;
    levels[0] = (tree_level){0, root, reader->branch_count++, 0};
    wg_pin at = reader->corners->all.items[root].at;
    if (placing) labels->branches.items[levels[0].branch] = (wg_branch){at, at, UINT32_MAX};
    add_to_labels(reader, levels, hub, 0, placing);
    for (; count; count--) {
        uint32_t climb, slot;
        if (!wg_stream_get(stream, depth + 1, &climb)) return false;
        const tree_level *parent = &levels[depth - climb];
        const uint32_t *first = &graph->first.items[parent->corner];
        if (!wg_stream_get(stream, first[1] - first[0], &slot)) return false;
        const wg_edge *edge = &graph->edges.items[first[0] + slot];
        depth = depth - climb + 1;
        tree_level *child = &levels[depth];
        *child = (tree_level){parent->price + wg_edge_price(labels->prices, edge), edge->to,
                              reader->branch_count++, 0};
        if (child->price > WG_LONGEST_BRANCH * labels->prices.straight) return false;
        uint8_t moves = wg_moves_reversed(edge->moves);
        if (placing)
            labels->branches.items[child->branch] = branch_towards(reader, parent, child, moves);
        else if (depth > labels->deepest)
            labels->deepest = depth;
        add_to_labels(reader, child, hub, moves, placing);
    }
    return true;
}

static wg_status read_trees(tree_reader *reader, const wg_allocator *allocator,
                            wg_stream_reader *stream, wg_budget *budget) {
    wg_labels *labels = reader->labels;
    uint32_t size = wg_graph_size(reader->graph), total = 0;
    size_t ports = reader->corners->ports.count;
    if (!WG_FIT(allocator, &reader->levels, size) ||
        !WG_FIT_ZEROED(allocator, &labels->first, ports + 1))
        return WG_ERROR_MEMORY;
    wg_stream_reader again = *stream;
    for (uint32_t hub = 0; hub < size; hub++)
        if (!read_tree(reader, stream, hub, false)) return WG_ERROR_FORMAT;
    for (size_t port = 1; port <= ports; port++) {
        uint32_t count = labels->first.items[port];
        labels->first.items[port] = total;
        total += count;
    }
    WG_TRY(wg_budget_bytes(budget, (uint64_t)total * (sizeof(wg_label_entry) + sizeof(uint32_t)) +
                                       (uint64_t)reader->branch_count * sizeof(wg_branch) +
                                       ((uint64_t)ports + 1) * sizeof(uint32_t)));
    if (!WG_FIT(allocator, &labels->entries, total) ||
        !WG_FIT(allocator, &labels->branch_of, total) ||
        !WG_FIT(allocator, &labels->branches, reader->branch_count))
        return WG_ERROR_MEMORY;
    reader->branch_count = 0;
    for (uint32_t hub = 0; hub < size; hub++)
        if (!read_tree(reader, &again, hub, true)) return WG_ERROR_FORMAT;
    return WG_OK;
}

wg_status wg_labels_read(wg_labels *labels, const wg_allocator *allocator,
                         const wg_corners *corners, const wg_graph *graph, wg_stream_reader *reader,
                         wg_budget *budget) {
    if (!wg_prices_read(&labels->prices, reader)) return WG_ERROR_FORMAT;
    labels->inverse = wg_prices_inverse(labels->prices);
    if (!labels->inverse || labels->prices.straight <= WG_EXACT_STEPS ||
        labels->prices.straight / 2 > WG_EXACT_STEPS)
        return WG_ERROR_FORMAT;
    tree_reader trees = {.labels = labels, .corners = corners, .graph = graph};
    wg_status status = read_trees(&trees, allocator, reader, budget);
    WG_FREE(allocator, &trees.levels);
    return status;
}

void wg_labels_destroy(wg_labels *labels, const wg_allocator *allocator) {
    WG_FREE(allocator, &labels->first);
    WG_FREE(allocator, &labels->entries);
    WG_FREE(allocator, &labels->branch_of);
    WG_FREE(allocator, &labels->branches);
}

// Answers a query from hub labels: the start's ports offer their hubs, and the goal's take them up.
#include "index/query.h"

// An offer holds, from the top, a round, a price and which of the start's ports made it. Rounds
// count down, so any offer beats those of earlier queries and the table is seldom cleared.
enum { OFFER_PORT_BITS = 16, OFFER_ROUND_SHIFT = OFFER_PORT_BITS + WG_PRICE_BITS };

#define FIRST_OFFER_ROUND ((UINT64_C(1) << (63 - OFFER_ROUND_SHIFT)) - 1)

WG_INLINE uint64_t offer_part(int64_t price) { return (uint64_t)price << OFFER_PORT_BITS; }

static bool begin_offer_round(wg_index_scratch *scratch, const wg_allocator *allocator,
                              size_t hubs) {
    if (WG_UNLIKELY(hubs > scratch->offers.count)) {
        if (!WG_FIT(allocator, &scratch->offers, hubs)) return false;
        scratch->offer_round = 0;
    }
    if (WG_UNLIKELY(!scratch->offer_round)) {
        scratch->offer_round = FIRST_OFFER_ROUND;
        for (size_t hub = 0; hub < scratch->offers.count; hub++)
            scratch->offers.items[hub] = FIRST_OFFER_ROUND << OFFER_ROUND_SHIFT;
    }
    scratch->offer_round--;
    return true;
}

// Fetching all the labels before any is read lets their cache misses overlap.
static bool find_entrances(const wg_index *index, wg_query_end *end,
                           const wg_allocator *allocator) {
    const wg_labels *labels = &index->labels;
    if (!WG_RESERVE(allocator, &end->entrances, end->ports.count)) return false;
    for (size_t i = 0; i < end->ports.count; i++) {
        uint32_t port = end->ports.items[i];
        wg_xy at = wg_pin_cell(index->survey.corners.ports.items[port].at);
        wg_entrance entrance = {wg_leg_price(labels->prices, end->outlook.cell, at),
                                labels->first.items[port], labels->first.items[port + 1]};
        wg_prefetch(labels->entries.items + entrance.first);
        wg_prefetch(labels->entries.items + (entrance.first + entrance.end) / 2);
        wg_prefetch(labels->entries.items + entrance.end);
        end->entrances.items[i] = entrance;
    }
    return true;
}

static void make_offers(const wg_label_entry *entries, wg_index_scratch *scratch) {
    uint64_t *offers = scratch->offers.items, round = scratch->offer_round << OFFER_ROUND_SHIFT;
    size_t count = scratch->start.ports.count;
    for (size_t port = 0; port < count; port++) {
        wg_entrance entrance = scratch->start.entrances.items[port];
        uint64_t base = round + offer_part(entrance.price) + port;
        for (size_t i = entrance.first; i < entrance.end; i++) {
            uint64_t *held = &offers[wg_entry_hub(entries[i])];
            uint64_t offer = base + offer_part(wg_entry_price(entries[i]));
            *held = offer < *held ? offer : *held;
        }
    }
}

WG_INLINE uint64_t offer_through(const uint64_t *offers, wg_label_entry entry) {
    return offers[wg_entry_hub(entry)] + offer_part(wg_entry_price(entry));
}

// Returns the best offer with the goal's part added to its price, and which port takes it.
static uint64_t take_offer(const wg_label_entry *entries, const wg_index_scratch *scratch,
                           size_t *taker) {
    const uint64_t *offers = scratch->offers.items;
    uint64_t best = UINT64_MAX;
    size_t best_port = 0;
    for (size_t port = 0; port < scratch->goal.ports.count; port++) {
        wg_entrance entrance = scratch->goal.entrances.items[port];
        uint64_t least = INT64_MAX;
        for (size_t i = entrance.first; i < entrance.end; i++) {
            uint64_t offer = offer_through(offers, entries[i]);
            least = offer < least ? offer : least;
        }
        least += offer_part(entrance.price);
        best_port = least < best ? port : best_port;
        best = least < best ? least : best;
    }
    *taker = best_port;
    return best;
}

// Writes the cells from an end to the hub, which comes last.
WG_INLINE wg_xy *put_branches(wg_xy *out, const wg_branch *branches, wg_xy from, uint32_t next) {
    out = wg_put_leg(out, from, wg_pin_cell(branches[next].at));
    do {
        wg_branch branch = branches[next];
        out[0] = wg_pin_cell(branch.at);
        out[1] = wg_pin_cell(branch.bend);
        out += 1 + (memcmp(&branch.at, &branch.bend, sizeof branch.at) != 0);
        next = branch.next;
    } while (next != UINT32_MAX);
    return out;
}

static wg_status unpack_offer(const wg_labels *labels, const wg_index_scratch *scratch,
                              const wg_allocator *allocator, uint64_t best, size_t taker,
                              wg_cells *cells) {
    const wg_label_entry *entries = labels->entries.items;
    wg_entrance giving = scratch->start.entrances.items[best & ((1U << OFFER_PORT_BITS) - 1)];
    wg_entrance taking = scratch->goal.entrances.items[taker];
    uint32_t taken = taking.first, given = giving.first;
    while (offer_through(scratch->offers.items, entries[taken]) + offer_part(taking.price) != best)
        taken++;
    uint32_t hub = wg_entry_hub(entries[taken]);
    while (wg_entry_hub(entries[given]) != hub) given++;
    uint32_t from_start = labels->branch_of.items[given],
             from_goal = labels->branch_of.items[taken];
    wg_prefetch(&labels->branches.items[from_goal]);
    if (!WG_RESERVE(allocator, cells, cells->count + 4 * (size_t)labels->deepest + 8))
        return WG_ERROR_MEMORY;
    wg_xy *middle = put_branches(cells->items + cells->count, labels->branches.items,
                                 scratch->start.outlook.cell, from_start) -
                    1;
    wg_xy *end =
        put_branches(middle, labels->branches.items, scratch->goal.outlook.cell, from_goal);
    wg_turn_around(middle, end);
    cells->count = (size_t)(end - cells->items);
    return WG_FOUND;
}

wg_status wg_labels_route(const wg_index *index, wg_index_scratch *scratch,
                          const wg_allocator *allocator, int64_t bound, wg_cells *cells,
                          wg_steps *steps) {
    const wg_labels *labels = &index->labels;
    if (scratch->start.ports.count >> OFFER_PORT_BITS) return WG_OK;
    if (!find_entrances(index, &scratch->start, allocator) ||
        !find_entrances(index, &scratch->goal, allocator) ||
        !begin_offer_round(scratch, allocator, index->survey.corners.all.count))
        return WG_ERROR_MEMORY;
    make_offers(labels->entries.items, scratch);
    size_t taker;
    uint64_t best = take_offer(labels->entries.items, scratch, &taker);
    int64_t price = (int64_t)(best >> OFFER_PORT_BITS) & ((INT64_C(1) << WG_PRICE_BITS) - 1);
    if (best >> OFFER_ROUND_SHIFT != scratch->offer_round || price >= bound) return WG_NONE;
    if (cells) return unpack_offer(labels, scratch, allocator, best, taker, cells);
    // The two prices share no factor, and there are fewer diagonal steps than the straight price.
    steps->diagonal = price * labels->inverse % labels->prices.straight;
    steps->straight = (price - steps->diagonal * labels->prices.diagonal) / labels->prices.straight;
    return WG_FOUND;
}

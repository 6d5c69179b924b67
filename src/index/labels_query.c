// Answers a query from hub labels: the start's ports offer their hubs, and the goal's take them up.
#include "index/query.h"

#ifdef __GNUC__
#define WG_UNROLLED _Pragma("GCC unroll 8")
#else
#define WG_UNROLLED
#endif

// An offer holds, from the top, a round, a price and which of the start's cards made it. Rounds
// count down, so any offer beats those of earlier queries and the table is seldom cleared.
enum { OFFER_CARD_BITS = 16, OFFER_ROUND_SHIFT = OFFER_CARD_BITS + WG_PRICE_BITS };

#define FIRST_OFFER_ROUND ((UINT64_C(1) << (63 - OFFER_ROUND_SHIFT)) - 1)

WG_INLINE uint64_t offer_part(int64_t price) { return (uint64_t)price << OFFER_CARD_BITS; }

WG_INLINE int64_t price_of_offer(uint64_t offer) {
    return (int64_t)(offer >> OFFER_CARD_BITS) & ((INT64_C(1) << WG_PRICE_BITS) - 1);
}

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

WG_INLINE const wg_card *card_in_hand(const wg_labels *labels, uint64_t held) {
    return &labels->cards[held & ((1U << WG_CARD_BITS) - 1)];
}

WG_INLINE uint64_t leg_to_card(uint64_t held) {
    return offer_part((int64_t)(held >> WG_CARD_BITS));
}

// Lists the cards of an end's ports. They are written some at a time, whether or not so many are
// wanted, and fetched before any is read, which lets their cache misses overlap.
static bool draw_hand(const wg_index *index, wg_query_end *end, const wg_allocator *allocator) {
    enum { AT_ONCE = 4 };
    const wg_labels *labels = &index->labels;
    const wg_port *ports = index->survey.corners.ports.items;
    const uint32_t *first = labels->first.items;
    wg_prices prices = labels->prices;
    wg_xy cell = end->outlook.cell;
    if (!WG_RESERVE(allocator, &end->hand, end->ports.count * labels->longest + AT_ONCE))
        return false;
    uint64_t *out = end->hand.items;
    for (size_t i = 0, count = end->ports.count; i < count; i++) {
        size_t port = end->ports.items[i], cards = first[port + 1] - first[port], done = 0;
        uint64_t held = (uint64_t)wg_leg_price(prices, cell, wg_pin_cell(ports[port].at))
                            << WG_CARD_BITS |
                        first[port];
        wg_prefetch(&labels->cards[first[port]]);
        wg_prefetch(&labels->cards[first[port] + (cards > 1)]);
        do {
            WG_UNROLLED for (size_t k = 0; k < AT_ONCE; k++) out[done + k] = held + done + k;
            done += AT_ONCE;
        } while (done < cards);
        out += cards;
    }
    end->hand.count = (size_t)(out - end->hand.items);
    return true;
}

static void make_offers(const wg_labels *labels, wg_index_scratch *scratch) {
    uint64_t *offers = scratch->offers.items, round = scratch->offer_round << OFFER_ROUND_SHIFT;
    const uint64_t *hand = scratch->start.hand.items;
    for (size_t i = 0, count = scratch->start.hand.count; i < count; i++) {
        const wg_card *card = card_in_hand(labels, hand[i]);
        uint64_t base = round + leg_to_card(hand[i]) + i;
        WG_UNROLLED for (int k = 0; k < WG_CARD_ENTRIES; k++) {
            uint64_t *best = &offers[wg_entry_hub(card->entries[k])];
            uint64_t offer = base + offer_part(wg_entry_price(card->entries[k]));
            *best = offer < *best ? offer : *best;
        }
    }
}

WG_INLINE uint64_t offer_through(const uint64_t *offers, wg_label_entry entry) {
    return offers[wg_entry_hub(entry)] + offer_part(wg_entry_price(entry));
}

// Returns the best offer with the goal's part added to its price, and which card takes it.
static uint64_t take_offer(const wg_labels *labels, const wg_index_scratch *scratch,
                           size_t *taker) {
    const uint64_t *offers = scratch->offers.items, *hand = scratch->goal.hand.items;
    uint64_t best = UINT64_MAX;
    size_t best_card = 0;
    for (size_t i = 0; i < scratch->goal.hand.count; i++) {
        const wg_card *card = card_in_hand(labels, hand[i]);
        uint64_t least = offer_through(offers, card->entries[0]);
        WG_UNROLLED for (int k = 1; k < WG_CARD_ENTRIES; k++) {
            uint64_t offer = offer_through(offers, card->entries[k]);
            least = offer < least ? offer : least;
        }
        least += leg_to_card(hand[i]);
        best_card = least < best ? i : best_card;
        best = least < best ? least : best;
    }
    *taker = best_card;
    return best;
}

// Writes a branch's cells in the direction `way`, 1 or -1, and moves on to the next branch.
WG_INLINE wg_xy *put_branch(wg_xy *out, ptrdiff_t way, const wg_branch *branches, uint32_t *next) {
    wg_branch branch = branches[*next];
    out[0] = wg_pin_cell(branch.at);
    out[way] = wg_pin_cell(branch.bend);
    *next = branch.next;
    return out + way * (1 + (memcmp(&branch.at, &branch.bend, sizeof branch.at) != 0));
}

// The two halves are walked side by side, since each is a chain of loads that wait for each other.
// The goal's is written backwards from the end of the room, and then moved up.
static wg_status unpack_branches(const wg_labels *labels, const wg_index_scratch *scratch,
                                 const wg_allocator *allocator, uint32_t from_start,
                                 uint32_t from_goal, wg_cells *cells) {
    const wg_branch *branches = labels->branches.items;
    size_t room = cells->count + 4 * (size_t)labels->deepest + 12;
    if (!WG_RESERVE(allocator, cells, room)) return WG_ERROR_MEMORY;
    wg_xy *front = wg_put_leg(cells->items + cells->count, 1, scratch->start.outlook.cell,
                              wg_pin_cell(branches[from_start].at));
    wg_xy *last = cells->items + room - 1;
    wg_xy *back =
        wg_put_leg(last, -1, scratch->goal.outlook.cell, wg_pin_cell(branches[from_goal].at));
    while (from_start != UINT32_MAX && from_goal != UINT32_MAX) {
        front = put_branch(front, 1, branches, &from_start);
        back = put_branch(back, -1, branches, &from_goal);
    }
    while (from_start != UINT32_MAX) front = put_branch(front, 1, branches, &from_start);
    while (from_goal != UINT32_MAX) back = put_branch(back, -1, branches, &from_goal);
    // Both halves end with the hub.
    memmove(front - 1, back + 1, (size_t)(last - back) * sizeof *back);
    cells->count = (size_t)(front - 1 - cells->items) + (size_t)(last - back);
    return WG_FOUND;
}

static wg_status unpack_offer(const wg_labels *labels, const wg_index_scratch *scratch,
                              const wg_allocator *allocator, uint64_t best, size_t taker,
                              wg_cells *cells) {
    const uint64_t *offers = scratch->offers.items;
    uint64_t held = scratch->goal.hand.items[taker], wanted = best - leg_to_card(held);
    const wg_card *taking = card_in_hand(labels, held);
    int taken = 0, given = 0;
    WG_UNROLLED for (int k = 1; k < WG_CARD_ENTRIES; k++) taken =
        offer_through(offers, taking->entries[k]) == wanted ? k : taken;
    uint32_t hub = wg_entry_hub(taking->entries[taken]);
    held = scratch->start.hand.items[best & ((1U << OFFER_CARD_BITS) - 1)];
    wanted = wg_entry_of(price_of_offer(offers[hub] - leg_to_card(held)), hub);
    const wg_card *giving = card_in_hand(labels, held);
    WG_UNROLLED for (int k = 1; k < WG_CARD_ENTRIES; k++) given =
        giving->entries[k] == wanted ? k : given;
    return unpack_branches(labels, scratch, allocator, giving->branches[given],
                           taking->branches[taken], cells);
}

wg_status wg_labels_draw(const wg_index *index, wg_index_scratch *scratch,
                         const wg_allocator *allocator) {
    // No real map comes near either limit. The first keeps the size of a hand from overflowing.
    uint64_t ports = scratch->start.ports.count + scratch->goal.ports.count;
    if (ports * index->labels.longest >> 24) return WG_OK;
    if (!draw_hand(index, &scratch->start, allocator) ||
        !draw_hand(index, &scratch->goal, allocator))
        return WG_ERROR_MEMORY;
    return scratch->start.hand.count >> OFFER_CARD_BITS ? WG_OK : WG_FOUND;
}

wg_status wg_labels_route(const wg_index *index, wg_index_scratch *scratch,
                          const wg_allocator *allocator, int64_t bound, wg_cells *cells,
                          wg_steps *steps) {
    const wg_labels *labels = &index->labels;
    if (!begin_offer_round(scratch, allocator, index->survey.corners.all.count))
        return WG_ERROR_MEMORY;
    make_offers(labels, scratch);
    size_t taker;
    uint64_t best = take_offer(labels, scratch, &taker);
    int64_t price = price_of_offer(best);
    if (best >> OFFER_ROUND_SHIFT != scratch->offer_round || price >= bound) return WG_NONE;
    if (cells) return unpack_offer(labels, scratch, allocator, best, taker, cells);
    // The two prices share no factor, and there are fewer diagonal steps than the straight price.
    steps->diagonal = price * labels->inverse % labels->prices.straight;
    steps->straight = (price - steps->diagonal * labels->prices.diagonal) / labels->prices.straight;
    return WG_FOUND;
}

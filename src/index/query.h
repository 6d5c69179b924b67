// What the two structures share while they answer a query.
//
// A canonical route from the start is one leg, or has a first port. The canonical route from the
// goal back to that port is also one leg, or has a first port. So a cheapest route is one leg, two
// legs that meet at a port of the start, or a way over the graph between a port of each end.
#ifndef WG_INDEX_QUERY_H
#define WG_INDEX_QUERY_H

#include "base/cpu.h"
#include "index/heap.h"
#include "index/prepared.h"

typedef struct wg_query_end {
    wg_outlook outlook;
    wg_numbers ports;
    WG_ARRAY(uint64_t) hand; // for labels: the ports' cards, each below the price of the leg to it
} wg_query_end;

typedef struct wg_corner_state {
    int64_t price;
    uint32_t parent;
    uint16_t round; // the rest is void unless this is the current one
    uint8_t onward;
    bool closed : 1, sees_goal : 1;
} wg_corner_state;

struct wg_index_scratch {
    wg_query_end start, goal;
    wg_cells diagonal_route; // for four neighbours, before its diagonals are replaced

    WG_ARRAY(uint64_t) offers; // for labels: the start's cheapest way to each hub
    uint64_t offer_round;

    WG_ARRAY(wg_corner_state) states; // for landmarks
    uint16_t state_round;
    wg_corner_heap heap;
    wg_numbers chosen_edges;
    wg_numbers ties; // corners whose estimate is the least: the newest goes first
};

// Lists the cards of both ends' ports: WG_FOUND, WG_ERROR_MEMORY, or WG_OK if there are too many.
wg_status wg_labels_draw(const wg_index *index, wg_index_scratch *scratch,
                         const wg_allocator *allocator);

// These find the cheapest way between a port of each end: WG_FOUND if it is cheaper than `bound`,
// and else WG_NONE; or WG_ERROR_MEMORY. `cells` and `steps` are as for wg_index_route.
wg_status wg_labels_route(const wg_index *index, wg_index_scratch *scratch,
                          const wg_allocator *allocator, int64_t bound, wg_cells *cells,
                          wg_steps *steps);
wg_status wg_landmarks_route(const wg_index *index, wg_index_scratch *scratch,
                             const wg_allocator *allocator, int64_t bound, wg_cells *cells,
                             wg_steps *steps);

// Appends a route for four neighbours that costs as much as one under the rule `clear`.
bool wg_square_route(const wg_board *board, const wg_cells *route, const wg_allocator *allocator,
                     wg_cells *cells);

// Writes a leg's start and bend in the direction `way`, 1 or -1, but neither twice nor the leg's
// end. There is room for two cells.
WG_INLINE wg_xy *wg_put_leg(wg_xy *out, ptrdiff_t way, wg_xy from, wg_xy to) {
    wg_xy bend = wg_leg_bend(from, to);
    *out = from;
    out += way * (from.x != bend.x);
    *out = bend;
    return out + way * ((bend.x != to.x) | (bend.y != to.y));
}

WG_INLINE void wg_count_leg(wg_steps *steps, wg_xy from, wg_xy to) {
    int32_t dx = wg_abs(to.x - from.x), dy = wg_abs(to.y - from.y);
    steps->straight += wg_abs(dx - dy);
    steps->diagonal += wg_min(dx, dy);
}

WG_INLINE void wg_turn_around(wg_xy *first, wg_xy *end) {
    for (; end - first > 1; first++) {
        wg_xy cell = *first;
        *first = *--end;
        *end = cell;
    }
}

#endif

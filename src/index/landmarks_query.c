// Answers a query by A* over the graph, with lower bounds from the landmarks.
#include "index/query.h"

typedef struct guided_search {
    const wg_index *index;
    wg_index_scratch *scratch;
    wg_xy goal;
    // Over the goal's ports, the least of (bearing + leg) and the greatest of (bearing - leg).
    wg_bearings near, far;
    int64_t best;
    uint32_t last; // the corner from which the best route so far goes to the goal
} guided_search;

static bool begin_state_round(wg_index_scratch *scratch, const wg_allocator *allocator,
                              size_t corners) {
    if (corners > scratch->states.count) {
        if (!WG_FIT(allocator, &scratch->states, corners)) return false;
        scratch->state_round = UINT16_MAX;
    }
    if (scratch->state_round == UINT16_MAX) {
        memset(scratch->states.items, 0, scratch->states.count * sizeof(wg_corner_state));
        scratch->state_round = 0;
    }
    scratch->state_round++;
    return true;
}

WG_INLINE wg_corner_state *state_of_corner(wg_index_scratch *scratch, uint32_t corner) {
    wg_corner_state *state = &scratch->states.items[corner];
    if (state->round != scratch->state_round)
        *state = (wg_corner_state){.price = INT64_MAX, .round = scratch->state_round};
    return state;
}

// Marks the goal's corners in one component. False if there are none.
static bool aim_at_goal(guided_search *search, uint32_t component) {
    const wg_index *index = search->index;
    const wg_landmarks *landmarks = &index->landmarks;
    const wg_numbers *ports = &search->scratch->goal.ports;
    bool any = false;
    for (int i = 0; i < WG_LANDMARKS; i++)
        search->near.to[i] = 2 * WG_BEARING_LIMIT, search->far.to[i] = -WG_BEARING_LIMIT;
    for (size_t at = 0; at < ports->count; at++) {
        wg_port port = index->survey.corners.ports.items[ports->items[at]];
        if (landmarks->components.items[port.corner] != component) continue;
        any = true;
        state_of_corner(search->scratch, port.corner)->sees_goal = true;
        int64_t leg =
            wg_leg_price(index->prices, wg_spot_cell(port.at), search->goal) >> landmarks->shift;
        int32_t capped = leg < WG_BEARING_LIMIT ? (int32_t)leg : WG_BEARING_LIMIT;
        const int32_t *to = landmarks->bearings.items[port.corner].to;
        for (int i = 0; i < WG_LANDMARKS; i++) {
            search->near.to[i] = wg_min(search->near.to[i], to[i] + capped);
            search->far.to[i] = wg_max(search->far.to[i], to[i] - capped);
        }
    }
    return any;
}

WG_INLINE int64_t least_price_left(const guided_search *search, uint32_t corner) {
    const wg_index *index = search->index;
    const int32_t *to = index->landmarks.bearings.items[corner].to;
    int32_t most = 0;
    for (int i = 0; i < WG_LANDMARKS; i++)
        most = wg_max(most, wg_max(search->near.to[i] - to[i], to[i] - search->far.to[i]));
    int64_t guided = (int64_t)most << index->landmarks.shift;
    int64_t direct =
        wg_leg_price(index->prices, wg_corner_cell(&index->survey.corners, corner), search->goal);
    return guided > direct ? guided : direct;
}

// A closed corner is never opened again, so the search ends whatever the bearings say.
WG_INLINE void offer_corner(guided_search *search, uint32_t corner, uint32_t parent, int64_t price,
                            uint8_t onward) {
    wg_corner_state *state = state_of_corner(search->scratch, corner);
    if (price >= state->price || state->closed) return;
    state->price = price;
    state->parent = parent;
    state->onward = onward;
    int64_t estimate = price + least_price_left(search, corner);
    if (estimate < search->best) wg_corner_heap_push(&search->scratch->heap, estimate, corner);
}

static bool run_guided_search(guided_search *search, const wg_allocator *allocator) {
    const wg_index *index = search->index;
    wg_corner_heap *heap = &search->scratch->heap;
    while (heap->count && heap->items[0].key < search->best) {
        uint32_t corner = wg_corner_heap_pop(heap).corner;
        wg_corner_state *state = &search->scratch->states.items[corner];
        if (state->closed) continue;
        state->closed = true;
        if (state->sees_goal) {
            wg_xy at = wg_corner_cell(&index->survey.corners, corner);
            int64_t price = state->price + wg_leg_price(index->prices, at, search->goal);
            if (price < search->best) search->best = price, search->last = corner;
        }
        const uint32_t *first = &index->graph.first.items[corner];
        if (!WG_RESERVE(allocator, heap, heap->count + first[1] - first[0])) return false;
        for (uint32_t i = first[0]; i < first[1]; i++) {
            const wg_edge *edge = &index->graph.edges.items[i];
            if (edge->moves & ~state->onward) continue;
            offer_corner(search, edge->to, corner,
                         state->price + wg_edge_price(index->prices, edge), edge->onward);
        }
    }
    return true;
}

// The ports in sight of a cell can lie in several components, and each has its own landmarks.
static bool search_components(guided_search *search, const wg_allocator *allocator) {
    const wg_index *index = search->index;
    const wg_corners *corners = &index->survey.corners;
    const uint32_t *components = index->landmarks.components.items;
    wg_index_scratch *scratch = search->scratch;
    wg_numbers *ports = &scratch->start.ports;
    if (!WG_RESERVE(allocator, &scratch->heap, ports->count)) return false;
    while (ports->count) {
        uint32_t component = components[corners->ports.items[ports->items[0]].corner];
        bool reachable = aim_at_goal(search, component);
        size_t kept = 0;
        scratch->heap.count = 0;
        for (size_t i = 0; i < ports->count; i++) {
            wg_port port = corners->ports.items[ports->items[i]];
            if (components[port.corner] != component)
                ports->items[kept++] = ports->items[i];
            else if (reachable)
                offer_corner(
                    search, port.corner, UINT32_MAX,
                    wg_leg_price(index->prices, scratch->start.outlook.cell, wg_spot_cell(port.at)),
                    wg_corner_turns(corners, port.corner)->taut[port.arrival]);
        }
        ports->count = kept;
        if (!run_guided_search(search, allocator)) return false;
    }
    return true;
}

static wg_status trace_guided_search(const guided_search *search, const wg_allocator *allocator,
                                     wg_cells *cells, wg_steps *steps) {
    const wg_corner_state *states = search->scratch->states.items;
    wg_xy at = search->goal, start = search->scratch->start.outlook.cell;
    wg_steps counted = {0, 0};
    size_t first = cells ? cells->count : 0;
    for (uint32_t corner = search->last; corner != UINT32_MAX; corner = states[corner].parent) {
        wg_xy next = wg_corner_cell(&search->index->survey.corners, corner);
        wg_count_leg(&counted, at, next);
        if (cells) {
            if (!WG_RESERVE(allocator, cells, cells->count + 5)) return WG_ERROR_MEMORY;
            cells->count =
                (size_t)(wg_put_leg(cells->items + cells->count, at, next) - cells->items);
        }
        at = next;
    }
    if (!cells) {
        wg_count_leg(&counted, start, at);
        *steps = counted;
        return WG_FOUND;
    }
    // The start's leg is known to be open only with its diagonal steps at the start.
    wg_xy *middle = cells->items + cells->count, *end = wg_put_leg(middle, start, at);
    *end++ = at;
    wg_turn_around(middle, end);
    wg_turn_around(cells->items + first, end);
    cells->count = (size_t)(end - cells->items);
    return WG_FOUND;
}

wg_status wg_landmarks_route(const wg_index *index, wg_index_scratch *scratch,
                             const wg_allocator *allocator, int64_t bound, wg_cells *cells,
                             wg_steps *steps) {
    guided_search search = {
        .index = index, .scratch = scratch, .goal = scratch->goal.outlook.cell, .best = bound};
    if (!begin_state_round(scratch, allocator, index->survey.corners.all.count) ||
        !search_components(&search, allocator))
        return WG_ERROR_MEMORY;
    return search.best < bound ? trace_guided_search(&search, allocator, cells, steps) : WG_NONE;
}

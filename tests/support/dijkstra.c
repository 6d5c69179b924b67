#include "support/dijkstra.h"

#include <math.h>
#include <stdlib.h>

test_moves moves_random(test_random *random) {
    static const double costs[][2] = {{1, 1.4142135623730951},
                                      {1, 1.4142135623730951},
                                      {10, 14},
                                      {1, 1},
                                      {1, 2},
                                      {2, 3},
                                      {0.001, 0.00101},
                                      {1e6, 1.99e6}};
    const double *pair = RANDOM_ITEM(random, costs);
    return (test_moves){(wg_diagonal)random_int(random, 0, WG_DIAGONAL_NEVER), pair[0], pair[1]};
}

wg_view_options moves_view_options(test_moves moves) {
    wg_view_options options;
    wg_view_options_defaults(&options, sizeof options);
    options.diagonal = moves.diagonal;
    options.straight_cost = moves.straight_cost;
    options.diagonal_cost = moves.diagonal_cost;
    return options;
}

double step_cost(const test_map *map, test_moves moves, test_cell from, test_cell to) {
    if (!map_open(map, from.x, from.y) || !map_open(map, to.x, to.y)) return INFINITY;
    double length = moves.straight_cost;
    if (from.x != to.x && from.y != to.y) {
        int sides = map_open(map, from.x, to.y) + map_open(map, to.x, from.y);
        if (moves.diagonal == WG_DIAGONAL_NEVER ||
            (moves.diagonal == WG_DIAGONAL_CLEAR && sides < 2) ||
            (moves.diagonal == WG_DIAGONAL_CUT && sides < 1))
            return INFINITY;
        length = moves.diagonal_cost;
    }
    return length *
           (map->weights[map_index(map, from.x, from.y)] +
            map->weights[map_index(map, to.x, to.y)]) /
           2;
}

// ---- Dijkstra -----------------------------------------------------------------------------------

typedef struct entry {
    double cost;
    test_cell cell;
} entry;

typedef struct heap {
    entry *entries;
    size_t count;
} heap;

static void heap_push(heap *queue, entry item) {
    size_t at = queue->count++;
    for (; at && queue->entries[(at - 1) / 2].cost > item.cost; at = (at - 1) / 2)
        queue->entries[at] = queue->entries[(at - 1) / 2];
    queue->entries[at] = item;
}

static entry heap_pop(heap *queue) {
    entry *entries = queue->entries, top = entries[0], last = entries[--queue->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < queue->count; at = child) {
        if (child + 1 < queue->count && entries[child + 1].cost < entries[child].cost) child++;
        if (entries[child].cost >= last.cost) break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return top;
}

void dijkstra_spread(const test_map *map, test_moves moves, double *costs) {
    // A cell is queued at most once as a source and once from each neighbour.
    heap queue = {test_allocate(9 * map_size(map), sizeof(entry)), 0};
    for (size_t at = 0; at < map_size(map); at++)
        if (isfinite(costs[at])) heap_push(&queue, (entry){costs[at], map_cell(map, at)});
    while (queue.count) {
        entry from = heap_pop(&queue);
        if (from.cost > costs[map_index(map, from.cell.x, from.cell.y)]) continue;
        for (int32_t y = from.cell.y - 1; y <= from.cell.y + 1; y++) {
            for (int32_t x = from.cell.x - 1; x <= from.cell.x + 1; x++) {
                if (!map_open(map, x, y) || costs[map_index(map, x, y)] <= from.cost) continue;
                entry to = {from.cost + step_cost(map, moves, from.cell, (test_cell){x, y}),
                            {x, y}};
                if (to.cost >= costs[map_index(map, x, y)]) continue;
                costs[map_index(map, x, y)] = to.cost;
                heap_push(&queue, to);
            }
        }
    }
    free(queue.entries);
}

double *dijkstra(const test_map *map, test_moves moves, test_cell source) {
    double *costs = test_allocate(map_size(map), sizeof *costs);
    for (size_t at = 0; at < map_size(map); at++) costs[at] = INFINITY;
    if (!map_open(map, source.x, source.y)) return costs;
    costs[map_index(map, source.x, source.y)] = 0;
    dijkstra_spread(map, moves, costs);
    return costs;
}

bool costs_agree(double a, double b) { return a == b || fabs(a - b) <= 1e-6 * fmin(a, b); }

// ---- Walking ------------------------------------------------------------------------------------

static int32_t sign(int32_t value) { return (value > 0) - (value < 0); }

static const char *list_cells(test_walk *walk, size_t capacity, const wg_grid *grid,
                              const wg_route *route, wg_points points) {
    test_cell heading = {0, 0};
    double length = 0;
    for (size_t at = 0; at < route->point_count; at++) {
        wg_point point = route->points[at];
        test_cell to;
        if (wg_grid_locate(grid, point, &to.x, &to.y, NULL) < 0)
            return "a point is outside the map";
        wg_point own = wg_grid_point(grid, to.x, to.y);
        if (own.x != point.x || own.y != point.y) return "a point is not its cell's own";
        if (at) {
            test_cell from = walk->cells[walk->count - 1];
            int32_t dx = to.x - from.x, dy = to.y - from.y;
            if (!dx && !dy) return "a point is repeated";
            if (dx && dy && abs(dx) != abs(dy)) return "a leg is neither straight nor diagonal";
            if (points == WG_POINTS_CELLS && (abs(dx) > 1 || abs(dy) > 1))
                return "a cell is left out";
            if (points == WG_POINTS_TURNS && same_cell(heading, (test_cell){sign(dx), sign(dy)}))
                return "a point is no turn";
            heading = (test_cell){sign(dx), sign(dy)};
            if (walk->count + (size_t)abs(dx ? dx : dy) > capacity)
                return "it goes round and round";
            while (from.x += heading.x, from.y += heading.y, !same_cell(from, to))
                walk->cells[walk->count++] = from;
            length += hypot(point.x - route->points[at - 1].x, point.y - route->points[at - 1].y);
        }
        walk->cells[walk->count++] = to;
    }
    if (!walk->count) return "it has no points";
    return costs_agree(length, route->length) ? NULL : "its length is not that of its legs";
}

test_walk walk_cells(const wg_grid *grid, const wg_route *route, wg_points points) {
    // The walks that join ends in a margin may pass over a cell again.
    size_t capacity = 3 * (size_t)wg_grid_width(grid) * (size_t)wg_grid_height(grid);
    test_walk walk = {NULL, test_allocate(capacity, sizeof(test_cell)), 0};
    walk.fault = list_cells(&walk, capacity, grid, route, points);
    return walk;
}

static const char *check_steps(const test_map *map, test_moves moves, const test_walk *walk,
                               double stated_cost) {
    double cost = 0;
    for (size_t at = 1; at < walk->count; at++)
        cost += step_cost(map, moves, walk->cells[at - 1], walk->cells[at]);
    if (isinf(cost)) return "a step is not allowed";
    return costs_agree(cost, stated_cost) ? NULL : "its steps do not add up to its cost";
}

const char *walk_route(const test_map *map, test_moves moves, const wg_grid *grid,
                       const wg_route *route, wg_points points, test_cell start, test_cell end) {
    test_walk walk = walk_cells(grid, route, points);
    const char *fault = walk.fault;
    if (!fault && !same_cell(walk.cells[0], start)) fault = "it does not begin at the start";
    if (!fault && !same_cell(walk.cells[walk.count - 1], end)) fault = "it ends in the wrong place";
    if (!fault) fault = check_steps(map, moves, &walk, route->cost);
    free(walk.cells);
    return fault;
}

// The plainest search and route check that will do, to hold the library's engines to. Only open
// cells may be entered, and a step costs its length times the mean of its two cells' weights.
#ifndef TESTS_SUPPORT_DIJKSTRA_H
#define TESTS_SUPPORT_DIJKSTRA_H

#include "support/maps.h"

typedef struct test_moves {
    wg_diagonal diagonal;
    double straight_cost, diagonal_cost;
} test_moves;

// Any diagonal rule, with costs that include the extremes 1,1 and 1,2.
test_moves moves_random(test_random *random);
wg_view_options moves_view_options(test_moves moves);

// Of one step to a neighbour; infinite if it is not allowed.
double step_cost(const test_map *map, test_moves moves, test_cell from, test_cell to);

// Lowers `costs`, one for each cell and infinite except at the sources, to the cheapest.
void dijkstra_spread(const test_map *map, test_moves moves, double *costs);

// The cost of each cell, infinite where there is no way. The caller frees it.
double *dijkstra(const test_map *map, test_moves moves, test_cell source);

// Whether two costs, perhaps infinite, agree to 1 part in 10^6.
bool costs_agree(double a, double b);

typedef struct test_walk {
    const char *fault; // NULL when all is well; the rest then holds
    test_cell *cells;  // every one, from the first point to the last
    size_t count;
} test_walk;

// Lists the cells of a route given as cells or as turns, and checks that it has that form and the
// length that it states. The caller frees `cells`.
test_walk walk_cells(const wg_grid *grid, const wg_route *route, wg_points points);

// Walks such a route step by step. Returns NULL if it runs from `start` to `end`, each step is
// allowed and they add up to its cost; else what is wrong.
const char *walk_route(const test_map *map, test_moves moves, const wg_grid *grid,
                       const wg_route *route, wg_points points, test_cell start, test_cell end);

#endif

// Straight legs between cells' centres, judged against every square near them.
#ifndef TESTS_SUPPORT_SIGHT_H
#define TESTS_SUPPORT_SIGHT_H

#include "support/maps.h"

// The share of the leg, from 0 to 1, that lies inside a cell; exactly 0 if it only touches.
double leg_share(test_cell from, test_cell to, test_cell cell);

// Whether a leg keeps to open cells and to the rule for corners.
bool leg_clear(const test_map *map, wg_diagonal diagonal, test_cell from, test_cell to);

// The same, where cells of the margin count as open within `reach` of `ends` that lie in it.
bool leg_clear_near_ends(const test_map *map, wg_diagonal diagonal, test_cell from, test_cell to,
                         const test_cell ends[2], double reach);

// Its length times the weights that it crosses.
double leg_cost(const test_map *map, test_cell from, test_cell to);

#endif

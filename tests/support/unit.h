// What a view should hold, worked out cell by cell from the definitions.
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include "support/dijkstra.h"

// The map as a unit sees it: cells as `wg_view_row` gives them, and weights with the keep-away. The
// options' radii are in cells.
test_map map_for_unit(const test_map *map, const wg_view_options *options);

// Any moves, with a small clearance, size or keep-away as often as not.
wg_view_options unit_random(test_random *random);

#endif

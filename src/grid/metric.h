// What steps cost. Inside the library a cost is counted in straight steps of weight 1.
#ifndef WG_GRID_METRIC_H
#define WG_GRID_METRIC_H

#include "grid/geometry.h"

typedef struct wg_metric {
    double ratio;                        // a diagonal step, in straight steps: 1 to 2
    double straight_cost, diagonal_cost; // of one step between cells, in the user's units
    // Whole numbers in that ratio, to 1 part in 10^9, with straight from 2^29 to 2^30; so 2^28
    // steps sum to less than 2^59. Strictly straight < diagonal < 2 * straight, which leaves no tie
    // between a straight run and a zigzag, or between a diagonal and two straight steps.
    int64_t straight, diagonal;
} wg_metric;

// `unit` is a cell's side in the user's units.
wg_metric wg_metric_of(double straight, double diagonal, double unit);

// The cost between two cells of a map with no walls and no weights.
WG_INLINE int64_t wg_metric_between(const wg_metric *metric, wg_diagonal diagonal, wg_xy a,
                                    wg_xy b) {
    int32_t dx = wg_abs(a.x - b.x), dy = wg_abs(a.y - b.y);
    int64_t saving = diagonal == WG_DIAGONAL_NEVER ? 0 : 2 * metric->straight - metric->diagonal;
    return (dx + dy) * metric->straight - wg_min(dx, dy) * saving;
}

#endif

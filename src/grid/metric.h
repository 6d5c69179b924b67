// What steps cost. Inside the library a cost is counted in straight steps of weight 1.
#ifndef WG_GRID_METRIC_H
#define WG_GRID_METRIC_H

#include "grid/geometry.h"

#include <float.h>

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

// The cost to one cell of a map with no walls and no weights, in a metric's whole numbers.
typedef struct wg_estimate {
    wg_xy target;
    int64_t straight, saving; // what a diagonal step saves over two straight ones
} wg_estimate;

WG_INLINE wg_estimate wg_estimate_to(const wg_metric *metric, wg_diagonal diagonal, wg_xy target) {
    int64_t saving = diagonal == WG_DIAGONAL_NEVER ? 0 : 2 * metric->straight - metric->diagonal;
    return (wg_estimate){target, metric->straight, saving};
}

WG_INLINE int64_t wg_estimate_from(const wg_estimate *estimate, wg_xy cell) {
    int32_t dx = wg_abs(cell.x - estimate->target.x), dy = wg_abs(cell.y - estimate->target.y);
    return (dx + dy) * estimate->straight - wg_min(dx, dy) * estimate->saving;
}

// A `max_cost` in straight steps. Weights are floats, so a route that costs exactly the limit may
// come out a little above it.
WG_INLINE double wg_metric_limit(const wg_metric *metric, double max_cost) {
    return max_cost == DBL_MAX ? INFINITY : max_cost / metric->straight_cost * (1 + 2e-7);
}

#endif

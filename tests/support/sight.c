#include "support/sight.h"

#include <math.h>

static test_cell top_left(test_cell a, test_cell b) {
    return (test_cell){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y};
}

static test_cell bottom_right(test_cell a, test_cell b) {
    return (test_cell){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y};
}

// Narrows the part of a leg that is inside a cell, along one axis. Equal fractions divide to equal
// doubles, so a corner leaves nothing.
static void clip(int32_t from, int32_t to, int32_t cell, double *enters, double *leaves) {
    if (from == to) {
        if (cell != from) *leaves = -1;
        return;
    }
    double a = (cell - from - 0.5) / (to - from), b = (cell - from + 0.5) / (to - from);
    *enters = fmax(*enters, fmin(a, b));
    *leaves = fmin(*leaves, fmax(a, b));
}

double leg_share(test_cell from, test_cell to, test_cell cell) {
    double enters = 0, leaves = 1;
    clip(from.x, to.x, cell.x, &enters, &leaves);
    clip(from.y, to.y, cell.y, &enters, &leaves);
    return fmax(leaves - enters, 0);
}

typedef struct leg_ground {
    const test_map *map;
    const test_cell *ends;
    double reach;
} leg_ground;

static bool usable(const leg_ground *ground, int32_t x, int32_t y) {
    if (map_at(ground->map, x, y) != WG_CELL_MARGIN) return map_open(ground->map, x, y);
    for (int at = 0; at < 2 && ground->reach > 0; at++) {
        test_cell end = ground->ends[at];
        if (map_at(ground->map, end.x, end.y) == WG_CELL_MARGIN &&
            sqrt(cell_distance2(end, (test_cell){x, y})) <= ground->reach + 1e-9)
            return true;
    }
    return false;
}

bool leg_clear_near_ends(const test_map *map, wg_diagonal diagonal, test_cell from, test_cell to,
                         const test_cell ends[2], double reach) {
    const leg_ground ground = {map, ends, reach};
    const int needed = diagonal == WG_DIAGONAL_ALWAYS ? 2 : diagonal == WG_DIAGONAL_CUT ? 3 : 4;
    test_cell first = top_left(from, to), last = bottom_right(from, to);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            if (!usable(&ground, x, y) && leg_share(from, to, (test_cell){x, y}) > 0) return false;
            // Does the leg pass through this cell's bottom-right corner?
            if (x < last.x && y < last.y &&
                (2 * (x - from.x) + 1) * (to.y - from.y) ==
                    (2 * (y - from.y) + 1) * (to.x - from.x) &&
                usable(&ground, x, y) + usable(&ground, x + 1, y) + usable(&ground, x, y + 1) +
                        usable(&ground, x + 1, y + 1) <
                    needed)
                return false;
        }
    }
    return true;
}

bool leg_clear(const test_map *map, wg_diagonal diagonal, test_cell from, test_cell to) {
    return leg_clear_near_ends(map, diagonal, from, to, (test_cell[2]){from, to}, 0);
}

double leg_cost(const test_map *map, test_cell from, test_cell to) {
    double weight = 0;
    test_cell first = top_left(from, to), last = bottom_right(from, to);
    for (int32_t y = first.y; y <= last.y; y++)
        for (int32_t x = first.x; x <= last.x; x++)
            weight += leg_share(from, to, (test_cell){x, y}) * map->weights[map_index(map, x, y)];
    return weight * sqrt(cell_distance2(from, to));
}

#include "support/unit.h"

#include <math.h>

static bool counts_as_wall(wg_cell cell) { return cell == WG_CELL_WALL || cell == WG_CELL_UNKNOWN; }

// The squared distance from a cell's centre to the nearest wall square, or at least radius^2.
static double wall_distance2(const test_map *map, test_cell cell, double radius) {
    int32_t reach = (int32_t)fmin(radius + 1, map->width + map->height);
    double least = INFINITY;
    for (int32_t y = cell.y > reach ? cell.y - reach : 0; y <= cell.y + reach && y < map->height;
         y++) {
        double dy = y == cell.y ? 0 : fabs((double)y - cell.y) - 0.5;
        for (int32_t x = cell.x > reach ? cell.x - reach : 0; x <= cell.x + reach && x < map->width;
             x++) {
            if (!counts_as_wall((wg_cell)map->cells[map_index(map, x, y)])) continue;
            double dx = x == cell.x ? 0 : fabs((double)x - cell.x) - 0.5;
            if (dx * dx + dy * dy < least) least = dx * dx + dy * dy;
        }
    }
    return least;
}

static bool square_fits(const test_map *map, test_cell corner, int32_t side) {
    for (int32_t dy = 0; dy < side; dy++)
        for (int32_t dx = 0; dx < side; dx++)
            if (!map_open(map, corner.x + dx, corner.y + dy)) return false;
    return true;
}

test_map map_for_unit(const test_map *map, const wg_view_options *options) {
    test_map known = map_copy(map);
    for (size_t at = 0; at < map_size(map) && options->unknown == WG_UNKNOWN_OPEN; at++)
        if (known.cells[at] == WG_CELL_UNKNOWN) known.cells[at] = WG_CELL_OPEN;
    test_map seen = map_copy(&known);
    double radius = fmax(options->clearance, options->keep_away);
    for (size_t at = 0; at < map_size(map); at++) {
        if (known.cells[at] != WG_CELL_OPEN) continue;
        test_cell cell = map_cell(map, at);
        double distance2 = radius > 0 ? wall_distance2(&known, cell, radius) : INFINITY;
        if (distance2 < options->clearance * options->clearance ||
            !square_fits(&known, cell, options->size))
            seen.cells[at] = WG_CELL_MARGIN;
        if (sqrt(distance2) < options->keep_away) {
            double nearness = 1 - sqrt(distance2) / options->keep_away;
            seen.weights[at] *= 1 + 4 * nearness * nearness;
        }
    }
    map_destroy(&known);
    return seen;
}

wg_view_options unit_random(test_random *random) {
    static const double radii[] = {0.5, 0.6, 0.75, 1, 1, 1.5, 1.6, 2, 2.5, 3, 4.2};
    wg_view_options options = moves_view_options(moves_random(random));
    options.unknown = random_chance(random, 0.5) ? WG_UNKNOWN_OPEN : WG_UNKNOWN_WALL;
    if (random_chance(random, 0.4))
        options.clearance = RANDOM_ITEM(random, radii);
    else if (random_chance(random, 0.3))
        options.size = random_int(random, 2, 4);
    if (random_chance(random, 0.2)) options.keep_away = RANDOM_ITEM(random, radii);
    return options;
}

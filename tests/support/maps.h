// Plain maps, a byte a cell, to make grids from and to check them against.
#ifndef TESTS_SUPPORT_MAPS_H
#define TESTS_SUPPORT_MAPS_H

#include "support/random.h"
#include "waygrid/waygrid.h"

typedef struct test_cell {
    int32_t x, y;
} test_cell;

typedef struct test_map {
    int32_t width, height;
    uint8_t *cells;  // wg_cell, row by row
    double *weights; // 1 unless set
} test_map;

typedef enum map_kind {
    MAP_EMPTY,
    MAP_NOISE,  // single walls, from sparse to barely passable
    MAP_BLOCKS, // scattered rectangles
    MAP_ROOMS,  // with doors of several widths, some missing
    MAP_MAZE,   // with a few loops
    MAP_LINES,  // thin straight and diagonal walls
    MAP_CAVES,  // open discs in solid rock
    MAP_KINDS,
} map_kind;

// Zeroed memory for `free`. Like all here, it ends the program when there is none.
void *test_allocate(size_t count, size_t size);

// Every cell is open.
test_map map_create(int32_t width, int32_t height);
test_map map_copy(const test_map *map);
void map_destroy(test_map *map);

test_map map_of_kind(test_random *random, map_kind kind, int32_t width, int32_t height);

// Of any kind, with sides from `random_side`.
test_map map_random(test_random *random, int32_t most_side);

// Patches of unknown cells; and patches or noise of weights that a float holds exactly.
void map_add_fog(test_random *random, test_map *map);
void map_add_terrain(test_random *random, test_map *map);

// As the `circle` option does; its centre is a cell.
void map_cut_to_circle(test_map *map, wg_disc circle);
wg_disc map_random_circle(test_random *random, const test_map *map);

// Both are cut to the map, and leave its outside cells.
void map_paint(test_map *map, test_cell first, test_cell last, wg_cell cell, double weight);
void map_paint_disc(test_map *map, test_cell centre, double radius, wg_cell cell, double weight);

test_cell map_any_cell(test_random *random, const test_map *map);

// An open cell, unless a number of tries find none.
test_cell map_open_cell(test_random *random, const test_map *map);

// A grid of these cells; outside ones become walls. `options` may be NULL; with a step, each
// cell is a block of the source.
wg_grid *map_to_grid(const test_map *map, const wg_grid_options *options);

// What the public interface says of each cell. A view's weights are the grid's, without keep-away.
test_map map_of_grid(const wg_grid *grid);
test_map map_of_view(const wg_view *view);

// Whether cells and weights agree; if not, says where on standard error.
bool maps_agree(const test_map *got, const test_map *wanted);

// To standard error, as `.`, `#`, `?`, a space for outside and `+` for margin.
void map_print(const test_map *map);

static inline size_t map_size(const test_map *map) {
    return (size_t)map->width * (size_t)map->height;
}

static inline bool map_holds(const test_map *map, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

static inline size_t map_index(const test_map *map, int32_t x, int32_t y) {
    return (size_t)y * (size_t)map->width + (size_t)x;
}

static inline test_cell map_cell(const test_map *map, size_t index) {
    return (test_cell){(int32_t)(index % (size_t)map->width),
                       (int32_t)(index / (size_t)map->width)};
}

static inline wg_cell map_at(const test_map *map, int32_t x, int32_t y) {
    return map_holds(map, x, y) ? (wg_cell)map->cells[map_index(map, x, y)] : WG_CELL_OUTSIDE;
}

static inline bool map_open(const test_map *map, int32_t x, int32_t y) {
    return map_at(map, x, y) == WG_CELL_OPEN;
}

static inline bool same_cell(test_cell a, test_cell b) { return a.x == b.x && a.y == b.y; }

static inline double cell_distance2(test_cell a, test_cell b) {
    double dx = (double)a.x - b.x, dy = (double)a.y - b.y;
    return dx * dx + dy * dy;
}

#endif

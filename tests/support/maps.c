#include "support/maps.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void give_up(const char *why) {
    fprintf(stderr, "cannot set up the test: %s\n", why);
    exit(EXIT_FAILURE);
}

void *test_allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) give_up("out of memory");
    return block;
}

test_map map_create(int32_t width, int32_t height) {
    test_map map = {width, height, NULL, NULL};
    map.cells = test_allocate(map_size(&map), sizeof *map.cells);
    map.weights = test_allocate(map_size(&map), sizeof *map.weights);
    for (size_t at = 0; at < map_size(&map); at++) map.weights[at] = 1;
    return map;
}

test_map map_copy(const test_map *map) {
    test_map copy = map_create(map->width, map->height);
    memcpy(copy.cells, map->cells, map_size(map) * sizeof *map->cells);
    memcpy(copy.weights, map->weights, map_size(map) * sizeof *map->weights);
    return copy;
}

void map_destroy(test_map *map) {
    free(map->cells);
    free(map->weights);
    *map = (test_map){0};
}

// ---- Painting -----------------------------------------------------------------------------------

static void put(test_map *map, int32_t x, int32_t y, wg_cell cell, double weight) {
    if (map_at(map, x, y) == WG_CELL_OUTSIDE) return;
    map->cells[map_index(map, x, y)] = (uint8_t)cell;
    map->weights[map_index(map, x, y)] = cell == WG_CELL_OPEN ? weight : 1;
}

void map_paint(test_map *map, test_cell first, test_cell last, wg_cell cell, double weight) {
    for (int32_t y = first.y > 0 ? first.y : 0; y <= last.y && y < map->height; y++)
        for (int32_t x = first.x > 0 ? first.x : 0; x <= last.x && x < map->width; x++)
            put(map, x, y, cell, weight);
}

void map_paint_disc(test_map *map, test_cell centre, double radius, wg_cell cell, double weight) {
    for (test_cell at = {0, 0}; at.y < map->height; at.y++) {
        if (cell_distance2((test_cell){centre.x, at.y}, centre) > radius * radius) continue;
        for (at.x = 0; at.x < map->width; at.x++)
            if (cell_distance2(at, centre) <= radius * radius) put(map, at.x, at.y, cell, weight);
    }
}

test_cell map_any_cell(test_random *random, const test_map *map) {
    return map_cell(map, (size_t)random_int(random, 0, (int32_t)map_size(map) - 1));
}

test_cell map_open_cell(test_random *random, const test_map *map) {
    test_cell cell = map_any_cell(random, map);
    for (int tries = 0; tries < 50 && !map_open(map, cell.x, cell.y); tries++)
        cell = map_any_cell(random, map);
    return cell;
}

static test_cell far_corner(test_random *random, test_cell first, int32_t most_side) {
    first.x += random_int(random, 0, most_side - 1);
    first.y += random_int(random, 0, most_side - 1);
    return first;
}

// ---- Kinds --------------------------------------------------------------------------------------

// How many things to scatter, so that there is about one for every `spacing` cells or fewer.
static int32_t scatter_count(test_random *random, const test_map *map, int32_t spacing) {
    return random_int(random, 1, (int32_t)map_size(map) / spacing + 2);
}

static void draw_noise(test_random *random, test_map *map) {
    static const double shares[] = {0.002, 0.02, 0.1, 0.2, 0.3, 0.4};
    double share = RANDOM_ITEM(random, shares);
    for (size_t at = 0; at < map_size(map); at++)
        if (random_chance(random, share)) map->cells[at] = WG_CELL_WALL;
}

static void draw_blocks(test_random *random, test_map *map) {
    int32_t side = random_int(random, 2, 16);
    for (int32_t count = scatter_count(random, map, side * side); count > 0; count--) {
        test_cell first = map_any_cell(random, map);
        map_paint(map, first, far_corner(random, first, side), WG_CELL_WALL, 1);
    }
}

static void draw_rooms(test_random *random, test_map *map) {
    int32_t side = random_int(random, 4, 24);
    for (int32_t y = side - 1; y < map->height + side; y += side) {
        for (int32_t x = side - 1; x < map->width + side; x += side) {
            for (int upright = 0; upright < 2; upright++) {
                int32_t door = random_int(random, 1, side - 1);
                int32_t door_end = door + random_int(random, 0, side / 2);
                for (int32_t along = 0; along < side; along++)
                    if (along < door || along >= door_end)
                        put(map, upright ? x : x - along, upright ? y - along : y, WG_CELL_WALL, 1);
            }
        }
    }
}

// Each room opens to the north or to the west, and a few to both.
static void draw_maze(test_random *random, test_map *map) {
    int32_t corridor = random_int(random, 1, 4);
    memset(map->cells, WG_CELL_WALL, map_size(map));
    for (int32_t y = 0; y < map->height; y += corridor + 1) {
        for (int32_t x = 0; x < map->width; x += corridor + 1) {
            test_cell last = {x + corridor - 1, y + corridor - 1};
            bool north = !x || (y && random_chance(random, 0.5));
            bool both = random_chance(random, 0.1);
            if (north || both) map_paint(map, (test_cell){x, y - 1}, last, WG_CELL_OPEN, 1);
            if (!north || both) map_paint(map, (test_cell){x - 1, y}, last, WG_CELL_OPEN, 1);
        }
    }
}

static void draw_lines(test_random *random, test_map *map) {
    for (int32_t count = scatter_count(random, map, 100); count > 0; count--) {
        test_cell at = map_any_cell(random, map);
        int32_t dx = random_int(random, -1, 1), dy = random_int(random, -1, 1);
        for (int32_t left = random_int(random, 2, 50); left > 0; left--, at.x += dx, at.y += dy)
            put(map, at.x, at.y, WG_CELL_WALL, 1);
    }
}

static void draw_caves(test_random *random, test_map *map) {
    memset(map->cells, WG_CELL_WALL, map_size(map));
    for (int32_t count = (int32_t)map_size(map) / 90 + 2; count > 0; count--) {
        test_cell centre = map_any_cell(random, map);
        map_paint_disc(map, centre, random_int(random, 1, 9), WG_CELL_OPEN, 1);
    }
}

test_map map_of_kind(test_random *random, map_kind kind, int32_t width, int32_t height) {
    test_map map = map_create(width, height);
    switch (kind) {
    case MAP_NOISE: draw_noise(random, &map); break;
    case MAP_BLOCKS: draw_blocks(random, &map); break;
    case MAP_ROOMS: draw_rooms(random, &map); break;
    case MAP_MAZE: draw_maze(random, &map); break;
    case MAP_LINES: draw_lines(random, &map); break;
    case MAP_CAVES: draw_caves(random, &map); break;
    default: break;
    }
    return map;
}

test_map map_random(test_random *random, int32_t most_side) {
    static const map_kind kinds[] = {MAP_EMPTY,  MAP_NOISE,  MAP_NOISE, MAP_NOISE,
                                     MAP_BLOCKS, MAP_BLOCKS, MAP_ROOMS, MAP_ROOMS,
                                     MAP_MAZE,   MAP_LINES,  MAP_LINES, MAP_CAVES};
    int32_t width = random_side(random, most_side), height = random_side(random, most_side);
    map_kind kind = RANDOM_ITEM(random, kinds);
    return map_of_kind(random, kind, width, height);
}

void map_add_fog(test_random *random, test_map *map) {
    for (int32_t count = scatter_count(random, map, 250); count > 0; count--) {
        test_cell first = map_any_cell(random, map);
        map_paint(map, first, far_corner(random, first, 10), WG_CELL_UNKNOWN, 1);
    }
}

void map_add_terrain(test_random *random, test_map *map) {
    static const double weights[] = {0.015625, 0.25, 0.5, 1, 1.5, 2, 3, 7.25, 100};
    int32_t side = random_chance(random, 0.3) ? 1 : random_int(random, 2, 30);
    for (int32_t count = scatter_count(random, map, side * side / 4 + 1); count > 0; count--) {
        test_cell first = map_any_cell(random, map), last = far_corner(random, first, side);
        double weight = RANDOM_ITEM(random, weights);
        for (int32_t y = first.y; y <= last.y; y++)
            for (int32_t x = first.x; x <= last.x; x++)
                if (map_open(map, x, y)) put(map, x, y, WG_CELL_OPEN, weight);
    }
}

void map_cut_to_circle(test_map *map, wg_disc circle) {
    test_cell centre = {(int32_t)circle.x, (int32_t)circle.y};
    for (size_t at = 0; at < map_size(map); at++) {
        if (cell_distance2(map_cell(map, at), centre) <= circle.radius * circle.radius) continue;
        map->cells[at] = WG_CELL_OUTSIDE;
        map->weights[at] = 1;
    }
}

wg_disc map_random_circle(test_random *random, const test_map *map) {
    test_cell centre = map_any_cell(random, map);
    int32_t longer = map->width > map->height ? map->width : map->height;
    return (wg_disc){centre.x, centre.y, random_int(random, longer / 2, 2 * longer) / 2.0};
}

// ---- Grids --------------------------------------------------------------------------------------

wg_grid *map_to_grid(const test_map *map, const wg_grid_options *options) {
    int32_t step = options ? options->step : 1, width = map->width * step,
            height = map->height * step;
    double *values = test_allocate((size_t)width * (size_t)height, sizeof *values), *value = values;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            size_t at = map_index(map, x / step, y / step);
            *value++ = map->cells[at] == WG_CELL_OPEN ? map->weights[at] : 0;
        }
    }
    wg_source source;
    wg_source_defaults(&source, sizeof source, values, WG_FORMAT_DOUBLE, width, height);
    source.meaning = WG_MEANING_WEIGHTS;
    wg_grid *grid = NULL;
    wg_error error;
    if (wg_grid_create(&source, options, &grid, &error) < 0) give_up(error.message);
    free(values);
    for (size_t at = 0; at < map_size(map); at++) {
        if (map->cells[at] != WG_CELL_UNKNOWN) continue;
        wg_point point = wg_grid_point(grid, map_cell(map, at).x, map_cell(map, at).y);
        if (wg_grid_set(grid, point, WG_CELL_UNKNOWN, 1, &error) == WG_ERROR_MEMORY)
            give_up(error.message);
    }
    return grid;
}

test_map map_of_grid(const wg_grid *grid) {
    test_map map = map_create(wg_grid_width(grid), wg_grid_height(grid));
    size_t at = 0;
    for (int32_t y = 0; y < map.height; y++)
        for (int32_t x = 0; x < map.width; x++, at++)
            map.cells[at] = (uint8_t)wg_grid_get(grid, wg_grid_point(grid, x, y), &map.weights[at]);
    return map;
}

test_map map_of_view(const wg_view *view) {
    test_map map = map_of_grid(wg_view_grid(view));
    for (int32_t y = 0; y < map.height; y++)
        wg_view_row(view, y, &map.cells[map_index(&map, 0, y)]);
    return map;
}

bool maps_agree(const test_map *got, const test_map *wanted) {
    if (got->width != wanted->width || got->height != wanted->height) {
        fprintf(stderr, "the maps differ in size\n");
        return false;
    }
    for (size_t at = 0; at < map_size(got); at++) {
        if (got->cells[at] == wanted->cells[at] &&
            fabs(got->weights[at] - wanted->weights[at]) <= 1e-6 * wanted->weights[at])
            continue;
        fprintf(stderr, "cell %d,%d of %dx%d is %d with weight %g, not %d with weight %g\n",
                (int)map_cell(got, at).x, (int)map_cell(got, at).y, (int)got->width,
                (int)got->height, got->cells[at], got->weights[at], wanted->cells[at],
                wanted->weights[at]);
        return false;
    }
    return true;
}

void map_print(const test_map *map) {
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) fputc(".#? +"[map_at(map, x, y)], stderr);
        fputc('\n', stderr);
    }
}

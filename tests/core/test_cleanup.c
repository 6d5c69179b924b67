// Despeckle, min-wall and close-gaps against their definitions.
#include "grid/cleanup.h"
#include "support/check.h"
#include "support/ledger.h"

static void despeckle(test_map *map, int32_t most) {
    test_map unseen = map_copy(map);
    test_cell *blob = test_allocate(map_size(map), sizeof *blob);
    for (size_t first = 0; first < map_size(map); first++) {
        if (unseen.cells[first] != WG_CELL_WALL) continue;
        int32_t count = 0;
        blob[count++] = map_cell(map, first);
        unseen.cells[first] = WG_CELL_OPEN;
        for (int32_t at = 0; at < count; at++) {
            for (int32_t around = 0; around < 9; around++) {
                test_cell next = {blob[at].x + around % 3 - 1, blob[at].y + around / 3 - 1};
                if (map_at(&unseen, next.x, next.y) != WG_CELL_WALL) continue;
                map_paint(&unseen, next, next, WG_CELL_OPEN, 1);
                blob[count++] = next;
            }
        }
        for (int32_t at = 0; at < count && count <= most; at++)
            map_paint(map, blob[at], blob[at], WG_CELL_OPEN, 1);
    }
    free(blob);
    map_destroy(&unseen);
}

static bool all_of_kind(const test_map *map, test_cell first, test_cell last, wg_cell kind) {
    for (int32_t y = wg_max(first.y, 0); y <= wg_min(last.y, map->height - 1); y++)
        for (int32_t x = wg_max(first.x, 0); x <= wg_min(last.x, map->width - 1); x++)
            if (map_at(map, x, y) != kind && map_at(map, x, y) != WG_CELL_OUTSIDE) return false;
    return true;
}

static void keep_squares(test_map *map, int32_t side, wg_cell kind, wg_cell otherwise) {
    test_map kept = map_create(map->width, map->height);
    for (test_cell first = {0, 1 - side}; first.y < map->height; first.y++) {
        for (first.x = 1 - side; first.x < map->width; first.x++) {
            test_cell last = {first.x + side - 1, first.y + side - 1};
            if (all_of_kind(map, first, last, kind)) map_paint(&kept, first, last, WG_CELL_WALL, 1);
        }
    }
    for (size_t at = 0; at < map_size(map); at++)
        if (map->cells[at] == kind && kept.cells[at] != WG_CELL_WALL)
            map_paint(map, map_cell(map, at), map_cell(map, at), otherwise, 1);
    map_destroy(&kept);
}

static void check_cleanup(test_random *random, test_map *map, int32_t speck, int32_t wall,
                          int32_t gap, unsigned seed) {
    test_ledger ledger = {0};
    wg_allocator allocator = ledger_allocator(&ledger);
    wg_grid_options options = plain_grid_options();
    options.allocator = &allocator;
    wg_disc circle = map_random_circle(random, map);
    if (random_chance(random, 0.2)) map_add_fog(random, map);
    if (random_chance(random, 0.2)) map_add_terrain(random, map);
    if (random_chance(random, 0.2)) options.circle = &circle, map_cut_to_circle(map, circle);
    wg_grid *grid = map_to_grid(map, &options);

    wg_cleanup cleanup;
    assert_true(wg_cleanup_create(&cleanup, grid, speck, wall, gap));
    size_t requests = ledger.requests;
    // The second time, the scratch holds what the first left.
    for (int pass = 0; pass < 2; pass++) {
        wg_cleanup_apply(&cleanup, grid);
        despeckle(map, speck);
        if (wall) keep_squares(map, wall, WG_CELL_WALL, WG_CELL_OPEN);
        keep_squares(map, gap + 1, WG_CELL_OPEN, WG_CELL_WALL);
        check_grid(grid, map, seed);
    }
    assert_int_equal(ledger.requests, requests);
    wg_cleanup_destroy(&cleanup, &allocator);
    wg_grid_destroy(grid);
    assert_int_equal(ledger.bytes, 0);
    map_destroy(map);
}

TEST(small_sizes_match_the_definitions) {
    static const int32_t specks[] = {0, 0, 1, 2, 5, 30, 400, INT32_MAX};
    EACH_SEED(seed, 250) {
        test_random random = {seed};
        test_map map = map_random(&random, 135);
        int32_t speck = RANDOM_ITEM(&random, specks);
        int32_t wall = random_chance(&random, 0.5) ? random_int(&random, 1, 6) : 0;
        int32_t gap = random_chance(&random, 0.5) ? random_int(&random, 1, 6) : 0;
        check_cleanup(&random, &map, speck, wall, gap, seed);
    }
}

TEST(squares_wider_than_a_word_or_the_map_match_too) {
    EACH_SEED(seed, 40) {
        test_random random = {seed};
        int32_t length = random_side(&random, 330), breadth = random_int(&random, 1, 3);
        test_map map = seed % 4 ? map_create(length, breadth) : map_create(breadth, length);
        bool walls = random_chance(&random, 0.5);
        memset(map.cells, walls, map_size(&map));
        for (int count = random_int(&random, 0, 3); count > 0; count--)
            map.cells[random_int(&random, 0, length * breadth - 1)] = !walls;
        int32_t side = random_side(&random, 200);
        check_cleanup(&random, &map, 0, walls ? side : 0, walls ? 0 : side, seed);
    }
}

static int32_t walls_left(const uint8_t *values, int32_t width, const wg_grid_options *options) {
    wg_source source;
    wg_source_defaults(&source, sizeof source, values, WG_FORMAT_UINT8, width, 1);
    wg_grid *grid = NULL;
    assert_int_equal(wg_grid_create(&source, options, &grid, NULL), WG_OK);
    int32_t walls = 0;
    for (int32_t x = 0; x < wg_grid_width(grid); x++)
        walls += wg_grid_get(grid, wg_grid_point(grid, x, 0), NULL) == WG_CELL_WALL;
    wg_grid_destroy(grid);
    return walls;
}

TEST(widths_are_in_the_users_units) {
    // At step 2: open, a wall of one cell, a gap of one, a wall of two, a gap of two, wall.
    static const uint8_t row[] = {0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1};
    static const struct {
        double min_wall, close_gaps;
        int32_t walls;
    } cases[] = {{2, 1.9, 4}, {2.5, 0, 3}, {4, 0, 3},     {4.5, 0, 1},  {0, 2, 5},
                 {0, 3.9, 5}, {0, 4, 7},   {1e300, 0, 1}, {0, 1e300, 7}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        wg_grid_options options = plain_grid_options();
        options.step = 2;
        options.min_wall = cases[at].min_wall;
        options.close_gaps = cases[at].close_gaps;
        assert_int_equal(walls_left(row, sizeof row, &options), cases[at].walls);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_sizes_match_the_definitions),
        cmocka_unit_test(squares_wider_than_a_word_or_the_map_match_too),
        cmocka_unit_test(widths_are_in_the_users_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Compares both engines, an index and fields with Dijkstra on seeded maps, and walks every route.
//
//     oracle [SEED [ROUNDS]]
//
// It needs only the core, and prints the same on every platform: the digest covers all routes.
#include "support/dijkstra.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ROUNDS = 80, MOST_SIDE = 200, GOALS = 6 };

typedef struct tally {
    uint64_t digest;
    unsigned long passed, failed;
} tally;

// One map under one set of moves, with the true costs from one start.
typedef struct trial {
    const test_map *map;
    test_moves moves;
    test_cell start;
    const double *costs;
    wg_view *view;
    wg_index *index; // or NULL
    wg_search *search;
    wg_route *route;
} trial;

static void digest_number(tally *total, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    total->digest = random_bits(&(test_random){total->digest ^ bits});
}

static void digest_route(tally *total, const wg_route *route) {
    digest_number(total, route->status);
    digest_number(total, route->cost);
    for (size_t at = 0; at < route->point_count; at++) {
        digest_number(total, route->points[at].x);
        digest_number(total, route->points[at].y);
    }
}

static wg_status find(const trial *test, test_cell goal, wg_engine engine, wg_points points) {
    wg_route_options options;
    wg_route_options_defaults(&options, sizeof options);
    options.engine = engine;
    options.points = points;
    options.index = test->index;
    return wg_search_find(test->search, test->view, (wg_point){test->start.x, test->start.y},
                          &(wg_point){goal.x, goal.y}, 1, &options, test->route, NULL);
}

// NULL if the engine's answer is right.
static const char *judge(const trial *test, test_cell goal, wg_engine engine, wg_points points) {
    const wg_route *route = test->route;
    double cost = test->costs[map_index(test->map, goal.x, goal.y)];
    wg_status status = find(test, goal, engine, points);
    if (status != (isinf(cost) ? WG_NONE : WG_FOUND)) return "the status is wrong";
    if (!costs_agree(route->cost, cost)) return "the cost is not the least";
    if (status == WG_FOUND)
        return walk_route(test->map, test->moves, wg_view_grid(test->view), route, points,
                          test->start, goal);
    wg_reason reason = !map_open(test->map, test->start.x, test->start.y) ? WG_REASON_START_BLOCKED
                       : !map_open(test->map, goal.x, goal.y)             ? WG_REASON_GOAL_BLOCKED
                                                                          : WG_REASON_UNREACHABLE;
    return route->reason == reason && !route->point_count ? NULL : "the reason is wrong";
}

static void try_goal(tally *total, const trial *test, uint64_t seed, test_cell goal,
                     wg_points points) {
    for (wg_engine engine = WG_ENGINE_AUTO; engine <= WG_ENGINE_ASTAR; engine++) {
        const char *fault = judge(test, goal, engine, points);
        digest_route(total, test->route);
        total->passed += !fault;
        total->failed += !!fault;
        if (fault)
            printf("seed %" PRIu64
                   ", engine %d, diagonal %d, costs %g,%g, from %d,%d to %d,%d: %s\n",
                   seed, (int)engine, (int)test->moves.diagonal, test->moves.straight_cost,
                   test->moves.diagonal_cost, (int)test->start.x, (int)test->start.y, (int)goal.x,
                   (int)goal.y, fault);
    }
    // No oracle here says which legs are right, but platforms must agree on them.
    find(test, goal, WG_ENGINE_AUTO, WG_POINTS_SMOOTH);
    digest_route(total, test->route);
}

// Platforms must agree on each cell's next step too.
static void try_field(tally *total, const trial *test, uint64_t seed) {
    wg_field *field = wg_field_create(wg_view_grid(test->view));
    wg_point source = {test->start.x, test->start.y};
    bool right = wg_field_fill(field, test->search, test->view, &source, 1, NULL, NULL) == WG_OK;
    for (int32_t y = 0; right && y < test->map->height; y++) {
        for (int32_t x = 0; right && x < test->map->width; x++) {
            wg_point cell = {x, y}, next = cell;
            double cost = wg_field_cost(field, cell);
            right = costs_agree(cost, test->costs[map_index(test->map, x, y)]) &&
                    wg_field_next(field, cell, &next) == (cost < INFINITY);
            digest_number(total, cost);
            digest_number(total, 3 * (next.y - y) + next.x - x);
        }
    }
    total->passed += right;
    total->failed += !right;
    if (!right)
        printf("seed %" PRIu64 ", diagonal %d: the field is wrong\n", seed,
               (int)test->moves.diagonal);
    wg_field_destroy(field);
}

// A small budget of work brings the cheaper kinds. Platforms must agree on the file too.
static wg_index *digested_index(tally *total, const wg_view *view, uint64_t max_work) {
    wg_index_options options;
    wg_index_options_defaults(&options, sizeof options);
    options.max_work = max_work;
    wg_index *index;
    if (wg_index_build(view, &options, &index, NULL) < 0) {
        printf("cannot build an index\n");
        total->failed++;
        return NULL;
    }
    size_t size = wg_index_encode(index, NULL, 0);
    uint8_t *bytes = test_allocate(size, 1);
    wg_index_encode(index, bytes, size);
    for (size_t at = 0; at < size; at++) digest_number(total, bytes[at]);
    digest_number(total, (double)wg_index_bytes(index));
    free(bytes);
    return index;
}

// A round depends on its own seed alone, so `oracle SEED 1` repeats one that failed.
static void run_round(tally *total, uint64_t seed) {
    test_random random = {seed};
    test_map map = map_random(&random, MOST_SIDE);
    if (random_chance(&random, 0.25)) map_add_terrain(&random, &map);
    wg_grid *grid = map_to_grid(&map, NULL);
    trial test = {.map = &map, .search = wg_search_create(grid), .route = wg_route_create(grid)};
    for (wg_diagonal rule = WG_DIAGONAL_CLEAR; rule <= WG_DIAGONAL_NEVER; rule++) {
        test.moves = moves_random(&random);
        test.moves.diagonal = rule;
        wg_view_options options = moves_view_options(test.moves);
        if (!test.search || !test.route || wg_view_open(grid, &options, &test.view, NULL) < 0) {
            printf("seed %" PRIu64 ": cannot set up a search\n", seed);
            total->failed++;
            break;
        }
        test.index = seed % 8 == rule ? digested_index(total, test.view, 10000000) : NULL;
        test.start = map_open_cell(&random, &map);
        double *costs = dijkstra(&map, test.moves, test.start);
        test.costs = costs;
        for (int at = 0; at < GOALS; at++) {
            test_cell goal = at ? map_open_cell(&random, &map) : map_any_cell(&random, &map);
            try_goal(total, &test, seed, goal, at % 2 ? WG_POINTS_TURNS : WG_POINTS_CELLS);
        }
        if (seed % 4 == rule) try_field(total, &test, seed);
        free(costs);
        wg_index_destroy(test.index);
        wg_view_close(test.view);
    }
    wg_route_destroy(test.route);
    wg_search_destroy(test.search);
    wg_grid_destroy(grid);
    map_destroy(&map);
}

static bool read_count(const char *text, uint64_t *count) {
    char *end;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end;
}

int main(int argc, char **argv) {
    uint64_t seed = 1, rounds = DEFAULT_ROUNDS;
    if (argc > 3 || (argc > 1 && !read_count(argv[1], &seed)) ||
        (argc > 2 && !read_count(argv[2], &rounds))) {
        fprintf(stderr, "usage: oracle [SEED [ROUNDS]]\n");
        return 2;
    }
    tally total = {0, 0, 0};
    for (uint64_t round = 0; round < rounds; round++) run_round(&total, seed + round);
    printf("digest %016" PRIx64 "\n%lu passed, %lu failed\n", total.digest, total.passed,
           total.failed);
    return total.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

// Fields against a plain Dijkstra and brute force, through the public interface.
#include "support/check.h"
#include "support/dijkstra.h"
#include "support/ledger.h"
#include "support/unit.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define ROUNDS (120 * (int)soak_factor())

typedef struct bench {
    wg_grid *grid;
    wg_view *view;
    wg_search *search;
    wg_field *field;
    wg_field_options options;
} bench;

static bench bench_open(const test_map *map, const wg_grid_options *rules,
                        const wg_view_options *unit) {
    bench made = {.grid = map_to_grid(map, rules)};
    assert_int_equal(wg_view_open(made.grid, unit, &made.view, NULL), WG_OK);
    made.search = wg_search_create(made.grid);
    made.field = wg_field_create(made.grid);
    wg_field_options_defaults(&made.options, sizeof made.options);
    return made;
}

static void bench_close(bench *on) {
    wg_view_close(on->view);
    wg_grid_destroy(on->grid);
    wg_search_destroy(on->search);
    wg_field_destroy(on->field);
}

static wg_status fill(bench *on, const wg_point *sources, size_t count) {
    return wg_field_fill(on->field, on->search, on->view, sources, count, &on->options, NULL);
}

static double cost_at(const bench *on, double x, double y) {
    return wg_field_cost(on->field, (wg_point){x, y});
}

static test_cell cell_of(wg_point point) { return (test_cell){(int32_t)point.x, (int32_t)point.y}; }

// ---- What a field should hold -------------------------------------------------------------------

typedef struct model {
    test_moves moves;
    double clearance;
    test_map roomy, ground; // the margin is open in `ground`
    double *costs;          // of roomy cells
    bool *is_source;
} model;

static double *no_costs(const test_map *map) {
    double *costs = test_allocate(map_size(map), sizeof *costs);
    for (size_t at = 0; at < map_size(map); at++) costs[at] = INFINITY;
    return costs;
}

// The cost of the cheapest among the shortest walks to a cell.
static double walk_cost(const model *truth, const double *lengths, test_cell cell) {
    const test_map *ground = &truth->ground;
    double length = lengths[map_index(ground, cell.x, cell.y)], least = length > 0 ? INFINITY : 0;
    for (int32_t i = 0; i < 9; i++) {
        test_cell from = {cell.x + i % 3 - 1, cell.y + i / 3 - 1};
        if (i == 4 || !map_open(ground, from.x, from.y)) continue;
        double step = step_cost(ground, truth->moves, from, cell);
        double before = lengths[map_index(ground, from.x, from.y)];
        if (step < INFINITY && fabs(before + sqrt(cell_distance2(from, cell)) - length) < 1e-9)
            least = fmin(least, walk_cost(truth, lengths, from) + step);
    }
    return least;
}

static void join_from_margin(model *truth, test_cell source) {
    test_map even = map_copy(&truth->ground);
    for (size_t at = 0; at < map_size(&even); at++) even.weights[at] = 1;
    double *lengths = dijkstra(&even, (test_moves){truth->moves.diagonal, 1, sqrt(2)}, source);
    double nearest = 2 * truth->clearance;
    for (size_t at = 0; at < map_size(&even); at++)
        if (truth->roomy.cells[at] == WG_CELL_OPEN) nearest = fmin(nearest, lengths[at]);
    for (size_t at = 0; at < map_size(&even); at++)
        if (truth->roomy.cells[at] == WG_CELL_OPEN && lengths[at] < nearest + 1e-9)
            truth->costs[at] =
                fmin(truth->costs[at], walk_cost(truth, lengths, map_cell(&even, at)));
    free(lengths);
    map_destroy(&even);
}

static void add_source(model *truth, test_cell source, const wg_field_options *options) {
    const test_map *ground = &truth->ground;
    double nearest2 = options->snap * options->snap;
    for (size_t at = 0; at < map_size(ground); at++)
        if (ground->cells[at] == WG_CELL_OPEN)
            nearest2 = fmin(nearest2, cell_distance2(source, map_cell(ground, at)));
    for (size_t at = 0; at < map_size(ground); at++) {
        test_cell cell = map_cell(ground, at);
        if (ground->cells[at] != WG_CELL_OPEN || cell_distance2(source, cell) > nearest2) continue;
        truth->is_source[at] = true;
        if (truth->roomy.cells[at] == WG_CELL_OPEN)
            truth->costs[at] = 0;
        else
            join_from_margin(truth, cell);
    }
}

static model model_of(const test_map *map, test_moves moves, const wg_view_options *unit,
                      const wg_point *sources, size_t count, const wg_field_options *options) {
    model truth = {.moves = moves, .clearance = unit->clearance, .roomy = map_for_unit(map, unit)};
    for (size_t at = 0; at < map_size(map); at++) {
        test_cell cell = map_cell(map, at);
        bool exempt = false;
        for (size_t i = 0; i < count; i++) exempt |= same_cell(cell_of(sources[i]), cell);
        for (size_t i = 0; i < options->avoid_count && !exempt; i++) {
            wg_avoid disc = options->avoid[i];
            if (cell_distance2(cell_of((wg_point){disc.x, disc.y}), cell) >
                disc.radius * disc.radius)
                continue;
            if (disc.weight == INFINITY)
                truth.roomy.cells[at] = WG_CELL_WALL;
            else
                truth.roomy.weights[at] *= disc.weight;
        }
    }
    truth.ground = map_copy(&truth.roomy);
    for (size_t at = 0; at < map_size(map) && unit->clearance > 0; at++)
        if (truth.ground.cells[at] == WG_CELL_MARGIN) truth.ground.cells[at] = WG_CELL_OPEN;
    truth.costs = no_costs(map);
    truth.is_source = test_allocate(map_size(map), sizeof(bool));
    for (size_t i = 0; i < count; i++) add_source(&truth, cell_of(sources[i]), options);
    dijkstra_spread(&truth.roomy, moves, truth.costs);
    return truth;
}

static void model_destroy(model *truth) {
    map_destroy(&truth->roomy);
    map_destroy(&truth->ground);
    free(truth->costs);
    free(truth->is_source);
}

// Every cell's next step is allowed and leaves exactly the rest of its cost, so all lead home.
static void check_field(const bench *on, const model *truth) {
    const test_map *map = &truth->ground;
    double *row = test_allocate((size_t)map->width, sizeof *row), limit = on->options.max_cost;
    for (size_t at = 0; at < map_size(map); at++) {
        test_cell cell = map_cell(map, at);
        if (!cell.x) wg_field_row(on->field, cell.y, row);
        double cost = row[cell.x], wanted = truth->costs[at];
        assert_true(cost == cost_at(on, cell.x + 0.25, cell.y + 0.5));
        if (truth->is_source[at])
            assert_true(cost == 0);
        else if (map->cells[at] != WG_CELL_OPEN)
            assert_true(cost == INFINITY);
        else if (truth->roomy.cells[at] == WG_CELL_OPEN && fabs(wanted - limit) > 1e-6 * limit)
            assert_true(costs_agree(cost, wanted < limit ? wanted : INFINITY));

        wg_point next;
        assert_int_equal(wg_field_next(on->field, (wg_point){cell.x, cell.y}, &next),
                         cost < INFINITY);
        if (cost == INFINITY) continue;
        assert_int_equal(same_cell(cell_of(next), cell), truth->is_source[at]);
        if (truth->is_source[at]) continue;
        assert_true(cell_distance2(cell, cell_of(next)) <= 2);
        bool both_roomy = map_open(&truth->roomy, cell.x, cell.y) &&
                          map_open(&truth->roomy, cell_of(next).x, cell_of(next).y);
        double step =
            step_cost(both_roomy ? &truth->roomy : map, truth->moves, cell, cell_of(next));
        double left = cost_at(on, next.x, next.y);
        assert_true(left < cost && costs_agree(cost, left + step));
    }
    free(row);
}

// One field serves every fill, so anything that an earlier one left behind would show.
static void check_random_fills(test_random *random, test_map *map, wg_view_options unit,
                               test_moves moves, bool with_options) {
    bench on = bench_open(map, NULL, &unit);
    for (int fills = 0; fills < 3; fills++) {
        static const double weights[] = {INFINITY, INFINITY, 0.5, 4};
        wg_point sources[30];
        size_t count = (size_t)random_int(random, 1, fills ? 2 : with_options ? 5 : 30);
        for (size_t i = 0; i < count; i++) {
            test_cell cell =
                random_chance(random, 0.7) ? map_open_cell(random, map) : map_any_cell(random, map);
            sources[i] = (wg_point){cell.x, cell.y};
        }
        wg_avoid avoid[3];
        on.options.avoid = avoid;
        on.options.avoid_count =
            with_options && unit.size == 1 ? (size_t)random_int(random, 0, 3) : 0;
        for (size_t i = 0; i < on.options.avoid_count; i++) {
            test_cell centre = map_any_cell(random, map);
            avoid[i] = (wg_avoid){centre.x, centre.y, random_real(random, 0, 8), 0};
            avoid[i].weight = RANDOM_ITEM(random, weights);
        }
        on.options.snap = with_options ? random_int(random, 0, 3) : 0;
        double range = random_real(random, 0, 70) * moves.straight_cost;
        on.options.max_cost = random_chance(random, 0.4) ? range : DBL_MAX;

        assert_int_equal(fill(&on, sources, count), WG_OK);
        model truth = model_of(map, moves, &unit, sources, count, &on.options);
        check_field(&on, &truth);
        model_destroy(&truth);
    }
    bench_close(&on);
    map_destroy(map);
}

static void plain_fields_match_dijkstra(void **state) {
    (void)state;
    test_random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        test_map map = map_random(&random, round % 8 ? 70 : 200);
        test_moves moves = moves_random(&random);
        check_random_fills(&random, &map, moves_view_options(moves), moves, false);
    }
}

static void options_combine(void **state) {
    (void)state;
    test_random random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        test_map map = map_random(&random, 66);
        test_moves moves = moves_random(&random);
        wg_view_options unit = moves_view_options(moves);
        if (random_chance(&random, 0.4)) map_add_terrain(&random, &map);
        if (random_chance(&random, 0.3)) map_add_fog(&random, &map);
        if (random_chance(&random, 0.5)) unit.unknown = WG_UNKNOWN_OPEN;
        if (random_chance(&random, 0.3)) unit.keep_away = random_real(&random, 0.6, 3);
        if (random_chance(&random, 0.5))
            unit.clearance = random_real(&random, 0.6, 2.6);
        else if (random_chance(&random, 0.3))
            unit.size = 2;
        check_random_fills(&random, &map, unit, moves, true);
    }
}

static void estimates_ignore_walls_but_leave_them_blank(void **state) {
    (void)state;
    test_random random = {3};
    for (int round = 0; round < 40; round++) {
        test_map map = map_random(&random, 70);
        if (round % 2) map_add_terrain(&random, &map);
        test_moves moves = moves_random(&random);
        wg_view_options unit = moves_view_options(moves);
        bench on = bench_open(&map, NULL, &unit);
        test_cell source = map_open_cell(&random, &map);
        on.options.estimate = true;
        on.options.max_cost = round % 3 ? DBL_MAX : 20.123 * moves.straight_cost;
        assert_int_equal(fill(&on, &(wg_point){source.x, source.y}, 1), WG_OK);

        test_map cleared = map_copy(&map);
        memset(cleared.cells, WG_CELL_OPEN, map_size(&map));
        double *costs = dijkstra(&cleared, moves, source);
        for (size_t at = 0; at < map_size(&map); at++) {
            bool counts = map.cells[at] == WG_CELL_OPEN && map_open(&map, source.x, source.y) &&
                          costs[at] <= on.options.max_cost;
            assert_true(costs_agree(cost_at(&on, map_cell(&map, at).x, map_cell(&map, at).y),
                                    counts ? costs[at] : INFINITY));
        }
        free(costs);
        map_destroy(&cleared);
        map_destroy(&map);
        bench_close(&on);
    }
}

// ---- Particular cases ---------------------------------------------------------------------------

static void whole_step_costs_give_whole_costs(void **state) {
    (void)state;
    static const double cases[][3] = {{10, 14, 3 * 10 + 4 * 14}, {1, 1, 7}, {1, 2, 11}, {2, 3, 18}};
    test_map map = map_create(8, 5);
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const double *row = cases[i / 2];
        map.weights[map_index(&map, 0, 4)] = i % 2 ? 9 : 1;
        wg_view_options unit = moves_view_options((test_moves){WG_DIAGONAL_CLEAR, row[0], row[1]});
        bench on = bench_open(&map, NULL, &unit);
        on.options.max_cost = row[2];
        assert_int_equal(fill(&on, &(wg_point){0, 0}, 1), WG_OK);
        assert_true(fabs(cost_at(&on, 7, 4) - row[2]) <= (i % 2 ? 1e-12 : 0));
        bench_close(&on);
    }
    map_destroy(&map);
}

// One corridor winds through the whole map. A float would lose a step's cost long before its end.
static void costs_stay_exact_along_a_huge_maze(void **state) {
    (void)state;
    enum { SIDE = 1001 };
    test_map map = map_create(SIDE, SIDE);
    for (int32_t y = 1; y < SIDE; y += 2)
        map_paint(&map, (test_cell){y % 4 == 3, y}, (test_cell){SIDE - 1 - (y % 4 == 1), y},
                  WG_CELL_WALL, 1);
    bench on = bench_open(&map, NULL, NULL);
    double steps = (SIDE + 1.0) * (SIDE - 1) / 2 + SIDE - 1;
    assert_int_equal(fill(&on, &(wg_point){0, 0}, 1), WG_OK);
    assert_true(cost_at(&on, SIDE - 1, SIDE - 1) == steps);

    wg_avoid light = {0, 0, 2 * SIDE, 0.01}, heavy = {1, 0, 0, 1e4};
    on.options.avoid = (wg_avoid[]){light, heavy, heavy}, on.options.avoid_count = 3;
    assert_int_equal(fill(&on, &(wg_point){0, 0}, 1), WG_OK);
    assert_true(costs_agree(cost_at(&on, SIDE - 1, SIDE - 1), 0.5 + 1e6 + (steps - 1.5) * 0.01));
    bench_close(&on);
    map_destroy(&map);
}

static void points_and_costs_are_in_the_users_frame(void **state) {
    (void)state;
    test_map map = map_create(4, 3);
    map_paint(&map, (test_cell){1, 1}, (test_cell){1, 1}, WG_CELL_WALL, 1);
    wg_grid_options rules;
    wg_grid_options_defaults(&rules, sizeof rules);
    rules.step = 3, rules.y_up = true;
    rules.cell_size = &(double){0.5}, rules.origin = &(wg_point){-2, 10};
    bench on = bench_open(&map, &rules, NULL);
    // The middle of the wall's block; its four neighbours are 1.5 away.
    wg_point wall = wg_grid_point(on.grid, 1, 1), east = wg_grid_point(on.grid, 2, 1), next;
    on.options.snap = 1.4;
    assert_int_equal(fill(&on, &wall, 1), WG_OK);
    assert_true(cost_at(&on, east.x, east.y) == INFINITY);
    on.options.snap = on.options.max_cost = 1.5;
    assert_int_equal(fill(&on, &wall, 1), WG_OK);
    assert_true(cost_at(&on, east.x + 1.5, east.y) == 1.5);
    assert_true(cost_at(&on, east.x + 1.5, east.y + 1.5) == INFINITY);
    assert_true(wg_field_next(on.field, (wg_point){east.x + 1.9, east.y - 0.3}, &next));
    assert_true(next.x == east.x && next.y == east.y);
    bench_close(&on);
    map_destroy(&map);
}

static void assert_same_field(const bench *one, const bench *other, const test_map *map) {
    for (size_t at = 0; at < map_size(map); at++) {
        wg_point point = {map_cell(map, at).x, map_cell(map, at).y}, next[2] = {{0, 0}, {0, 0}};
        assert_true(wg_field_cost(one->field, point) == wg_field_cost(other->field, point));
        wg_field_next(one->field, point, &next[0]);
        wg_field_next(other->field, point, &next[1]);
        assert_true(next[0].x == next[1].x && next[0].y == next[1].y);
    }
}

static void a_field_is_a_snapshot_and_undone_edits_leave_no_trace(void **state) {
    (void)state;
    test_random random = {4};
    test_map map = map_of_kind(&random, MAP_BLOCKS, 80, 60);
    map_paint(&map, (test_cell){30, 30}, (test_cell){36, 36}, WG_CELL_OPEN, 1);
    bench edited = bench_open(&map, NULL, NULL), fresh = bench_open(&map, NULL, NULL);
    wg_point source = {33, 33};
    assert_int_equal(fill(&edited, &source, 1), WG_OK);
    assert_int_equal(fill(&fresh, &source, 1), WG_OK);
    wg_rect patch = {30, 30, 36, 36};
    assert_int_equal(wg_grid_set_rect(edited.grid, patch, WG_CELL_OPEN, 7, NULL), WG_OK);
    assert_int_equal(wg_grid_set(edited.grid, (wg_point){34, 33}, WG_CELL_WALL, 1, NULL), WG_OK);
    assert_same_field(&edited, &fresh, &map);
    assert_int_equal(wg_grid_set_rect(edited.grid, patch, WG_CELL_OPEN, 1, NULL), WG_OK);
    assert_int_equal(fill(&edited, &source, 1), WG_OK);
    assert_same_field(&edited, &fresh, &map);
    bench_close(&edited);
    bench_close(&fresh);
    map_destroy(&map);
}

static void expect_refusal(bench *on, wg_point source, wg_status status, const char *words) {
    wg_error error;
    assert_int_equal(
        wg_field_fill(on->field, on->search, on->view, &source, 1, &on->options, &error), status);
    assert_non_null(strstr(error.message, words));
    assert_true(cost_at(on, 4, 0) == 4);
    wg_field_options_defaults(&on->options, sizeof on->options);
}

static void bad_input_is_named_and_changes_nothing(void **state) {
    (void)state;
    test_map map = map_create(5, 4);
    bench on = bench_open(&map, NULL, NULL), other = bench_open(&map, NULL, NULL);
    wg_point corner = {0, 0}, next;
    double row[5];
    wg_field_row(on.field, 0, row);
    assert_true(row[4] == INFINITY && cost_at(&on, 0, 0) == INFINITY);
    assert_false(wg_field_next(on.field, corner, &next));
    assert_int_equal(wg_field_fill(on.field, on.search, on.view, &corner, 1, NULL, NULL), WG_OK);

    expect_refusal(&on, (wg_point){5, 0}, WG_ERROR_OUTSIDE, "5x4");
    expect_refusal(&on, (wg_point){NAN, 0}, WG_ERROR_ARGUMENT, "source");
    on.options.max_cost = -1;
    expect_refusal(&on, corner, WG_ERROR_ARGUMENT, "--max-cost");
    on.options.snap = INFINITY;
    expect_refusal(&on, corner, WG_ERROR_ARGUMENT, "--snap");
    on.options.avoid = &(wg_avoid){1, 1, 1, 0}, on.options.avoid_count = 1;
    expect_refusal(&on, corner, WG_ERROR_ARGUMENT, "--avoid");
    bench mixed = on;
    mixed.view = other.view;
    expect_refusal(&mixed, corner, WG_ERROR_MISMATCH, "another grid");
    assert_int_equal(fill(&on, &corner, 0), WG_ERROR_ARGUMENT);

    assert_true(cost_at(&on, -1, 0) == INFINITY && cost_at(&on, 1e300, NAN) == INFINITY);
    wg_field_row(on.field, 4, row);
    assert_true(row[0] == INFINITY);
    bench_close(&on);
    bench_close(&other);
    map_destroy(&map);
}

static void any_allocation_may_fail_and_a_refill_makes_none(void **state) {
    (void)state;
    test_random random = {5};
    test_map map = map_of_kind(&random, MAP_BLOCKS, 70, 50);
    map_paint(&map, (test_cell){0, 0}, (test_cell){8, 8}, WG_CELL_OPEN, 1);
    map_paint(&map, (test_cell){1, 1}, (test_cell){1, 1}, WG_CELL_WALL, 1);
    test_ledger ledger = {0};
    wg_allocator allocator = ledger_allocator(&ledger);
    wg_grid_options rules;
    wg_grid_options_defaults(&rules, sizeof rules);
    rules.allocator = &allocator;
    wg_view_options unit = moves_view_options((test_moves){WG_DIAGONAL_CLEAR, 1, 1.5});
    unit.clearance = 1;
    wg_point source = {2, 1};
    for (int kind = 0; kind < 3; kind++) {
        bool refused = true;
        for (size_t refuse_after = 1; refused; refuse_after++) {
            bench on = bench_open(&map, &rules, &unit);
            on.options.estimate = kind == 1;
            on.options.avoid = &(wg_avoid){20, 20, 6, 3}, on.options.avoid_count = kind == 2;
            ledger.refuse_at = ledger.requests + refuse_after;
            wg_status status = fill(&on, &source, 1);
            refused = ledger.requests >= ledger.refuse_at;
            assert_int_equal(status, refused ? WG_ERROR_MEMORY : WG_OK);
            assert_true(cost_at(&on, 5, 1) == (refused ? INFINITY : 3));
            ledger.refuse_at = 0;
            for (int warm = 0; warm < 2; warm++) assert_int_equal(fill(&on, &source, 1), WG_OK);
            size_t requests = ledger.requests;
            assert_int_equal(fill(&on, &source, 1), WG_OK);
            assert_true(cost_at(&on, 5, 1) == 3 && ledger.requests == requests);
            bench_close(&on);
            assert_int_equal(ledger.bytes, 0);
        }
    }
    map_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_fields_match_dijkstra),
        cmocka_unit_test(options_combine),
        cmocka_unit_test(estimates_ignore_walls_but_leave_them_blank),
        cmocka_unit_test(whole_step_costs_give_whole_costs),
        cmocka_unit_test(costs_stay_exact_along_a_huge_maze),
        cmocka_unit_test(points_and_costs_are_in_the_users_frame),
        cmocka_unit_test(a_field_is_a_snapshot_and_undone_edits_leave_no_trace),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(any_allocation_may_fail_and_a_refill_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Each feature of a query, and random combinations of them, against brute force.
#include "support/check.h"
#include "support/scene.h"
#include "support/sight.h"

typedef struct trial {
    test_scene *scene;
    test_query query;
    test_answer answer;
} trial;

#define EXPECT(test, condition)                                                                    \
    do {                                                                                           \
        if (condition) break;                                                                      \
        scene_print((test)->scene, &(test)->query);                                                \
        CHECK(false, "not " #condition "; wanted status %d, reasons %#x, cost %.9g",               \
              (test)->answer.status, (test)->answer.reasons, (test)->answer.cost);                 \
    } while (0)

static bool is_roomy(const trial *test, test_cell cell) {
    return map_open(&test->answer.roomy, cell.x, cell.y);
}

static bool is_unknown(const trial *test, test_cell cell) {
    return map_at(&test->scene->map, cell.x, cell.y) == WG_CELL_UNKNOWN;
}

// Asks, and checks all but the points.
static void check_verdict(const trial *test, wg_points points, wg_engine engine) {
    const wg_route *route = test->scene->route;
    wg_status status = scene_find(test->scene, &test->query, points, engine, 0);
    EXPECT(test, status == test->answer.status && route->status == status);
    EXPECT(test, test->answer.reasons >> route->reason & 1);
    EXPECT(test, costs_agree(route->cost / test->scene->cell_side, test->answer.cost));
    if (status == WG_NONE)
        EXPECT(test, route->goal == -1 && !route->point_count && !route->unknown_at);
    else
        EXPECT(test, route->goal >= 0 && (size_t)route->goal < test->query.goal_count);
    if (points == WG_POINTS_NONE) EXPECT(test, !route->point_count);
}

static void check_ends(const trial *test, test_cell first, test_cell last) {
    const wg_route *route = test->scene->route;
    const test_map *ground = &test->answer.ground;
    EXPECT(test, test->answer.starts[map_index(ground, first.x, first.y)]);
    EXPECT(test, test->answer.ends[route->goal][map_index(ground, last.x, last.y)]);

    test_cell goal = test->query.goals[route->goal];
    uint32_t notes = same_cell(first, test->query.start) ? 0 : WG_NOTE_START_SNAPPED, either = 0;
    if (!is_roomy(test, first)) notes |= WG_NOTE_START_IN_MARGIN;
    if (!is_roomy(test, last)) notes |= WG_NOTE_GOAL_IN_MARGIN;
    if (route->status == WG_FOUND && test->query.snap > 0 && !map_open(ground, goal.x, goal.y))
        notes |= WG_NOTE_GOAL_SNAPPED;
    // A route of one point joins nothing, and `within` may serve where snapping finds no cell.
    if (route->cost == 0) either |= WG_NOTE_START_IN_MARGIN | WG_NOTE_GOAL_IN_MARGIN;
    if (test->query.within > 0) either |= notes & WG_NOTE_GOAL_SNAPPED;
    EXPECT(test, (route->notes | either) == (notes | either));
}

// Only the walks that join the ends may use the margin.
static void check_steps(const trial *test, const test_walk *walk) {
    const wg_view_options *unit = &test->scene->unit;
    test_moves moves = {unit->diagonal, unit->straight_cost, unit->diagonal_cost};
    size_t first = 0, last = walk->count - 1;
    while (first < last && !is_roomy(test, walk->cells[first])) first++;
    while (first < last && !is_roomy(test, walk->cells[last])) last--;
    double cost = 0;
    for (size_t at = 0; at + 1 < walk->count; at++)
        cost += step_cost(at < first || at >= last ? &test->answer.ground : &test->answer.roomy,
                          moves, walk->cells[at], walk->cells[at + 1]);
    EXPECT(test, costs_agree(cost, test->answer.cost));
}

static void check_first_unknown(const trial *test, const test_cell *wanted) {
    const wg_point *got = test->scene->route->unknown_at;
    EXPECT(test, wanted ? got && same_cell(scene_cell(test->scene, *got), *wanted) : !got);
}

// The caller frees the cells.
static test_walk check_walk(const trial *test, wg_points points, wg_engine engine) {
    check_verdict(test, points, engine);
    if (test->answer.status == WG_NONE) return (test_walk){0};
    test_walk walk = walk_cells(test->scene->grid, test->scene->route, points);
    if (walk.fault) print_error("%s\n", walk.fault);
    EXPECT(test, !walk.fault);
    check_ends(test, walk.cells[0], walk.cells[walk.count - 1]);
    check_steps(test, &walk);
    size_t known = 0;
    while (known < walk.count && !is_unknown(test, walk.cells[known])) known++;
    check_first_unknown(test, known < walk.count ? &walk.cells[known] : NULL);
    return walk;
}

// Finds the unknown cell that a leg enters first.
static bool leg_enters_unknown(const trial *test, test_cell from, test_cell to, test_cell *first) {
    bool found = false;
    for (size_t at = 0; at < map_size(&test->scene->map); at++) {
        test_cell cell = map_cell(&test->scene->map, at);
        if (!is_unknown(test, cell) || leg_share(from, to, cell) == 0) continue;
        if (!found || cell_distance2(from, cell) < cell_distance2(from, *first)) *first = cell;
        found = true;
    }
    return found;
}

// `walk` is the same query's route as cells.
static void check_smooth(const trial *test, const test_walk *walk) {
    const test_scene *scene = test->scene;
    const wg_route *route = scene->route;
    const test_map *roomy = &test->answer.roomy;
    check_verdict(test, WG_POINTS_SMOOTH, WG_ENGINE_AUTO);
    if (!walk->count) return;
    const test_cell ends[2] = {walk->cells[0], walk->cells[walk->count - 1]};
    EXPECT(test, route->point_count && same_cell(scene_cell(scene, route->points[0]), ends[0]));
    EXPECT(test, same_cell(scene_cell(scene, route->points[route->point_count - 1]), ends[1]));

    test_cell from = ends[0], unknown = from;
    bool enters_unknown = is_unknown(test, from);
    double length = 0;
    for (size_t leg = 1, at = 0; leg < route->point_count; leg++) {
        test_cell to = scene_cell(scene, route->points[leg]);
        size_t begun = at;
        double replaced = 0;
        do {
            EXPECT(test, at + 1 < walk->count);
            replaced += leg_cost(roomy, walk->cells[at], walk->cells[at + 1]);
        } while (!same_cell(walk->cells[++at], to));
        // One step of the walk is as good as it was there.
        EXPECT(test, at == begun + 1 || leg_clear_near_ends(roomy, scene->unit.diagonal, from, to,
                                                            ends, 2 * scene->unit.clearance));
        EXPECT(test, leg_cost(roomy, from, to) <= replaced * (1 + 1e-6));
        enters_unknown = enters_unknown || leg_enters_unknown(test, from, to, &unknown);
        length += sqrt(cell_distance2(from, to));
        from = to;
    }
    EXPECT(test, costs_agree(route->length, length * scene->cell_side));
    check_first_unknown(test, enters_unknown ? &unknown : NULL);
}

// Returns how many of the scene's queries had a route.
static int check_scene(unsigned seed, unsigned features) {
    trial test = {.scene = scene_create(seed, features, seed % 8 ? (seed % 2 ? 14 : 36) : 70)};
    int routes = 0;
    for (int count = 0; count < 4; count++) {
        // An index changes no query's meaning, whether it covers it or not.
        if (count == 3)
            EXPECT(&test,
                   wg_index_build(test.scene->view, NULL, &test.scene->index, NULL) == WG_OK);
        test.query = scene_query(test.scene);
        test.answer = reference_answer(&test.scene->map, &test.scene->unit, &test.query);
        if (test.answer.undecided) {
            answer_destroy(&test.answer);
            continue;
        }
        routes += test.answer.status != WG_NONE;
        check_verdict(&test, WG_POINTS_NONE, WG_ENGINE_AUTO);
        free(check_walk(&test, count % 2 ? WG_POINTS_TURNS : WG_POINTS_CELLS, WG_ENGINE_ASTAR)
                 .cells);
        free(check_walk(&test, WG_POINTS_TURNS, WG_ENGINE_AUTO).cells);
        test_walk walk = check_walk(&test, WG_POINTS_CELLS, WG_ENGINE_AUTO);
        check_smooth(&test, &walk);
        free(walk.cells);
        answer_destroy(&test.answer);
    }
    scene_destroy(test.scene);
    return routes;
}

static void with_features(void **state) {
    int routes = 0;
    EACH_SEED(seed, 80) routes += check_scene(seed, *(const unsigned *)*state);
    assert_true(routes > 30);
}

TEST(random_combinations) { EACH_SEED(seed, 1500) check_scene(seed, features_random(seed)); }

#define FEATURES(...)                                                                              \
    {                                                                                              \
#__VA_ARGS__, with_features, NULL, NULL, &(unsigned) { __VA_ARGS__ }                       \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        FEATURES(0),
        FEATURES(WITH_CLEARANCE),
        FEATURES(WITH_SIZE),
        FEATURES(WITH_KEEP_AWAY),
        FEATURES(WITH_TERRAIN),
        FEATURES(WITH_FOG),
        FEATURES(WITH_CIRCLE),
        FEATURES(WITH_STEP),
        FEATURES(WITH_WORLD),
        FEATURES(WITH_NEAREST),
        FEATURES(WITH_SNAP),
        FEATURES(WITH_GOALS),
        FEATURES(WITH_WITHIN),
        FEATURES(WITH_MAX_COST),
        FEATURES(WITH_AVOID),
        FEATURES(WITH_AVOID_WEIGHTS),
        FEATURES(WITH_CLEARANCE | WITH_SNAP),
        FEATURES(WITH_CLEARANCE | WITH_WITHIN),
        FEATURES(WITH_CLEARANCE | WITH_AVOID),
        FEATURES(WITH_CLEARANCE | WITH_NEAREST | WITH_TERRAIN | WITH_STEP),
        FEATURES(WITH_SIZE | WITH_AVOID),
        FEATURES(WITH_NEAREST | WITH_GOALS | WITH_MAX_COST),
        cmocka_unit_test(random_combinations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

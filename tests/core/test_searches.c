// What a search promises besides its answer: slices, edits, no memory of earlier queries, and no
// allocation once it is warm.
#include "support/check.h"
#include "support/scene.h"

enum { QUERIES = 6 };

typedef struct request {
    test_query query;
    wg_points points;
    wg_engine engine;
} request;

static request random_request(test_scene *scene) {
    request ask = {.query = scene_query(scene)};
    ask.points = (wg_points)random_int(&scene->random, WG_POINTS_CELLS, WG_POINTS_NONE);
    ask.engine = random_chance(&scene->random, 0.2) ? WG_ENGINE_ASTAR : WG_ENGINE_AUTO;
    return ask;
}

static wg_status answer(test_scene *scene, const request *ask, uint64_t work) {
    return scene_find(scene, &ask->query, ask->points, ask->engine, work);
}

static bool same_points(const wg_point *a, const wg_point *b, size_t count) {
    for (size_t at = 0; at < count; at++)
        if (a[at].x != b[at].x || a[at].y != b[at].y) return false;
    return true;
}

static void check_same_route(const test_scene *got, const test_scene *wanted, const request *ask) {
    const wg_route *a = got->route, *b = wanted->route;
    if (a->status == b->status && a->reason == b->reason && a->notes == b->notes &&
        a->goal == b->goal && a->cost == b->cost && a->length == b->length &&
        a->point_count == b->point_count && same_points(a->points, b->points, a->point_count) &&
        !a->unknown_at == !b->unknown_at &&
        same_points(a->unknown_at, b->unknown_at, !!a->unknown_at))
        return;
    scene_print(got, &ask->query);
    scene_print(wanted, &ask->query);
    CHECK(false, "the routes differ");
}

static test_scene *any_scene(unsigned seed) {
    return scene_create(seed, seed % 4 ? features_random(seed) : 0, seed % 3 ? 40 : 135);
}

TEST(slices_give_the_whole_searchs_route) {
    static const uint64_t slices[] = {1, 1, 2, 7, 100, UINT64_MAX};
    EACH_SEED(seed, 200) {
        test_scene *sliced = any_scene(seed), *whole = any_scene(seed);
        for (int count = 0; count < QUERIES; count++) {
            request ask = random_request(whole);
            assert_int_equal(answer(sliced, &ask, slices[count]), answer(whole, &ask, 0));
            check_same_route(sliced, whole, &ask);
        }
        scene_destroy(sliced);
        scene_destroy(whole);
    }
}

static wg_status begin_anywhere(test_scene *scene) {
    test_query query = scene_query(scene);
    wg_point start = scene_point(scene, query.start);
    wg_point goal = scene_point(scene, scene_query(scene).start);
    return wg_search_begin(scene->search, scene->view, start, &goal, 1, NULL, NULL);
}

TEST(earlier_queries_leave_no_trace) {
    EACH_SEED(seed, 120) {
        test_scene *used = any_scene(seed);
        for (int count = 0; count < 3 * QUERIES; count++) {
            request ask = random_request(used);
            assert_true(answer(used, &ask, 0) > 0);
            if (count % QUERIES != QUERIES - 1) continue;
            test_scene *fresh = any_scene(seed);
            answer(fresh, &ask, 0);
            check_same_route(used, fresh, &ask);
            scene_destroy(fresh);
            // A search that is given up midway must not either.
            assert_true(begin_anywhere(used) >= 0);
            assert_true(wg_search_step(used->search, 2, used->route, NULL) > 0);
        }
        scene_destroy(used);
    }
}

typedef struct edit {
    wg_disc disc;
    wg_cell cell;
    double weight;
} edit;

static edit random_edit(test_scene *scene) {
    test_random *random = &scene->random;
    wg_point at = scene_point(scene, map_any_cell(random, &scene->map));
    edit change = {{at.x, at.y, random_int(random, 0, 5) * scene->cell_side}, WG_CELL_WALL, 1};
    change.cell = (wg_cell)random_int(random, WG_CELL_OPEN, WG_CELL_UNKNOWN);
    if (random_chance(random, 0.05)) change.weight = 4;
    return change;
}

static void apply(test_scene *scene, edit change) {
    assert_int_equal(wg_grid_set_disc(scene->grid, change.disc, change.cell, change.weight, NULL),
                     WG_OK);
}

// The search keeps what it has learnt of the map, and has to notice each edit, however many.
TEST(a_search_between_edits_answers_as_a_new_one) {
    enum { MOST_EDITS = 50, ROUNDS = 4 };
    EACH_SEED(seed, 120) {
        test_scene *used = any_scene(seed);
        edit edits[ROUNDS * MOST_EDITS];
        size_t edit_count = 0;
        request asks[3] = {random_request(used)};
        for (int at = 1; at < 3; at++) asks[at] = random_request(used);
        for (int round = 0; round < ROUNDS; round++) {
            test_scene *fresh = any_scene(seed);
            for (size_t at = 0; at < edit_count; at++) apply(fresh, edits[at]);
            for (int at = 0; at < 3; at++) {
                assert_int_equal(answer(used, &asks[at], 0), answer(fresh, &asks[at], 0));
                check_same_route(used, fresh, &asks[at]);
            }
            scene_destroy(fresh);
            int more = random_int(&used->random, 1, seed % 5 ? 3 : MOST_EDITS);
            while (more--) apply(used, edits[edit_count++] = random_edit(used));
        }
        scene_destroy(used);
    }
}

TEST(an_edit_makes_a_sliced_search_stale) {
    int stale = 0;
    EACH_SEED(seed, 60) {
        test_scene *scene = any_scene(seed);
        wg_error error;
        assert_true(begin_anywhere(scene) >= 0);
        if (seed % 2 || wg_search_step(scene->search, 1, scene->route, NULL) == WG_IN_PROGRESS) {
            apply(scene, random_edit(scene));
            check_error(wg_search_step(scene->search, 1000, scene->route, &error), &error,
                        WG_ERROR_STALE, "");
            assert_int_equal(scene->route->point_count, 0);
            stale++;
        }
        request ask = random_request(scene);
        assert_true(answer(scene, &ask, 3) > 0);
        scene_destroy(scene);
    }
    assert_true(stale > 35);
}

TEST(a_slice_expands_about_what_it_is_allowed) {
    test_map map = map_of_kind(&(test_random){5}, MAP_MAZE, 199, 199);
    wg_grid *grid = map_to_grid(&map, NULL);
    wg_view *view = opened_view(grid, NULL);
    wg_search *search = wg_search_create(grid);
    wg_route *route = wg_route_create(grid);
    wg_route_options options = plain_route_options();
    test_random random = {1};
    wg_point start = {0, 0}, goal;
    do goal = point_of(map_open_cell(&random, &map));
    while (goal.x + goal.y < 350);
    for (options.engine = WG_ENGINE_AUTO; options.engine <= WG_ENGINE_ASTAR; options.engine++) {
        uint64_t slices = 1;
        assert_true(wg_search_begin(search, view, start, &goal, 1, &options, NULL) >= 0);
        while (wg_search_step(search, 10, route, NULL) == WG_IN_PROGRESS) slices++;
        assert_int_equal(route->status, WG_FOUND);
        assert_true(slices > 3 && route->expanded <= 20 * slices);
    }
    wg_route_destroy(route);
    wg_search_destroy(search);
    wg_view_close(view);
    wg_grid_destroy(grid);
    map_destroy(&map);
}

TEST(a_warm_search_allocates_nothing) {
    EACH_SEED(seed, 100) {
        test_scene *scene = any_scene(seed);
        request asks[QUERIES];
        for (int at = 0; at < QUERIES; at++) asks[at] = random_request(scene);
        bool missed = false;
        for (int at = 0; at < QUERIES; at++) missed |= answer(scene, &asks[at], 0) != WG_FOUND;
        // Missed goals lead to one survey of the map's regions, once they have cost as much as it.
        int allocating = 0;
        for (int pass = 0; pass < 5; pass++) {
            size_t requests = scene->ledger.requests;
            for (int at = 0; at < QUERIES; at++) answer(scene, &asks[at], 0);
            allocating += scene->ledger.requests != requests;
        }
        CHECK(allocating <= missed, "seed %u, features %#x", seed, scene->features);
        scene_destroy(scene);
    }
}

TEST(a_search_recovers_from_any_refused_allocation) {
    EACH_SEED(seed, 50) {
        test_scene *wanted = scene_create(seed, features_random(seed), 30);
        request ask = random_request(wanted);
        answer(wanted, &ask, 0);
        for (size_t refusal = 1, refused = 1; refused; refusal++) {
            test_scene *scene = scene_create(seed, features_random(seed), 30);
            scene->ledger.refuse_at = scene->ledger.requests + refusal;
            wg_status status = answer(scene, &ask, 0);
            refused = scene->ledger.requests >= scene->ledger.refuse_at;
            if (status < 0) {
                assert_true(refused && status == WG_ERROR_MEMORY && !scene->route->point_count);
                answer(scene, &ask, 0);
            }
            check_same_route(scene, wanted, &ask);
            scene_destroy(scene);
        }
        scene_destroy(wanted);
    }
}

#define CHECK_REFUSED(status, words, ...)                                                          \
    do {                                                                                           \
        wg_route_options options = plain_route_options();                                          \
        wg_point start = {0, 0}, goal = {4, 3};                                                    \
        wg_avoid avoid = {2, 2, 1, 2};                                                             \
        size_t goal_count = options.avoid_count = 1;                                               \
        options.avoid = &avoid;                                                                    \
        assert_int_equal(wg_search_find(search, view, start, &goal, 1, NULL, route, NULL),         \
                         WG_FOUND);                                                                \
        __VA_ARGS__;                                                                               \
        check_error(                                                                               \
            wg_search_find(search, view, start, &goal, goal_count, &options, route, &error),       \
            &error, status, words);                                                                \
        assert_int_equal(route->point_count, 0);                                                   \
    } while (0)

TEST(bad_queries_are_named_and_leave_the_route_empty) {
    test_map map = map_create(5, 4);
    wg_grid *grid = map_to_grid(&map, NULL), *other = map_to_grid(&map, NULL);
    wg_view *view = opened_view(grid, NULL), *foreign = opened_view(other, NULL);
    wg_search *search = wg_search_create(grid);
    wg_route *route = wg_route_create(grid);
    wg_error error;
    static const double lengths[] = {-1, NAN, INFINITY};
    for (int at = 0; at < 3; at++) {
        CHECK_REFUSED(WG_ERROR_ARGUMENT, "--snap", options.snap = lengths[at]);
        CHECK_REFUSED(WG_ERROR_ARGUMENT, "--within", options.within = lengths[at]);
        CHECK_REFUSED(WG_ERROR_ARGUMENT, "--max-cost", options.max_cost = lengths[at]);
        CHECK_REFUSED(WG_ERROR_ARGUMENT, "--avoid", avoid.radius = lengths[at]);
    }
    CHECK_REFUSED(WG_ERROR_ARGUMENT, "--avoid", avoid.weight = 0);
    CHECK_REFUSED(WG_ERROR_ARGUMENT, "--avoid", avoid.weight = NAN);
    CHECK_REFUSED(WG_ERROR_ARGUMENT, "--avoid", avoid.x = INFINITY);
    CHECK_REFUSED(WG_ERROR_ARGUMENT, "start", start.y = NAN);
    CHECK_REFUSED(WG_ERROR_ARGUMENT, "goal", goal.x = INFINITY, options.nearest = true);
    CHECK_REFUSED(WG_ERROR_ARGUMENT, "goal", goal_count = 0);
    CHECK_REFUSED(WG_ERROR_OUTSIDE, "5x4", start.x = -0.1, options.nearest = true);
    CHECK_REFUSED(WG_ERROR_OUTSIDE, "5x4", goal.y = 4);
    assert_true(wg_search_find(search, foreign, (wg_point){0, 0}, &(wg_point){1, 1}, 1, NULL, route,
                               NULL) < 0);
    wg_route_destroy(route);
    wg_search_destroy(search);
    wg_view_close(foreign);
    wg_view_close(view);
    wg_grid_destroy(other);
    wg_grid_destroy(grid);
    map_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_give_the_whole_searchs_route),
        cmocka_unit_test(earlier_queries_leave_no_trace),
        cmocka_unit_test(a_search_between_edits_answers_as_a_new_one),
        cmocka_unit_test(an_edit_makes_a_sliced_search_stale),
        cmocka_unit_test(a_slice_expands_about_what_it_is_allowed),
        cmocka_unit_test(a_warm_search_allocates_nothing),
        cmocka_unit_test(a_search_recovers_from_any_refused_allocation),
        cmocka_unit_test(bad_queries_are_named_and_leave_the_route_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

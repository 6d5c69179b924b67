// Threads that share a grid, its views, an index and a field get the answers that one thread gets.
// Under ThreadSanitizer this also shows that none of them writes to what they share.
#include "support/check.h"
#include "waygrid/io.h"

#include <pthread.h>

enum { thread_count = 4, query_count = 60, view_count = 3 };

typedef struct world {
    test_map map;
    wg_grid *grid;
    wg_view *views[view_count];
    wg_index *index; // of the first view
    wg_field *field;
} world;

typedef struct worker {
    const world *shared;
    pthread_t thread;
    bool failed;
    size_t found;
    double answers[query_count][5];
} worker;

static wg_route_options vary_query(int number, const world *shared, const wg_avoid *avoid) {
    wg_route_options options = plain_route_options();
    options.points = (wg_points)(number % 4);
    options.engine = number % 11 == 0 ? WG_ENGINE_ASTAR : WG_ENGINE_AUTO;
    options.nearest = number % 5 == 0;
    options.snap = number % 7 == 0 ? 3 : 0;
    options.within = number % 13 == 0 ? 2 : 0;
    options.avoid = avoid;
    options.avoid_count = number % 8 == 1;
    if (number % (2 * view_count) == 0) options.index = shared->index;
    return options;
}

// cmocka cannot fail from another thread, so this only takes notes.
static void *ask_everything(void *argument) {
    worker *self = argument;
    const world *shared = self->shared;
    wg_search *search = wg_search_create(shared->grid);
    wg_route *route = wg_route_create(shared->grid);
    wg_field *field = wg_field_create(shared->grid);
    test_random random = {9};
    for (int i = 0; i < query_count; i++) {
        const wg_view *view = shared->views[i % view_count];
        wg_point start = point_of(map_open_cell(&random, &shared->map));
        wg_point goal = point_of(map_open_cell(&random, &shared->map));
        const wg_avoid avoid = {(start.x + goal.x) / 2, goal.y, 3, i % 16 == 1 ? 4 : INFINITY};
        wg_route_options options = vary_query(i, shared, &avoid);
        self->failed |= wg_search_find(search, view, start, &goal, 1, &options, route, NULL) < 0;
        self->found += route->status == WG_FOUND;
        wg_steering steering = {0};
        if (route->point_count)
            self->failed |= wg_route_steer(route, view, start, 8, &steering, NULL) < 0;
        if (i % 20 == 0)
            self->failed |= wg_field_fill(field, search, view, &start, 1, NULL, NULL) < 0;
        const double answer[] = {route->cost, route->length, steering.remaining,
                                 wg_field_cost(field, goal), wg_field_cost(shared->field, goal)};
        memcpy(self->answers[i], answer, sizeof answer);
    }
    wg_picture *picture = NULL;
    wg_draw_options drawing;
    wg_draw_options_defaults(&drawing, sizeof drawing);
    drawing.field = shared->field;
    drawing.scale = 1;
    self->failed |= wg_draw(shared->views[1], &drawing, &picture, NULL) < 0;
    wg_picture_destroy(picture);
    wg_field_destroy(field);
    wg_route_destroy(route);
    wg_search_destroy(search);
    return NULL;
}

// The threads go first, so that they are the ones to meet anything that is built on demand.
static void compare_with_one_thread(const world *shared) {
    worker workers[thread_count], alone = {.shared = shared};
    for (worker *w = workers; w < workers + thread_count; w++) {
        *w = alone;
        assert_int_equal(pthread_create(&w->thread, NULL, ask_everything, w), 0);
    }
    // One thread may open and close other views meanwhile.
    for (int radius = 2; radius < 12; radius++) {
        wg_view_options options = plain_view_options();
        options.clearance = radius;
        wg_view_close(opened_view(shared->grid, &options));
    }
    for (worker *w = workers; w < workers + thread_count; w++) pthread_join(w->thread, NULL);
    ask_everything(&alone);
    assert_true(!alone.failed && alone.found > query_count / 6);
    for (const worker *w = workers; w < workers + thread_count; w++) {
        assert_false(w->failed);
        assert_memory_equal(w->answers, alone.answers, sizeof alone.answers);
    }
}

static void share_a_map(map_kind kind, bool terrain) {
    test_random random = {3};
    world shared = {.map = map_of_kind(&random, kind, 100, 70)};
    if (terrain) map_add_terrain(&random, &shared.map);
    shared.grid = map_to_grid(&shared.map, NULL);
    for (int i = 0; i < view_count; i++) {
        wg_view_options options = plain_view_options();
        options.clearance = i == 1;
        options.diagonal = i == 2 ? WG_DIAGONAL_NEVER : WG_DIAGONAL_CLEAR;
        shared.views[i] = opened_view(shared.grid, &options);
    }
    shared.field = wg_field_create(shared.grid);
    wg_search *search = wg_search_create(shared.grid);
    wg_point source = point_of(map_open_cell(&random, &shared.map));
    assert_true(wg_field_fill(shared.field, search, shared.views[0], &source, 1, NULL, NULL) >= 0);
    wg_search_destroy(search);

    for (int edits = 0; edits < 2; edits++) {
        assert_int_equal(wg_index_build(shared.views[0], NULL, &shared.index, NULL), WG_OK);
        compare_with_one_thread(&shared);
        wg_index_destroy(shared.index);
        assert_int_equal(
            wg_grid_set_rect(shared.grid, (wg_rect){70, 0, 70, 69}, WG_CELL_WALL, 1, NULL), WG_OK);
    }
    for (int i = 0; i < view_count; i++) wg_view_close(shared.views[i]);
    wg_field_destroy(shared.field);
    wg_grid_destroy(shared.grid);
    map_destroy(&shared.map);
}

TEST(threads_share_a_grid_and_its_index) { share_a_map(MAP_BLOCKS, false); }
TEST(threads_share_a_grid_with_terrain) { share_a_map(MAP_LINES, true); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_grid_and_its_index),
        cmocka_unit_test(threads_share_a_grid_with_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

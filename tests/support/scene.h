// A random map and unit with chosen features, and random queries on it. The library gets them in
// the scene's own coordinates, while the test keeps them in cells.
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "support/ledger.h"
#include "support/reference.h"

enum {
    WITH_CLEARANCE = 1 << 0,
    WITH_SIZE = 1 << 1, // gives way to a clearance
    WITH_KEEP_AWAY = 1 << 2,
    WITH_TERRAIN = 1 << 3,
    WITH_FOG = 1 << 4,
    WITH_CIRCLE = 1 << 5,
    WITH_STEP = 1 << 6,
    WITH_WORLD = 1 << 7,
    WITH_NEAREST = 1 << 8,
    WITH_SNAP = 1 << 9,
    WITH_GOALS = 1 << 10,
    WITH_WITHIN = 1 << 11,
    WITH_MAX_COST = 1 << 12,
    WITH_AVOID = 1 << 13,
    WITH_AVOID_WEIGHTS = 1 << 14,
    FEATURE_COUNT = 15,
};

typedef struct test_scene {
    unsigned seed, features;
    test_random random;
    test_map map;
    wg_view_options unit; // in cells
    double cell_side;     // in the scene's units
    test_ledger ledger;
    wg_grid *grid;
    wg_view *view;
    wg_search *search;
    wg_route *route;
    wg_index *index; // NULL unless a test builds one, which queries then use
} test_scene;

// Each feature with a chance of one in three, by the seed.
unsigned features_random(unsigned seed);

test_scene *scene_create(unsigned seed, unsigned features, int32_t most_side);

// Ends the program if the library has leaked.
void scene_destroy(test_scene *scene);

test_query scene_query(test_scene *scene);

// A cell's point, also beyond the map; and the cell of a point in the map.
wg_point scene_point(const test_scene *scene, test_cell cell);
test_cell scene_cell(const test_scene *scene, wg_point point);

// Asks the scene's search, into its route: at once, or in slices of `work` if that is not 0.
wg_status scene_find(test_scene *scene, const test_query *query, wg_points points, wg_engine engine,
                     uint64_t work);

// To standard error: all that is needed to repeat a query.
void scene_print(const test_scene *scene, const test_query *query);

#endif

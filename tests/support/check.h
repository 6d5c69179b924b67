// cmocka, with the headers that it needs first and checks that seeded tests share.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "support/maps.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// Tells the analyser that a failed check does not return.
#define CHECK(condition, ...)                                                                      \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define TEST(name) static void name(void **state __attribute__((unused)))

// Seeds run from 1 to `rounds`, times WG_SOAK from the environment for a long run.
#define EACH_SEED(seed, rounds) for (unsigned seed = 1; seed <= soak_factor() * (rounds); seed++)

static inline unsigned soak_factor(void) {
    const char *factor = getenv("WG_SOAK");
    return factor ? (unsigned)strtoul(factor, NULL, 10) : 1;
}

static inline void check_error(wg_status got, const wg_error *error, wg_status wanted,
                               const char *words) {
    CHECK(got == wanted && error->status == wanted, "status %d, not %d, for %s", got, wanted,
          words);
    CHECK(strstr(error->message, words), "\"%s\" lacks \"%s\"", error->message, words);
}

static inline void check_grid(const wg_grid *grid, const test_map *wanted, unsigned seed) {
    test_map got = map_of_grid(grid);
    CHECK(maps_agree(&got, wanted), "seed %u: the grid is wrong", seed);
    map_destroy(&got);
}

static inline wg_grid_options plain_grid_options(void) {
    wg_grid_options options;
    wg_grid_options_defaults(&options, sizeof options);
    return options;
}

static inline wg_view_options plain_view_options(void) {
    wg_view_options options;
    wg_view_options_defaults(&options, sizeof options);
    return options;
}

static inline wg_route_options plain_route_options(void) {
    wg_route_options options;
    wg_route_options_defaults(&options, sizeof options);
    return options;
}

static inline wg_view *opened_view(wg_grid *grid, const wg_view_options *options) {
    wg_view *view = NULL;
    wg_error error;
    CHECK(wg_view_open(grid, options, &view, &error) == WG_OK, "%s", error.message);
    return view;
}

static inline wg_point point_of(test_cell cell) { return (wg_point){cell.x, cell.y}; }

#endif

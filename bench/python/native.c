// The C side of the comparison. Python loads it, so that both sides take turns in one process.
#define _POSIX_C_SOURCE 200809L
#include <time.h>

#include "waygrid/io.h"

bool open_map(const char *path);
double time_routes(const wg_point *ends, size_t count, int points, double *total);

// These last as long as the process.
static wg_view *view;
static wg_search *search;
static wg_route *route;

bool open_map(const char *path) {
    wg_file *file = NULL;
    wg_grid *grid = NULL;
    bool ready = wg_file_open(path, NULL, &file, NULL) == WG_OK &&
                 wg_grid_create(wg_file_source(file), NULL, &grid, NULL) == WG_OK &&
                 wg_view_open(grid, NULL, &view, NULL) == WG_OK;
    wg_file_destroy(file);
    search = wg_search_create(grid);
    route = wg_route_create(grid);
    return ready && search && route;
}

static double now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// The seconds for so many pairs of ends. Adds their costs to `total`.
double time_routes(const wg_point *ends, size_t count, int points, double *total) {
    wg_route_options options;
    wg_route_options_defaults(&options, sizeof options);
    options.points = (wg_points)points;
    double began = now();
    for (size_t i = 0; i < count; i++) {
        wg_search_find(search, view, ends[2 * i], &ends[2 * i + 1], 1, &options, route, NULL);
        *total += route->cost;
    }
    return now() - began;
}

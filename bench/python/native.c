// The C side of the comparison. Python loads it, so that both sides take turns in one process.
#define _POSIX_C_SOURCE 200809L
#include <time.h>

#include "waygrid/io.h"

double time_routes(const char *map, const wg_point *ends, size_t count, int points, size_t block,
                   double *seconds);

static double now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// Times a pass over pairs of ends, after one to warm up, in blocks of so many. Returns the total
// cost, which is negative after an error.
double time_routes(const char *map, const wg_point *ends, size_t count, int points, size_t block,
                   double *seconds) {
    wg_file *file = NULL;
    wg_grid *grid = NULL;
    wg_view *view = NULL;
    bool ready = wg_file_open(map, NULL, &file, NULL) == WG_OK &&
                 wg_grid_create(wg_file_source(file), NULL, &grid, NULL) == WG_OK &&
                 wg_view_open(grid, NULL, &view, NULL) == WG_OK;
    wg_search *search = ready ? wg_search_create(grid) : NULL;
    wg_route *route = ready ? wg_route_create(grid) : NULL;
    wg_route_options options;
    wg_route_options_defaults(&options, sizeof options);
    options.points = (wg_points)points;
    double total = -1;
    for (int pass = 0; pass < 2 && search && route; pass++) {
        total = 0;
        for (size_t first = 0, timed = 0; first < count; first += block) {
            double began = now();
            for (size_t i = first; i < first + block && i < count; i++) {
                wg_search_find(search, view, ends[2 * i], &ends[2 * i + 1], 1, &options, route,
                               NULL);
                total += route->cost;
            }
            seconds[timed++] = now() - began;
        }
    }
    wg_route_destroy(route);
    wg_search_destroy(search);
    wg_view_close(view);
    wg_grid_destroy(grid);
    wg_file_destroy(file);
    return total;
}

// The C side of the comparison. Python loads it, so that both sides take turns in one process.
#include <time.h>

#include "waygrid/io.h"

double time_routes(const char *map, const wg_point *ends, size_t count, int points, double *total);

// The seconds of one pass over pairs of ends, after one to warm up; negative after an error.
double time_routes(const char *map, const wg_point *ends, size_t count, int points, double *total) {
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
    double seconds = -1;
    for (int pass = 0; pass < 2 && search && route; pass++) {
        clock_t began = clock();
        *total = 0;
        for (size_t i = 0; i < count; i++) {
            wg_search_find(search, view, ends[2 * i], &ends[2 * i + 1], 1, &options, route, NULL);
            *total += route->cost;
        }
        seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    }
    wg_route_destroy(route);
    wg_search_destroy(search);
    wg_view_close(view);
    wg_grid_destroy(grid);
    wg_file_destroy(file);
    return seconds;
}

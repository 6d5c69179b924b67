// usage: native PICTURE QUERIES [OPTION VALUE]...
// The native side of the comparison. Prints the microseconds of one query, and then the cost and
// the number of points of each route.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "waygrid/io.h"

static wg_error error = {.message = "out of memory"};

static void require(bool done) {
    if (done) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(2);
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    wg_options *options = wg_options_create(NULL);
    require(options);
    for (int i = 3; i + 1 < argc; i += 2) {
        const wg_option *option =
            wg_option_find(argv[i], WG_SCOPE_GRID | WG_SCOPE_VIEW | WG_SCOPE_ROUTE, &error);
        require(option && wg_options_set_text(options, option, argv[i + 1], &error) == WG_OK);
    }
    wg_file *file = NULL;
    wg_queries *queries = NULL;
    wg_grid *grid = NULL;
    wg_view *view = NULL;
    require(wg_file_open(argv[1], NULL, &file, &error) == WG_OK &&
            wg_queries_open(argv[2], NULL, &queries, &error) == WG_OK &&
            wg_grid_create(wg_file_source(file), wg_options_grid(options), &grid, &error) ==
                WG_OK &&
            wg_view_open(grid, wg_options_view(options), &view, &error) == WG_OK);
    wg_search *search = wg_search_create(grid);
    wg_route *route = wg_route_create(grid);
    require(search && route);

    enum { warming, timing, printing };
    for (int pass = warming; pass <= printing; pass++) {
        clock_t began = clock();
        for (size_t i = 0; i < queries->count; i++) {
            const wg_query *query = &queries->items[i];
            require(wg_search_find(search, view, query->start, &query->goal, 1,
                                   wg_options_route(options), route, &error) > 0);
            if (pass == printing) printf("%.2f %zu\n", route->cost, route->point_count);
        }
        double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
        if (pass == timing) printf("%f\n", seconds * 1e6 / (double)queries->count);
    }

    wg_route_destroy(route);
    wg_search_destroy(search);
    wg_view_close(view);
    wg_grid_destroy(grid);
    wg_queries_destroy(queries);
    wg_file_destroy(file);
    wg_options_destroy(options);
    return 0;
}

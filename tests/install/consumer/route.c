// usage: route MAP. Prints the cost from the top-left cell to the top-right one.
#include <stdio.h>
#include <waygrid/io.h>

int main(int argc, char **argv) {
    wg_error error = {WG_ERROR_ARGUMENT, 0, "usage: route MAP"};
    wg_file *file = NULL;
    wg_grid *grid = NULL;
    wg_view *view = NULL;
    if (argc != 2 || wg_file_open(argv[1], NULL, &file, &error) < 0 ||
        wg_grid_create(wg_file_source(file), NULL, &grid, &error) < 0 ||
        wg_view_open(grid, NULL, &view, &error) < 0) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    wg_search *search = wg_search_create(grid);
    wg_route *route = wg_route_create(grid);
    wg_point start = {0, 0}, goal = {wg_grid_width(grid) - 1, 0};
    wg_status status = wg_search_find(search, view, start, &goal, 1, NULL, route, &error);
    printf("%s %g\n", wg_status_name(status), route->cost);
    wg_route_destroy(route);
    wg_search_destroy(search);
    wg_view_close(view);
    wg_grid_destroy(grid);
    wg_file_destroy(file);
    return 0;
}

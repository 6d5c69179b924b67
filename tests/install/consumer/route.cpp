// route.c in C++, with each object held by a smart pointer.
#include <iostream>
#include <memory>
#include <waygrid/io.h>

template <typename T> std::unique_ptr<T, void (*)(T *)> own(T *object, void (*destroy)(T *)) {
    return {object, destroy};
}

int main(int argc, char **argv) {
    wg_file *file = nullptr;
    wg_grid *grid = nullptr;
    wg_view *view = nullptr;
    if (argc != 2 || wg_file_open(argv[1], nullptr, &file, nullptr) < 0) return 2;
    auto owned_file = own(file, wg_file_destroy);
    if (wg_grid_create(wg_file_source(file), nullptr, &grid, nullptr) < 0) return 2;
    auto owned_grid = own(grid, wg_grid_destroy);
    if (wg_view_open(grid, nullptr, &view, nullptr) < 0) return 2;
    auto owned_view = own(view, wg_view_close);

    auto search = own(wg_search_create(grid), wg_search_destroy);
    auto route = own(wg_route_create(grid), wg_route_destroy);
    const wg_point goal{wg_grid_width(grid) - 1.0, 0};
    auto status =
        wg_search_find(search.get(), view, {0, 0}, &goal, 1, nullptr, route.get(), nullptr);
    std::cout << wg_status_name(status) << ' ' << route->cost << '\n';
}

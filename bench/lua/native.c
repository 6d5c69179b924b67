// The C side of the comparison. It is a Lua module so that both sides take turns in one process.
#include <lauxlib.h>
#include <lua.h>
#include <time.h>

#include "waygrid/io.h"

__attribute__((visibility("default"))) int luaopen_native(lua_State *L);

// Pushes the seconds and the total cost of one pass over the queries, after one to warm up.
static void time_queries(lua_State *L, const wg_grid *grid, const wg_view *view,
                         const wg_queries *queries) {
    wg_search *search = wg_search_create(grid);
    wg_route *route = wg_route_create(grid);
    wg_route_options options;
    wg_route_options_defaults(&options, sizeof options);
    options.points = WG_POINTS_TURNS;
    clock_t began = 0;
    double total = 0;
    for (int pass = 0; pass < 2 && search && route; pass++) {
        began = clock();
        total = 0;
        for (size_t i = 0; i < queries->count; i++) {
            const wg_query *query = &queries->items[i];
            wg_search_find(search, view, query->start, &query->goal, 1, &options, route, NULL);
            total += route->cost;
        }
    }
    lua_pushnumber(L, (double)(clock() - began) / CLOCKS_PER_SEC);
    lua_pushnumber(L, total);
    wg_route_destroy(route);
    wg_search_destroy(search);
}

static int time_scenario(lua_State *L) {
    const char *map = luaL_checkstring(L, 1);
    const char *scenario = luaL_checkstring(L, 2);
    wg_file *file = NULL;
    wg_queries *queries = NULL;
    wg_grid *grid = NULL;
    wg_view *view = NULL;
    wg_error error;
    bool ready = wg_file_open(map, NULL, &file, &error) == WG_OK &&
                 wg_queries_open(scenario, NULL, &queries, &error) == WG_OK &&
                 wg_grid_create(wg_file_source(file), NULL, &grid, &error) == WG_OK &&
                 wg_view_open(grid, NULL, &view, &error) == WG_OK;
    if (ready) time_queries(L, grid, view, queries);
    wg_view_close(view);
    wg_grid_destroy(grid);
    wg_queries_destroy(queries);
    wg_file_destroy(file);
    return ready ? 2 : luaL_error(L, "%s", error.message);
}

int luaopen_native(lua_State *L) {
    lua_pushcfunction(L, time_scenario);
    return 1;
}

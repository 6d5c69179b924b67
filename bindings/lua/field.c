// Fields: the cost from the nearest source to every cell.
#include <math.h>

#include "map.h"

static wgl_field *self(lua_State *L) { return wgl_self(L, &wgl_field_class); }

// Reads the sources and the options from the second argument on.
static void fill(lua_State *L, wgl_field *field) {
    wgl_map *map = (wgl_map *)field->object.owner;
    int next = 2;
    wgl_points sources;
    wgl_points_argument(L, &next, "the source", &sources);
    wgl_read_query_options(L, map, next, WG_SCOPE_VIEW | WG_SCOPE_FIELD, NULL);
    const wg_view *view = wgl_open_view(L, map, &map->view);
    wg_error error;
    wgl_try(L,
            wg_field_fill(field->field, map->search, view, sources.items, sources.count,
                          wg_options_field(map->options), &error),
            &error);
    wgl_report_growth(L, map->object.heap);
}

int wgl_map_field(lua_State *L) {
    const wgl_map *map = wgl_self(L, &wgl_map_class);
    wgl_field *field = wgl_new(L, &wgl_field_class, 1);
    lua_replace(L, 1);
    field->field = wg_field_create(map->grid);
    if (!field->field) wgl_fail_memory(L);
    fill(L, field);
    lua_settop(L, 1);
    return 1;
}

static int field_fill(lua_State *L) {
    fill(L, self(L));
    return 0;
}

static int field_cost(lua_State *L) {
    const wg_field *field = self(L)->field;
    int next = 2;
    double cost = wg_field_cost(field, wgl_point_argument(L, &next, "the point"));
    if (isfinite(cost))
        wgl_push_number(L, cost);
    else
        lua_pushnil(L);
    return 1;
}

static int field_next(lua_State *L) {
    const wg_field *field = self(L)->field;
    int next = 2;
    wg_point step;
    if (wg_field_next(field, wgl_point_argument(L, &next, "the point"), &step))
        return wgl_push_xy(L, step);
    lua_pushnil(L);
    return 1;
}

static int field_rows(lua_State *L) {
    const wgl_field *field = self(L);
    const wg_grid *grid = ((const wgl_map *)field->object.owner)->grid;
    int32_t width = wg_grid_width(grid);
    int32_t height = wg_grid_height(grid);
    double *costs = wgl_push_memory(L, (size_t)width, sizeof *costs);
    lua_createtable(L, height, 0);
    for (int32_t row = 0; row < height; row++) {
        lua_createtable(L, width, 0);
        wg_field_row(field->field, row, costs);
        for (int32_t column = 0; column < width; column++) {
            if (isfinite(costs[column]))
                wgl_push_number(L, costs[column]);
            else
                lua_pushboolean(L, false);
            lua_rawseti(L, -2, column + 1);
        }
        lua_rawseti(L, -2, row + 1);
    }
    return 1;
}

static void release_field(void *object) { wg_field_destroy(((wgl_field *)object)->field); }

static const luaL_Reg field_methods[] = {
    {"fill", field_fill}, {"cost", field_cost}, {"next", field_next},
    {"rows", field_rows}, {NULL, NULL},
};

const wgl_class wgl_field_class = {"waygrid.Field", sizeof(wgl_field), field_methods,
                                   release_field};

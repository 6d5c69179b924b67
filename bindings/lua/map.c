// Making a map, looking at its cells and editing them.
#include "map.h"

#include <string.h>

#include "module.h"
#include "settings.h"
#include "source.h"

static const char *const source_keys[] = {WGL_SOURCE_KEYS, NULL};

static wgl_map *self(lua_State *L) { return wgl_self(L, &wgl_map_class); }

static wgl_map *editable_self(lua_State *L) {
    wgl_map *map = self(L);
    if (map->readers) wgl_fail(L, "the map cannot be edited while its index is being prepared");
    return map;
}

// Pops what keeps the source alive. A picture is kept for drawings and explanations.
static void keep_source(lua_State *L, int index, const wgl_reading *reading) {
    wgl_map *map = lua_touserdata(L, index);
    const char *warning = reading->file ? wg_file_warning(reading->file->file) : NULL;
    lua_pushstring(L, warning);
    lua_setfield(L, reading->spec, "warning");
    bool kept = wgl_is_picture(&reading->source) && !reading->borrowed;
    if (!kept) {
        if (reading->file) wgl_release(reading->file);
        lua_pop(L, 1);
        lua_pushnil(L);
    }
    map->picture.data = NULL;
    wgl_keep(L, index, WGL_SOURCE);
    if (kept) map->picture = reading->source;
}

static void keep_spec(lua_State *L, int index, int spec) {
    wgl_forget_data(L, spec);
    lua_pushvalue(L, spec);
    wgl_keep(L, index, WGL_SPEC);
}

void wgl_create_grid(lua_State *L, wgl_map *map, const wg_source *source,
                     const wg_grid_options *options) {
    wg_error error;
    wgl_try(L, wg_grid_create(source, options, &map->grid, &error), &error);
    map->search = wg_search_create(map->grid);
    map->route = wg_route_create(map->grid);
    if (!map->search || !map->route) wgl_fail_memory(L);
}

wgl_map *wgl_push_map(lua_State *L, int spec, uint32_t scopes, const char *const *own,
                      bool transient) {
    wgl_map *map = wgl_new(L, &wgl_map_class, 0);
    int index = lua_gettop(L);
    map->made_with = wgl_create_options(L, map->object.heap);
    map->options = wgl_create_options(L, map->object.heap);
    wgl_read_options(L, spec, map->made_with, scopes, own);
    wgl_reading reading = {.spec = spec, .options = map->made_with};
    wgl_read_source(L, &reading);
    wgl_create_grid(L, map, &reading.source, wg_options_grid(map->made_with));
    if (transient) reading.borrowed = false;
    keep_source(L, index, &reading);
    if (transient) return map;
    keep_spec(L, index, spec);
    wgl_report_growth(L, map->object.heap);
    return map;
}

int wgl_grid(lua_State *L) {
    wgl_push_map(L, wgl_push_spec(L, 1), WG_SCOPE_GRID | WG_SCOPE_VIEW, source_keys, false);
    return 1;
}

bool wgl_read_query_options(lua_State *L, wgl_map *map, int index, uint32_t scopes,
                            const char *const *own) {
    map->query_count++;
    wg_options_reset(map->options);
    *wg_options_view(map->options) = *wg_options_view(map->made_with);
    return wgl_read_options(L, index, map->options, scopes, own);
}

wg_view *wgl_open_view(lua_State *L, wgl_map *map, wg_view **view) {
    wg_view *opened = NULL;
    wg_error error;
    wgl_try(L, wg_view_open(map->grid, wg_options_view(map->options), &opened, &error), &error);
    wg_view_close(*view);
    return *view = opened;
}

static const wg_view *view_argument(lua_State *L, wgl_map *map, int index) {
    wgl_read_query_options(L, map, index, WG_SCOPE_VIEW, NULL);
    return wgl_open_view(L, map, &map->view);
}

// ---- Looking ----

static int map_size(lua_State *L) {
    const wg_grid *grid = self(L)->grid;
    return wgl_push_xy(L, (wg_point){wg_grid_width(grid), wg_grid_height(grid)});
}

static int map_revision(lua_State *L) {
    wgl_push_number(L, (double)wg_grid_revision(self(L)->grid));
    return 1;
}

static int map_warning(lua_State *L) {
    self(L);
    wgl_push_kept(L, 1, WGL_SPEC);
    if (wgl_get_field(L, -1, "warning") == LUA_TNIL) return 1;
    wg_error line = {0};
    strncat(line.message, lua_tostring(L, -1), sizeof line.message - 1);
    wg_message_respell(line.message);
    lua_pushstring(L, line.message);
    return 1;
}

static int map_locate(lua_State *L) {
    const wg_grid *grid = self(L)->grid;
    int next = 2;
    int32_t column = 0;
    int32_t row = 0;
    if (wg_grid_locate(grid, wgl_point_argument(L, &next, "the point"), &column, &row, NULL) >= 0)
        return wgl_push_xy(L, (wg_point){column + 1, row + 1});
    lua_pushnil(L);
    return 1;
}

static const wg_grid *cell_arguments(lua_State *L, int32_t *column, int32_t *row) {
    const wg_grid *grid = self(L)->grid;
    *column = (int32_t)wgl_whole(L, 2, "column", 1, wg_grid_width(grid)) - 1;
    *row = (int32_t)wgl_whole(L, 3, "row", 1, wg_grid_height(grid)) - 1;
    return grid;
}

static int map_point(lua_State *L) {
    int32_t column = 0;
    int32_t row = 0;
    const wg_grid *grid = cell_arguments(L, &column, &row);
    return wgl_push_xy(L, wg_grid_point(grid, column, row));
}

static int map_bounds(lua_State *L) {
    int32_t column = 0;
    int32_t row = 0;
    const wg_grid *grid = cell_arguments(L, &column, &row);
    wg_rect block = wg_grid_block(grid, column, row);
    wgl_push_xy(L, (wg_point){block.x1, block.y1});
    wgl_push_xy(L, (wg_point){block.x2, block.y2});
    return 4;
}

static int map_get(lua_State *L) {
    wgl_map *map = self(L);
    int next = 2;
    wg_point point = wgl_point_argument(L, &next, "the point");
    double weight = 1;
    wg_cell cell = wg_grid_get(map->grid, point, &weight);
    if (!lua_isnoneornil(L, next)) {
        uint8_t *cells = wgl_push_memory(L, (size_t)wg_grid_width(map->grid), 1);
        const wg_view *view = view_argument(L, map, next);
        int32_t column = 0;
        int32_t row = 0;
        if (wg_grid_locate(map->grid, point, &column, &row, NULL) >= 0) {
            wg_view_row(view, row, cells);
            cell = (wg_cell)cells[column];
        }
    }
    lua_pushstring(L, wg_cell_name(cell));
    if (cell != WG_CELL_OPEN) return 1;
    wgl_push_number(L, weight);
    return 2;
}

// The view is this call's own, because making tables can run finalizers that use the map.
static int map_rows(lua_State *L) {
    wgl_map *map = self(L);
    wgl_read_query_options(L, map, 2, WG_SCOPE_VIEW, NULL);
    wgl_scratch *scratch = wgl_new_scratch(L);
    const wg_view *view = wgl_open_view(L, map, &scratch->view);
    int32_t width = wg_grid_width(map->grid);
    int32_t height = wg_grid_height(map->grid);
    uint8_t *cells = wgl_push_memory(L, (size_t)width, 1);
    lua_createtable(L, height, 0);
    for (int32_t row = 0; row < height; row++) {
        lua_createtable(L, width, 0);
        wg_view_row(view, row, cells);
        for (int32_t column = 0; column < width; column++) {
            lua_pushinteger(L, cells[column] != WG_CELL_OPEN);
            lua_rawseti(L, -2, column + 1);
        }
        lua_rawseti(L, -2, row + 1);
    }
    wgl_release(scratch);
    return 1;
}

static int map_sees(lua_State *L) {
    wgl_map *map = self(L);
    int next = 2;
    wg_point from = wgl_point_argument(L, &next, "the start");
    wg_point to = wgl_point_argument(L, &next, "the goal");
    lua_pushboolean(L, wg_view_sees(view_argument(L, map, next), from, to));
    return 1;
}

static int map_save(lua_State *L) {
    wgl_map *map = self(L);
    const char *path = wgl_text(L, 2, "the path");
    wg_error error;
    wgl_try(L, wg_view_save(view_argument(L, map, 3), path, &error), &error);
    return 0;
}

// ---- Editing ----

// Reads "open", "wall" or "unknown", and a weight after it.
static wg_cell paint_arguments(lua_State *L, int index, double *weight) {
    *weight = lua_isnoneornil(L, index + 1) ? 1 : wgl_number(L, index + 1, "weight");
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    for (int cell = WG_CELL_OPEN; cell <= WG_CELL_UNKNOWN; cell++)
        if (strcmp(name, wg_cell_name((wg_cell)cell)) == 0) return (wg_cell)cell;
    wgl_fail_value(L, index, "the cell", "\"open\", \"wall\" or \"unknown\"");
}

static int finish_edit(lua_State *L, const wgl_map *map, wg_status status, wg_error *error) {
    wgl_try(L, status, error);
    wgl_report_growth(L, map->object.heap);
    return 0;
}

static int map_set(lua_State *L) {
    wgl_map *map = editable_self(L);
    int next = 2;
    wg_point point = wgl_point_argument(L, &next, "the point");
    double weight = 1;
    wg_cell cell = paint_arguments(L, next, &weight);
    wg_error error;
    return finish_edit(L, map, wg_grid_set(map->grid, point, cell, weight, &error), &error);
}

static int map_set_rect(lua_State *L) {
    wgl_map *map = editable_self(L);
    int next = 2;
    wg_point first = wgl_point_argument(L, &next, "the first corner");
    wg_point second = wgl_point_argument(L, &next, "the second corner");
    wg_rect rect = {first.x, first.y, second.x, second.y};
    double weight = 1;
    wg_cell cell = paint_arguments(L, next, &weight);
    wg_error error;
    return finish_edit(L, map, wg_grid_set_rect(map->grid, rect, cell, weight, &error), &error);
}

static int map_set_disc(lua_State *L) {
    wgl_map *map = editable_self(L);
    int next = 2;
    wg_point centre = wgl_point_argument(L, &next, "the centre");
    wg_disc disc = {centre.x, centre.y, wgl_number(L, next, "radius")};
    double weight = 1;
    wg_cell cell = paint_arguments(L, next + 1, &weight);
    wg_error error;
    return finish_edit(L, map, wg_grid_set_disc(map->grid, disc, cell, weight, &error), &error);
}

static int map_paste(lua_State *L) {
    wgl_map *map = editable_self(L);
    const wgl_map *frame = wgl_check(L, 2, &wgl_map_class, "the frame");
    int next = 3;
    wg_point offset =
        lua_isnoneornil(L, next) ? (wg_point){0, 0} : wgl_point_argument(L, &next, "the offset");
    wg_error error;
    return finish_edit(L, map, wg_grid_paste(map->grid, frame->grid, offset, &error), &error);
}

// What the new frame's description leaves out is as it was for the last one.
static void inherit_spec(lua_State *L, int spec) {
    for (lua_pushnil(L); lua_next(L, spec); lua_pop(L, 1)) {
        const char *key = wgl_text(L, -2, "an option's name");
        if (!wgl_is_listed(source_keys, key))
            wgl_fail(L, "load takes only a source, not %s: a map keeps the options that made it",
                     key);
    }
    wgl_push_kept(L, 1, WGL_SPEC);
    int old = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, old); lua_settop(L, old + 1)) {
        lua_pushvalue(L, old + 1);
        lua_rawget(L, spec);
        if (!lua_isnil(L, -1)) continue;
        lua_pushvalue(L, old + 1);
        lua_pushvalue(L, old + 2);
        lua_rawset(L, spec);
    }
    lua_pop(L, 1);
}

static int map_load(lua_State *L) {
    wgl_map *map = editable_self(L);
    wgl_reading reading = {
        .spec = wgl_push_spec(L, 2), .options = map->made_with, .reloading = true};
    inherit_spec(L, reading.spec);
    wgl_read_source(L, &reading);
    wg_error error;
    wgl_try(L, wg_grid_load(map->grid, &reading.source, &error), &error);
    keep_source(L, 1, &reading);
    keep_spec(L, 1, reading.spec);
    wgl_report_growth(L, map->object.heap);
    return 0;
}

static void release_map(void *object) {
    wgl_map *map = object;
    wg_route_destroy(map->route);
    wg_search_destroy(map->search);
    wg_view_close(map->view);
    wg_view_close(map->last_view);
    wg_grid_destroy(map->grid);
    wg_options_destroy(map->options);
    wg_options_destroy(map->made_with);
}

static const luaL_Reg map_methods[] = {
    {"path", wgl_map_path},
    {"route", wgl_map_route},
    {"batch", wgl_map_batch},
    {"search", wgl_map_search},
    {"explain", wgl_map_explain},
    {"visited", wgl_map_visited},
    {"field", wgl_map_field},
    {"prepare", wgl_map_prepare},
    {"load_index", wgl_map_load_index},
    {"draw", wgl_map_draw},
    {"size", map_size},
    {"revision", map_revision},
    {"warning", map_warning},
    {"locate", map_locate},
    {"point", map_point},
    {"bounds", map_bounds},
    {"get", map_get},
    {"rows", map_rows},
    {"sees", map_sees},
    {"save", map_save},
    {"set", map_set},
    {"set_rect", map_set_rect},
    {"set_disc", map_set_disc},
    {"paste", map_paste},
    {"load", map_load},
    {NULL, NULL},
};

const wgl_class wgl_map_class = {"waygrid.Map", sizeof(wgl_map), map_methods, release_map};

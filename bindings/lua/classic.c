// `require "waygrid.classic"`: the functions that existing game scripts call.
#include <math.h>
#include <string.h>

#include "map.h"
#include "module.h"
#include "settings.h"
#include "source.h"

enum { STRAIGHT_COST = 10, DIAGONAL_COST = 14 };

static wg_point whole_point(wg_point point) { return (wg_point){floor(point.x), floor(point.y)}; }

static void push_list(lua_State *L, const double *numbers, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        wgl_push_number(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

// ---- aStar ----

enum { GRID = 5 };

// Which cells are open, with a border of walls in which a start just outside the grid can stand.
typedef struct open_cells {
    uint8_t *cells;
    double width, height; // without the border
    double right, bottom; // how far the open cells were found to reach
} open_cells;

static uint8_t *cell_at(const open_cells *open, double x, double y) {
    return &open->cells[(size_t)y * ((size_t)open->width + 2) + (size_t)x];
}

// The key below the top of the stack if it is a position from 1, else 0.
static double key_position(lua_State *L) {
    double key = lua_type(L, -2) == LUA_TNUMBER ? lua_tonumber(L, -2) : 0;
    return key >= 1 && key <= WGL_MAX_COORDINATE && key == (int32_t)key ? key : 0;
}

static bool is_zero(lua_State *L) {
    return lua_type(L, -1) == LUA_TNUMBER && lua_tonumber(L, -1) == 0;
}

static void mark_open(open_cells *open, double x, double y) {
    if (x == 0) return;
    if (x > open->right) open->right = x;
    if (y > open->bottom) open->bottom = y;
    if (x <= open->width && y <= open->height) *cell_at(open, x, y) = 1;
}

// Pops a row. Its keys find the cells beyond a hole, and its length those behind a metatable.
static void read_row(lua_State *L, open_cells *open, double y) {
    int row = lua_gettop(L);
    if (y > 0 && lua_istable(L, row)) {
        for (lua_pushnil(L); lua_next(L, row); lua_pop(L, 1))
            if (is_zero(L)) mark_open(open, key_position(L), y);
        int length = lua_getmetatable(L, row) ? (int)fmax(wgl_length(L, row), open->width) : 0;
        for (int x = 1; x <= length; x++) {
            wgl_get_item(L, row, x);
            if (is_zero(L)) mark_open(open, x, y);
            lua_pop(L, 1);
        }
    }
    lua_settop(L, row - 1);
}

static void push_open_cells(lua_State *L, open_cells *open, wg_source *source) {
    open->cells =
        wgl_push_source_memory(L, source, WG_FORMAT_UINT8, 1, open->width + 2, open->height + 2);
    source->meaning = WG_MEANING_WALKABLE;
    for (lua_pushnil(L); lua_next(L, GRID);) read_row(L, open, key_position(L));
    if (!lua_getmetatable(L, GRID)) return;
    for (int y = 1; y <= open->height; y++) {
        wgl_get_item(L, GRID, y);
        read_row(L, open, y);
    }
    lua_pop(L, 1);
}

// The first row's length is the usual width; ragged rows that reach farther take a second pass.
static open_cells read_grid(lua_State *L, wg_source *source) {
    open_cells open = {.height = wgl_length(L, GRID)};
    if (wgl_get_item(L, GRID, 1) == LUA_TTABLE) open.width = wgl_length(L, lua_gettop(L));
    push_open_cells(L, &open, source);
    if (open.right > open.width || open.bottom > open.height) {
        open.width = fmax(open.width, open.right);
        open.height = fmax(open.height, open.bottom);
        push_open_cells(L, &open, source);
    }
    return open;
}

static bool is_within(const open_cells *open, wg_point point, double border) {
    return point.x >= 1 - border && point.x <= open->width + border && point.y >= 1 - border &&
           point.y <= open->height + border;
}

static void push_route_or_nil(lua_State *L, const wg_source *source, wg_point start,
                              wg_point goal) {
    wgl_map *map = wgl_new(L, &wgl_map_class, 0);
    map->options = wgl_create_options(L, map->object.heap);
    wg_options_view(map->options)->diagonal = WG_DIAGONAL_NEVER;
    wgl_create_grid(L, map, source, wg_options_grid(map->options));
    const wg_route *route = wgl_find(L, map, start, &goal, 1, NULL);
    if (route->status == WG_FOUND)
        wgl_push_points(L, route->points, route->point_count);
    else
        lua_pushnil(L);
    wgl_release(map);
}

static int a_star(lua_State *L) {
    wg_point start = {floor(wgl_finite(L, 1, "sx")), 0};
    start.y = floor(wgl_finite(L, 2, "sy"));
    wg_point goal = {floor(wgl_finite(L, 3, "gx")), 0};
    goal.y = floor(wgl_finite(L, 4, "gy"));
    wgl_expect_table(L, GRID, "grid");
    if (start.x == goal.x && start.y == goal.y) {
        wgl_push_points(L, &start, 1);
        return 1;
    }
    wg_source source;
    open_cells open = read_grid(L, &source);
    if (is_within(&open, start, 1) && is_within(&open, goal, 0)) {
        *cell_at(&open, start.x, start.y) = 1;
        push_route_or_nil(L, &source, start, goal);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

// ---- A_rect and A_cost ----

static wg_rect rect_between(wg_point a, wg_point b) {
    return (wg_rect){fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
}

static double cost_between(wg_point a, wg_point b) {
    double across = fabs(a.x - b.x);
    double down = fabs(a.y - b.y);
    return DIAGONAL_COST * fmin(across, down) + STRAIGHT_COST * fabs(across - down);
}

static int a_rect(lua_State *L) {
    wg_point a = whole_point(wgl_point(L, 1, "a"));
    wg_rect rect = rect_between(a, whole_point(wgl_point(L, 2, "b")));
    push_list(L, (double[]){rect.x1, rect.y1, rect.x2, rect.y2}, 4);
    return 1;
}

static int a_cost(lua_State *L) {
    wg_point a = whole_point(wgl_point(L, 1, "a"));
    wgl_push_number(L, cost_between(a, whole_point(wgl_point(L, 2, "b"))));
    return 1;
}

// ---- A_binarizeImage ----

static wg_rect read_rect(lua_State *L) {
    if (wgl_get_field(L, 1, "rect") != LUA_TTABLE)
        wgl_fail_value(L, -1, "rect", "{left, top, right, bottom}");
    int rect = lua_gettop(L);
    double sides[4];
    for (int i = 0; i < 4; i++) {
        wgl_get_item(L, rect, i + 1);
        sides[i] = floor(wgl_finite(L, -1, "each side of rect"));
        if (fabs(sides[i]) > WGL_MAX_COORDINATE)
            wgl_fail_value(L, -1, "each side of rect", "a pixel");
    }
    lua_settop(L, rect - 1);
    return rect_between((wg_point){sides[0], sides[1]}, (wg_point){sides[2], sides[3]});
}

static int set_diff(lua_State *L) {
    wg_options *options = ((wgl_scratch *)lua_touserdata(L, 1))->options;
    wgl_set_rule(L, 2, options, "wall", true);
    wgl_check_colour_rules(L, wg_options_grid(options));
    return 0;
}

// The library calls the rule `wall`, so its messages are given the name that the script used.
static void read_diff(lua_State *L, int scratch) {
    lua_pushcfunction(L, set_diff);
    lua_pushvalue(L, scratch);
    int type = wgl_get_field(L, 1, "diff");
    if (type == LUA_TNIL || (type == LUA_TTABLE && wgl_length(L, lua_gettop(L)) == 0)) {
        lua_pop(L, 1);
        // No pixel of a screen is transparent, so that rule matches nothing.
        lua_pushstring(L, type == LUA_TNIL ? "0x000000-0x000000" : "transparent");
    }
    if (lua_pcall(L, 2, 0, 0) == 0) return;
    const char *message = lua_tostring(L, -1);
    const char *name = message ? strstr(message, "waygrid: wall") : NULL;
    if (name) wgl_fail(L, "diff%s", name + strlen("waygrid: wall"));
    lua_error(L);
}

// Pushes the rows, Qt and Zt.
static int push_binarized(lua_State *L, const wg_grid *grid, wg_point from) {
    double farthest[3] = {0, 0, 0};
    int32_t width = wg_grid_width(grid);
    int32_t height = wg_grid_height(grid);
    lua_createtable(L, height, 0);
    for (int32_t y = 1; y <= height; y++) {
        lua_createtable(L, width, 0);
        for (int32_t x = 1; x <= width; x++) {
            bool open = wg_grid_get(grid, (wg_point){x - 1, y - 1}, NULL) == WG_CELL_OPEN;
            lua_pushinteger(L, !open);
            lua_rawseti(L, -2, x);
            double cost = open ? cost_between(from, (wg_point){x, y}) : 0;
            if (cost > farthest[2]) memcpy(farthest, (double[]){x, y, cost}, sizeof farthest);
        }
        lua_rawseti(L, -2, y);
    }
    push_list(L, (double[]){from.x, from.y, 0}, 3);
    push_list(L, farthest, 3);
    return 3;
}

static int a_binarize_image(lua_State *L) {
    lua_settop(L, 3);
    wgl_expect_table(L, 1, "t");
    wg_rect rect = read_rect(L);
    wg_point start = wgl_point(L, 2, "start");
    double step = lua_isnil(L, 3) ? 1 : wgl_whole(L, 3, "step", 1, WGL_MAX_COORDINATE);
    wgl_scratch *scratch = wgl_new_scratch(L);
    scratch->options = wgl_create_options(L, scratch->object.heap);
    read_diff(L, lua_gettop(L));

    lua_getglobal(L, "getColorRGB");
    int get_color = lua_gettop(L);
    if (lua_isnil(L, get_color)) wgl_fail(L, "the host has no global function getColorRGB");
    lua_getglobal(L, "keepScreen");
    wgl_capture capture = {.left = (int32_t)rect.x1,
                           .top = (int32_t)rect.y1,
                           .spacing = (int32_t)step,
                           .round_down = true};
    wgl_push_source_memory(L, &capture.source, WG_FORMAT_RGB, 3,
                           floor((rect.x2 - rect.x1) / step) + 1,
                           floor((rect.y2 - rect.y1) / step) + 1);
    wgl_capture_screen(L, get_color, get_color + 1, &capture);

    wg_error error;
    wgl_try(
        L,
        wg_grid_create(&capture.source, wg_options_grid(scratch->options), &scratch->grid, &error),
        &error);
    wg_point from = {floor((start.x - rect.x1) / step) + 1, floor((start.y - rect.y1) / step) + 1};
    int results = push_binarized(L, scratch->grid, from);
    wgl_release(scratch);
    return results;
}

// ---- The module ----

static const luaL_Reg classic_functions[] = {
    {"aStar", a_star},      {"A_rect", a_rect},
    {"A_cost", a_cost},     {"A_binarizeImage", a_binarize_image},
    {"ptable", wgl_ptable}, {NULL, NULL},
};

static int install(lua_State *L) {
    for (const luaL_Reg *function = classic_functions; function->name; function++) {
        lua_getfield(L, lua_upvalueindex(1), function->name);
        lua_setglobal(L, function->name);
    }
    lua_pushvalue(L, lua_upvalueindex(1));
    return 1;
}

int luaopen_waygrid_classic(lua_State *L) {
    lua_newtable(L);
    wgl_set_functions(L, classic_functions);
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, install, 1);
    lua_setfield(L, -2, "install");
    return 1;
}

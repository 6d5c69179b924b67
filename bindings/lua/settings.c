#include "settings.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NUMBERS = 8, LONGEST_NAME = 64 };

bool wgl_is_listed(const char *const *names, const char *name) {
    for (; names && *names; names++)
        if (strcmp(*names, name) == 0) return true;
    return false;
}

static const wg_option *find_option(lua_State *L, const char *name, uint32_t scopes) {
    wg_error error;
    const wg_option *option = wg_option_find(name, scopes, &error);
    if (!option) wgl_fail_with(L, &error);
    return option;
}

static void set_text(lua_State *L, wg_options *options, const wg_option *option, const char *text) {
    wg_error error;
    wgl_try(L, wg_options_set_text(options, option, text, &error), &error);
}

static void set_numbers(lua_State *L, wg_options *options, const wg_option *option,
                        const double *numbers, size_t count) {
    wg_error error;
    wgl_try(L, wg_options_set_numbers(options, option, numbers, count, &error), &error);
}

void wgl_set_numbers(lua_State *L, wg_options *options, const char *name, const double *numbers,
                     size_t count) {
    set_numbers(L, options, find_option(L, name, WG_SCOPE_GRID), numbers, count);
}

// `{x =, y =, radius =, weight =}`, as far as the option takes them. The radius defaults to 0.
static size_t read_named_numbers(lua_State *L, int table, const wg_option *option, const char *name,
                                 double *numbers) {
    wg_point point = wgl_point(L, table, name);
    size_t count = 0;
    numbers[count++] = point.x;
    numbers[count++] = point.y;
    if (strstr(option->value, ",R")) {
        bool given = wgl_get_field(L, table, "radius") != LUA_TNIL;
        numbers[count++] = given ? wgl_number(L, -1, "radius") : 0;
        lua_pop(L, 1);
    }
    if (strstr(option->value, "WEIGHT")) {
        if (wgl_get_field(L, table, "weight") != LUA_TNIL)
            numbers[count++] = wgl_number(L, -1, "weight");
        lua_pop(L, 1);
    }
    return count;
}

static void set_tuple(lua_State *L, int index, wg_options *options, const wg_option *option,
                      const char *name) {
    if (lua_type(L, index) == LUA_TSTRING) {
        set_text(L, options, option, wgl_text(L, index, name));
        return;
    }
    if (!lua_istable(L, index))
        wgl_fail(L, "%s must be a table of %s, not %s", name, option->value,
                 wgl_describe(L, index));
    double numbers[MOST_NUMBERS];
    size_t count = (size_t)wgl_length(L, index);
    if (count > MOST_NUMBERS) wgl_fail(L, "%s must be a table of %s", name, option->value);
    for (size_t i = 0; i < count; i++) {
        if (wgl_get_item(L, index, (int)i + 1) != LUA_TNUMBER)
            wgl_fail(L, "%s must be a table of %s, but holds %s", name, option->value,
                     wgl_describe(L, -1));
        numbers[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    if (count == 0 && wgl_has_field(L, index, "x"))
        count = read_named_numbers(L, index, option, name, numbers);
    set_numbers(L, options, option, numbers, count);
}

static bool is_tuple_list(lua_State *L, int index) {
    if (!lua_istable(L, index)) return false;
    int first = wgl_get_item(L, index, 1);
    lua_pop(L, 1);
    if (first != LUA_TNIL) return first != LUA_TNUMBER;
    if (wgl_has_field(L, index, "x")) return false;
    lua_pushnil(L);
    if (!lua_next(L, index)) return true;
    lua_pop(L, 2);
    return false;
}

static void set_tuples(lua_State *L, int index, wg_options *options, const wg_option *option,
                       const char *name) {
    if (!option->repeats || !is_tuple_list(L, index)) {
        set_tuple(L, index, options, option, name);
        return;
    }
    for (int i = 1, count = wgl_length(L, index); i <= count; i++) {
        wgl_get_item(L, index, i);
        set_tuple(L, lua_gettop(L), options, option, name);
        lua_pop(L, 1);
    }
}

static void set_option(lua_State *L, int index, wg_options *options, const wg_option *option,
                       const char *name) {
    double number = 0;
    switch (option->kind) {
    case WG_OPTION_FLAG:
        if (!lua_isboolean(L, index)) wgl_fail_value(L, index, name, "true or false");
        number = lua_toboolean(L, index);
        set_numbers(L, options, option, &number, 1);
        break;
    case WG_OPTION_NUMBER:
        number = wgl_number(L, index, name);
        set_numbers(L, options, option, &number, 1);
        break;
    case WG_OPTION_WORD:
        if (lua_type(L, index) != LUA_TSTRING) wgl_fail_value(L, index, name, option->value);
        set_text(L, options, option, wgl_text(L, index, name));
        break;
    case WG_OPTION_NUMBERS: set_tuples(L, index, options, option, name); break;
    case WG_OPTION_RULE:
    case WG_OPTION_TERRAIN: break;
    }
}

bool wgl_read_options(lua_State *L, int index, wg_options *options, uint32_t scopes,
                      const char *const *own) {
    if (lua_isnoneornil(L, index)) return false;
    wgl_expect_table(L, index, "options");
    bool has_own = false;
    int value = lua_gettop(L) + 2;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *name = wgl_text(L, value - 1, "an option's name");
        if (wgl_is_listed(own, name))
            has_own = true;
        else
            set_option(L, value, options, find_option(L, name, scopes), name);
    }
    return has_own;
}

// Pushes and returns one item of a rule as text.
static const char *push_rule_text(lua_State *L, int index, const char *name, bool colours) {
    if (lua_type(L, index) == LUA_TSTRING)
        return lua_pushfstring(L, "%s", wgl_text(L, index, name));
    if (!colours || lua_type(L, index) != LUA_TNUMBER)
        wgl_fail_value(L, index, name,
                       colours ? "a colour rule such as \"RRGGBB-rrggbb\", or a list of them"
                               : "a number, a string or a list of them");
    char text[LONGEST_NAME];
    (void)snprintf(text, sizeof text, "%06lX",
                   (unsigned long)wgl_whole(L, index, name, 0, 0xFFFFFF));
    return lua_pushfstring(L, "%s", text);
}

static void set_rule_item(lua_State *L, int index, wg_options *options, const char *name,
                          bool colours) {
    if (!colours && lua_type(L, index) == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        wgl_set_numbers(L, options, name, &number, 1);
        return;
    }
    const char *text = push_rule_text(L, index, name, colours);
    set_text(L, options, find_option(L, name, WG_SCOPE_GRID), text);
    lua_pop(L, 1);
}

void wgl_set_rule(lua_State *L, int index, wg_options *options, const char *name, bool colours) {
    if (!lua_istable(L, index)) {
        set_rule_item(L, index, options, name, colours);
        return;
    }
    int count = wgl_length(L, index);
    if (count == 0) wgl_fail(L, "%s must list at least one %s", name, colours ? "rule" : "value");
    for (int i = 1; i <= count; i++) {
        wgl_get_item(L, index, i);
        set_rule_item(L, lua_gettop(L), options, name, colours);
        lua_pop(L, 1);
    }
}

// Pops a `{rule, weight}` into the list. Entries with text rules are kept in the order of their
// text, since the first match wins and the order of `pairs` changes from run to run.
static void insert_terrain_entry(lua_State *L, int list, const char *text) {
    int position = (int)lua_rawlen(L, list);
    for (; position > 0; position--) {
        lua_rawgeti(L, list, position);
        lua_rawgeti(L, -1, 1);
        bool later =
            lua_type(L, -1) == LUA_TSTRING && (!text || strcmp(lua_tostring(L, -1), text) > 0);
        lua_pop(L, later ? 1 : 2);
        if (!later) break;
        lua_rawseti(L, list, position + 1);
    }
    lua_rawseti(L, list, position + 1);
}

void wgl_push_terrain(lua_State *L, int spec) {
    int type = wgl_get_field(L, spec, "terrain");
    int given = lua_gettop(L);
    int list = given + 1;
    lua_newtable(L);
    if (type == LUA_TSTRING) {
        lua_pushvalue(L, given);
        lua_rawseti(L, list, 1);
    } else if (type != LUA_TNIL) {
        if (type != LUA_TTABLE)
            wgl_fail_value(L, given, "terrain", "a table such as {[rule] = weight}");
        int first = wgl_get_item(L, given, 1);
        lua_pop(L, 1);
        if (first == LUA_TTABLE || first == LUA_TSTRING) {
            lua_pop(L, 1);
            return;
        }
        for (lua_pushnil(L); lua_next(L, given); lua_pop(L, 1)) {
            int key = lua_gettop(L) - 1;
            lua_createtable(L, 2, 0);
            for (int i = 0; i < 2; i++) {
                lua_pushvalue(L, key + i);
                lua_rawseti(L, -2, i + 1);
            }
            insert_terrain_entry(L, list,
                                 lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : NULL);
        }
    }
    lua_replace(L, given);
}

// The weight is set as a number afterwards: as text it would follow the host's locale.
static void set_terrain_item(lua_State *L, int rule, double weight, wg_options *options,
                             bool colours) {
    if (!colours && lua_type(L, rule) == LUA_TNUMBER) {
        wgl_set_numbers(L, options, "terrain", (double[]){lua_tonumber(L, rule), weight}, 2);
        return;
    }
    const char *text = lua_pushfstring(L, "%s=1", push_rule_text(L, rule, "terrain", colours));
    set_text(L, options, find_option(L, "terrain", WG_SCOPE_GRID), text);
    lua_pop(L, 2);
    wg_grid_options *grid = wg_options_grid(options);
    ((wg_terrain_rule *)grid->terrain)[grid->terrain_count - 1].weight = weight;
}

static void set_terrain_entry(lua_State *L, int entry, wg_options *options, bool colours) {
    if (!lua_istable(L, entry)) {
        set_text(L, options, find_option(L, "terrain", WG_SCOPE_GRID),
                 wgl_text(L, entry, "an entry of terrain"));
        return;
    }
    wgl_get_item(L, entry, 2);
    double weight = wgl_number(L, -1, "a weight of terrain");
    bool is_list = wgl_get_item(L, entry, 1) == LUA_TTABLE;
    int rule = lua_gettop(L);
    if (!is_list) set_terrain_item(L, rule, weight, options, colours);
    for (int i = 1, count = is_list ? wgl_length(L, rule) : 0; i <= count; i++) {
        wgl_get_item(L, rule, i);
        set_terrain_item(L, rule + 1, weight, options, colours);
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
}

void wgl_set_rules(lua_State *L, int spec, wg_options *options, bool colours) {
    int top = lua_gettop(L);
    const wg_option *option = NULL;
    for (size_t i = 0; (option = wg_option_at(i)) != NULL; i++) {
        if (option->kind == WG_OPTION_RULE && wgl_get_field(L, spec, option->name) != LUA_TNIL)
            wgl_set_rule(L, top + 1, options, option->name, colours);
        lua_settop(L, top);
    }
    wgl_push_terrain(L, spec);
    for (int i = 1, count = wgl_length(L, top + 1); i <= count; i++) {
        wgl_get_item(L, top + 1, i);
        set_terrain_entry(L, top + 2, options, colours);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

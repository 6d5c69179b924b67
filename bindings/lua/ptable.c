// ptable: a table of plain values goes on one line, so a grid is one row a line. Each line is one
// call of the global `print`, because hosts send that to their logs.
#include <stdlib.h>
#include <string.h>

#include "module.h"

enum { DEEPEST = 32 };

typedef struct printer {
    lua_State *L;
    int enclosing; // the set of the tables being printed
} printer;

typedef struct table_key {
    int rank; // items of the list part, other numbers, strings, the rest
    double number;
    const char *text;
    int slot; // in the table of keys
} table_key;

enum { LIST_ITEM, NUMBER_KEY, STRING_KEY, OTHER_KEY };

static int compare_keys(const void *first, const void *second) {
    const table_key *a = first;
    const table_key *b = second;
    if (a->rank != b->rank) return a->rank - b->rank;
    if (a->rank == STRING_KEY) return strcmp(a->text, b->text);
    return (a->number > b->number) - (a->number < b->number);
}

// Pushes a list of the table's keys, and the memory of their order.
static const table_key *push_sorted_keys(lua_State *L, int table, int *count) {
    lua_newtable(L);
    int list = lua_gettop(L);
    *count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_rawseti(L, list, ++*count);
    }
    int items = 0;
    for (bool more = true; more; items += more) {
        lua_rawgeti(L, table, items + 1);
        more = !lua_isnil(L, -1);
        lua_pop(L, 1);
    }
    table_key *keys = wgl_push_memory(L, (size_t)*count, sizeof *keys);
    for (int i = 0; i < *count; i++) {
        table_key key = {.rank = OTHER_KEY, .number = i, .slot = i + 1};
        lua_rawgeti(L, list, key.slot);
        if (lua_type(L, -1) == LUA_TNUMBER) {
            key.number = lua_tonumber(L, -1);
            bool listed = key.number >= 1 && key.number <= items && key.number == (int)key.number;
            key.rank = listed ? LIST_ITEM : NUMBER_KEY;
        } else if (lua_type(L, -1) == LUA_TSTRING) {
            key.rank = STRING_KEY;
            key.text = lua_tostring(L, -1);
        }
        keys[i] = key;
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)*count, sizeof *keys, compare_keys);
    return keys;
}

static void push_text(lua_State *L, int value, bool quoted) {
    if (quoted && lua_type(L, value) == LUA_TSTRING) {
        lua_pushfstring(L, "\"%s\"", luaL_gsub(L, lua_tostring(L, value), "\n", "\\n"));
        lua_remove(L, -2);
        return;
    }
    lua_getglobal(L, "tostring");
    lua_pushvalue(L, value);
    lua_call(L, 1, 1);
}

static bool is_name(const char *text) {
    static const char letters[] = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    return *text && (*text < '0' || *text > '9') && text[strspn(text, letters)] == '\0';
}

// Pushes an entry's value, and then what stands before it, such as `x = `.
static void push_entry(lua_State *L, int table, const table_key *key) {
    int value = lua_gettop(L) + 1;
    lua_rawgeti(L, table + 1, key->slot);
    if (key->rank == LIST_ITEM) {
        lua_pushliteral(L, "");
    } else if (key->rank == STRING_KEY && is_name(key->text)) {
        lua_pushfstring(L, "%s = ", key->text);
    } else {
        lua_pushliteral(L, "[");
        push_text(L, value, true);
        lua_pushliteral(L, "] = ");
        lua_concat(L, 3);
    }
    lua_pushvalue(L, value);
    lua_rawget(L, table);
    lua_replace(L, value);
}

// Pops a line's text and prints it.
static void print_line(lua_State *L, int depth, const char *label, const char *ending) {
    int text = lua_gettop(L);
    lua_getglobal(L, "print");
    lua_pushliteral(L, "");
    for (int i = 0; i < depth; i++) {
        lua_pushliteral(L, "  ");
        lua_concat(L, 2);
    }
    lua_pushstring(L, label);
    lua_pushvalue(L, text);
    lua_pushstring(L, ending);
    lua_concat(L, 4);
    lua_call(L, 1, 0);
    lua_pop(L, 1);
}

static bool is_opened(lua_State *L, int value) {
    if (!lua_istable(L, value)) return false;
    if (!luaL_getmetafield(L, value, "__tostring")) return true;
    lua_pop(L, 1);
    return false;
}

static bool holds_tables(lua_State *L, int table) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (!is_opened(L, lua_gettop(L))) continue;
        lua_pop(L, 2);
        return true;
    }
    return false;
}

static void push_flat_table(lua_State *L, int table, const table_key *keys, int count) {
    lua_pushnil(L);
    int entry = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    luaL_addchar(&line, '{');
    for (int i = 0; i < count; i++) {
        if (i) luaL_addstring(&line, ", ");
        push_entry(L, table, &keys[i]);
        push_text(L, lua_gettop(L) - 1, true);
        lua_concat(L, 2);
        lua_replace(L, entry);
        lua_pop(L, 1);
        lua_pushvalue(L, entry);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '}');
    luaL_pushresult(&line);
}

static bool mark_enclosing(const printer *out, int table, bool enclosing) {
    lua_State *L = out->L;
    lua_pushvalue(L, table);
    lua_rawget(L, out->enclosing);
    bool was = lua_toboolean(L, -1);
    lua_pushvalue(L, table);
    lua_pushboolean(L, enclosing);
    lua_rawset(L, out->enclosing);
    lua_pop(L, 1);
    return was;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static void print_value(const printer *out, int value, int depth, const char *label) {
    lua_State *L = out->L;
    const char *ending = depth ? "," : "";
    luaL_checkstack(L, 2 * LUA_MINSTACK, "ptable");
    int top = lua_gettop(L);
    if (!is_opened(L, value)) {
        push_text(L, value, depth > 0);
    } else if (depth == DEEPEST || mark_enclosing(out, value, true)) {
        lua_pushstring(L, depth == DEEPEST ? "{...}" : "<cycle>");
    } else {
        lua_pushvalue(L, value); // push_entry finds the keys just above their table
        int count = 0;
        const table_key *keys = push_sorted_keys(L, top + 1, &count);
        if (holds_tables(L, value)) {
            lua_pushliteral(L, "{");
            print_line(L, depth, label, "");
            for (int i = 0; i < count; i++) {
                push_entry(L, top + 1, &keys[i]);
                print_value(out, lua_gettop(L) - 1, depth + 1, lua_tostring(L, -1));
                lua_pop(L, 2);
            }
            lua_pushliteral(L, "}");
            label = "";
        } else {
            push_flat_table(L, top + 1, keys, count);
        }
        mark_enclosing(out, value, false);
    }
    print_line(L, depth, label, ending);
    lua_settop(L, top);
}

int wgl_ptable(lua_State *L) {
    int count = lua_gettop(L);
    lua_newtable(L);
    printer out = {L, count + 1};
    for (int i = 1; i <= count; i++) print_value(&out, i, 0, "");
    return 0;
}

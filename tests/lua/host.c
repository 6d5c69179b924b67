// A host that links the module, as docs/lua.md describes. It runs the script that it is given, with
// the arguments that follow.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_waygrid(lua_State *L);
int luaopen_waygrid_classic(lua_State *L);

static void add_waygrid(lua_State *L) {
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "preload");
    lua_pushcfunction(L, luaopen_waygrid);
    lua_setfield(L, -2, "waygrid");
    lua_pushcfunction(L, luaopen_waygrid_classic);
    lua_setfield(L, -2, "waygrid.classic");
    lua_pop(L, 2);
}

// For the tests: how many more times Lua's memory may grow, or negative for no limit.
static lua_Integer allowance = -1;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    if (!block || new_size > old_size) {
        if (allowance == 0) return NULL;
        if (allowance > 0) allowance--;
    }
    return realloc(block, new_size);
}

// call_with_allowance(n, f) returns whether f succeeded.
static int call_with_allowance(lua_State *L) {
    lua_gc(L, LUA_GCSTOP, 0); // Lua skips a finalizer that it has no memory to call
    allowance = luaL_checkinteger(L, 1);
    int status = lua_pcall(L, 0, 0, 0);
    allowance = -1;
    lua_gc(L, LUA_GCRESTART, 0);
    lua_pushboolean(L, status == 0);
    return 1;
}

int main(int count, char **arguments) {
    lua_State *L = count > 1 ? lua_newstate(resize, NULL) : NULL;
    if (!L) return 2;
    luaL_openlibs(L);
    add_waygrid(L);
    lua_register(L, "call_with_allowance", call_with_allowance);
    lua_newtable(L);
    for (int i = 1; i < count; i++) {
        lua_pushstring(L, arguments[i]);
        lua_rawseti(L, -2, i - 1);
    }
    lua_setglobal(L, "arg");
    int failed = luaL_dofile(L, arguments[1]);
    if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return failed;
}

// A host that links the module, as docs/lua.md describes. It runs the script that it is given, with
// the arguments that follow.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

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

int main(int count, char **arguments) {
    lua_State *L = count > 1 ? luaL_newstate() : NULL;
    if (!L) return 2;
    luaL_openlibs(L);
    add_waygrid(L);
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

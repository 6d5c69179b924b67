// Userdata that own the library's memory. An object is made empty and filled afterwards, so an
// error at any moment leaves whatever it holds to the collector.
#ifndef WGL_OBJECT_H
#define WGL_OBJECT_H

#include "values.h"

// The library's memory in one Lua state.
typedef struct wgl_heap {
    wg_allocator allocator;
    ptrdiff_t unreported; // bytes of growth that the collector has not been told of
    ptrdiff_t live;       // bytes in use
    ptrdiff_t settled;    // the least that has been since the last full collection
} wgl_heap;

typedef struct wgl_object wgl_object;

typedef struct wgl_class {
    const char *name;
    size_t size;
    const luaL_Reg *methods; // those that begin with "__" go into the metatable
    void (*release)(void *object);
} wgl_class;

// The first member of every object.
struct wgl_object {
    const wgl_class *type; // NULL once released
    wgl_heap *heap;
    const wgl_object *owner; // the map that this was made from, or NULL
};

// What an object keeps alive.
typedef enum wgl_slot { WGL_OWNER = 1, WGL_SPEC, WGL_SOURCE, WGL_ROUTE, WGL_INDEX } wgl_slot;

wgl_heap *wgl_heap_of(lua_State *L);

// Makes the collector work as if Lua had allocated what the library has. It may run finalizers.
void wgl_report_growth(lua_State *L, wgl_heap *heap);

// Pushes a zeroed object. `owner` is the stack index of its map, or 0.
void *wgl_new(lua_State *L, const wgl_class *type, int owner);

// The object at `index`, or an error that begins with `name`.
void *wgl_check(lua_State *L, int index, const wgl_class *type, const char *name);

// The first argument of a method.
void *wgl_self(lua_State *L, const wgl_class *type);

// Frees an object's memory ahead of the collector.
void wgl_release(void *object);

// Pops a value into a slot of the object at `index`, or pushes it from there.
void wgl_keep(lua_State *L, int index, wgl_slot slot);
void wgl_push_kept(lua_State *L, int index, wgl_slot slot);

void wgl_set_functions(lua_State *L, const luaL_Reg *functions);

// An object for what one call needs for a while.
typedef struct wgl_scratch {
    wgl_object object;
    wg_options *options;
    wg_grid *grid;
    wg_view *view;
    wg_file *file;
    wg_queries *queries;
} wgl_scratch;

wgl_scratch *wgl_new_scratch(lua_State *L);

// Options whose memory the heap counts.
wg_options *wgl_create_options(lua_State *L, wgl_heap *heap);

#endif

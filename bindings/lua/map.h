// The map, and the objects that are made from it.
#ifndef WGL_MAP_H
#define WGL_MAP_H

#include "object.h"

typedef struct wgl_map {
    wgl_object object;
    wg_grid *grid;
    wg_options *made_with; // its view options are the defaults of every query
    wg_source picture;     // what the map was last read from; no data unless that is ours to keep
    int readers;           // calls that are running a host's function while they read the grid

    // Used again by each query.
    unsigned query_count;
    wg_options *options;
    wg_view *view;
    wg_search *search;
    wg_route *route;

    // The last query, for `explain` and `visited`.
    wg_view *last_view;
    const wg_route *last_route;
} wgl_map;

typedef struct wgl_route {
    wgl_object object;
    wg_route *route;
    wg_view *view;
} wgl_route;

typedef struct wgl_field {
    wgl_object object;
    wg_field *field;
} wgl_field;

typedef struct wgl_index {
    wgl_object object;
    wg_index *index;
} wgl_index;

extern const wgl_class wgl_map_class, wgl_route_class, wgl_field_class, wgl_index_class;

// Gives an empty map its grid, and what its queries need.
void wgl_create_grid(lua_State *L, wgl_map *map, const wg_source *source,
                     const wg_grid_options *options);

// Pushes a map from a spec whose other keys are options of `scopes` or among `own`. A map that
// is `transient` ends with the call, so it may go on using the host's pixels.
wgl_map *wgl_push_map(lua_State *L, int spec, uint32_t scopes, const char *const *own,
                      bool transient);

// Reads a query's options at `index` into map->options, over the map's defaults. Returns whether
// any of `own` is there.
bool wgl_read_query_options(lua_State *L, wgl_map *map, int index, uint32_t scopes,
                            const char *const *own);

// Replaces *view with the view that map->options describe.
wg_view *wgl_open_view(lua_State *L, wgl_map *map, wg_view **view);

// The map's picture, or NULL.
static inline const wg_source *wgl_picture_of(const wgl_map *map) {
    return map->picture.data ? &map->picture : NULL;
}

// Finds a route into map->route, which becomes the map's last query.
const wg_route *wgl_find(lua_State *L, wgl_map *map, wg_point start, const wg_point *goals,
                         size_t goal_count, const wg_route_options *options);

// Pushes `path, info` or `nil, reason`, and returns 2.
int wgl_push_result(lua_State *L, const wg_route *route);
void wgl_push_explanation(lua_State *L, const wgl_map *map, const wg_route *route,
                          const wg_view *view);

// Pushes a drawing, which also shows what `query` avoids.
wg_picture *wgl_push_picture(lua_State *L, const wg_view *view, const wg_route_options *query,
                             wg_draw_options *options);

// Methods of the map.
int wgl_map_path(lua_State *L);
int wgl_map_route(lua_State *L);
int wgl_map_batch(lua_State *L);
int wgl_map_search(lua_State *L);
int wgl_map_explain(lua_State *L);
int wgl_map_visited(lua_State *L);
int wgl_map_field(lua_State *L);
int wgl_map_prepare(lua_State *L);
int wgl_map_load_index(lua_State *L);
int wgl_map_draw(lua_State *L);

#endif

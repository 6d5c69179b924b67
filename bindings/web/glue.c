// What module/*.js calls in the WebAssembly build. It keeps the layout of structs on this side, so
// that only numbers and the addresses of arrays and text cross over.
//
// An instance has one thread, so one set of options, one error and one answer serve every call.
// A call fails with a negative status or NULL, and `last_error` then says why.
#include "waygrid/waygrid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))

typedef struct web_map {
    wg_grid *grid;
    wg_view *view; // that of the last query
    wg_search *search;
    wg_route *route;
    wg_field *field;
} web_map;

enum { most_colors = 64 };

static wg_options *options;
static wg_error error;
static double answer[10];
static wg_color colors[most_colors];

static void *out_of_memory(void) {
    error.status = WG_ERROR_MEMORY;
    (void)snprintf(error.message, sizeof error.message, "out of memory");
    return NULL;
}

// Every address fits a double exactly.
static double address(const void *pointer) { return (double)(uintptr_t)pointer; }

#define ANSWER(...)                                                                                \
    memcpy(answer, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

EXPORT const char *version(void) { return wg_version(); }

EXPORT const char *last_error(void) {
    wg_message_respell(error.message);
    return error.message;
}

EXPORT void *allocate(size_t size) {
    void *block = malloc(size ? size : 1);
    return block ? block : out_of_memory();
}

EXPORT void release(void *block) { free(block); }

// ---- Options ------------------------------------------------------------------------------------

// Answers with the option's address, kind, scopes and whether it repeats.
EXPORT const double *option_find(const char *name, uint32_t scopes) {
    const wg_option *option = wg_option_find(name, scopes, &error);
    return option ? ANSWER(address(option), option->kind, option->scopes, option->repeats) : NULL;
}

EXPORT void *options_reset(void) {
    if (!options) options = wg_options_create(NULL);
    if (!options) return out_of_memory();
    wg_options_reset(options);
    return options;
}

EXPORT int option_set_text(const wg_option *option, const char *text) {
    return wg_options_set_text(options, option, text, &error);
}

EXPORT int option_set_numbers(const wg_option *option, const double *numbers, size_t count) {
    return wg_options_set_numbers(options, option, numbers, count, &error);
}

// ---- Sources ------------------------------------------------------------------------------------

// One block, to `release`, with room for `size` bytes of elements.
EXPORT wg_source *source_create(wg_format format, int32_t width, int32_t height, size_t size) {
    wg_source *source = allocate(sizeof *source + size);
    if (source) wg_source_defaults(source, sizeof *source, source + 1, format, width, height);
    return source;
}

EXPORT const void *source_data(const wg_source *source) { return source->data; }

EXPORT int colors_find(const wg_source *source) {
    size_t count = most_colors;
    wg_status status = wg_colors_find(source, wg_options_grid(options), colors, &count, &error);
    return status < 0 ? status : (int)count;
}

EXPORT int colors_fit(const wg_source *source, const wg_point *at) {
    return wg_colors_fit(source, wg_options_grid(options), *at, colors, &error);
}

// Answers with the rgb, the share and the rule's address of a colour from the last call.
EXPORT const double *color_at(size_t position) {
    return ANSWER(colors[position].rgb, colors[position].share, address(colors[position].rule));
}

// ---- Maps ---------------------------------------------------------------------------------------

EXPORT void map_destroy(web_map *map) {
    wg_field_destroy(map->field);
    wg_route_destroy(map->route);
    wg_search_destroy(map->search);
    wg_view_close(map->view);
    wg_grid_destroy(map->grid);
    free(map);
}

EXPORT web_map *map_create(const wg_source *source) {
    web_map *map = calloc(1, sizeof *map);
    if (!map) return out_of_memory();
    if (wg_grid_create(source, wg_options_grid(options), &map->grid, &error) >= 0) {
        map->search = wg_search_create(map->grid);
        map->route = wg_route_create(map->grid);
        map->field = wg_field_create(map->grid);
        if (map->search && map->route && map->field) return map;
        out_of_memory();
    }
    map_destroy(map);
    return NULL;
}

EXPORT int32_t map_width(const web_map *map) { return wg_grid_width(map->grid); }
EXPORT int32_t map_height(const web_map *map) { return wg_grid_height(map->grid); }

EXPORT const double *map_point(const web_map *map, int32_t column, int32_t row) {
    wg_point point = wg_grid_point(map->grid, column, row);
    return ANSWER(point.x, point.y);
}

EXPORT const double *map_locate(const web_map *map, const wg_point *point) {
    int32_t column, row;
    if (wg_grid_locate(map->grid, *point, &column, &row, &error) < 0) return NULL;
    return ANSWER(column, row);
}

EXPORT int map_set(web_map *map, const wg_point *point, double radius, wg_cell cell,
                   double weight) {
    if (radius == 0) return wg_grid_set(map->grid, *point, cell, weight, &error);
    return wg_grid_set_disc(map->grid, (wg_disc){point->x, point->y, radius}, cell, weight, &error);
}

// Takes up the view that the options describe. The calls below use it.
EXPORT int map_look(web_map *map) {
    wg_view *view;
    wg_status status = wg_view_open(map->grid, wg_options_view(options), &view, &error);
    if (status < 0) return status;
    wg_view_close(map->view);
    map->view = view;
    return WG_OK;
}

EXPORT void map_cells(const web_map *map, int32_t row, uint8_t *cells) {
    wg_view_row(map->view, row, cells);
}

EXPORT bool map_sees(const web_map *map, const wg_point *ends) {
    return wg_view_sees(map->view, ends[0], ends[1]);
}

// `ends` holds the start and then the goals. Answers with the members of the route.
EXPORT const double *map_path(web_map *map, const wg_point *ends, size_t goal_count) {
    wg_route *route = map->route;
    if (wg_search_find(map->search, map->view, ends[0], ends + 1, goal_count,
                       wg_options_route(options), route, &error) < 0)
        return NULL;
    return ANSWER(address(wg_status_name(route->status)), address(wg_reason_name(route->reason)),
                  route->notes, route->goal, route->cost, route->length, address(route->points),
                  (double)route->point_count, address(route->unknown_at), (double)route->expanded);
}

EXPORT const char *note_name(wg_note note) { return wg_note_name(note); }

EXPORT const char *map_explain(const web_map *map, const wg_source *source) {
    static char message[512];
    wg_route_explain(map->route, map->view, source, message, sizeof message);
    wg_message_respell(message);
    return message;
}

EXPORT size_t map_visited(const web_map *map, wg_point *points, size_t capacity) {
    return wg_search_visited(map->search, points, capacity);
}

EXPORT int map_spread(web_map *map, const wg_point *sources, size_t count) {
    return wg_field_fill(map->field, map->search, map->view, sources, count,
                         wg_options_field(options), &error);
}

EXPORT void map_costs(const web_map *map, int32_t row, double *costs) {
    wg_field_row(map->field, row, costs);
}

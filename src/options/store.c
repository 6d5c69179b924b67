#include "options/store.h"

#include "base/number.h"

wg_options *wg_options_create(const wg_allocator *allocator) {
    const wg_allocator own = wg_allocator_or_default(allocator);
    wg_options *options = wg_allocate_zeroed(&own, 1, sizeof *options);
    if (!options) return NULL;
    options->allocator = own;
    wg_settings *defaults = &options->defaults;
    wg_grid_options_defaults(&defaults->grid, sizeof defaults->grid);
    wg_view_options_defaults(&defaults->view, sizeof defaults->view);
    wg_route_options_defaults(&defaults->route, sizeof defaults->route);
    wg_field_options_defaults(&defaults->field, sizeof defaults->field);
    if (allocator) defaults->grid.allocator = &options->allocator;
    wg_options_reset(options);
    return options;
}

void wg_options_destroy(wg_options *options) {
    if (!options) return;
    const wg_allocator allocator = options->allocator;
    WG_FREE(&allocator, &options->wall);
    WG_FREE(&allocator, &options->floor);
    WG_FREE(&allocator, &options->fog);
    WG_FREE(&allocator, &options->terrain_text);
    WG_FREE(&allocator, &options->terrain);
    WG_FREE(&allocator, &options->open);
    WG_FREE(&allocator, &options->block);
    WG_FREE(&allocator, &options->avoid);
    wg_release(&allocator, options, 1, sizeof *options);
}

void wg_options_reset(wg_options *options) { options->settings = options->defaults; }

wg_grid_options *wg_options_grid(wg_options *options) { return &options->settings.grid; }
wg_view_options *wg_options_view(wg_options *options) { return &options->settings.view; }
wg_route_options *wg_options_route(wg_options *options) { return &options->settings.route; }
wg_field_options *wg_options_field(wg_options *options) { return &options->settings.field; }

// Makes room for `more` bytes of items, each counted with the comma before it, and publishes the
// rule. NULL when out of memory.
static wg_option_text *extend_stored_rule(wg_options *options, wg_setter setter, size_t more) {
    wg_grid_options *grid = &options->settings.grid;
    wg_option_text *text = &options->wall;
    const char **published = &grid->wall;
    if (setter == WG_SET_FLOOR) text = &options->floor, published = &grid->floor;
    if (setter == WG_SET_FOG) text = &options->fog, published = &grid->fog;
    if (*published != text->items) text->count = 0;
    if (!WG_RESERVE(&options->allocator, text, text->count + more + 1)) return NULL;
    *published = text->items;
    return text;
}

static void append_stored_item(wg_option_text *text, const char *item) {
    size_t length = strlen(item);
    if (text->count) text->items[text->count++] = ',';
    memcpy(text->items + text->count, item, length + 1);
    text->count += length;
}

wg_status wg_store_rule(wg_options *options, wg_setter setter, const char *rule, wg_error *error) {
    wg_option_text *text = extend_stored_rule(options, setter, strlen(rule) + 1);
    if (!text) return WG_FAIL_MEMORY(error);
    append_stored_item(text, rule);
    return WG_OK;
}

wg_status wg_store_values(wg_options *options, wg_setter setter, const double *values, size_t count,
                          wg_error *error) {
    wg_option_text *text = count < PTRDIFF_MAX / sizeof(wg_number_text)
                               ? extend_stored_rule(options, setter, count * sizeof(wg_number_text))
                               : NULL;
    if (!text) return WG_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) append_stored_item(text, wg_number_write(values[i]).text);
    return WG_OK;
}

// How many of a list's stored items the settings still use.
static size_t stored_count(const void *published, size_t published_count, const void *items,
                           size_t count) {
    if (published != items) return 0;
    return published_count < count ? published_count : count;
}

wg_status wg_store_terrain(wg_options *options, const char *rule, size_t length, double weight,
                           wg_error *error) {
    wg_grid_options *grid = &options->settings.grid;
    wg_option_text *text = &options->terrain_text;
    size_t count = stored_count(grid->terrain, grid->terrain_count, options->terrain.items,
                                options->terrain.count);
    if (!WG_RESERVE(&options->allocator, &options->terrain, count + 1))
        return WG_FAIL_MEMORY(error);
    wg_terrain_rule *rules = options->terrain.items;
    if (count) grid->terrain = rules;

    size_t used = 0;
    for (size_t i = 0; i < count; i++) used += strlen(text->items + used) + 1;
    if (!WG_RESERVE(&options->allocator, text, used + length + 1)) return WG_FAIL_MEMORY(error);
    memcpy(text->items + used, rule, length);
    text->items[used + length] = '\0';
    rules[count++].weight = weight;
    // The text may have moved.
    const char *at = text->items;
    for (size_t i = 0; i < count; i++, at += strlen(at) + 1) rules[i].rule = at;
    grid->terrain = rules;
    grid->terrain_count = options->terrain.count = count;
    return WG_OK;
}

wg_status wg_store_disc(wg_options *options, wg_setter setter, wg_disc disc, wg_error *error) {
    wg_grid_options *grid = &options->settings.grid;
    bool open = setter == WG_SET_OPEN;
    wg_option_discs *discs = open ? &options->open : &options->block;
    const wg_disc **published = open ? &grid->open : &grid->block;
    size_t *count = open ? &grid->open_count : &grid->block_count;
    discs->count = stored_count(*published, *count, discs->items, discs->count);
    if (!WG_PUSH(&options->allocator, discs, disc)) return WG_FAIL_MEMORY(error);
    *published = discs->items;
    *count = discs->count;
    return WG_OK;
}

wg_status wg_store_avoid(wg_options *options, wg_avoid avoid, wg_error *error) {
    wg_route_options *route = &options->settings.route;
    wg_field_options *field = &options->settings.field;
    options->avoid.count =
        stored_count(route->avoid, route->avoid_count, options->avoid.items, options->avoid.count);
    if (!WG_PUSH(&options->allocator, &options->avoid, avoid)) return WG_FAIL_MEMORY(error);
    route->avoid = field->avoid = options->avoid.items;
    route->avoid_count = field->avoid_count = options->avoid.count;
    return WG_OK;
}

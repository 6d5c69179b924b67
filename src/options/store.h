// What a wg_options holds.
//
// A list or a rule counts as set only while the settings point to its memory. So a reset only
// copies the defaults, and a user who changes a struct directly is obeyed.
#ifndef WG_OPTIONS_STORE_H
#define WG_OPTIONS_STORE_H

#include "base/memory.h"
#include "options/table.h"

typedef WG_ARRAY(char) wg_option_text;
typedef WG_ARRAY(wg_disc) wg_option_discs;

struct wg_options {
    wg_settings settings, defaults;
    wg_allocator allocator;

    wg_rect rect;
    wg_disc circle;
    double cell_size;
    wg_point origin;
    wg_option_text wall, floor, fog;
    wg_option_text terrain_text; // the rules one after another, each with its terminator
    WG_ARRAY(wg_terrain_rule) terrain;
    wg_option_discs open, block;
    WG_ARRAY(wg_avoid) avoid;
};

// Each adds to a list, or leaves the settings meaning what they did and reports out of memory.
wg_status wg_store_rule(wg_options *options, wg_setter setter, const char *rule, wg_error *error);
wg_status wg_store_values(wg_options *options, wg_setter setter, const double *values, size_t count,
                          wg_error *error);
wg_status wg_store_terrain(wg_options *options, const char *rule, size_t length, double weight,
                           wg_error *error);
wg_status wg_store_disc(wg_options *options, wg_setter setter, wg_disc disc, wg_error *error);
wg_status wg_store_avoid(wg_options *options, wg_avoid avoid, wg_error *error);

#endif

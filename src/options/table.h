// The one table of options: what users see of each, and where its value goes.
#ifndef WG_OPTIONS_TABLE_H
#define WG_OPTIONS_TABLE_H

#include "base/error.h"

// One of each option struct.
typedef struct wg_settings {
    wg_grid_options grid;
    wg_view_options view;
    wg_route_options route;
    wg_field_options field;
} wg_settings;

typedef enum wg_setter {
    WG_SET_FLAG,
    WG_SET_WORD,   // an enum: the word's position in the option's `value`
    WG_SET_LENGTH, // a double, 0 or more
    WG_SET_WHOLE,  // an int32_t, 0 or more
    WG_SET_COUNT,  // an int32_t, 1 or more
    WG_SET_PERCENT,
    WG_SET_WALL,
    WG_SET_FLOOR,
    WG_SET_FOG,
    WG_SET_TERRAIN,
    WG_SET_RECT,
    WG_SET_CIRCLE,
    WG_SET_OPEN,
    WG_SET_BLOCK,
    WG_SET_CELL_SIZE,
    WG_SET_ORIGIN,
    WG_SET_COSTS,
    WG_SET_AVOID,
} wg_setter;

typedef struct wg_option_entry {
    wg_option option;    // first, so that a pointer to it leads to the entry
    const char *spelled; // with its dashes
    wg_setter setter;
    uint8_t least, most; // how many numbers it takes
    uint16_t places[2];  // offsets in wg_settings of a plain value; the second may be 0 for none
    const char *example;
} wg_option_entry;

// NULL for a pointer that is not one of the table's.
const wg_option_entry *wg_option_entry_of(const wg_option *option);

#endif

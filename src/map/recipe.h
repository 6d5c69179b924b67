// All that a grid keeps of its options, so that it can read another frame without allocating.
#ifndef WG_MAP_RECIPE_H
#define WG_MAP_RECIPE_H

#include "grid/cleanup.h"
#include "map/rules.h"

struct wg_recipe {
    wg_rules rules;
    wg_sample sample;
    wg_cleanup cleanup;
    WG_ARRAY(wg_round) discs; // those to open, then those to block
    size_t open_count;
};

// As wg_source_accept, and checks that the source suits the size and rules of the grid.
wg_status wg_recipe_accept(const wg_grid *grid, const wg_source *given, wg_source *source,
                           wg_error *error);

#endif

// The grid as one kind of unit sees it. Edits keep it right, and searches only read it.
#ifndef WG_GRID_VIEW_H
#define WG_GRID_VIEW_H

#include "grid/board.h"
#include "grid/grid.h"
#include "grid/metric.h"
#include "grid/terrain.h"

struct wg_view {
    wg_grid *grid;
    uint64_t serial; // from 1, never reused within the grid
    wg_view_options options;
    wg_metric metric;
    double clearance; // in cells; 0 when it is too small to make a margin
    int32_t size;     // 1 or more
    int32_t reach;    // an edit changes the view no farther than this many cells from it

    // The cells that do not count as walls, after `unknown` and `size`: where an end may lie.
    // Without a clearance these are the very words of `board.open`, and with no option at all
    // both are the grid's own `open`.
    wg_bits ground;
    wg_board board; // the roomy cells of the ground
    wg_terrain
        terrain; // the grid's weights times the keep-away; not created while there is neither

    wg_view *next;
    size_t users;
};

#endif

// The preference for ground that is far from walls.
#ifndef WG_GRID_KEEP_AWAY_H
#define WG_GRID_KEEP_AWAY_H

#include "grid/grid.h"
#include "grid/terrain.h"

// Sets the terrain's weights inside `box`, which is empty or inside the grid, to the grid's own
// (1 where it has none) times the keep-away factor. `distance` is in cells and may be 0 or huge; an
// edit changes the result no farther than ceil(distance) cells from it. Allocates nothing. The
// caller then calls wg_terrain_refresh.
void wg_keep_away_fill(wg_terrain *terrain, const wg_grid *grid, wg_unknown unknown,
                       double distance, wg_box box);

#endif

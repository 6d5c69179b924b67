// Sight for someone who is walking: the rule of smooth legs, and a way in and out of the margin.
#ifndef WG_ROUTE_SIGHT_H
#define WG_ROUTE_SIGHT_H

#include "grid/view.h"

// Between two cells of the grid. The `avoided` boxes count as walls.
bool wg_sight_is_clear(const wg_view *view, const wg_box *avoided, size_t avoided_count, wg_xy from,
                       wg_xy to);

#endif

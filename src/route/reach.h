// What a search has learnt about which cells can reach which, kept from one query to the next.
// It only ever saves a search that would fail, so no route depends on it.
#ifndef WG_ROUTE_REACH_H
#define WG_ROUTE_REACH_H

#include "route/ends.h"
#include "search/regions.h"

// The regions of one plane of one view at one revision.
typedef struct wg_chart {
    const uint64_t *plane;
    uint64_t view_serial, revision;
    int64_t wasted; // nodes that failed searches have expanded there
    wg_regions regions;
} wg_chart;

enum { WG_CHARTS = 4 };

// All zeros when new.
typedef struct wg_reach {
    wg_chart charts[WG_CHARTS];
    size_t oldest;
    wg_regions overlaid;      // of a plane that `avoid` has changed, so good for one use
    WG_ARRAY(uint32_t) homes; // the regions that the start is in
} wg_reach;

// The chart of a view's `ground` or `board.open`, or NULL if there is none.
WG_INLINE wg_chart *wg_reach_find(wg_reach *reach, const wg_view *view, const wg_bits *plane) {
    for (wg_chart *chart = reach->charts; chart < reach->charts + WG_CHARTS; chart++)
        if (chart->plane == plane->words && chart->view_serial == view->serial &&
            chart->revision == view->grid->revision)
            return chart;
    return NULL;
}

// The same, begun if there is none.
wg_chart *wg_reach_keep(wg_reach *reach, const wg_view *view, const wg_bits *plane);

// Whether failed searches have cost about as much as finding the regions would.
bool wg_chart_pays(const wg_chart *chart, const wg_bits *plane);

// Whether a cell is in the region of any of these entries.
bool wg_regions_link(wg_regions *regions, wg_xy cell, const wg_ends *ends);

// Adds the region of a cell to `homes`. False when out of memory.
bool wg_reach_add_home(wg_reach *reach, const wg_allocator *allocator, wg_regions *regions,
                       wg_xy cell);

// Offers `spots` the cells of the homes that are nearest to `goal`, which may lie outside the map.
bool wg_reach_nearest(const wg_reach *reach, const wg_allocator *allocator, wg_regions *regions,
                      wg_spot goal, wg_spots *spots, int64_t *least2);

void wg_reach_destroy(wg_reach *reach, const wg_allocator *allocator);

#endif

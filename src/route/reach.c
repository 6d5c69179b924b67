#include "route/reach.h"

wg_chart *wg_reach_keep(wg_reach *reach, const wg_view *view, const wg_bits *plane) {
    wg_chart *chart = wg_reach_find(reach, view, plane);
    if (chart) return chart;
    // A stale chart of the same plane is of no more use, and has memory of the right size.
    for (size_t i = 0; i < WG_CHARTS; i++)
        if (reach->charts[i].plane == plane->words && reach->charts[i].view_serial == view->serial)
            chart = &reach->charts[i];
    if (!chart) chart = &reach->charts[reach->oldest++ % WG_CHARTS];
    *chart = (wg_chart){plane->words, view->serial, view->grid->revision, 0, chart->regions};
    wg_regions_clear(&chart->regions);
    return chart;
}

bool wg_chart_pays(const wg_chart *chart, const wg_bits *plane) {
    const int64_t words_per_node = 16;
    return chart->wasted * words_per_node >= (int64_t)plane->stride * plane->height;
}

bool wg_regions_link(wg_regions *regions, wg_xy cell, const wg_ends *ends) {
    uint32_t region = wg_regions_of_cell(regions, cell);
    for (size_t i = 0; i < ends->entries.count; i++)
        if (wg_regions_of_cell(regions, ends->entries.items[i].cell) == region) return true;
    return false;
}

static bool is_home(const wg_reach *reach, uint32_t region) {
    for (size_t i = 0; i < reach->homes.count; i++)
        if (reach->homes.items[i] == region) return true;
    return false;
}

bool wg_reach_add_home(wg_reach *reach, const wg_allocator *allocator, wg_regions *regions,
                       wg_xy cell) {
    uint32_t region = wg_regions_of_cell(regions, cell);
    return is_home(reach, region) || WG_PUSH(allocator, &reach->homes, region);
}

bool wg_reach_nearest(const wg_reach *reach, const wg_allocator *allocator, wg_regions *regions,
                      wg_spot goal, wg_spots *spots, int64_t *least2) {
    int32_t height = (int32_t)regions->row_ends.count;
    int32_t middle = wg_min(wg_max(goal.cell.y, 0), height - 1);
    for (int32_t onwards = 1; onwards >= -1; onwards -= 2) {
        for (int32_t y = onwards > 0 ? middle : middle - 1; y >= 0 && y < height; y += onwards) {
            if (wg_distance2(goal.cell, (wg_xy){goal.cell.x, y}) > *least2) break;
            for (uint32_t i = wg_regions_first(regions, y); i < regions->row_ends.items[y]; i++) {
                wg_run run = regions->runs.items[i];
                wg_spot spot = {
                    {wg_min(wg_max(goal.cell.x, run.x0), run.x1), y}, goal.owner, false};
                int64_t distance2 = wg_distance2(goal.cell, spot.cell);
                if (distance2 <= *least2 && is_home(reach, wg_regions_of_run(regions, i)) &&
                    !wg_spots_offer(spots, allocator, 0, least2, distance2, spot))
                    return false;
            }
        }
    }
    return true;
}

void wg_reach_destroy(wg_reach *reach, const wg_allocator *allocator) {
    for (size_t i = 0; i < WG_CHARTS; i++) wg_regions_destroy(&reach->charts[i].regions, allocator);
    wg_regions_destroy(&reach->overlaid, allocator);
    WG_FREE(allocator, &reach->homes);
}

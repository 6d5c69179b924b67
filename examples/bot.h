// A bot that finds its way by a round, scrolling, fogged minimap. It remembers what it has seen and
// takes the rest to be open, so it walks into a trap only once.
#ifndef EXAMPLES_BOT_H
#define EXAMPLES_BOT_H

#include <waygrid/waygrid.h>

typedef struct bot {
    wg_grid *memory; // the whole level, unknown at first
    wg_grid *frame;  // the minimap as it is now
    wg_view *view;
    wg_search *search;
    wg_route *route;
    wg_steering steering;
    wg_error error;
} bot;

// `minimap` is square, with the player in the middle. False on an error; call bot_stop either way.
static inline bool bot_start(bot *self, int32_t width, int32_t height, const wg_source *minimap) {
    *self = (bot){.error = {WG_ERROR_MEMORY, 0, "out of memory"}};
    wg_source blank;
    wg_source_defaults(&blank, sizeof blank, NULL, WG_FORMAT_BLANK, width, height);

    int32_t middle = minimap->width / 2;
    wg_grid_options rules;
    wg_grid_options_defaults(&rules, sizeof rules);
    rules.wall = "403830-101010";
    rules.fog = "808890-101010";
    rules.circle = &(wg_disc){middle, middle, middle};

    wg_view_options unit;
    wg_view_options_defaults(&unit, sizeof unit);
    unit.unknown = WG_UNKNOWN_OPEN;
    unit.clearance = 1;

    return wg_grid_create(&blank, NULL, &self->memory, &self->error) == WG_OK &&
           wg_grid_create(minimap, &rules, &self->frame, &self->error) == WG_OK &&
           wg_view_open(self->memory, &unit, &self->view, &self->error) == WG_OK &&
           (self->search = wg_search_create(self->memory)) != NULL &&
           (self->route = wg_route_create(self->memory)) != NULL;
}

static inline bool bot_steer(bot *self, wg_point position) {
    const double lookahead = 6;
    return self->route->point_count &&
           wg_route_steer(self->route, self->view, position, lookahead, &self->steering,
                          &self->error) == WG_OK &&
           (self->steering.state == WG_STATE_ON_ROUTE || self->steering.state == WG_STATE_ARRIVED);
}

// One frame. `scroll` is where the minimap's top left lies in the level. Returns WG_IN_PROGRESS
// with the way to push in `steering`, WG_FOUND at the goal, WG_NONE if there is no way, or an
// error.
static inline wg_status bot_think(bot *self, const wg_source *minimap, wg_point scroll,
                                  wg_point goal) {
    wg_status status = wg_grid_load(self->frame, minimap, &self->error);
    if (status == WG_OK) status = wg_grid_paste(self->memory, self->frame, scroll, &self->error);
    if (status != WG_OK) return status;

    int32_t middle = minimap->width / 2;
    wg_point position = {scroll.x + middle, scroll.y + middle};
    // With no route yet, pushed off it, or seeing a wall across it: plan again from here.
    if (!bot_steer(self, position)) {
        wg_route_options options;
        wg_route_options_defaults(&options, sizeof options);
        options.points = WG_POINTS_SMOOTH;
        status = wg_search_find(self->search, self->view, position, &goal, 1, &options, self->route,
                                &self->error);
        if (status != WG_FOUND) return status;
        bot_steer(self, position);
    }
    return self->steering.state == WG_STATE_ARRIVED ? WG_FOUND : WG_IN_PROGRESS;
}

static inline void bot_stop(bot *self) {
    wg_route_destroy(self->route);
    wg_search_destroy(self->search);
    wg_view_close(self->view);
    wg_grid_destroy(self->frame);
    wg_grid_destroy(self->memory);
}

#endif

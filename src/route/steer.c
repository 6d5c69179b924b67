// Steering. A place on a route is counted in steps along x plus steps along y, which gives every
// cell that a leg crosses a number, and lets stretches that are out of reach be skipped unseen.
#include "base/error.h"
#include "route/legs.h"
#include "route/route.h"
#include "route/sight.h"

typedef struct steerer {
    wg_route_data *route;
    const wg_view *view;
    wg_xy cell; // that holds the position
    wg_point position;
    double lookahead;
    size_t avoided_near; // the route's avoided boxes that matter here, which have been put first
    int64_t end;         // the last place
} steerer;

static void fill_milestones(wg_route_data *route) {
    const wg_frame *frame = &route->grid->frame;
    const wg_xy *vertices = route->vertices.items;
    wg_milestone *milestones = route->milestones.items;
    milestones[0] = (wg_milestone){0, 0};
    for (size_t i = 1; i < route->vertices.count; i++) {
        wg_xy a = vertices[i - 1], b = vertices[i];
        milestones[i].steps = milestones[i - 1].steps + wg_abs(b.x - a.x) + wg_abs(b.y - a.y);
        milestones[i].length =
            milestones[i - 1].length +
            wg_point_distance(wg_frame_point(frame, a), wg_frame_point(frame, b));
    }
    route->milestones.count = route->vertices.count;
}

// The first vertex at or after a place.
static size_t vertex_after(const wg_route_data *route, int64_t place) {
    size_t low = 0, high = route->milestones.count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (route->milestones.items[middle].steps < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A place where a leg meets a corner gives the cell after the corner.
static wg_xy cell_at_place(const wg_route_data *route, int64_t place) {
    size_t vertex = vertex_after(route, place);
    wg_xy to = route->vertices.items[vertex];
    int64_t left = route->milestones.items[vertex].steps - place;
    if (!left) return to;
    wg_leg back = wg_leg_begin(to, route->vertices.items[vertex - 1]);
    int64_t whole = back.size.x + back.size.y;
    if (!whole) return to;
    int64_t across = (2 * left * back.size.x + whole - 1) / (2 * whole);
    int64_t down = (2 * left * back.size.y + whole - 1) / (2 * whole);
    return (wg_xy){to.x + (int32_t)across * back.sign.x, to.y + (int32_t)down * back.sign.y};
}

static double distance_to(const steerer *walker, wg_xy cell) {
    return wg_point_distance(walker->position, wg_frame_point(&walker->view->grid->frame, cell));
}

static bool is_in_sight(const steerer *walker, wg_xy cell) {
    return wg_sight_is_clear(walker->view, walker->route->avoided.items, walker->avoided_near,
                             walker->cell, cell);
}

// The first place from `from` to `to`, either way, that is in sight and within reach; or -1.
static int64_t first_in_reach(const steerer *walker, int64_t from, int64_t to, double reach) {
    int64_t onwards = from <= to ? 1 : -1;
    for (int64_t place = from; (to - place) * onwards >= 0;) {
        wg_xy cell = cell_at_place(walker->route, place);
        double excess = (distance_to(walker, cell) - reach) / walker->view->grid->frame.unit;
        if (excess <= 1e-9 && is_in_sight(walker, cell)) return place;
        // A place on is at most one cell away, give or take a corner and a block cut short.
        place += onwards * (excess > 3 ? (int64_t)fmin(excess, 0x1p31) - 2 : 1);
    }
    return -1;
}

// How many places can lie between two that are both within reach and in sight: the route is a
// cheapest one, so it is no dearer there than the way through the position.
static int64_t places_in_reach(const steerer *walker) {
    const wg_view *view = walker->view;
    double cells = walker->lookahead / view->grid->frame.unit + 2 * view->clearance + 2;
    double spread = view->terrain.weights ? view->terrain.greatest / view->terrain.least : 1;
    double places = 4 * WG_SQRT2 * cells * spread;
    return places < (double)walker->end ? (int64_t)places : walker->end;
}

static void put_near_boxes_first(steerer *walker) {
    wg_boxes *avoided = &walker->route->avoided;
    double reach = fmin(walker->lookahead / walker->view->grid->frame.unit, WG_MAX_SIDE) + 3;
    wg_box around = wg_box_grown(
        (wg_box){walker->cell.x, walker->cell.y, walker->cell.x, walker->cell.y}, (int32_t)reach);
    for (size_t i = 0; i < avoided->count; i++) {
        wg_box box = avoided->items[i];
        if (wg_box_empty(wg_box_overlap(box, around))) continue;
        avoided->items[i] = avoided->items[walker->avoided_near];
        avoided->items[walker->avoided_near++] = box;
    }
}

// The walker has come as far as the nearest place that it can see.
static void advance_progress(const steerer *walker, int64_t first, int64_t last) {
    int64_t nearest = first, least2 = INT64_MAX;
    for (int64_t place = first; place <= last && least2; place++) {
        int64_t distance2 = wg_distance2(walker->cell, cell_at_place(walker->route, place));
        if (distance2 < least2) least2 = distance2, nearest = place;
    }
    walker->route->progress =
        is_in_sight(walker, cell_at_place(walker->route, nearest)) ? nearest : first;
}

// Where the view may differ from the one that the route was last checked against.
static wg_box changed_since_check(const wg_route_data *route, const wg_view *view) {
    const wg_grid *grid = view->grid;
    if (route->view_serial != view->serial || grid->revision - route->revision > WG_EDIT_LOG ||
        route->last_blocked > route->progress)
        return wg_grid_box(grid);
    wg_box changed = WG_EMPTY_BOX;
    for (uint64_t revision = route->revision + 1; revision <= grid->revision; revision++)
        changed = wg_box_union(changed, grid->edits[revision % WG_EDIT_LOG]);
    return wg_box_empty(changed) ? changed : wg_box_grown(changed, view->reach);
}

// The last place on the leg into this vertex that can no longer be stepped into, or -1.
static int64_t last_blocked_on_leg(const steerer *walker, size_t vertex) {
    const wg_route_data *route = walker->route;
    const wg_view *view = walker->view;
    int64_t place = route->milestones.items[vertex - 1].steps, blocked = -1;
    wg_leg leg = wg_leg_begin(route->vertices.items[vertex - 1], route->vertices.items[vertex]);
    while (!wg_leg_done(&leg)) {
        wg_xy at = leg.cell, step = wg_leg_step(&leg);
        int64_t before = place;
        place += wg_abs(step.x) + wg_abs(step.y);
        bool in_margin = before < route->start_walk || place > walker->end - route->goal_walk;
        if (!wg_can_step(in_margin ? &view->ground : &view->board.open,
                         wg_leg_rule(view->board.diagonal), at, step.x, step.y))
            blocked = before + 1;
    }
    return blocked;
}

static bool is_blocked(const steerer *walker) {
    wg_route_data *route = walker->route;
    const wg_view *view = walker->view;
    if (route->view_serial != view->serial || route->revision != view->grid->revision) {
        wg_box changed = changed_since_check(route, view);
        route->view_serial = view->serial, route->revision = view->grid->revision;
        route->last_blocked = -1;
        for (size_t vertex = route->vertices.count - 1;
             route->last_blocked < 0 && route->milestones.items[vertex].steps > route->progress;
             vertex--) {
            wg_xy a = route->vertices.items[vertex - 1], b = route->vertices.items[vertex];
            wg_box leg = {wg_min(a.x, b.x), wg_min(a.y, b.y), wg_max(a.x, b.x), wg_max(a.y, b.y)};
            if (!wg_box_empty(wg_box_overlap(leg, changed)))
                route->last_blocked = last_blocked_on_leg(walker, vertex);
        }
    }
    wg_xy last = route->vertices.items[route->vertices.count - 1];
    return route->last_blocked > route->progress || !wg_bits_get(&view->ground, last.x, last.y);
}

// The distance to a place's cell, and from there along the route.
static double remaining_by(const steerer *walker, int64_t place) {
    const wg_route_data *route = walker->route;
    const wg_frame *frame = &route->grid->frame;
    size_t vertex = vertex_after(route, place);
    wg_xy cell = cell_at_place(route, place);
    return distance_to(walker, cell) +
           wg_point_distance(wg_frame_point(frame, cell),
                             wg_frame_point(frame, route->vertices.items[vertex])) +
           (route->milestones.items[route->milestones.count - 1].length -
            route->milestones.items[vertex].length);
}

// The place to head for, or -1.
static int64_t find_aim(steerer *walker) {
    wg_route_data *route = walker->route;
    put_near_boxes_first(walker);
    int64_t first = first_in_reach(walker, route->progress, walker->end, walker->lookahead);
    // However short the lookahead, the cell that holds the position is within it.
    if (first < 0) {
        steerer centred = *walker;
        centred.position = wg_frame_point(&route->grid->frame, walker->cell);
        first = first_in_reach(&centred, route->progress, walker->end, 0);
        if (first < 0) return -1;
    }
    int64_t bound = first + places_in_reach(walker);
    int64_t aim =
        first_in_reach(walker, bound < walker->end ? bound : walker->end, first, walker->lookahead);
    if (aim < first) aim = first;
    advance_progress(walker, first, aim);
    while (aim < walker->end && wg_same(cell_at_place(route, aim), walker->cell)) aim++;
    return aim;
}

wg_status wg_route_steer(wg_route *route, const wg_view *view, wg_point position, double lookahead,
                         wg_steering *steering, wg_error *error) {
    wg_route_data *data = (wg_route_data *)route;
    if (!route || !view || !steering)
        return WG_FAIL(error, WG_ERROR_ARGUMENT, "the route, the view or the steering is NULL");
    if (view->grid != data->grid)
        return WG_FAIL(error, WG_ERROR_MISMATCH, "the view belongs to another grid than the route");
    if (!route->point_count)
        return WG_FAIL(error, WG_ERROR_ARGUMENT, "the route has no points to steer along");
    WG_TRY(wg_check_point("the position", position, error));
    WG_TRY(wg_check_length("the lookahead", lookahead, error));
    if (!data->milestones.count) fill_milestones(data);

    steerer walker = {data,
                      view,
                      {0, 0},
                      position,
                      lookahead,
                      0,
                      data->milestones.items[data->milestones.count - 1].steps};
    bool inside = wg_grid_cell(view->grid, position, &walker.cell);
    if (inside && wg_same(walker.cell, data->vertices.items[data->vertices.count - 1])) {
        data->progress = walker.end;
        *steering =
            (wg_steering){WG_STATE_ARRIVED, route->points[route->point_count - 1], {0, 0}, 0};
        return WG_OK;
    }
    int64_t aim = inside ? find_aim(&walker) : -1;
    bool blocked = is_blocked(&walker);
    if (blocked || aim < 0) {
        *steering = (wg_steering){blocked ? WG_STATE_BLOCKED : WG_STATE_OFF_ROUTE,
                                  position,
                                  {0, 0},
                                  remaining_by(&walker, data->progress)};
        return WG_OK;
    }
    wg_point point = wg_frame_point(&view->grid->frame, cell_at_place(data, aim));
    double distance = wg_point_distance(position, point);
    *steering =
        (wg_steering){WG_STATE_ON_ROUTE,
                      point,
                      {(point.x - position.x) / distance, (point.y - position.y) / distance},
                      remaining_by(&walker, aim)};
    return WG_OK;
}

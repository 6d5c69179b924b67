// Why a route missed its goal, and which option would help, in words for people.
#include "base/number.h"
#include "map/describe.h"
#include "route/ends.h"
#include "route/route.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct explanation {
    char *text;
    size_t capacity;
    const wg_view *view;
    const wg_source *source;
    const wg_miss *miss;
} explanation;

WG_PRINTF(2, 3) static void tell(const explanation *words, const char *format, ...) {
    size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(words->text + used, words->capacity - used, format, arguments) < 0)
        words->text[used] = '\0';
    va_end(arguments);
}

static void tell_number(const explanation *words, const char *before, double number) {
    tell(words, "%s%s", before, wg_number_write(number).text);
}

static void tell_cell(const explanation *words, const char *before, wg_xy cell) {
    wg_point point = wg_frame_point(&words->view->grid->frame, cell);
    tell_number(words, before, point.x);
    tell_number(words, ",", point.y);
}

// The least whole number of cells that would snap this one to the ground; 0 if none would.
static double snap_needed(const wg_bits *ground, wg_xy cell) {
    int64_t side = (int64_t)ground->width + ground->height, low = 1, high = 1;
    for (; !wg_round_meets((wg_round){cell, high * high}, ground); low = high + 1, high *= 2)
        if (high > side) return 0;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (wg_round_meets((wg_round){cell, middle * middle}, ground))
            high = middle;
        else
            low = middle + 1;
    }
    return (double)low;
}

static void tell_blocked(const explanation *words, const char *name, wg_xy cell) {
    const wg_view *view = words->view;
    const wg_grid *grid = view->grid;
    bool unknown = grid->unknown.words && wg_bits_get(&grid->unknown, cell.x, cell.y);
    tell_cell(words, name, cell);
    if (wg_bits_get(&grid->open, cell.x, cell.y) ||
        (unknown && view->options.unknown == WG_UNKNOWN_OPEN)) {
        tell(words, " leaves no room for a unit of --size %d, which extends right and down from it",
             (int)view->size);
    } else {
        char look[96];
        tell(words, unknown ? " is on unknown ground" : " is on a wall");
        if (wg_source_describe(words->source, grid, cell, look, sizeof look))
            tell(words, " (%s)", look);
        if (unknown) tell(words, "; --unknown open takes such ground as open");
    }
    double snap = wg_decimal_sum(0, snap_needed(&view->ground, cell) * grid->frame.unit);
    if (snap == 0) {
        tell(words, "; the whole map is blocked, so check --wall and --floor");
    } else if (snap > words->miss->snap) {
        tell_number(words, "; --snap ", snap);
        tell(words, " moves it to the nearest open cell");
    }
}

static void tell_too_narrow(const explanation *words) {
    const wg_miss *miss = words->miss;
    if (miss->start_stuck || miss->goal_stuck) {
        tell_cell(words, miss->start_stuck ? "no cell near the start " : "no cell near the goal ",
                  miss->start_stuck ? miss->start : miss->goal);
        tell_number(words, " has room for --clearance ", words->view->options.clearance);
    } else {
        tell_number(words, "every way to the goal is too narrow for --clearance ",
                    words->view->options.clearance);
    }
    tell(words, "; lower it, or use --keep-away, which prefers room but passes every door");
}

static void tell_unreachable(const explanation *words) {
    const wg_view *view = words->view;
    tell_cell(words, "the goal ", words->miss->goal);
    tell(words, " is cut off from the start");
    if (view->size > 1) tell(words, " for a unit of --size %d", (int)view->size);
    if (words->miss->avoiding) tell(words, ", perhaps by --avoid");
    if (view->grid->unknown.words && view->options.unknown == WG_UNKNOWN_WALL)
        tell(words, "; --unknown open goes through unknown ground");
    if (view->grid->frame.step > 1) tell(words, "; a smaller --step keeps narrow ways open");
    if (words->source && words->source->format && words->source->format < WG_FORMAT_UINT8)
        tell(words, "; --despeckle and --min-wall clear text and thin lines");
}

void wg_route_explain(const wg_route *route, const wg_view *view, const wg_source *source,
                      char *message, size_t capacity) {
    const wg_route_data *data = (const wg_route_data *)route;
    if (!message || !capacity) return;
    message[0] = '\0';
    if (!route || !route->reason || !view || view->grid != data->grid) return;
    const wg_miss *miss = &data->miss;
    const explanation words = {message, capacity, view, source, miss};
    if (miss->goal_count > 1 && !miss->start_stuck)
        tell(&words,
             "all %lu goals were missed, and of the first: ", (unsigned long)miss->goal_count);
    switch (route->reason) {
    case WG_REASON_START_BLOCKED: tell_blocked(&words, "the start ", miss->start); break;
    case WG_REASON_GOAL_OUTSIDE: tell(&words, "the goal is outside the map"); break;
    case WG_REASON_GOAL_BLOCKED: tell_blocked(&words, "the goal ", miss->goal); break;
    case WG_REASON_LIMIT:
        tell_number(&words, "no route is within --max-cost ", miss->max_cost);
        tell(&words, "; raise it, or leave it out to learn whether there is any");
        break;
    case WG_REASON_TOO_NARROW: tell_too_narrow(&words); break;
    default: tell_unreachable(&words); break;
    }
    if (!miss->nearest && !miss->start_stuck) tell(&words, "; --nearest goes as near as it can");
}

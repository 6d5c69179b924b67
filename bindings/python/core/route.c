// Routes: one, many, or one in slices; and steering along them.
#include "module.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { QUERY_SCOPES = WG_SCOPE_VIEW | WG_SCOPE_ROUTE };

static const char route_name[] = "waygrid route";
static const char search_name[] = "waygrid search";

// ---- Answers ----

// A route holds no view, which every edit would have to follow. It opens its own again to steer.
typedef struct held_route {
    PyObject *owner;
    wgp_grid *grid;
    wg_route *route;
    wg_view_options unit;
} held_route;

// All but the points, in the order of waygrid/_route.py.
typedef struct route_facts {
    double status, reason, notes, goal, cost, length, expanded, unknown_x, unknown_y, point_count;
} route_facts;

static route_facts facts_of(const wg_route *route) {
    wg_point unknown = route->unknown_at ? *route->unknown_at : (wg_point){NAN, NAN};
    return (route_facts){route->status,
                         route->reason,
                         route->notes,
                         route->goal,
                         route->cost,
                         route->length,
                         (double)route->expanded,
                         unknown.x,
                         unknown.y,
                         (double)route->point_count};
}

static wg_route *take_route(wgp_grid *grid) {
    wg_route *route = grid->spare_route ? grid->spare_route : wg_route_create(grid->grid);
    grid->spare_route = NULL;
    if (!route) PyErr_NoMemory();
    return route;
}

static void return_route(wgp_grid *grid, wg_route *route) {
    if (grid->spare_route)
        wg_route_destroy(route);
    else
        grid->spare_route = route;
}

static void destroy_route(void *contents) {
    held_route *held = contents;
    return_route(held->grid, held->route);
    Py_DECREF(held->owner);
    free(held);
}

// Takes over `route`, and returns its handle, its facts and its points.
static PyObject *answer(PyObject *owner, wgp_grid *grid, wg_route *route,
                        const wg_view_options *unit) {
    held_route *held = wgp_allocate(sizeof *held);
    if (!held) {
        return_route(grid, route);
        return NULL;
    }
    *held = (held_route){Py_NewRef(owner), grid, route, *unit};
    PyObject *handle = wgp_handle(held, route_name, destroy_route);
    if (!handle) return NULL;
    route_facts facts = facts_of(route);
    return Py_BuildValue("Ny#N", handle, (const char *)&facts, (Py_ssize_t)sizeof facts,
                         wgp_point_bytes(route->points, route->point_count, grid->whole));
}

static int as_route(PyObject *handle, void *held) {
    return (*(held_route **)held = PyCapsule_GetPointer(handle, route_name)) != NULL;
}

// ---- Queries ----

typedef struct query {
    wgp_call call;
    wg_point start;
    wgp_points goals;
    wg_route_options *options;
    wg_view_options unit;
    wg_route *route;
} query;

static bool begin_query(query *asked, PyObject *options, const wg_index *index, wgp_length length) {
    asked->route = take_route(asked->call.grid);
    if (!asked->route) return false;
    if (!wgp_begin(&asked->call, options, QUERY_SCOPES, length)) {
        return_route(asked->call.grid, asked->route);
        return false;
    }
    asked->unit = *wg_options_view(asked->call.desk->options);
    asked->options = wg_options_route(asked->call.desk->options);
    asked->options->index = index;
    return true;
}

// Of the arguments grid, start, goals, options and index. The caller frees the goals.
static bool read_query(PyObject *arguments, query *asked) {
    PyObject *start, *goals, *options;
    const wg_index *index = NULL;
    return PyArg_ParseTuple(arguments, "O&OOO!O&", wgp_as_grid, &asked->call.grid, &start, &goals,
                            &PyDict_Type, &options, wgp_as_index, &index) &&
           wgp_point(start, "the start", &asked->start) &&
           wgp_read_points(goals, "the goal", &asked->goals) &&
           begin_query(asked, options, index, WGP_BY_SIZE);
}

WGP_FUNCTION(find) {
    query asked = {0};
    wgp_call *call = &asked.call;
    PyObject *result = NULL;
    if (read_query(arguments, &asked)) {
        wg_status status =
            wg_search_find(call->desk->search, call->view, asked.start, asked.goals.items,
                           asked.goals.count, asked.options, asked.route, &call->error);
        if (wgp_end(call, status))
            result = answer(PyTuple_GetItem(arguments, 0), call->grid, asked.route, &asked.unit);
        else
            return_route(call->grid, asked.route);
    }
    wgp_free_points(&asked.goals);
    return result;
}

static wg_status find_each(query *asked, const wg_point *ends, size_t count, route_facts *facts,
                           wgp_buffer *points) {
    wgp_call *call = &asked->call;
    const wg_route *route = asked->route;
    for (size_t i = 0; i < count; i++) {
        wg_error error;
        wg_status status =
            wg_search_find(call->desk->search, call->view, ends[2 * i], &ends[2 * i + 1], 1,
                           asked->options, asked->route, &error);
        if (status < 0) {
            (void)snprintf(call->error.message, sizeof call->error.message, "query %zu: %.470s", i,
                           error.message);
            return status;
        }
        facts[i] = facts_of(route);
        if (!wgp_append(points, route->points, route->point_count * sizeof(wg_point)))
            return WG_ERROR_MEMORY;
        if (!wgp_carry_on(call)) return WG_ERROR_CANCELLED;
    }
    return WG_OK;
}

// Fills in a row of facts for each query, and returns all their points.
WGP_FUNCTION(find_many) {
    query asked = {0};
    Py_buffer ends, facts;
    PyObject *options = NULL;
    const wg_index *index = NULL;
    if (!PyArg_ParseTuple(arguments, "O&y*w*O!O&", wgp_as_grid, &asked.call.grid, &ends, &facts,
                          &PyDict_Type, &options, wgp_as_index, &index))
        return NULL;
    PyObject *result = NULL;
    if (begin_query(&asked, options, index, WGP_LONG)) {
        wgp_buffer points = {0};
        size_t count = (size_t)ends.len / (2 * sizeof(wg_point));
        if (wgp_end(&asked.call, find_each(&asked, ends.buf, count, facts.buf, &points)))
            result = wgp_point_bytes((const wg_point *)points.bytes, points.size / sizeof(wg_point),
                                     asked.call.grid->whole);
        return_route(asked.call.grid, asked.route);
        free(points.bytes);
    }
    PyBuffer_Release(&ends);
    PyBuffer_Release(&facts);
    return result;
}

// ---- Using a route ----

// The interpreter lock, which is kept, guards how far the route has been walked.
WGP_FUNCTION(steer) {
    held_route *held = NULL;
    PyObject *at, *reach;
    wg_point position;
    double lookahead = 0;
    if (!PyArg_ParseTuple(arguments, "O&OO", as_route, &held, &at, &reach) ||
        !wgp_point(at, "the position", &position) || !wgp_number(reach, "lookahead", &lookahead))
        return NULL;
    wgp_call call = {.grid = held->grid, .unit = &held->unit};
    wg_steering steering;
    if (!wgp_begin(&call, NULL, 0, WGP_BRIEF) ||
        !wgp_end(&call, wg_route_steer(held->route, call.view, position, lookahead, &steering,
                                       &call.error)))
        return NULL;
    wg_point point = steering.point;
    bool whole = held->grid->whole && fabs(point.x) + fabs(point.y) < 0x1p53 &&
                 point.x == floor(point.x) && point.y == floor(point.y);
    return Py_BuildValue("sN(dd)d", wg_state_name(steering.state), wgp_pair(point, whole),
                         steering.direction.x, steering.direction.y, steering.remaining);
}

WGP_FUNCTION(explain) {
    held_route *held = NULL;
    const wg_source *source = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&", as_route, &held, wgp_as_source, &source)) return NULL;
    wgp_call call = {.grid = held->grid, .unit = &held->unit};
    if (!wgp_begin(&call, NULL, 0, WGP_BRIEF)) return NULL;
    wg_route_explain(held->route, call.view, source, call.error.message, sizeof call.error.message);
    wgp_end(&call, WG_OK);
    return wgp_line(call.error.message);
}

// ---- Searches in slices ----

typedef struct held_search {
    PyObject *owner;
    PyObject *index; // kept alive
    wgp_grid *grid;
    wgp_desk *desk;
    wg_view *view;
    wg_view_options unit;
    wg_route *route; // NULL once it has been handed over
    wgp_gate gate;
} held_search;

static void destroy_search(void *contents) {
    held_search *held = contents;
    return_route(held->grid, held->route);
    wgp_return_desk(held->grid, held->desk);
    wgp_close_view(held->grid, held->view);
    Py_DECREF(held->index);
    Py_DECREF(held->owner);
    free(held);
}

static int as_search(PyObject *handle, void *held) {
    return (*(held_search **)held = PyCapsule_GetPointer(handle, search_name)) != NULL;
}

WGP_FUNCTION(begin_search) {
    held_search *held = wgp_allocate(sizeof *held);
    query asked = {0};
    wgp_call *call = &asked.call;
    PyObject *handle = NULL;
    if (held && read_query(arguments, &asked)) {
        wg_status status =
            wg_search_begin(call->desk->search, call->view, asked.start, asked.goals.items,
                            asked.goals.count, asked.options, &call->error);
        *held = (held_search){.grid = call->grid,
                              .desk = call->desk,
                              .view = call->view,
                              .unit = asked.unit,
                              .route = asked.route};
        call->desk = NULL;
        call->view = NULL;
        bool begun = wgp_end(call, status);
        held->owner = wgp_owner(arguments);
        held->index = Py_NewRef(PyTuple_GetItem(arguments, 4));
        if (begun)
            handle = wgp_handle(held, search_name, destroy_search);
        else
            destroy_search(held);
    } else {
        free(held);
    }
    wgp_free_points(&asked.goals);
    return handle;
}

static bool enter_search(held_search *held, wgp_call *call) {
    *call = (wgp_call){.grid = held->grid};
    if (!wgp_enter(&held->grid->gate, WGP_READ)) return false;
    if (wgp_enter_now(&held->gate, WGP_WRITE, "another thread is stepping this search"))
        return true;
    wgp_leave(&held->grid->gate, WGP_READ);
    return false;
}

// Returns the status's word, and the answer if this step brought it.
WGP_FUNCTION(step_search) {
    held_search *held = NULL;
    long long work = 0;
    wgp_call call;
    if (!PyArg_ParseTuple(arguments, "O&L", as_search, &held, &work) || !enter_search(held, &call))
        return NULL;
    wg_route *route = held->route;
    wg_status status = WG_OK; // if another thread's step has finished it
    call.thread = PyEval_SaveThread();
    if (route) status = wg_search_step(held->desk->search, (uint64_t)work, route, &call.error);
    bool stepped = wgp_end(&call, status == WG_ERROR_STALE ? WG_OK : status);
    bool finished = status > 0 && status != WG_IN_PROGRESS;
    if (finished) held->route = NULL;
    wgp_leave(&held->gate, WGP_WRITE);
    if (!stepped) return NULL;
    return Py_BuildValue("sN", wg_status_name(status),
                         finished ? answer(held->owner, held->grid, route, &held->unit)
                                  : Py_NewRef(Py_None));
}

WGP_FUNCTION(visited) {
    held_search *held = NULL;
    wgp_call call;
    if (!PyArg_ParseTuple(arguments, "O&", as_search, &held) || !enter_search(held, &call))
        return NULL;
    size_t count = wg_search_visited(held->desk->search, NULL, 0);
    wg_point *points = wgp_allocate((count + 1) * sizeof *points);
    if (points) wg_search_visited(held->desk->search, points, count);
    wgp_leave(&held->gate, WGP_WRITE);
    wgp_end(&call, WG_OK);
    PyObject *result = points ? wgp_point_bytes(points, count, held->grid->whole) : NULL;
    free(points);
    return result;
}

PyMethodDef wgp_route_functions[] = {
    WGP_ENTRY(find),         WGP_ENTRY(find_many),   WGP_ENTRY(steer),   WGP_ENTRY(explain),
    WGP_ENTRY(begin_search), WGP_ENTRY(step_search), WGP_ENTRY(visited), {NULL, NULL, 0, NULL},
};

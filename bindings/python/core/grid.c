// Making a grid, its coordinates, and edits.
#include "module.h"

#include <stdlib.h>

static const char grid_name[] = "waygrid grid";

static void destroy_grid(void *contents) {
    wgp_grid *grid = contents;
    wgp_destroy_desks(grid);
    wg_route_destroy(grid->spare_route);
    wg_grid_destroy(grid->grid);
    if (grid->views) PyThread_free_lock(grid->views);
    free(grid);
}

int wgp_as_grid(PyObject *handle, void *grid) {
    return (*(wgp_grid **)grid = PyCapsule_GetPointer(handle, grid_name)) != NULL;
}

static bool read_grid(wgp_grid *grid, const wg_source *source, wg_options *options) {
    const wg_grid_options *reading = wg_options_grid(options);
    grid->unit = *wg_options_view(options);
    grid->whole = !(reading->world || reading->y_up || reading->cell_size || reading->origin);
    grid->weighted =
        reading->weights || reading->terrain_count || source->meaning == WG_MEANING_WEIGHTS;
    grid->views = PyThread_allocate_lock();
    if (!grid->views) return PyErr_NoMemory() != NULL;
    wg_error error;
    PyThreadState *thread = PyEval_SaveThread();
    wg_status status = wg_grid_create(source, reading, &grid->grid, &error);
    PyEval_RestoreThread(thread);
    return wgp_check(status, &error);
}

WGP_FUNCTION(create_grid) {
    const wg_source *source = NULL;
    PyObject *given = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!", wgp_as_source, &source, &PyDict_Type, &given))
        return NULL;
    wg_options *options = wgp_create_options(given, WG_SCOPE_GRID | WG_SCOPE_VIEW);
    wgp_grid *grid = options ? wgp_allocate(sizeof *grid) : NULL;
    PyObject *handle = grid ? wgp_handle(grid, grid_name, destroy_grid) : NULL;
    if (handle && !read_grid(grid, source, options)) Py_CLEAR(handle);
    wg_options_destroy(options);
    if (!handle) return NULL;
    return Py_BuildValue("NiiO", handle, wg_grid_width(grid->grid), wg_grid_height(grid->grid),
                         grid->whole ? Py_True : Py_False);
}

WGP_FUNCTION(revision) {
    wgp_grid *grid = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", wgp_as_grid, &grid) || !wgp_enter(&grid->gate, WGP_READ))
        return NULL;
    uint64_t number = wg_grid_revision(grid->grid);
    wgp_leave(&grid->gate, WGP_READ);
    return PyLong_FromUnsignedLongLong(number);
}

// ---- Coordinates, which no edit changes ----

WGP_FUNCTION(locate) {
    wgp_grid *grid = NULL;
    PyObject *given = NULL;
    wg_point point;
    if (!PyArg_ParseTuple(arguments, "O&O", wgp_as_grid, &grid, &given) ||
        !wgp_point(given, "the point", &point))
        return NULL;
    int32_t column = 0;
    int32_t row = 0;
    wg_error error;
    wg_status status = wg_grid_locate(grid->grid, point, &column, &row, &error);
    if (status == WG_ERROR_OUTSIDE) return Py_NewRef(Py_None);
    return wgp_check(status, &error) ? Py_BuildValue("ii", column, row) : NULL;
}

WGP_FUNCTION(place_cell) {
    wgp_grid *grid = NULL;
    int column = 0;
    int row = 0;
    if (!PyArg_ParseTuple(arguments, "O&ii", wgp_as_grid, &grid, &column, &row)) return NULL;
    wg_rect block = wg_grid_block(grid->grid, column, row);
    return Py_BuildValue("N(iiii)", wgp_pair(wg_grid_point(grid->grid, column, row), grid->whole),
                         (int)block.x1, (int)block.y1, (int)block.x2, (int)block.y2);
}

// ---- Edits ----

typedef struct paint {
    wg_cell cell;
    double weight;
} paint;

static bool read_paint(PyObject *cell, PyObject *weight, paint *with) {
    static const char wanted[] = "'open', 'wall' or 'unknown'";
    if (!PyUnicode_Check(cell)) return wgp_refuse("the cell", wanted, cell);
    for (int kind = WG_CELL_OPEN; kind <= WG_CELL_UNKNOWN; kind++) {
        with->cell = (wg_cell)kind;
        if (PyUnicode_CompareWithASCIIString(cell, wg_cell_name(with->cell)) == 0)
            return wgp_number(weight, "weight", &with->weight);
    }
    PyErr_Format(PyExc_ValueError, "the cell must be %s, not %.60R", wanted, cell);
    return false;
}

static bool begin_edit(wgp_call *call, wgp_length length, bool brings_weights) {
    if (!wgp_enter(&call->grid->gate, WGP_WRITE)) return false;
    call->grid->weighted |= brings_weights;
    wgp_begin_edit(call, length);
    return true;
}

static PyObject *end_edit(wgp_call *call, wg_status status) {
    return wgp_end_edit(call, status) ? Py_NewRef(Py_None) : NULL;
}

WGP_FUNCTION(set_cell) {
    wgp_call call = {0};
    PyObject *at, *cell, *weight;
    wg_point point;
    paint with = {0};
    if (!PyArg_ParseTuple(arguments, "O&OOO", wgp_as_grid, &call.grid, &at, &cell, &weight) ||
        !wgp_point(at, "the point", &point) || !read_paint(cell, weight, &with) ||
        !begin_edit(&call, WGP_BRIEF, with.weight != 1))
        return NULL;
    return end_edit(&call,
                    wg_grid_set(call.grid->grid, point, with.cell, with.weight, &call.error));
}

WGP_FUNCTION(set_rect) {
    wgp_call call = {0};
    PyObject *first, *second, *cell, *weight;
    wg_point a, b;
    paint with = {0};
    if (!PyArg_ParseTuple(arguments, "O&OOOO", wgp_as_grid, &call.grid, &first, &second, &cell,
                          &weight) ||
        !wgp_point(first, "the first corner", &a) || !wgp_point(second, "the second corner", &b) ||
        !read_paint(cell, weight, &with) || !begin_edit(&call, WGP_BY_SIZE, with.weight != 1))
        return NULL;
    return end_edit(&call, wg_grid_set_rect(call.grid->grid, (wg_rect){a.x, a.y, b.x, b.y},
                                            with.cell, with.weight, &call.error));
}

WGP_FUNCTION(set_disc) {
    wgp_call call = {0};
    PyObject *at, *reach, *cell, *weight;
    wg_point centre;
    double radius = 0;
    paint with = {0};
    if (!PyArg_ParseTuple(arguments, "O&OOOO", wgp_as_grid, &call.grid, &at, &reach, &cell,
                          &weight) ||
        !wgp_point(at, "the centre", &centre) || !wgp_number(reach, "radius", &radius) ||
        !read_paint(cell, weight, &with) || !begin_edit(&call, WGP_BY_SIZE, with.weight != 1))
        return NULL;
    return end_edit(&call, wg_grid_set_disc(call.grid->grid, (wg_disc){centre.x, centre.y, radius},
                                            with.cell, with.weight, &call.error));
}

WGP_FUNCTION(load) {
    wgp_call call = {0};
    const wg_source *source = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&", wgp_as_grid, &call.grid, wgp_as_source, &source) ||
        !begin_edit(&call, WGP_BY_SIZE, source->meaning == WG_MEANING_WEIGHTS))
        return NULL;
    return end_edit(&call, wg_grid_load(call.grid->grid, source, &call.error));
}

WGP_FUNCTION(paste) {
    wgp_call call = {0};
    wgp_grid *frame = NULL;
    PyObject *given = NULL;
    wg_point offset;
    if (!PyArg_ParseTuple(arguments, "O&O&O", wgp_as_grid, &call.grid, wgp_as_grid, &frame,
                          &given) ||
        !wgp_point(given, "the offset", &offset))
        return NULL;
    bool two = frame != call.grid; // if not, the library says so
    if (two ? !wgp_enter_both(&call.grid->gate, &frame->gate) : !wgp_enter(&frame->gate, WGP_WRITE))
        return NULL;
    call.grid->weighted |= frame->weighted;
    wgp_begin_edit(&call, WGP_BY_SIZE);
    PyObject *result =
        end_edit(&call, wg_grid_paste(call.grid->grid, frame->grid, offset, &call.error));
    if (two) wgp_leave(&frame->gate, WGP_READ);
    return result;
}

PyMethodDef wgp_grid_functions[] = {
    WGP_ENTRY(create_grid), WGP_ENTRY(revision),   WGP_ENTRY(locate),   WGP_ENTRY(place_cell),
    WGP_ENTRY(set_cell),    WGP_ENTRY(set_rect),   WGP_ENTRY(set_disc), WGP_ENTRY(load),
    WGP_ENTRY(paste),       {NULL, NULL, 0, NULL},
};

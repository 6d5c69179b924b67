// Looking at cells, one at a time or as whole arrays, and putting them back for an unpickled grid.
#include "module.h"

WGP_FUNCTION(get_cell) {
    wgp_grid *grid = NULL;
    PyObject *at = NULL;
    wg_point point;
    if (!PyArg_ParseTuple(arguments, "O&O", wgp_as_grid, &grid, &at) ||
        !wgp_point(at, "the point", &point) || !wgp_enter(&grid->gate, WGP_READ))
        return NULL;
    double weight = 1;
    wg_cell cell = wg_grid_get(grid->grid, point, &weight);
    wgp_leave(&grid->gate, WGP_READ);
    return Py_BuildValue("sd", wg_cell_name(cell), weight);
}

WGP_FUNCTION(read_rows) {
    wgp_call call = {0};
    PyObject *options = NULL;
    int first = 0;
    Py_buffer cells;
    if (!PyArg_ParseTuple(arguments, "O&O!iw*", wgp_as_grid, &call.grid, &PyDict_Type, &options,
                          &first, &cells))
        return NULL;
    Py_ssize_t width = wg_grid_width(call.grid->grid);
    bool read =
        wgp_begin(&call, options, WG_SCOPE_VIEW, cells.len > width ? WGP_BY_SIZE : WGP_BRIEF);
    if (read) {
        for (int32_t row = 0; row < cells.len / width; row++)
            wg_view_row(call.view, first + row, (uint8_t *)cells.buf + row * width);
        wgp_end(&call, WG_OK);
    }
    PyBuffer_Release(&cells);
    return read ? Py_NewRef(Py_None) : NULL;
}

WGP_FUNCTION(sees) {
    wgp_call call = {0};
    PyObject *start, *goal, *options;
    wg_point from, to;
    if (!PyArg_ParseTuple(arguments, "O&OOO!", wgp_as_grid, &call.grid, &start, &goal, &PyDict_Type,
                          &options) ||
        !wgp_point(start, "the start", &from) || !wgp_point(goal, "the goal", &to) ||
        !wgp_begin(&call, options, WG_SCOPE_VIEW, WGP_BRIEF))
        return NULL;
    bool clear = wg_view_sees(call.view, from, to);
    wgp_end(&call, WG_OK);
    return PyBool_FromLong(clear);
}

WGP_FUNCTION(save_cells) {
    wgp_call call = {0};
    const char *path = NULL;
    PyObject *options = NULL;
    if (!PyArg_ParseTuple(arguments, "O&yO!", wgp_as_grid, &call.grid, &path, &PyDict_Type,
                          &options) ||
        !wgp_begin(&call, options, WG_SCOPE_VIEW, WGP_LONG))
        return NULL;
    return wgp_end(&call, wg_view_save(call.view, path, &call.error)) ? Py_NewRef(Py_None) : NULL;
}

// ---- The whole grid: a byte for each cell's kind and a float for its weight ----

static wg_status read_all(wgp_call *call, uint8_t *cells, float *weights) {
    const wg_grid *grid = call->grid->grid;
    int32_t width = wg_grid_width(grid), height = wg_grid_height(grid);
    for (int32_t row = 0; row < height; row++) {
        for (int32_t column = 0; column < width; column++) {
            double weight = 1;
            *cells++ = (uint8_t)wg_grid_get(grid, wg_grid_point(grid, column, row), &weight);
            *weights++ = (float)weight;
        }
    }
    return WG_OK;
}

static wg_status write_all(wgp_call *call, uint8_t *cells, float *weights) {
    wg_grid *grid = call->grid->grid;
    int32_t width = wg_grid_width(grid), height = wg_grid_height(grid);
    for (int32_t row = 0; row < height; row++) {
        for (int32_t column = 0; column < width; column++, cells++, weights++) {
            if (*cells == WG_CELL_OUTSIDE) continue; // the grid's circle has seen to it
            // The least weight, as a float, is just under the limit.
            double weight = *weights < WG_MIN_WEIGHT ? WG_MIN_WEIGHT : *weights;
            wg_status status = wg_grid_set(grid, wg_grid_point(grid, column, row), (wg_cell)*cells,
                                           weight, &call->error);
            if (status < 0) return status;
        }
    }
    return WG_OK;
}

// Returns the revision that the cells are of.
static PyObject *copy_cells(PyObject *arguments, wgp_access access) {
    wgp_call call = {0};
    Py_buffer cells, weights;
    if (!PyArg_ParseTuple(arguments, access == WGP_READ ? "O&w*w*" : "O&y*y*", wgp_as_grid,
                          &call.grid, &cells, &weights))
        return NULL;
    const wg_grid *grid = call.grid->grid;
    Py_ssize_t count = (Py_ssize_t)wg_grid_width(grid) * wg_grid_height(grid);
    PyObject *result = NULL;
    if (cells.len != count || weights.len != count * (Py_ssize_t)sizeof(float)) {
        PyErr_SetString(PyExc_ValueError, "the cells are not as many as the grid's");
    } else if (wgp_enter(&call.grid->gate, access)) {
        PyThreadState *thread = PyEval_SaveThread();
        wg_status status =
            (access == WGP_READ ? read_all : write_all)(&call, cells.buf, weights.buf);
        uint64_t revision = wg_grid_revision(grid);
        PyEval_RestoreThread(thread);
        wgp_leave(&call.grid->gate, access);
        if (wgp_check(status, &call.error)) result = PyLong_FromUnsignedLongLong(revision);
    }
    PyBuffer_Release(&cells);
    PyBuffer_Release(&weights);
    return result;
}

WGP_FUNCTION(read_cells) { return copy_cells(arguments, WGP_READ); }

// Only for a new grid, which has no views.
WGP_FUNCTION(write_cells) { return copy_cells(arguments, WGP_WRITE); }

PyMethodDef wgp_cell_functions[] = {
    WGP_ENTRY(get_cell),   WGP_ENTRY(read_rows),   WGP_ENTRY(sees),       WGP_ENTRY(save_cells),
    WGP_ENTRY(read_cells), WGP_ENTRY(write_cells), {NULL, NULL, 0, NULL},
};

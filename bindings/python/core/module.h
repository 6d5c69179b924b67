// The private module waygrid._core: plain functions over handles. waygrid/_core.pyi gives their
// signatures, and the classes around them see to it that arrays have the right type and size.
#ifndef WGP_MODULE_H
#define WGP_MODULE_H

#include "call.h"

// A handle that was made from a grid holds a reference to that grid's handle.
typedef struct wgp_field {
    PyObject *owner;
    wgp_grid *grid;
    wg_field *field;
    wgp_gate gate;
} wgp_field;

// For "O&": each takes a handle to a pointer. All but the grid's take None to NULL.
int wgp_as_grid(PyObject *handle, void *grid);     // wgp_grid *
int wgp_as_source(PyObject *handle, void *source); // const wg_source *
int wgp_as_field(PyObject *handle, void *field);   // wgp_field *
int wgp_as_index(PyObject *handle, void *index);   // const wg_index *

// The handle of the grid, which is the first argument of every function that makes something of it.
static inline PyObject *wgp_owner(PyObject *arguments) {
    return Py_NewRef(PyTuple_GetItem(arguments, 0));
}

// A field is not waited for: using it during a fill is an error.
bool wgp_enter_field(wgp_field *field, wgp_access access);

// Reads options that no desk holds. The caller destroys the result.
wg_options *wgp_create_options(PyObject *given, uint32_t scopes);

// Each file's functions.
extern PyMethodDef wgp_source_functions[], wgp_grid_functions[], wgp_cell_functions[],
    wgp_route_functions[], wgp_field_functions[], wgp_index_functions[], wgp_picture_functions[];

#define WGP_FUNCTION(name) static PyObject *name(PyObject *Py_UNUSED(module), PyObject *arguments)
#define WGP_ENTRY(name)                                                                            \
    { #name, name, METH_VARARGS, NULL }

#endif

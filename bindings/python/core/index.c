// Prepared indexes. One never changes, so it needs no gate of its own.
#include "module.h"

#include <stdlib.h>

static const char index_name[] = "waygrid index";

typedef struct held_index {
    PyObject *owner;
    wg_index *index;
} held_index;

static void destroy_index(void *contents) {
    held_index *held = contents;
    wg_index_destroy(held->index);
    Py_DECREF(held->owner);
    free(held);
}

int wgp_as_index(PyObject *handle, void *index) {
    held_index *held = handle == Py_None ? NULL : PyCapsule_GetPointer(handle, index_name);
    *(const wg_index **)index = held ? held->index : NULL;
    return held || handle == Py_None;
}

// Ends the call that made `index`, and returns its handle, kind, size and the grid's revision.
static PyObject *adopt_index(PyObject *arguments, wgp_call *call, wg_status status,
                             wg_index *index) {
    unsigned long long revision = wg_grid_revision(call->grid->grid);
    held_index *held = wgp_end(call, status) ? wgp_allocate(sizeof *held) : NULL;
    if (!held) {
        wg_index_destroy(index);
        return NULL;
    }
    *held = (held_index){wgp_owner(arguments), index};
    const char *kind = wg_index_kind(index);
    Py_ssize_t size = (Py_ssize_t)wg_index_bytes(index);
    PyObject *handle = wgp_handle(held, index_name, destroy_index);
    return handle ? Py_BuildValue("NsnK", handle, kind, size, revision) : NULL;
}

typedef struct build {
    wgp_call call;
    PyObject *progress;
    bool stopped; // by an exception, which is raised once the library has returned
} build;

static bool report_progress(void *user, double fraction) {
    build *work = user;
    if (work->stopped) return false;
    if (work->progress == Py_None) {
        work->stopped = !wgp_carry_on(&work->call);
    } else {
        PyEval_RestoreThread(work->call.thread);
        PyObject *result = PyObject_CallFunction(work->progress, "d", fraction);
        work->stopped = !result || PyErr_CheckSignals() < 0;
        Py_XDECREF(result);
        work->call.thread = PyEval_SaveThread();
    }
    return !work->stopped;
}

// A negative budget is the default one.
WGP_FUNCTION(build_index) {
    build work = {0};
    PyObject *given = NULL;
    long long max_bytes = 0;
    long long max_work = 0;
    if (!PyArg_ParseTuple(arguments, "O&O!LLO", wgp_as_grid, &work.call.grid, &PyDict_Type, &given,
                          &max_bytes, &max_work, &work.progress) ||
        !wgp_begin(&work.call, given, WG_SCOPE_VIEW, WGP_LONG))
        return NULL;
    wg_index_options options;
    wg_index_options_defaults(&options, sizeof options);
    if (max_bytes >= 0) options.max_bytes = (uint64_t)max_bytes;
    if (max_work >= 0) options.max_work = (uint64_t)max_work;
    options.progress = report_progress;
    options.user = &work;
    wg_index *index = NULL;
    wg_status status = wg_index_build(work.call.view, &options, &index, &work.call.error);
    return adopt_index(arguments, &work.call, work.stopped ? WG_ERROR_CANCELLED : status, index);
}

WGP_FUNCTION(load_index) {
    wgp_call call = {0};
    PyObject *given = NULL;
    const char *path = NULL;
    const char *bytes = NULL;
    Py_ssize_t size = 0;
    if (!PyArg_ParseTuple(arguments, "O&O!yz#", wgp_as_grid, &call.grid, &PyDict_Type, &given,
                          &path, &bytes, &size) ||
        !wgp_begin(&call, given, WG_SCOPE_VIEW, WGP_LONG))
        return NULL;
    wg_index *index = NULL;
    wg_status status = bytes ? wg_index_decode(call.view, bytes, (size_t)size, &index, &call.error)
                             : wg_index_load(call.view, path, &index, &call.error);
    return adopt_index(arguments, &call, status, index);
}

WGP_FUNCTION(save_index) {
    const wg_index *index = NULL;
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "O&y", wgp_as_index, &index, &path)) return NULL;
    wg_error error;
    PyThreadState *thread = PyEval_SaveThread();
    wg_status status = wg_index_save(index, path, &error);
    PyEval_RestoreThread(thread);
    return wgp_check(status, &error) ? Py_NewRef(Py_None) : NULL;
}

WGP_FUNCTION(encode_index) {
    const wg_index *index = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", wgp_as_index, &index)) return NULL;
    size_t size = wg_index_encode(index, NULL, 0);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    if (!bytes) return NULL;
    char *place = PyBytes_AsString(bytes);
    PyThreadState *thread = PyEval_SaveThread();
    wg_index_encode(index, place, size);
    PyEval_RestoreThread(thread);
    return bytes;
}

PyMethodDef wgp_index_functions[] = {
    WGP_ENTRY(build_index),  WGP_ENTRY(load_index), WGP_ENTRY(save_index),
    WGP_ENTRY(encode_index), {NULL, NULL, 0, NULL},
};

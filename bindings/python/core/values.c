#include "values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 8 };

// ---- Errors and text ----

static PyObject *decoded(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

static bool raise_as(PyObject *type, wg_error *error) {
    wg_message_respell(error->message);
    PyObject *message = decoded(error->message);
    if (!message) return false;
    // Given errno, OSError picks its own subclass, such as FileNotFoundError.
    PyObject *raised = type == PyExc_OSError && error->system_error
                           ? PyObject_CallFunction(type, "iO", error->system_error, message)
                           : PyObject_CallFunctionObjArgs(type, message, NULL);
    if (raised) PyErr_SetObject((PyObject *)Py_TYPE(raised), raised);
    Py_XDECREF(raised);
    Py_DECREF(message);
    return false;
}

bool wgp_check(wg_status status, wg_error *error) {
    if (status >= 0) return true;
    if (PyErr_Occurred()) return false; // it was that exception that stopped the library
    if (status == WG_ERROR_MEMORY) return PyErr_NoMemory() != NULL;
    return raise_as(status == WG_ERROR_IO ? PyExc_OSError : PyExc_ValueError, error);
}

bool wgp_refuse(const char *name, const char *wanted, PyObject *value) {
    PyErr_Format(PyExc_TypeError, "%s must be %s, not %.60R", name, wanted, value);
    return false;
}

PyObject *wgp_line(const char *line) {
    if (!line || !*line) return Py_NewRef(Py_None);
    wg_error copy = {0};
    strncat(copy.message, line, sizeof copy.message - 1);
    wg_message_respell(copy.message);
    return decoded(copy.message);
}

const char *wgp_text(PyObject *value, const char *name) {
    if (!PyUnicode_Check(value)) {
        wgp_refuse(name, "a string", value);
        return NULL;
    }
    Py_ssize_t size = 0;
    const char *text = PyUnicode_AsUTF8AndSize(value, &size);
    if (!text || strlen(text) == (size_t)size) return text;
    PyErr_Format(PyExc_ValueError, "%s holds a null character", name);
    return NULL;
}

// ---- Numbers and points ----

// These return false with nothing raised when the value is of the wrong type.
static bool as_number(PyObject *value, double *number) {
    *number = PyLong_CheckExact(value) ? PyLong_AsDouble(value) : PyFloat_AsDouble(value);
    if (*number != -1 || !PyErr_Occurred()) return true;
    if (PyErr_ExceptionMatches(PyExc_TypeError)) PyErr_Clear();
    return false;
}

// The length of a sequence that is not text; else -1.
static Py_ssize_t length_of(PyObject *value) {
    if (PyTuple_CheckExact(value)) return PyTuple_Size(value);
    if (PyLong_CheckExact(value) || PyFloat_CheckExact(value)) return -1;
    if (!PySequence_Check(value) || PyUnicode_Check(value) || PyBytes_Check(value)) return -1;
    Py_ssize_t length = PySequence_Size(value);
    if (length < 0 && PyErr_ExceptionMatches(PyExc_TypeError)) PyErr_Clear();
    return length;
}

static bool as_numbers(PyObject *sequence, Py_ssize_t count, double *numbers) {
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PySequence_GetItem(sequence, i);
        bool read =
            item && length_of(item) < 0 && !PyErr_Occurred() && as_number(item, numbers + i);
        Py_XDECREF(item);
        if (!read) return false;
    }
    return true;
}

static bool as_point(PyObject *value, wg_point *point) {
    double numbers[2];
    if (length_of(value) != 2 || !as_numbers(value, 2, numbers)) return false;
    *point = (wg_point){numbers[0], numbers[1]};
    return true;
}

static bool refuse_type(const char *name, const char *wanted, PyObject *value) {
    if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_OverflowError))
        PyErr_Format(PyExc_ValueError, "%s is too large", name);
    return !PyErr_Occurred() && wgp_refuse(name, wanted, value);
}

bool wgp_number(PyObject *value, const char *name, double *number) {
    return (!PyBool_Check(value) && as_number(value, number)) ||
           refuse_type(name, "a number", value);
}

bool wgp_point(PyObject *value, const char *name, wg_point *point) {
    return as_point(value, point) || refuse_type(name, "a point (x, y)", value);
}

bool wgp_read_points(PyObject *value, const char *name, wgp_points *points) {
    static const char wanted[] = "a point (x, y) or a sequence of points";
    points->items = &points->only;
    points->count = value != Py_None;
    if (value == Py_None || as_point(value, &points->only)) return true;
    Py_ssize_t count = PyErr_Occurred() ? -1 : length_of(value);
    if (count < 0) return refuse_type(name, wanted, value);
    points->count = (size_t)count;
    points->items = PyMem_Calloc(points->count, sizeof(wg_point));
    if (!points->items) return PyErr_NoMemory() != NULL;
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PySequence_GetItem(value, i);
        bool read = item && as_point(item, &points->items[i]);
        Py_XDECREF(item);
        if (!read) return refuse_type(name, wanted, value);
    }
    return true;
}

void wgp_free_points(wgp_points *points) {
    if (points->items != &points->only) PyMem_Free(points->items);
}

PyObject *wgp_pair(wg_point point, bool whole) {
    return whole ? Py_BuildValue("LL", (long long)point.x, (long long)point.y)
                 : Py_BuildValue("dd", point.x, point.y);
}

PyObject *wgp_point_bytes(const wg_point *points, size_t count, bool whole) {
    Py_ssize_t size = (Py_ssize_t)(count * sizeof *points);
    PyObject *bytes = PyBytes_FromStringAndSize(whole ? NULL : (const char *)points, size);
    if (!bytes || !whole) return bytes;
    char *place = PyBytes_AsString(bytes);
    for (size_t i = 0; i < count; i++) {
        const int64_t pair[2] = {(int64_t)points[i].x, (int64_t)points[i].y};
        memcpy(place + i * sizeof pair, pair, sizeof pair);
    }
    return bytes;
}

// NumPy is called as Python code would call it, so that one build serves all its versions.
static PyObject *from_buffer, *whole_pair, *real_pair;

bool wgp_import_numpy(void) {
    PyObject *numpy = PyImport_ImportModule("numpy");
    from_buffer = numpy ? PyObject_GetAttrString(numpy, "frombuffer") : NULL;
    whole_pair = from_buffer ? PyObject_CallMethod(numpy, "dtype", "((si))", "int64", 2) : NULL;
    real_pair = whole_pair ? PyObject_CallMethod(numpy, "dtype", "((si))", "float64", 2) : NULL;
    Py_XDECREF(numpy);
    return real_pair != NULL;
}

PyObject *wgp_point_array(PyObject *bytes, bool whole) {
    return PyObject_CallFunctionObjArgs(from_buffer, bytes, whole ? whole_pair : real_pair, NULL);
}

bool wgp_append_to(PyObject *list, PyObject *item) {
    bool added = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return added;
}

// ---- Options ----

typedef struct setting {
    wg_options *options;
    const wg_option *option;
    const char *name;
} setting;

static bool set_numbers(const setting *to, const double *numbers, size_t count) {
    wg_error error;
    return wgp_check(wg_options_set_numbers(to->options, to->option, numbers, count, &error),
                     &error);
}

static bool set_text(const setting *to, PyObject *value) {
    if (!PyUnicode_Check(value)) return wgp_refuse(to->name, to->option->value, value);
    const char *text = wgp_text(value, to->name);
    wg_error error;
    return text && wgp_check(wg_options_set_text(to->options, to->option, text, &error), &error);
}

// Text, a tuple of numbers or, where the option repeats, a sequence of either.
static bool set_tuples(const setting *to, PyObject *value, bool repeats) {
    if (PyUnicode_Check(value)) return set_text(to, value);
    double numbers[MOST_NUMBERS];
    Py_ssize_t count = length_of(value);
    if (count > 0 && count <= MOST_NUMBERS && as_numbers(value, count, numbers))
        return set_numbers(to, numbers, (size_t)count);
    if (!repeats || count < 0 || PyErr_Occurred()) {
        char wanted[64];
        (void)snprintf(wanted, sizeof wanted, "the numbers %s", to->option->value);
        return refuse_type(to->name, wanted, value);
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PySequence_GetItem(value, i);
        bool set = item && set_tuples(to, item, false);
        Py_XDECREF(item);
        if (!set) return false;
    }
    return true;
}

static bool set_option(const setting *to, PyObject *value) {
    double number = 0;
    switch (to->option->kind) {
    case WG_OPTION_FLAG:
        if (!as_number(value, &number)) return refuse_type(to->name, "True or False", value);
        return set_numbers(to, &number, 1);
    case WG_OPTION_NUMBER:
        return wgp_number(value, to->name, &number) && set_numbers(to, &number, 1);
    case WG_OPTION_WORD: return set_text(to, value);
    default: return set_tuples(to, value, to->option->repeats); // rules come as lists of text
    }
}

bool wgp_read_options(PyObject *given, uint32_t scopes, wg_options *options) {
    PyObject *key = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t position = 0; PyDict_Next(given, &position, &key, &value);) {
        setting to = {.options = options, .name = wgp_text(key, "an option's name")};
        if (!to.name) return false;
        wg_error error;
        to.option = wg_option_find(to.name, scopes, &error);
        if (!to.option) return raise_as(PyExc_TypeError, &error);
        if (value != Py_None && !set_option(&to, value)) return false;
    }
    return true;
}

// ---- Memory ----

bool wgp_append(void *buffer, const void *bytes, size_t size) {
    wgp_buffer *to = buffer;
    if (size > (size_t)PY_SSIZE_T_MAX - to->size) return false;
    if (to->size + size > to->capacity) {
        size_t capacity = 2 * (to->size + size);
        char *larger = realloc(to->bytes, capacity);
        if (!larger) return false;
        to->bytes = larger;
        to->capacity = capacity;
    }
    if (size) memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    return true;
}

static void destroy_handle(PyObject *handle) {
    void *context = PyCapsule_GetContext(handle);
    void (*destroy)(void *) = NULL;
    memcpy(&destroy, &context, sizeof destroy);
    destroy(PyCapsule_GetPointer(handle, PyCapsule_GetName(handle)));
}

PyObject *wgp_handle(void *contents, const char *name, void (*destroy)(void *)) {
    void *context = NULL;
    memcpy(&context, &destroy, sizeof context);
    PyObject *handle = PyCapsule_New(contents, name, destroy_handle);
    if (handle)
        PyCapsule_SetContext(handle, context);
    else
        destroy(contents);
    return handle;
}

void *wgp_allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) PyErr_NoMemory();
    return memory;
}

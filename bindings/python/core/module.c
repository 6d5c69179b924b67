// Puts the module together, with the library's table of options and its words.
#include "module.h"

// Each steals `item`, which is NULL if making it failed.
static bool append_to(PyObject *list, PyObject *item) {
    bool added = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return added;
}

static bool add_to(PyObject *module, const char *name, PyObject *item) {
    bool added = item && PyModule_AddObjectRef(module, name, item) == 0;
    Py_XDECREF(item);
    return added;
}

static PyObject *option_rows(void) {
    static const char *const kinds[] = {
        [WG_OPTION_FLAG] = "flag",       [WG_OPTION_WORD] = "word", [WG_OPTION_NUMBER] = "number",
        [WG_OPTION_NUMBERS] = "numbers", [WG_OPTION_RULE] = "rule", [WG_OPTION_TERRAIN] = "terrain",
    };
    PyObject *rows = PyList_New(0);
    const wg_option *option = NULL;
    for (size_t i = 0; rows && (option = wg_option_at(i)) != NULL; i++)
        if (!append_to(rows, Py_BuildValue("sszI", option->name, kinds[option->kind], option->value,
                                           (unsigned)option->scopes)))
            Py_CLEAR(rows);
    return rows;
}

static const char *status_word(int i) { return wg_status_name((wg_status)i); }
static const char *reason_word(int i) { return wg_reason_name((wg_reason)i); }
static const char *note_word(int i) { return wg_note_name((wg_note)(1 << i)); }
static const char *cell_word(int i) { return wg_cell_name((wg_cell)i); }

// The words for 0, 1, 2 and so on. Only 0 may have none.
static PyObject *words(const char *(*word)(int)) {
    PyObject *list = PyList_New(0);
    for (int i = 0; list && (i == 0 || word(i)); i++)
        if (!append_to(list, Py_BuildValue("z", word(i)))) Py_CLEAR(list);
    return list;
}

static bool fill_module(PyObject *module) {
    PyMethodDef *functions[] = {wgp_source_functions, wgp_grid_functions,  wgp_cell_functions,
                                wgp_route_functions,  wgp_field_functions, wgp_index_functions,
                                wgp_picture_functions};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (PyModule_AddFunctions(module, functions[i]) < 0) return false;
    return add_to(module, "VERSION", PyUnicode_FromString(wg_version())) &&
           add_to(module, "OPTIONS", option_rows()) &&
           add_to(module, "SCOPES",
                  Py_BuildValue("{sisisisi}", "grid", WG_SCOPE_GRID, "unit", WG_SCOPE_VIEW, "route",
                                WG_SCOPE_ROUTE, "field", WG_SCOPE_FIELD)) &&
           add_to(module, "STATUSES", words(status_word)) &&
           add_to(module, "REASONS", words(reason_word)) &&
           add_to(module, "NOTES", words(note_word)) && add_to(module, "CELLS", words(cell_word));
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "waygrid._core",
                                     .m_size = -1};
    PyObject *module = PyModule_Create(&definition);
    if (module && !fill_module(module)) Py_CLEAR(module);
    return module;
}

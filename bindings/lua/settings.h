// Lua tables to the library's options, by way of its table of option names.
#ifndef WGL_SETTINGS_H
#define WGL_SETTINGS_H

#include "values.h"

// Lists of names end with NULL.
bool wgl_is_listed(const char *const *names, const char *name);

// Sets the options in the table at `index`, which may be absent. Every key must be an option of
// `scopes` or among `own`, the names that the caller reads itself. Rules are left for later,
// because their meaning depends on the source. Returns whether any of `own` is there.
bool wgl_read_options(lua_State *L, int index, wg_options *options, uint32_t scopes,
                      const char *const *own);

// Adds the rule at `index`, a value or a list, to the option `name`. With `colours`, a number is
// 0xRRGGBB.
void wgl_set_rule(lua_State *L, int index, wg_options *options, const char *name, bool colours);

// Sets `wall`, `floor`, `fog` and `terrain` from the table at `spec`.
void wgl_set_rules(lua_State *L, int spec, wg_options *options, bool colours);

// Pushes the `terrain` of `spec` as a list of `{rule, weight}` and of text.
void wgl_push_terrain(lua_State *L, int spec);

void wgl_set_numbers(lua_State *L, wg_options *options, const char *name, const double *numbers,
                     size_t count);

#endif

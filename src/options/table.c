#include "options/table.h"

#include "options/spelling.h"

#define OPTION_PLACE(member) ((uint16_t)offsetof(wg_settings, member))

#define OPTION_FLAG(name, scopes, member, help)                                                    \
    {                                                                                              \
        {name, NULL, help, WG_OPTION_FLAG, scopes, false}, "--" name, WG_SET_FLAG, 1, 1,           \
            {OPTION_PLACE(member), 0}, NULL                                                        \
    }
#define OPTION_WORD(name, words, scopes, member, help)                                             \
    {                                                                                              \
        {name, words, help, WG_OPTION_WORD, scopes, false}, "--" name, WG_SET_WORD, 0, 0,          \
            {OPTION_PLACE(member), 0}, NULL                                                        \
    }
#define OPTION_NUMBER(name, value, example, scopes, setter, member, help)                          \
    {                                                                                              \
        {name, value, help, WG_OPTION_NUMBER, scopes, false}, "--" name, setter, 1, 1,             \
            {OPTION_PLACE(member), 0}, example                                                     \
    }
#define OPTION_FOR_QUERIES(name, value, example, member, help)                                     \
    {                                                                                              \
        {name, value, help, WG_OPTION_NUMBER, WG_SCOPE_ROUTE | WG_SCOPE_FIELD, false}, "--" name,  \
            WG_SET_LENGTH, 1, 1, {OPTION_PLACE(route.member), OPTION_PLACE(field.member)}, example \
    }
#define OPTION_NUMBERS(name, value, example, scopes, setter, least, most, repeats, help)           \
    {                                                                                              \
        {name, value, help, WG_OPTION_NUMBERS, scopes, repeats}, "--" name, setter, least, most,   \
            {0, 0}, example                                                                        \
    }
#define OPTION_RULE(name, value, example, kind, setter, help)                                      \
    { {name, value, help, kind, WG_SCOPE_GRID, true}, "--" name, setter, 0, 0, {0, 0}, example }

static const wg_option_entry option_table[] = {
    OPTION_RULE("wall", "RULE", "0x000000-0x303030", WG_OPTION_RULE, WG_SET_WALL,
                "colours or values that are walls; the rest is open"),
    OPTION_RULE("floor", "RULE", "0xFFFFFF-0x303030", WG_OPTION_RULE, WG_SET_FLOOR,
                "colours or values that are open; the rest is wall"),
    OPTION_RULE("fog", "RULE", "0x808080-0x101010", WG_OPTION_RULE, WG_SET_FOG,
                "colours or values that are unknown"),
    OPTION_RULE("terrain", "RULE=WEIGHT", "0x3366CC-0x202020=3", WG_OPTION_TERRAIN, WG_SET_TERRAIN,
                "open ground that costs WEIGHT times as much"),
    OPTION_FLAG("bgr", WG_SCOPE_GRID, grid.bgr, "colour rules are spelled BBGGRR"),
    OPTION_FLAG("weights", WG_SCOPE_GRID, grid.weights,
                "numbers are weights; 0, negative or inf is wall"),
    OPTION_NUMBER("threshold", "N", "65", WG_SCOPE_GRID, WG_SET_PERCENT, grid.threshold,
                  "occupancy of N or more is wall (default 65)"),
    OPTION_NUMBERS("rect", "X1,Y1,X2,Y2", "0,0,99,49", WG_SCOPE_GRID, WG_SET_RECT, 4, 4, false,
                   "use only this part, both corners included"),
    OPTION_NUMBERS("circle", "X,Y,R", "50,50,40", WG_SCOPE_GRID, WG_SET_CIRCLE, 3, 3, false,
                   "use only this circle, such as a round minimap"),
    OPTION_NUMBER("step", "P", "3", WG_SCOPE_GRID, WG_SET_COUNT, grid.step,
                  "one cell for each PxP block of pixels"),
    OPTION_WORD("sample", "any|corner", WG_SCOPE_GRID, grid.sample,
                "which pixels can make a block a wall (default any)"),
    OPTION_NUMBER("despeckle", "N", "4", WG_SCOPE_GRID, WG_SET_WHOLE, grid.despeckle,
                  "open wall blobs of at most N cells, such as text"),
    OPTION_NUMBER("min-wall", "W", "2", WG_SCOPE_GRID, WG_SET_LENGTH, grid.min_wall,
                  "open walls thinner than W, such as door arcs"),
    OPTION_NUMBER("close-gaps", "G", "1", WG_SCOPE_GRID, WG_SET_LENGTH, grid.close_gaps,
                  "close gaps up to G wide, as in leaky outlines"),
    OPTION_NUMBERS("open", "X,Y,R", "50,50,4", WG_SCOPE_GRID, WG_SET_OPEN, 3, 3, true,
                   "paint a disc open, as over the player's arrow"),
    OPTION_NUMBERS("block", "X,Y,R", "50,50,4", WG_SCOPE_GRID, WG_SET_BLOCK, 3, 3, true,
                   "paint a disc as wall, as over a hazard"),
    OPTION_FLAG("world", WG_SCOPE_GRID, grid.world,
                "points, radii and costs are in the map's own frame"),
    OPTION_NUMBER("cell-size", "S", "0.05", WG_SCOPE_GRID, WG_SET_CELL_SIZE, grid.cell_size,
                  "the side of a source pixel or cell in the world"),
    OPTION_NUMBERS("origin", "X,Y", "-10,2.5", WG_SCOPE_GRID, WG_SET_ORIGIN, 2, 2, false,
                   "where the map's top-left corner is in the world"),
    OPTION_FLAG("y-up", WG_SCOPE_GRID, grid.y_up, "y runs up, and the origin is the bottom left"),

    OPTION_WORD("diagonal", "clear|cut|always|never", WG_SCOPE_VIEW, view.diagonal,
                "when a diagonal step is allowed (default clear)"),
    OPTION_NUMBERS("costs", "S,D", "10,14", WG_SCOPE_VIEW, WG_SET_COSTS, 2, 2, false,
                   "a straight and a diagonal step (default 1, sqrt 2)"),
    OPTION_WORD("unknown", "wall|open", WG_SCOPE_VIEW, view.unknown,
                "what unknown cells count as (default wall)"),
    OPTION_NUMBER("clearance", "R", "2", WG_SCOPE_VIEW, WG_SET_LENGTH, view.clearance,
                  "stay at least R from walls"),
    OPTION_NUMBER("size", "N", "2", WG_SCOPE_VIEW, WG_SET_COUNT, view.size,
                  "the unit is NxN cells, and a point its top left"),
    OPTION_NUMBER("keep-away", "D", "4", WG_SCOPE_VIEW, WG_SET_LENGTH, view.keep_away,
                  "prefer to stay D from walls, yet pass every door"),

    OPTION_WORD("points", "cells|turns|smooth|none", WG_SCOPE_ROUTE, route.points,
                "which points of the route to give (default cells)"),
    OPTION_FLAG("nearest", WG_SCOPE_ROUTE, route.nearest,
                "if the goal is missed, get as near as possible"),
    OPTION_FOR_QUERIES("snap", "R", "3", snap, "move an end on a wall to an open cell within R"),
    OPTION_NUMBER("within", "R", "5", WG_SCOPE_ROUTE, WG_SET_LENGTH, route.within,
                  "any cell at most R from a goal will do"),
    OPTION_FOR_QUERIES("max-cost", "C", "100", max_cost, "give up beyond a cost of C"),
    OPTION_NUMBERS("avoid", "X,Y,R[,WEIGHT]", "12,8,2", WG_SCOPE_ROUTE | WG_SCOPE_FIELD,
                   WG_SET_AVOID, 3, 4, true, "keep out of a disc, or pay WEIGHT times to cross"),
    OPTION_WORD("engine", "auto|astar", WG_SCOPE_ROUTE, route.engine,
                "the fastest search (default), or plain A*"),
    OPTION_FLAG("estimate", WG_SCOPE_FIELD, field.estimate,
                "the cost as if no wall were in the way"),
};

enum { OPTION_TOTAL = sizeof option_table / sizeof *option_table };

const wg_option *wg_option_at(size_t position) {
    return position < OPTION_TOTAL ? &option_table[position].option : NULL;
}

const wg_option_entry *wg_option_entry_of(const wg_option *option) {
    uintptr_t offset = (uintptr_t)option - (uintptr_t)option_table;
    return offset < sizeof option_table ? &option_table[offset / sizeof *option_table] : NULL;
}

static const char *where_option_belongs(uint32_t scopes) {
    switch (scopes) {
    case WG_SCOPE_GRID: return "it says how a map is read, so give it when the grid is made";
    case WG_SCOPE_VIEW: return "it says how a unit moves, so give it with a route or a field";
    case WG_SCOPE_ROUTE: return "it is an option of routes";
    case WG_SCOPE_FIELD: return "it is an option of fields";
    default: return "it is an option of routes and fields";
    }
}

static void refuse_option_name(const char *name, uint32_t scopes, wg_error *error) {
    wg_guess guess = wg_guess_start(name);
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        const wg_option *option = &option_table[i].option;
        if (option->scopes & scopes) wg_guess_offer(&guess, option->name, strlen(option->name));
    }
    if (guess.best)
        wg_set_error(error, WG_ERROR_ARGUMENT, "unknown option '%.60s'; did you mean --%s?", name,
                     guess.best);
    else
        wg_set_error(error, WG_ERROR_ARGUMENT, "unknown option '%.60s'", name);
}

const wg_option *wg_option_find(const char *name, uint32_t scopes, wg_error *error) {
    if (!name) name = "";
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        const wg_option *option = &option_table[i].option;
        const char *known = option->name, *given = name;
        while (*known && (*known == *given || (*known == '-' && *given == '_'))) known++, given++;
        if (*known || *given) continue;
        if (option->scopes & scopes) return option;
        wg_set_error(error, WG_ERROR_ARGUMENT, "--%s does not apply here: %s", option->name,
                     where_option_belongs(option->scopes));
        return NULL;
    }
    if (error) refuse_option_name(name, scopes, error);
    return NULL;
}

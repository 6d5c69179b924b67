// What is on screen as a program in each language. A file's name appears only as a quoted literal.
/** @import { Point } from "../module/waygrid.js" */
/** @import { Options } from "./state.js" */
import { cString, luaString, pythonString, shellWord } from "./quote.js";

/** @typedef {{name: string, options: Options, from: Point, to: Point}} Question */

const lineLength = 88;

/** @type {Record<string, (question: Question) => string>} */
export const snippets = { command, lua, python, c };

/**
 * To the command a leading dash is an option, and to all of them a lone one is standard input.
 * @param {string} name
 */
function pathOf(name) {
  return name.startsWith("-") ? `./${name}` : name;
}

/**
 * Joins pieces with spaces, on as few lines as will hold them.
 * @param {string[]} pieces
 * @param {string} lineBreak
 */
function wrap(pieces, lineBreak) {
  const lines = [pieces[0]];
  for (const piece of pieces.slice(1)) {
    if (`${lines.at(-1)} ${piece}`.length > lineLength - lineBreak.length) lines.push(piece);
    else lines[lines.length - 1] += ` ${piece}`;
  }
  return lines.join(lineBreak);
}

/**
 * @param {unknown} value
 * @returns {value is number[][]}
 */
function isDiscs(value) {
  return Array.isArray(value) && Array.isArray(value[0]);
}

/** @param {Question} question */
function command({ name, options, from, to }) {
  const settings = { ...options.grid, ...options.view, ...options.route, from, to };
  const flags = Object.entries(settings).flatMap(([option, value]) => {
    const flag = `--${option.replaceAll("_", "-")}`;
    if (value === true) return [flag];
    return (isDiscs(value) ? value : [value]).map((item) => `${flag} ${shellWord(String(item))}`);
  });
  return `${wrap([`waygrid path ${shellWord(pathOf(name))}`, ...flags], " \\\n    ")}\n`;
}

/** @typedef {{quote: (text: string) => string, yes: string, tuple: string, list: string}} Syntax */

/**
 * @param {unknown} value
 * @param {Syntax} syntax whose `tuple` and `list` are pairs of brackets
 * @returns {string}
 */
function literal(value, syntax) {
  if (typeof value === "string") return syntax.quote(value);
  if (!Array.isArray(value)) return value === true ? syntax.yes : String(value);
  if (!isDiscs(value)) return `${syntax.tuple[0]}${value.join(", ")}${syntax.tuple[1]}`;
  const discs = wrap(
    value.map((disc) => `${literal(disc, syntax)},`),
    "\n        ",
  );
  return `${syntax.list[0]}\n        ${discs}\n    ${syntax.list[1]}`;
}

/**
 * @param {object} options
 * @param {string} equals
 * @param {Syntax} syntax
 */
function keywords(options, equals, syntax) {
  return Object.entries(options).map(([name, value]) => name + equals + literal(value, syntax));
}

/**
 * A call on one line if it fits, and else with its arguments between its brackets.
 * @param {string} opening
 * @param {string[]} items
 * @param {string} closing
 */
function call(opening, items, closing) {
  const line = opening + items.join(", ") + closing;
  if (line.length <= lineLength && !line.includes("\n")) return line;
  return `${opening}\n    ${wrap(
    items.map((item) => `${item},`),
    "\n    ",
  )}\n${closing}`;
}

/** @param {Question} question */
function lua({ name, options, from, to }) {
  const syntax = { quote: luaString, yes: "true", tuple: "{}", list: "{}" };
  const reading = keywords({ file: pathOf(name), ...options.grid }, " = ", syntax);
  const asking = keywords({ ...options.view, ...options.route }, " = ", syntax);
  const ask = `local path, info = map:path(${[...from, ...to].join(", ")}`;
  return `local waygrid = require "waygrid"

${call("local map = waygrid.grid{", reading, "}")}
${asking.length ? call(`${ask}, {`, asking, "})") : `${ask})`}
if not path then error(map:explain(), 0) end
print(info.status .. ", cost " .. info.cost)
for _, point in ipairs(path) do print(point.x .. "," .. point.y) end
`;
}

/** @param {Question} question */
function python({ name, options, from, to }) {
  const syntax = { quote: pythonString, yes: "True", tuple: "()", list: "[]" };
  const reading = [pythonString(pathOf(name)), ...keywords(options.grid, "=", syntax)];
  const ends = [from, to].map((end) => literal(end, syntax));
  const asking = [...ends, ...keywords({ ...options.view, ...options.route }, "=", syntax)];
  return `import waygrid

${call("grid = waygrid.Grid.from_file(", reading, ")")}
${call("route = grid.path(", asking, ")")}
if route.status == "none":
    raise SystemExit(route.explain())
print(f"{route.status}, cost {route.cost}")
for x, y in route.points:
    print(f"{x},{y}")
`;
}

/**
 * Declares and fills one of C's option structs.
 * @param {"grid" | "view" | "route"} kind
 * @param {Options} options
 */
function cOptions(kind, options) {
  const syntax = { quote: cString, yes: "true", tuple: "{}", list: "{}" };
  const variable = `${kind}_options`;
  const members = Object.entries(options[kind]).flatMap(([name, value]) => {
    const member = `${variable}.${name}`;
    if (name === "rect") return [`wg_rect rect = ${literal(value, syntax)};`, `${member} = &rect;`];
    if (name === "diagonal" || name === "points")
      return [`${member} = ${`wg_${name}_${value}`.toUpperCase()};`];
    if (!isDiscs(value)) return [`${member} = ${literal(value, syntax)};`];
    return [
      `static const wg_disc ${name}_discs[] = ${literal(value, syntax)};`,
      `${member} = ${name}_discs;`,
      `${member}_count = sizeof ${name}_discs / sizeof *${name}_discs;`,
    ];
  });
  const declaration = [
    `wg_${variable} ${variable};`,
    `wg_${variable}_defaults(&${variable}, sizeof ${variable});`,
  ];
  return [...declaration, ...members].join("\n    ");
}

/** @param {Question} question */
function c({ name, options, from, to }) {
  return `// cc route.c $(pkg-config --cflags --libs waygrid)
#include <stdio.h>
#include <waygrid/io.h>

static int fail(const char *message) {
    fprintf(stderr, "%s\\n", message);
    return 2;
}

int main(void) {
    const char *path = ${cString(pathOf(name))};
    wg_point start = {${from.join(", ")}}, goal = {${to.join(", ")}};

    ${cOptions("grid", options)}

    ${cOptions("view", options)}

    ${cOptions("route", options)}

    wg_error error;
    wg_file *file;
    wg_grid *grid;
    wg_view *view;
    if (wg_file_open(path, NULL, &file, &error) < 0 ||
        wg_grid_create(wg_file_source(file), &grid_options, &grid, &error) < 0 ||
        wg_view_open(grid, &view_options, &view, &error) < 0)
        return fail(error.message);
    wg_search *search = wg_search_create(grid);
    wg_route *route = wg_route_create(grid);
    if (!search || !route) return fail("out of memory");
    wg_status status = wg_search_find(search, view, start, &goal, 1, &route_options, route, &error);
    if (status < 0) return fail(error.message);

    if (status == WG_NONE) {
        char why[512];
        wg_route_explain(route, view, wg_file_source(file), why, sizeof why);
        fprintf(stderr, "%s\\n", why);
    } else {
        printf("%s, cost %.2f\\n", wg_status_name(status), route->cost);
        for (size_t i = 0; i < route->point_count; i++)
            printf("%g,%g\\n", route->points[i].x, route->points[i].y);
    }

    wg_route_destroy(route);
    wg_search_destroy(search);
    wg_view_close(view);
    wg_grid_destroy(grid);
    wg_file_destroy(file);
    return status == WG_FOUND ? 0 : 1;
}
`;
}

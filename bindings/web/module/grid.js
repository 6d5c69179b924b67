// A map, and the questions that it answers.
/** @import * as api from "./waygrid.js" */
/** @import { Core } from "./core.js" */
/** @import { Options } from "./options.js" */
import { Handle, isNumbers } from "./core.js";
import { Scope } from "./options.js";
import { Source } from "./source.js";

/** @type {typeof api.Cell} */
export const Cell = Object.freeze({ open: 0, wall: 1, unknown: 2, outside: 3, margin: 4 });

/** @implements {api.Grid} */
export class Grid {
  #core;
  #options;
  #handle;
  #defaults;
  /** Kept so that an explanation can name the colour under an end. */
  #source;
  #ownsSource;

  /**
   * @param {Core} core
   * @param {Options} options
   * @param {api.Source | api.Pixels | api.Rows} from
   * @param {object} given
   */
  constructor(core, options, from, given) {
    options.use(Scope.grid | Scope.view, given);
    this.#core = core;
    this.#options = options;
    this.#defaults = options.pick(Scope.view, given);
    this.#ownsSource = !(from instanceof Source);
    this.#source =
      from instanceof Source ? from : new Source(core, options, /** @type {api.Pixels} */ (from));
    if (this.#source.core !== core) throw new TypeError("this source belongs to another engine");
    const map = core.call.map_create(this.#source.handle.address);
    if (!map && this.#ownsSource) this.#source.free();
    this.#handle = new Handle("grid", core.present(map), core.call.map_destroy);
    this.width = core.call.map_width(map);
    this.height = core.call.map_height(map);
  }

  /** @type {api.Grid["path"]} */
  path(from, to, options = {}) {
    const core = this.#core;
    const map = this.#look(Scope.route, options);
    const goals = listOf(to);
    const ends = core.putPoints({ from: [from], to: goals });
    const answer = core.doubles(core.present(core.call.map_path(map, ends, goals.length)), 10);
    const [status, reason, notes, goal, cost, length, points, count, unknownAt, expanded] = answer;
    const source = this.#source.handle;
    const missed = goal < 0;
    return /** @type {api.Route} */ ({
      status: core.word(status),
      reason: reason ? core.word(reason) : null,
      explanation: reason
        ? core.text(core.call.map_explain(map, source.alive ? source.address : 0))
        : "",
      notes: this.#notes(notes),
      goal: missed ? null : goal,
      cost: missed ? null : cost,
      length: missed ? null : length,
      points: this.#points(points, count),
      unknown_at: unknownAt ? this.#points(unknownAt, 1)[0] : null,
      expanded,
    });
  }

  visited() {
    const core = this.#core;
    const count = core.call.map_visited(this.#handle.address, 0, 0);
    const points = core.scratch(count * 16);
    core.call.map_visited(this.#handle.address, points, count);
    return core.doubles(points, count * 2).slice();
  }

  /** @type {api.Grid["field"]} */
  field(from, options = {}) {
    const core = this.#core;
    const map = this.#look(Scope.field, options);
    const sources = listOf(from);
    core.checked(core.call.map_spread(map, core.putPoints({ from: sources }), sources.length));
    const row = core.doubles(core.scratch(this.width * 8), this.width);
    return this.#gather(new Float64Array(this.width * this.height), row, core.call.map_costs);
  }

  /** @type {api.Grid["cells"]} */
  cells(options = {}) {
    const core = this.#core;
    this.#look(Scope.view, options);
    const row = core.bytes(core.scratch(this.width), this.width);
    return this.#gather(new Uint8Array(this.width * this.height), row, core.call.map_cells);
  }

  /** @type {api.Grid["sees"]} */
  sees(from, to, options = {}) {
    const map = this.#look(Scope.view, options);
    return this.#core.call.map_sees(map, this.#core.putPoints({ from: [from], to: [to] })) !== 0;
  }

  /** @type {api.Grid["set"]} */
  set(place, cell, weight = 1) {
    if (!isNumbers(place) || place.length < 2 || place.length > 3)
      throw new TypeError("place must be [x, y] or [x, y, radius]");
    if (!["open", "wall", "unknown"].includes(cell))
      throw new TypeError("cell must be open, wall or unknown");
    if (typeof weight !== "number") throw new TypeError("weight must be a number");
    const core = this.#core;
    const centre = core.putNumbers(place);
    core.checked(
      core.call.map_set(this.#handle.address, centre, place[2] ?? 0, Cell[cell], weight),
    );
  }

  /** @type {api.Grid["locate"]} */
  locate(point) {
    const core = this.#core;
    const cell = core.call.map_locate(this.#handle.address, core.putPoints({ point: [point] }));
    const [column, row] = core.doubles(core.present(cell), 2);
    return [column, row];
  }

  /** @type {api.Grid["point"]} */
  point(column, row) {
    if (!isIndex(column, this.width) || !isIndex(row, this.height))
      throw new RangeError(`there is no cell ${column},${row} in ${this.width}x${this.height}`);
    return this.#points(this.#core.call.map_point(this.#handle.address, column, row), 1)[0];
  }

  free() {
    this.#handle.free();
    if (this.#ownsSource) this.#source.free();
  }

  /**
   * Sets the options of a query and opens their view. Returns the map's address.
   * @param {number} scope
   * @param {object} options
   */
  #look(scope, options) {
    const map = this.#handle.address;
    this.#options.use(Scope.view | scope, this.#defaults, options);
    this.#core.checked(this.#core.call.map_look(map));
    return map;
  }

  /**
   * @template {Uint8Array | Float64Array} T
   * @param {T} whole
   * @param {ArrayLike<number> & ArrayBufferView} row
   * @param {(map: number, y: number, address: number) => number} fillRow allocates nothing
   */
  #gather(whole, row, fillRow) {
    for (let y = 0; y < this.height; y++) {
      fillRow(this.#handle.address, y, row.byteOffset);
      whole.set(row, y * this.width);
    }
    return whole;
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  #points(address, count) {
    const numbers = this.#core.doubles(address, count * 2);
    /** @type {api.Point[]} */
    const points = [];
    for (let i = 0; i < numbers.length; i += 2) points.push([numbers[i], numbers[i + 1]]);
    return points;
  }

  /** @param {number} bits */
  #notes(bits) {
    const notes = [];
    for (let bit = 1; bit <= bits; bit *= 2)
      if (bits & bit) notes.push(this.#core.word(this.#core.call.note_name(bit)));
    return notes;
  }
}

/** @param {api.Point | readonly api.Point[]} points */
function listOf(points) {
  return Array.isArray(points) && typeof points[0] !== "number" ? points : [points];
}

/**
 * @param {number} value
 * @param {number} count
 */
function isIndex(value, count) {
  return Number.isInteger(value) && value >= 0 && value < count;
}

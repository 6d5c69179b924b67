// All that the user has chosen, as one value that is replaced and never changed in place.
/** @import { Disc, GridOptions, Point, Rect, RouteOptions, ViewOptions } from "../module/waygrid.js" */
/** @import { Picture } from "./picture.js" */

/** @typedef {{role: "floor" | "wall", text: string}} Rule */

/**
 * The options that the page offers, under the library's names.
 * @typedef {object} Settings
 * @property {readonly Rule[]} rules
 * @property {Rect | null} rect
 * @property {number} step
 * @property {number} despeckle
 * @property {number} min_wall
 * @property {number} close_gaps
 * @property {readonly Disc[]} open
 * @property {readonly Disc[]} block
 * @property {"clear" | "cut" | "always" | "never"} diagonal
 * @property {number} clearance
 * @property {number} keep_away
 * @property {"cells" | "turns" | "smooth"} points
 * @property {number} snap
 * @property {boolean} nearest
 */

/**
 * @typedef {object} State
 * @property {Picture} picture
 * @property {Settings} settings
 * @property {Point} from
 * @property {Point} to
 * @property {boolean} placed whether the user chose the ends; if not, the page may move them
 * @property {{walls: boolean, field: boolean, visited: boolean}} show
 */

/** @typedef {{grid: GridOptions, view: ViewOptions, route: RouteOptions}} Options */

/**
 * The library's own.
 * @type {Settings}
 */
export const defaults = {
  rules: [],
  rect: null,
  step: 1,
  despeckle: 0,
  min_wall: 0,
  close_gaps: 0,
  open: [],
  block: [],
  diagonal: "clear",
  clearance: 0,
  keep_away: 0,
  points: "cells",
  snap: 0,
  nearest: false,
};

/**
 * The options that differ from the defaults. The engine and the copied code both get exactly these.
 * @param {Settings} settings
 * @returns {Options}
 */
export function optionsOf(settings) {
  /** @param {(keyof Settings)[]} names */
  const changed = (...names) =>
    names
      .filter((name) => JSON.stringify(settings[name]) !== JSON.stringify(defaults[name]))
      .map((name) => [name, settings[name]]);
  const rules = ["floor", "wall"]
    .map((role) => [
      role,
      settings.rules
        .filter((rule) => rule.role === role)
        .map((rule) => rule.text)
        .join(),
    ])
    .filter(([, text]) => text);
  const reading = changed("rect", "step", "despeckle", "min_wall", "close_gaps", "open", "block");
  return {
    grid: Object.fromEntries([...rules, ...reading]),
    view: Object.fromEntries(changed("diagonal", "clearance", "keep_away")),
    route: Object.fromEntries(changed("points", "snap", "nearest")),
  };
}

/**
 * The part of the picture that is the map, as left, top, right and bottom.
 * @param {{picture: Picture, settings: Settings}} state
 * @returns {Rect}
 */
export function areaOf({ picture, settings }) {
  return settings.rect ?? [0, 0, picture.width - 1, picture.height - 1];
}

/**
 * The ends, brought inside the area. They return to their places when it grows again.
 * @param {State} state
 */
export function endsOf(state) {
  const area = areaOf(state);
  return { from: clampPoint(state.from, area), to: clampPoint(state.to, area) };
}

/**
 * @param {State} state
 * @param {Partial<Settings>} changes
 * @returns {State}
 */
export function withSettings(state, changes) {
  return { ...state, settings: { ...state.settings, ...changes } };
}

/**
 * @param {State} state
 * @param {"from" | "to"} end
 * @param {Point} point
 * @returns {State}
 */
export function withEnd(state, end, point) {
  const [x, y] = clampPoint(point, areaOf(state));
  if (x === state[end][0] && y === state[end][1]) return state;
  return { ...state, [end]: [x, y], placed: true };
}

/**
 * @param {State} state
 * @param {Point} corner
 * @param {Point} opposite
 */
export function withRect(state, corner, opposite) {
  const whole = areaOf({ picture: state.picture, settings: defaults });
  const [[x1, y1], [x2, y2]] = [clampPoint(corner, whole), clampPoint(opposite, whole)];
  /** @type {Rect} */
  const rect = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
  return withSettings(state, { rect: rect.join() === whole.join() ? null : rect });
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * The pixel of `area` that is nearest to a point; the point itself if it is one.
 * @param {Point} point
 * @param {Rect} area
 * @returns {Point}
 */
export function clampPoint(point, [left, top, right, bottom]) {
  const x = clamp(Math.floor(point[0]), left, right);
  const y = clamp(Math.floor(point[1]), top, bottom);
  return x === point[0] && y === point[1] ? point : [x, y];
}

/**
 * @param {Rect} area
 * @param {Point} point
 */
export function holds([left, top, right, bottom], [x, y]) {
  return x >= left && x < right + 1 && y >= top && y < bottom + 1;
}

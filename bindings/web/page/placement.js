// Finds places for the ends on a new picture, so that there is a route to look at.
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */
import { Cell } from "../module/grid.js";

const probes = 6;

/**
 * Puts the ends far apart in the largest region, unless the user has chosen them.
 * @param {Scene} scene
 * @param {State} state
 * @returns {State}
 */
export function withGoodEnds(scene, state) {
  if (state.placed) return state;
  const grid = scene.grid(state);
  const cells = scene.cells(state);
  /** @param {number} cell */
  const pointOf = (cell) => grid.point(cell % grid.width, Math.floor(cell / grid.width));
  /** @param {number} cell */
  const explore = (cell) => survey(scene.field({ ...state, from: pointOf(cell) }));

  let largest;
  for (let probe = 0; probe < probes; probe++) {
    const cell = cells.indexOf(Cell.open, Math.floor((cells.length * probe) / probes));
    if (cell < 0 || (largest && largest.costs[cell] < Infinity)) continue;
    const region = explore(cell);
    if (!largest || region.size > largest.size) largest = region;
  }
  if (!largest) return state;
  const ends = [largest.far, explore(largest.far).far].sort((a, b) => a - b);
  return { ...state, from: pointOf(ends[0]), to: pointOf(ends[1]) };
}

/**
 * A region's size, and a cell that is far from the source but short of the farthest corner.
 * @param {Float64Array} costs
 */
function survey(costs) {
  let size = 0;
  let dearest = 0;
  for (let cell = 0; cell < costs.length; cell++) {
    if (costs[cell] === Infinity) continue;
    size++;
    dearest = Math.max(dearest, costs[cell]);
  }
  let far = costs.indexOf(dearest);
  for (let cell = 0; cell < costs.length; cell++)
    if (costs[cell] >= dearest * 0.97 && costs[cell] < costs[far]) far = cell;
  return { costs, size, far };
}

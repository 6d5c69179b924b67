// Draws a state on the stage and under it. Every part skips its work if its inputs are unchanged,
// so dragging an end touches only the route and the figures.
/** @import { Marks } from "./marks.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */
/** @import { Placement } from "./viewport.js" */
import { textOf } from "./dom.js";
import * as layers from "./layers.js";
import { drawMarks, mark } from "./marks.js";
import { showAnswer, showLegend, showVisits } from "./readout.js";
import { endsOf } from "./state.js";

const placeStart = mark("#from");
const placeGoal = mark("#to");
const setZoom = textOf("#fit span");

/** @type {Marks} Drawn again at each zoom and pan. */
let marks = { from: [0, 0], to: [0, 0], points: [], partial: false, queued: null };

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {boolean} settled
 */
export function drawStage(scene, state, settled) {
  const { show } = state;
  const grid = scene.grid(state);
  // Asking for the cells first keeps the time that a new margin takes out of the route's.
  const cells = scene.cells(state);
  const answer = scene.answer(state, settled);
  const { status, reason, points } = answer.route;
  const shaded = status !== "found" && reason !== "start-blocked" && !show.field;
  const visits = show.visited && status !== "none" ? scene.visits(state, settled) : null;

  layers.drawPicture(state.picture);
  layers.drawCells(show.walls ? cells : null, grid, state);
  layers.drawReach(shaded && !visits ? scene.reach(state) : null, grid, state);
  layers.drawField(show.field ? scene.field(state) : null, grid, state);
  layers.drawVisited(visits?.astar.cells ?? null, grid, state);
  const queued = visits?.ours.cells ?? null;
  marks = { ...endsOf(state), points, partial: status === "partial", queued };

  showAnswer(answer.route, (visits?.ours ?? answer).milliseconds, settled);
  showVisits(visits);
  showLegend(show.walls, show.walls && state.settings.clearance > 0, shaded && !visits, show.field);
}

/**
 * @param {State} state
 * @param {Placement} placement
 */
export function placeStage(state, placement) {
  layers.placeLayers(placement, state.picture, state.settings);
  drawMarks(placement, marks);
  setZoom(`${Math.round(placement.scale * 100)}%`);
}

/**
 * Lays the unseen buttons that take the pointer and the focus over the ends. A drag leaves them
 * behind, since moving one costs the browser as much as the query does.
 * @param {Placement} placement
 */
export function placeHandles(placement) {
  placeStart(placement, marks.from);
  placeGoal(placement, marks.to);
}

// The words under the stage: what was found, at what cost and how fast, or else why not.
/** @import { Route } from "../module/waygrid.js" */
/** @import { Visit } from "./scene.js" */
import { element, find, textOf } from "./dom.js";
import { memo } from "./memo.js";

const headlines = { found: "Route found", partial: "As near as it gets", none: "No route" };
const notes = {
  "start-snapped": "the start was moved off a wall",
  "goal-snapped": "the goal was moved off a wall",
  "start-in-margin": "the start is in the margin",
  "goal-in-margin": "the goal is in the margin",
};

/** Where the library's explanation names an option, the page names its control. */
const settingNames = /\b(clearance|keep_away|snap|despeckle|min_wall|step|nearest(?= goes))\b/;

const queriesInMean = 8;
const mostMillisecondsInMean = 20;
const recent = { total: 0, count: 0 };

const readout = find("#readout", HTMLElement);
const setStatus = memo((/** @type {string} */ status) => (readout.dataset.status = status));
const setHeadline = textOf("#headline");
const setDetail = memo((/** @type {string} */ text) => {
  const pieces = text
    .split(settingNames)
    .map((piece, i) => (i % 2 ? element("b", capital(piece.replace("_", " "))) : piece));
  find("#detail", HTMLElement).replaceChildren(...pieces);
});
const setCost = textOf("#cost");
const setCount = textOf("#count");
const setTime = textOf("#time");
const setOurs = textOf("#ours");
const setAstar = textOf("#astar");

/** For screen readers, who would be flooded by every step of a drag. */
const announce = textOf("#announcement");

/**
 * @param {Route} route
 * @param {number} milliseconds
 * @param {boolean} settled
 */
export function showAnswer(route, milliseconds, settled) {
  const said = route.explanation || route.notes.map((note) => notes[note]).join(", and ");
  const detail = said && `${capital(said)}.`;
  const cost = route.cost?.toFixed(2);
  setStatus(route.status);
  setHeadline(headlines[route.status]);
  setDetail(detail);
  setCost(cost ?? "–");
  setCount(String(route.points.length));
  showTime(milliseconds, settled);
  if (settled) announce(`${headlines[route.status]}${cost ? `, cost ${cost}` : ""}. ${detail}`);
}

/**
 * During a drag this shows the mean of the last few queries, since one query's time is coarse and
 * would flicker.
 * @param {number} milliseconds
 * @param {boolean} settled
 */
function showTime(milliseconds, settled) {
  recent.total += milliseconds;
  recent.count++;
  if (!settled && recent.count < queriesInMean && recent.total < mostMillisecondsInMean) return;
  setTime(duration(settled ? milliseconds : recent.total / recent.count));
  recent.total = recent.count = 0;
}

export const showVisits = memo((/** @type {{ours: Visit, astar: Visit} | null} */ visits) => {
  find("#visits", HTMLElement).hidden = !visits;
  if (!visits) return;
  /** @param {Visit} visit */
  const summary = ({ cells, milliseconds }) =>
    `${(cells.length / 2).toLocaleString("en")} cells, ${duration(milliseconds)}`;
  setOurs(summary(visits.ours));
  setAstar(summary(visits.astar));
});

/** Whether each of the walls, the margin, the reach and the field is drawn. */
export const showLegend = memo((/** @type {boolean[]} */ ...drawn) => {
  ["walls", "margin", "reach", "field"].forEach((layer, i) => {
    find(`.key-${layer}`, HTMLElement).hidden = !drawn[i];
  });
});

/** @param {string} text */
function capital(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {number} milliseconds 0 if the clock did not tick */
function duration(milliseconds) {
  if (milliseconds === 0) return "< 1 ms";
  if (milliseconds < 0.9995) return `${Math.round(milliseconds * 1000)} µs`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

// The tools, and what each does with a gesture, whether a pointer or the keyboard makes it.
/** @import { Point } from "../module/waygrid.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Store } from "./store.js" */
import { find, inputs, textOf } from "./dom.js";
import { Stroke } from "./paint.js";
import { withGoodEnds } from "./placement.js";
import { withRule } from "./rules.js";
import { areaOf, holds, withEnd, withRect, withSettings } from "./state.js";

/** @typedef {{move(pixel: Point): void, finish(pixel: Point): void}} Gesture */

const dragKeys =
  "Arrows move the cursor, faster with Shift. Enter starts and ends a drag; Escape drops it.";
const clickKeys = "Arrows move the cursor, faster with Shift. Enter takes its colour.";

/** @type {Record<string, [pointer: string, keys: string]>} */
const hints = {
  move: [
    "Drag an end or the map. Scroll or pinch to zoom.",
    "Arrows move the map, + and − zoom, and 0 fits. Tab goes on to the ends.",
  ],
  floor: ["Click a colour that can be walked on.", clickKeys],
  wall: ["Click a colour that cannot be walked on.", clickKeys],
  rect: ["Drag a rectangle around the map.", dragKeys],
  block: ["Drag to paint walls.", dragKeys],
  open: ["Drag to open walls.", dragKeys],
};

export class Tools {
  #store;
  #scene;
  #stage = find("#stage", HTMLElement);
  #choices = inputs("[name=tool]");
  #brush = find("#brush", HTMLInputElement);
  #setHint = textOf("#hint");
  #setKeys = textOf("#keys");
  #setRole = textOf("#swatch-role");
  current = "move";

  /**
   * @param {Store} store
   * @param {Scene} scene
   */
  constructor(store, scene) {
    this.#store = store;
    this.#scene = scene;
    for (const choice of this.#choices)
      choice.addEventListener("change", () => this.choose(choice.value));
    this.choose(this.current);
  }

  /** @param {string} tool */
  choose(tool) {
    this.current = this.#stage.dataset.tool = tool;
    for (const choice of this.#choices) choice.checked = choice.value === tool;
    this.#setHint(hints[tool][0]);
    this.#setRole(this.role);
    this.#setKeys(hints[tool][1]);
    find("#brush-size", HTMLElement).hidden = !this.paints;
  }

  /** What a colour becomes when it is chosen. */
  get role() {
    return this.current === "wall" ? "wall" : "floor";
  }

  get paints() {
    return this.current === "block" || this.current === "open";
  }

  /** A whole radius would leave a spike on each side of every disc. */
  get radius() {
    return Math.max(this.#brush.valueAsNumber, this.#store.state.settings.step) + 0.5;
  }

  /**
   * Starts a drag. Null if the tool has no use for one.
   * @param {Point} start
   * @returns {Gesture | null}
   */
  begin(start) {
    if (this.current === "rect") return this.#crop(start);
    if (this.current !== "block" && this.current !== "open") return null;
    const store = this.#store;
    const stroke = new Stroke(this.current, this.radius);
    store.preview(stroke.extend(store.state, start));
    return {
      move: (pixel) => store.preview(stroke.extend(store.state, pixel)),
      finish: (pixel) => store.commit(stroke.finish(store.state, pixel)),
    };
  }

  /**
   * @param {"from" | "to"} end
   * @returns {Gesture}
   */
  dragEnd(end) {
    const store = this.#store;
    return {
      move: (pixel) => store.preview(withEnd(store.state, end, pixel)),
      finish: () => store.commit(),
    };
  }

  /**
   * A click with a tool that has no use for a drag.
   * @param {Point} pixel
   */
  click(pixel) {
    const { state } = this.#store;
    if ((this.current !== "floor" && this.current !== "wall") || !holds(areaOf(state), pixel))
      return;
    const color = this.#scene
      .source(state)
      .colorAt(pixel, { rect: state.settings.rect ?? undefined });
    this.addRule(color.rule);
  }

  /** @param {string} rule */
  addRule(rule) {
    this.#store.commit(withGoodEnds(this.#scene, withRule(this.#store.state, this.role, rule)));
  }

  /**
   * @param {Point} corner
   * @returns {Gesture}
   */
  #crop(corner) {
    const store = this.#store;
    return {
      move: (pixel) => store.preview(withRect(store.state, corner, pixel)),
      finish: (pixel) => {
        const cropped = withRect(store.state, corner, pixel);
        const [left, top, right, bottom] = areaOf(cropped);
        const slip = right - left < 2 || bottom - top < 2;
        store.commit(
          withGoodEnds(this.#scene, slip ? withSettings(cropped, { rect: null }) : cropped),
        );
      },
    };
  }
}

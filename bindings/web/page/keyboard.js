// The keyboard on the stage: arrows move an end, the cursor or the view, and Enter uses the tool.
/** @import { Point } from "../module/waygrid.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Store } from "./store.js" */
/** @import { Gesture, Tools } from "./tools.js" */
/** @import { Viewport } from "./viewport.js" */
import { endOf } from "./marks.js";
import { areaOf, clampPoint, defaults, endsOf, withEnd } from "./state.js";

/** @type {Record<string, Point | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} stage
 * @param {{store: Store, tools: Tools, viewport: Viewport, cursor: Cursor}} page
 */
export function watchKeys(stage, { store, tools, viewport, cursor }) {
  /** @type {Gesture | null} Between the Enter that starts a drag and the one that ends it. */
  let gesture = null;

  /** @type {(dx?: number, dy?: number) => Point} */
  function moveCursor(dx = 0, dy = 0) {
    const [x, y] = cursor.pixel ?? viewport.pixelAt(viewport.centre);
    const pixel = clampPoint([x + dx, y + dy], areaOf({ ...store.state, settings: defaults }));
    viewport.reveal(pixel);
    cursor.show(pixel);
    return pixel;
  }

  /**
   * @param {Point} direction
   * @param {KeyboardEvent} event
   */
  function steer([dx, dy], { shiftKey, target }) {
    const end = endOf(target);
    const pace = (shiftKey ? 10 : 1) * store.state.settings.step;
    if (end) {
      const [x, y] = endsOf(store.state)[end];
      store.commit(withEnd(store.state, end, [x + dx * pace, y + dy * pace]));
      viewport.reveal(store.state[end]);
    } else if (tools.current === "move") {
      viewport.pan(-dx * 40, -dy * 40);
    } else {
      const pixel = moveCursor(dx * pace, dy * pace);
      gesture?.move(pixel);
    }
  }

  function press() {
    if (tools.current === "move") return;
    const pixel = moveCursor();
    if (gesture) {
      gesture.finish(pixel);
      gesture = null;
    } else {
      gesture = tools.begin(pixel);
      if (!gesture) tools.click(pixel);
    }
  }

  function abandon() {
    if (gesture) store.cancel();
    gesture = null;
  }

  stage.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = arrows[event.key];
    if (direction) steer(direction, event);
    else if ((event.key === "Enter" || event.key === " ") && event.target === stage) press();
    else if (event.key === "Escape") abandon();
    else if (event.key === "+" || event.key === "=") viewport.zoom(1.5);
    else if (event.key === "-") viewport.zoom(1 / 1.5);
    else if (event.key === "0") viewport.fit(areaOf(store.state));
    else return;
    event.preventDefault();
  });
  stage.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.matches(":focus-visible")) return;
    const end = endOf(target);
    if (end) viewport.reveal(endsOf(store.state)[end]);
    else if (tools.current !== "move") moveCursor();
  });
  stage.addEventListener("pointerdown", abandon, { capture: true });
  stage.addEventListener("blur", () => {
    abandon();
    cursor.show(null);
  });

  document.addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.matches("[type=text], [type=number]");
    if (typing || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    gesture = null;
    store.undo();
  });
}

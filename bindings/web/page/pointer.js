// Mouse, pen and touch on the stage. One pointer uses the tool; two fingers zoom and pan.
/** @import { Point } from "../module/waygrid.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Store } from "./store.js" */
/** @import { Gesture, Tools } from "./tools.js" */
/** @import { Viewport } from "./viewport.js" */
import { endOf } from "./marks.js";
import { endsOf } from "./state.js";
import { toStage } from "./viewport.js";

/** A press that strays no further than this is a click. */
const clickSlack = 5;

/**
 * @param {HTMLElement} stage
 * @param {{store: Store, tools: Tools, viewport: Viewport, cursor: Cursor}} page
 */
export function watchPointers(stage, { store, tools, viewport, cursor }) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {Gesture | null} */
  let gesture = null;
  /** @type {Point | null} */
  let click = null;
  // Where on the page the stage begins. For an end, also where its handle was grasped, so that it
  // does not jump. Measuring at every move would force a layout.
  let [left, top] = [0, 0];

  /** @type {(event: MouseEvent) => Point} */
  const placeOf = (event) => [event.clientX - left, event.clientY - top];
  const measure = () => ({ left, top } = stage.getBoundingClientRect());

  function abandon() {
    if (gesture) store.cancel();
    gesture = click = null;
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    stage.setPointerCapture(event.pointerId);
    getSelection()?.removeAllRanges(); // or the browser would drag a selection that spans the stage
    if (pressed.size === 0) measure();
    const place = placeOf(event);
    const end = endOf(event.target);
    if (pressed.size > 0 || event.button === 1) {
      abandon();
    } else if (end) {
      const centre = toStage(viewport.placement, endsOf(store.state)[end]);
      [left, top] = [event.clientX - centre[0], event.clientY - centre[1]];
      gesture = tools.dragEnd(end);
    } else {
      gesture = tools.begin(viewport.pixelAt(place));
      click = gesture ? null : place;
    }
    pressed.set(event.pointerId, placeOf(event));
  });

  stage.addEventListener("pointermove", (event) => {
    const before = pressed.get(event.pointerId);
    if (pressed.size === 0) measure();
    const place = placeOf(event);
    cursor.show(tools.paints ? viewport.pixelAt(place) : null);
    if (!before || (click && distance(click, place) <= clickSlack)) return;
    click = null;
    pressed.set(event.pointerId, place);
    if (gesture) return gesture.move(viewport.pixelAt(place));

    const other = [...pressed.values()].find((point) => point !== place);
    const share = other ? 0.5 : 1;
    viewport.pan((place[0] - before[0]) * share, (place[1] - before[1]) * share);
    if (other) {
      const factor = distance(place, other) / distance(before, other) || 1;
      viewport.zoom(factor, [(place[0] + other[0]) / 2, (place[1] + other[1]) / 2]);
    }
  });

  stage.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId)) return;
    const [finished, clicked] = [gesture, click];
    gesture = click = null;
    finished?.finish(viewport.pixelAt(placeOf(event)));
    if (clicked) tools.click(viewport.pixelAt(clicked));
  });

  stage.addEventListener("pointercancel", (event) => {
    pressed.delete(event.pointerId);
    abandon();
  });
  // Otherwise Chromium takes a quick drag for a fling, and the next tap only stops that.
  stage.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  stage.addEventListener("pointerleave", () => cursor.show(null));

  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      if (pressed.size === 0) measure();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
      const speed = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.002;
      viewport.zoom(Math.exp(-pixels * speed), placeOf(event));
    },
    { passive: false },
  );
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
